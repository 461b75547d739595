/** Foundry's combat tracker: its buttons and rows speak to the server, and the server's order fills it. */

import { placeOfTurn } from "../kit/status.js";
import { call, link, refresh } from "../link.js";
import { owns, roster } from "../roster.js";
import { store, stored } from "../settings.js";
import { adapter } from "../systems/index.js";
import { notify, reporting, t } from "../text.js";
import { syncCombatants } from "./combatants.js";
import { claiming, figures, idOfRow, places, spareRows, writeClaims } from "./slots.js";

export function followed() {
  return game.combats.get(stored("tracker").id);
}

/**
 * Marks a write as the module's. Foundry writes into the options that it is given, so none is used twice.
 * @returns {Json}
 */
function ours() {
  return { holotable: true };
}

/** @param {Combat} combat */
function membersOf(combat) {
  return [...new Set(combat.combatants.contents.flatMap((row) => idOfRow(row) ?? []))];
}

/**
 * Someone pressed Begin Combat, Next or Previous. Foundry has moved already; the server's word follows.
 * @param {Combat} combat
 * @param {Json} changes
 * @param {number | undefined} direction
 * @param {User} user
 */
export async function trackerPressed(combat, changes, direction, user) {
  if (!followed()) {
    if (!user.isGM || !combat.started) return;
    await store("tracker", { id: combat.id, members: [], running: false });
    return;
  }
  if (combat !== followed() || !direction) return;
  if (direction < 0) return notify("info", t("notice.useUndo"));
  const { encounter, turn, combatants } = link.table;
  if (!encounter || !owns(user, roster().get(turn))) return;
  const anyLeft = places()
    .slice(placeOfTurn(link.table) + 1)
    .some((id) => id && !combatants[id].status.defeated && membersOf(combat).includes(id));
  await call("round" in changes && anyLeft && user.isGM ? "round.next" : "turn.next", { ask: true });
  await refresh();
}

/**
 * The GM has changed an initiative figure.
 * @param {Combat} combat
 */
export async function arrange(combat) {
  const { order } = link.table;
  const rows = combat.turns.map(idOfRow).filter((id) => order.includes(id));
  if (combat === followed() && rows.length)
    await call("encounter.arrange", { order: [...new Set([...rows, ...order])] });
}

export async function syncTracker() {
  await sendRows();
  const { id, running } = stored("tracker");
  if (link.table.encounter) await fill();
  else if (id && (running || !followed())) {
    await followed()?.update({ round: 0, turn: null }, ours());
    // Or the next fight would take these figures for initiative that has been rolled already.
    const cleared = followed()?.combatants.map((row) => ({ _id: row.id, initiative: null })) ?? [];
    if (cleared.length) await followed()?.updateEmbeddedDocuments("Combatant", cleared, ours());
    await store("tracker", {});
  }
}

/** Tell the server of rows that came or went, and of a combat that was ended. */
async function sendRows() {
  const { id, members: before, running } = stored("tracker");
  const combat = followed();
  if (!id || (running && !link.table.encounter)) return;
  const members = combat ? membersOf(combat) : [];
  const added = members.filter((one) => !before.includes(one));
  if (added.length) await syncCombatants(added);
  const { encounter, order, combatants } = link.table;
  const joining = added.filter((one) => one in combatants && !order.includes(one));
  /** @type {[string, Json][]} */
  const requests = joining.length
    ? [[encounter ? "encounter.join" : "encounter.start", entry(combat, joining)]]
    : [];
  if (combat) {
    const leaving = order.filter(
      (/** @type {string} */ one) => before.includes(one) && !members.includes(one),
    );
    for (const combatant of leaving) requests.push(["encounter.leave", { combatant }]);
  } else if (encounter) {
    requests.push(["encounter.end", {}]);
  }
  for (const [method, params] of requests) await call(method, { ...params, ask: true }).catch(complain);
  if (requests.length) await refresh();
  // A row with no sheet stays new, and joins when it gets one.
  const seated = members.filter((one) => before.includes(one) || one in combatants);
  await store("tracker", combat ? { id, members: seated, running } : {});
}

/**
 * The params with which some combatants start an encounter, or join one.
 * @param {Combat | undefined} combat
 * @param {string[]} ids
 */
function entry(combat, ids) {
  /** @type {[string, unknown][]} */
  const rows = ids.map((id) => [id, combat?.combatants.find((row) => idOfRow(row) === id)]);
  return { combatants: ids, ...adapter()?.tracker?.entering(rows) };
}

/** @param {any} error */
async function complain(error) {
  if (error.kind === "offline") throw error;
  await reporting(() => Promise.reject(error));
}

async function fill() {
  const { order, round } = link.table;
  const members = roster();
  const tokenOf = (/** @type {string} */ id) => {
    // A pilot with no token is shown by the vehicle's.
    const flown = [...members.values()].find(
      (one) => one.id !== id && adapter()?.tracker?.actsFor(one.id) === id,
    );
    return members.get(id)?.tokens[0] ?? flown?.tokens[0];
  };
  const combat = followed() ?? (await combatFor(order.map(tokenOf).find(Boolean)));
  if (!combat) return;
  const before = stored("tracker").members ?? [];
  const spare = spareRows(combat);
  const gone = combat.combatants.filter(
    (row) => spare.includes(row) || (before.includes(idOfRow(row)) && !order.includes(idOfRow(row))),
  );
  if (gone.length)
    await combat.deleteEmbeddedDocuments(
      "Combatant",
      gone.map((row) => row.id ?? ""),
      // A tracker that takes claims vetoes each removal, and leaves an empty slot in its place.
      { ...ours(), noHook: Boolean(claiming()) },
    );
  if (spare.length) notify("info", t("notice.noSpareSlots"));
  const missing = order
    .filter((/** @type {string} */ id) => !membersOf(combat).includes(id))
    .flatMap((/** @type {string} */ id) => tokenOf(id) ?? [])
    .map((/** @type {TokenDocument} */ { id, parent, actorId, hidden }) => ({
      tokenId: id,
      sceneId: parent?.id,
      actorId,
      hidden,
    }));
  if (missing.length) await combat.createEmbeddedDocuments("Combatant", missing, ours());

  const [owners, initiatives] = [places(), figures()];
  const updates = combat.combatants.contents.flatMap((row) => {
    const id = idOfRow(row);
    if (!id || !owners.includes(id)) return [];
    const { hidden, status } = link.table.combatants[id];
    const wanted = { initiative: initiatives[owners.indexOf(id)], hidden, defeated: status.defeated };
    const differs = Object.entries(wanted).some(([key, value]) => /** @type {Json} */ (row)[key] !== value);
    return differs ? [{ _id: row.id, ...wanted }] : [];
  });
  if (updates.length) await combat.updateEmbeddedDocuments("Combatant", updates, ours());
  // If whoever acts has no row, the one before stays marked, and Next goes on from there.
  const reached = owners.slice(0, placeOfTurn(link.table) + 1).filter(Boolean);
  const turn = Math.max(
    combat.turns.findLastIndex((row) => reached.includes(idOfRow(row))),
    0,
  );
  // A system may end the round at any write of turn 0, so its hooks hear only of a new round.
  const moved = combat.round !== round ? { round, turn } : combat.turn !== turn && { turn };
  if (moved) await combat.update(moved, { ...ours(), noHook: round <= combat.round });
  await writeClaims(combat, ours());
  const seated = membersOf(combat).filter((id) => order.includes(id));
  await store("tracker", { id: combat.id, members: seated, running: true });
}

/**
 * The combat for an encounter that was started from the console or a macro.
 * @param {TokenDocument | undefined} token
 */
async function combatFor(token) {
  if (!token) return undefined;
  const waiting = game.combats.find(
    (one) => !one.started && one.combatants.some((row) => row.token === token),
  );
  return waiting ?? CONFIG.Combat.documentClass.create({ scene: token.parent?.id, active: true });
}
