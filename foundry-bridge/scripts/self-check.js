/**
 * Tries what the module relies on in this world, and reports without keys or addresses.
 * All that it writes is one whispered message, which it deletes again.
 */

import { isReadable, readActor } from "./actors.js";
import { rollOf } from "./chat/dice3d.js";
import { center, isWalledOff, metersBetween } from "./geometry.js";
import { call, link } from "./link.js";
import { REPLY_QUERY } from "./relay.js";
import { remarksOf } from "./remarks.js";
import { rollMode } from "./requests.js";
import { MODULE } from "./settings.js";
import { problems } from "./sync/combatants.js";
import { iconFields, isUsable } from "./sync/icons.js";
import { adapter, automaticSettings } from "./systems/index.js";
import { messageOf, t } from "./text.js";

const QUERY_MS = 5_000;
const PAUSE_MS = 10;
const INDENT = " ".repeat(10);

/** A check that this world gives no means to make. */
class Skipped {
  constructor(why = "") {
    this.why = why;
  }
}
const SKIPPED = new Skipped();

/**
 * @param {unknown} holds
 * @param {string} what
 */
function expect(holds, what) {
  if (!holds) throw new Error(t("check.missing", { what }));
}

/**
 * @param {any} object
 * @param {string[]} names
 */
function expectFunctions(object, ...names) {
  for (const name of names) expect(typeof object?.[name] === "function", `${name}()`);
}

/** @param {(token: TokenDocument) => unknown} check */
function onToken(check) {
  const token = canvas.scene?.tokens.find((one) => Boolean(one.actor)) ?? canvas.scene?.tokens.contents[0];
  return token ? check(token) : SKIPPED;
}

/** @type {Record<string, () => unknown>} Each throws, or returns what it found. */
const CHECKS = {
  server: async () =>
    `${(await call("table.get")).game}, ${link.client?.hello?.version}, applying: ${link.client?.applying}`,
  rollMode() {
    expect(rollMode(), "core.rollMode / core.messageMode");
    return rollMode();
  },
  async players() {
    expectFunctions(game.socket, "emit", "on");
    expect(await /** @type {any} */ (game.user).query(REPLY_QUERY, {}, { timeout: QUERY_MS }), "query()");
  },
  async chat() {
    const _id = foundry.utils.randomID();
    let drawn = false;
    const hook = Hooks.on("renderChatMessageHTML", (message) => void (drawn ||= message.id === _id));
    const message = await ChatMessage.create(
      { _id, content: t("check.message"), whisper: [game.user.id] },
      { keepId: true },
    );
    await message?.renderHTML();
    await message?.delete();
    Hooks.off("renderChatMessageHTML", hook);
    expect(message?.id === _id, "keepId");
    expect(drawn, "renderChatMessageHTML");
  },
  dice() {
    expect(
      rollOf([{ kind: "plain", sides: 6, face: 4 }])?.dice[0].results[0].result === 4,
      "Roll.fromData()",
    );
    for (const letter of Object.values(adapter()?.dice ?? {}))
      expect(letter in CONFIG.Dice.terms, `d${letter}`);
    return `Dice So Nice: ${"dice3d" in game}`;
  },
  distance: () =>
    onToken((token) => {
      expect(metersBetween(token, token) === 0, "measurePath()");
      return `${token.parent?.grid.distance} "${token.parent?.grid.units}"`;
    }),
  movement: () =>
    onToken((token) => {
      expectFunctions(token, "move");
      expect(Number.isFinite(token.getSnappedPosition({ x: token.x, y: token.y }).x), "getSnappedPosition()");
      isWalledOff(token, { x: center(token).x + 1, y: center(token).y });
    }),
  icons: () =>
    onToken(({ actor }) => {
      if (!actor) return SKIPPED;
      expectFunctions(actor, "toggleStatusEffect", "testUserPermission");
      for (const field of iconFields(actor)) {
        field.read();
        expect(isUsable(field.name), field.name);
      }
      return undefined;
    }),
  tracker: () =>
    expectFunctions(CONFIG.Combat.documentClass.prototype, "createEmbeddedDocuments", "nextTurn"),
  system() {
    if (!adapter()) return SKIPPED;
    for (const path of adapter()?.needs ?? []) expect(foundry.utils.getProperty(game, path), `game.${path}`);
    for (const field of adapter()?.shared?.fields() ?? []) expect(field.read() !== undefined, field.name);
    return undefined;
  },
  automatic() {
    const on = automaticSettings().map(([key]) => t(`automatic.${key}`));
    if (on.length) throw new Error(on.join(" "));
  },
  sheets() {
    if (problems.size) throw new Error([...problems.values()].join(" | "));
  },
};

/** @param {import("./clicks/seams.js").Seam} seam */
function checkSeam(seam) {
  if (seam.isThere() === false) throw new Error(t("check.noSeam"));
  if (seam.isThere() === undefined) return new Skipped(t("check.openSheet"));
  return game.settings.get(MODULE, "sheetRolls") ? undefined : t("check.seamOff");
}

/** @param {Actor} actor */
async function checkActor(actor) {
  // A large world must not use up the requests that the GM's key may make.
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const record = await readActor(actor, link.game ?? {}, call);
  const fields = adapter()?.fields(actor) ?? [];
  const kept = fields.filter((field) => field.read() !== undefined).map((field) => field.name);
  const found = t("check.actor", { weapons: record.sheet.weapons.length, fields: kept.join(", ") });
  return [found, ...remarksOf(record)].join(`\n${INDENT}`);
}

/** Unlinked tokens may differ from their world actor. Those that do not give the same line again. */
function actorsToCheck() {
  const tokens = game.scenes.active?.tokens.filter((token) => !token.actorLink) ?? [];
  return [...game.actors, ...tokens.flatMap((token) => token.actor ?? [])].filter((actor) =>
    isReadable(actor, link.game),
  );
}

/**
 * @param {string} name
 * @param {() => unknown} check
 */
async function line(name, check) {
  try {
    const found = await check();
    const [verdict, text] = found instanceof Skipped ? ["skipped", found.why] : ["ok", found];
    return `${t(`check.${verdict}`)} ${name}${text ? `: ${text}` : ""}`;
  } catch (error) {
    return `${t("check.failed")} ${name}: ${messageOf(error)}`;
  }
}

export async function selfCheck() {
  const modules = game.modules.filter((module) => module.active).map(({ id, version }) => `${id} ${version}`);
  const lines = [
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    `${location.protocol} ${navigator.userAgent}`,
    modules.join(", "),
    "",
  ];
  for (const [name, check] of Object.entries(CHECKS)) lines.push(await line(t(`check.${name}`), check));
  for (const seam of adapter()?.seams ?? []) {
    lines.push(await line(t("check.seam", seam), () => checkSeam(seam)));
  }
  const actors = [];
  for (const actor of actorsToCheck()) {
    actors.push(await line(`${actor.name} (${actor.type})`, () => checkActor(actor)));
  }
  return [...lines, ...new Set(actors)].join("\n");
}
