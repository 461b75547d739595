/**
 * Tries what the module relies on in this world, and reports without keys or characters' names.
 * All that it writes is one whispered message, which it deletes again.
 */

import { rollOf } from "./chat/dice3d.js";
import { center, isWalledOff, metersBetween } from "./geometry.js";
import { call, link } from "./link.js";
import { REPLY_QUERY } from "./relay.js";
import { rollMode } from "./requests.js";
import { foreignSetting } from "./settings.js";
import { problems } from "./sync/combatants.js";
import { iconFields } from "./sync/icons.js";
import { adapter } from "./systems/index.js";
import { messageOf, t } from "./text.js";

const QUERY_MS = 5_000;
/** A check that this world gives no means to make. */
const SKIPPED = Symbol("skipped");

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
        expect(
          CONFIG.statusEffects.some(({ id }) => id === field.name),
          field.name,
        );
      }
      return undefined;
    }),
  tracker: () =>
    expectFunctions(CONFIG.Combat.documentClass.prototype, "createEmbeddedDocuments", "nextTurn"),
  system() {
    if (!adapter()) return SKIPPED;
    if (/** @type {string} */ (game.system.id) === "foundryvtt-swse") {
      expectFunctions(/** @type {Json} */ (game).swse?.ActorEngine, "updateActor", "setConditionStep");
    }
    if (adapter()?.game === "ffg")
      expect(foreignSetting(game.system.id, "dPoolLight") !== undefined, "dPoolLight");
    return undefined;
  },
  sheets() {
    if (problems.size) throw new Error([...problems.values()].join(" | "));
  },
};

/** @param {any} actor */
function checkActor(actor) {
  const system = adapter();
  const isThere = (/** @type {string} */ path) => foundry.utils.getProperty(actor.system, path) !== undefined;
  const absent = system?.paths(actor).filter((paths) => !paths.split("|").some(isThere)) ?? [];
  expect(!absent.length, absent.map((path) => `system.${path}`).join(", "));
  const { weapons } = system?.sheet(actor) ?? {};
  const fields = system?.fields(actor).filter((field) => field.read() !== undefined) ?? [];
  return t("check.actor", { weapons: weapons.length, fields: fields.map((field) => field.name).join(", ") });
}

/**
 * @param {string} name
 * @param {() => unknown} check
 */
async function line(name, check) {
  try {
    const found = await check();
    return found === SKIPPED
      ? `${t("check.skipped")} ${name}`
      : `${t("check.ok")} ${name}${found ? `: ${found}` : ""}`;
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
  const actors = [];
  for (const actor of game.actors.filter((one) => Boolean(adapter()?.kind(one)))) {
    actors.push(await line(actor.type, () => checkActor(actor)));
  }
  return [...lines, ...new Set(actors)].join("\n");
}
