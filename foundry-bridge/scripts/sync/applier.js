/** The work of the one tab that holds the lease: apply each event, and watch Foundry for edits. */

import { forgetRecords } from "../actors.js";
import { markCards, postCard } from "../chat/messages.js";
import { inTurn, isApplying, link } from "../link.js";
import { idOf, idOfActor, isOnStage, ownId, roster } from "../roster.js";
import { store, stored } from "../settings.js";
import { notify, reporting, t } from "../text.js";
import { SHARED, everyone, syncCombatants } from "./combatants.js";
import { applyMoves } from "./moves.js";
import { forgetSent } from "./sheets.js";
import { claiming, sendClaim, wasUnclaimed } from "./slots.js";
import { arrange, followed, syncTracker, trackerPressed } from "./tracker.js";

/** Lets a system finish what it does after an edit, such as deriving totals or swapping icons. */
const SETTLE_MS = 200;

/** @type {Set<string>} */
const touched = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * Each part can be repeated, as an event comes again if its acknowledgement was lost. One that fails does
 * not stop the others.
 * @param {Json} event
 */
export function apply(event) {
  return inTurn(async () => {
    const members = roster();
    const changed = event.changes.map((/** @type {Json} */ change) => change.combatant ?? SHARED);
    // Whoever was just put or removed is left so, or an undo of that would be undone at once.
    const onBothSides = (/** @type {string} */ id) => members.has(id) && id in link.table.combatants;
    await sync(changed.filter((/** @type {string} */ id) => id === SHARED || onBothSides(id)));
    if (event.seq <= stored("table").since) return;
    const notes = await reporting(() => applyMoves(event));
    await reporting(() => postCard(event, notes ?? []));
    await reporting(() => markCards(event));
  });
}

export function catchUp() {
  forgetSent();
  forgetRecords();
  return inTurn(() => sync(everyone()));
}

/** @param {string[]} ids */
async function sync(ids) {
  if (isApplying() && ids.length) await reporting(() => syncCombatants(ids));
  if (isApplying()) await reporting(syncTracker);
}

/** @param {string[]} ids */
function touch(...ids) {
  if (!isApplying()) return;
  for (const id of ids) touched.add(id);
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(syncTouched), SETTLE_MS);
}

function syncTouched() {
  const members = roster();
  const ids = [...touched].filter(
    (id) => id === SHARED || id in link.table.combatants || isOnStage(members.get(id)),
  );
  touched.clear();
  return sync(ids);
}

/** @param {any} document An actor, or an item or effect within one. */
function touchActorOf(document) {
  if (!document || !isApplying()) return;
  if (document.documentName !== "Actor") return touchActorOf(document.parent);
  // Unlinked tokens inherit from their world actor.
  const tokens = document.token ? [] : game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  touch(idOfActor(document), ...tokens.filter((token) => token.actorId === document.id).map(idOf));
}

function touchAll() {
  if (isApplying()) touch(...everyone());
}

export function watchFoundry() {
  for (const action of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${action}Actor`, touchActorOf);
    Hooks.on(`${action}Item`, touchActorOf);
    Hooks.on(`${action}ActiveEffect`, touchActorOf);
    Hooks.on(`${action}Token`, (/** @type {any} */ token) => touch(idOf(token), ownId(token)));
    Hooks.on(`${action}Combatant`, () => touch());
    Hooks.on(`${action}Setting`, (/** @type {any} */ { key }) => {
      const [scope, name] = key.split(".");
      const read = link.game?.foundry?.[game.system.id]?.settings ?? [];
      if (scope === game.system.id) touch(SHARED);
      if (key === "holotable.attachments" || read.includes(scope === game.system.id ? name : key)) touchAll();
    });
  }
  Hooks.on("updateToken", (_, changes) => void ("actorLink" in changes && touchAll()));
  Hooks.on("deleteScene", touchAll);
  Hooks.on("updateScene", (_, changes) => {
    if (changes.active && isApplying()) store("scene", {}).then(touchAll);
  });
  Hooks.on("updateCombatant", (row, changes, options, userId) => {
    const byHand = "initiative" in changes && !("holotable" in options) && game.users.get(userId)?.isGM;
    if (byHand && row.parent && isApplying()) reporting(() => arrange(/** @type {Combat} */ (row.parent)));
  });
  Hooks.on("deleteCombat", () => touch());
  Hooks.on("updateCombat", onCombat);
  Hooks.on("updateCombat", onClaims);
}

/**
 * @param {any} combat
 * @param {Json} changes
 * @param {Json} options
 */
function onClaims(combat, changes, { holotable }) {
  const made = claiming()?.claimsIn(changes, combat.round);
  if (holotable || !made || !isApplying() || combat !== followed() || !link.table.slots.length) return;
  const named = combat.combatants.get(made[combat.combatant?.id]);
  if (named) inTurn(() => reporting(() => sendClaim(combat, named)));
  else if (wasUnclaimed(combat)) notify("info", t("notice.useUndo"));
  touch();
}

/**
 * @param {any} combat
 * @param {Json} changes
 * @param {Json} options
 * @param {string} userId
 */
function onCombat(combat, changes, { holotable, direction }, userId) {
  const user = game.users.get(userId);
  if (holotable || !user || !("round" in changes || "turn" in changes)) return;
  if (isApplying()) {
    inTurn(() => reporting(() => trackerPressed(combat, changes, direction, user)).then(() => sync([])));
  } else if (user === game.user && link.client && link.client.state !== "open") {
    notify("warn", t("notice.trackerOffline"));
  }
}
