/** What the GM does in the turn tracker, as requests. Afterwards it shows the table's order again. */
/* global getObj */

import { isOwnWriting, placeIn, rowsIn, showTracker, turned } from "../board/tracker.js";
import { notice, tellGm } from "../chat/speak.js";
import { ask } from "../requests.js";
import { loaded } from "../results.js";
import { Fault, logError } from "../sandbox.js";
import { store } from "../store.js";
import { table } from "../table.js";

/** Each edit is read against the table as the one before left it. */
let following = Promise.resolve();

/** @type {(one: unknown[], other: unknown[]) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** @param {Json[]} rows */
const placesIn = (rows) => [...new Set(rows.flatMap((row) => placeIn(row) ?? []))];

/**
 * A drag moves one row, and a sort by number leaves them all rising or falling.
 * @param {string[]} was
 * @param {string[]} now
 * @param {Json[]} rows
 */
function isSort(was, now, rows) {
  /** @type {(places: string[], moved: string) => string[]} */
  const without = (places, moved) => places.filter((place) => place !== moved);
  const numbers = rows.map(({ pr }) => Number(pr) || 0);
  /** @param {number} way */
  const runs = (way) => numbers.every((one, at) => !at || way * (one - numbers[at - 1]) > 0);
  return runs(1) || runs(-1) || !was.some((moved) => same(without(was, moved), without(now, moved)));
}

/**
 * @param {Json[]} before
 * @param {Json[]} after
 * @returns {[method: string, params: Json][]}
 */
function requestsFor(before, after) {
  const { encounter, order, slots, turn } = table.fields;
  const [was, now] = [before, after].map(placesIn);
  const added = after.filter((row) => getObj("graphic", String(row.id)) && !order.includes(placeIn(row)));
  // Rows left from an earlier fight start nothing until another is added.
  if (added.some((row) => !before.some(({ id }) => id === row.id))) {
    return [[encounter ? "encounter.join" : "encounter.start", { combatants: added.map((row) => row.id) }]];
  }
  if (!encounter) return [];
  if (!after.length) return [["encounter.end", {}]];
  const gone = was.filter((id) => order.includes(id) && !now.includes(id));
  if (gone.length) return gone.map((combatant) => ["encounter.leave", { combatant }]);
  // The arrow takes the top row to the bottom, though that may leave a row of the GM's own on top.
  const labels = [before, after].map((rows) => rows.map((row) => [row.id, row.custom]));
  if (after.length > 1 && same(turned(labels[0], 1), labels[1])) return [["turn.next", {}]];
  if (slots.length || !now.includes(turn) || same(was, now)) return [];
  if (isSort(was, now, after)) throw new Fault("Sorting does not change the order. Drag a row to move it.");
  const listed = order.filter((/** @type {string} */ id) => now.includes(id));
  const dragged = turned(now, now.indexOf(turn) - listed.indexOf(turn));
  if (same(dragged, listed)) throw new Fault("To go back a turn, use !ht undo.");
  // Those who have no row keep their places.
  const arranged = order.map((/** @type {string} */ id) => (now.includes(id) ? dragged.shift() : id));
  return [["encounter.arrange", { order: arranged }]];
}

/**
 * @param {Roll20Object} campaign
 * @param {Json} before
 */
export function trackerEdited(campaign, before) {
  const turnorder = campaign.get("turnorder");
  if (isOwnWriting(turnorder) || (!table.loaded && !store().rows)) return;
  following = following.then(() => follow(rowsIn(before.turnorder), rowsIn(turnorder))).catch(logError);
}

/**
 * @param {Json[]} before
 * @param {Json[]} after
 */
async function follow(before, after) {
  try {
    await loaded();
    for (const [method, params] of requestsFor(before, after)) await ask({ method, params });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    tellGm(notice("Holotable did not follow the tracker. ", error.message));
  }
  if (table.loaded) showTracker();
}
