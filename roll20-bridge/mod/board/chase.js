/** In a chase the server keeps the gaps, and the tokens stay where they were. */

import { table } from "../table.js";
import { distanceBetween } from "./distance.js";
import { combatantOf } from "./tokens.js";

/**
 * Whether a chase lists this token, its ride, or anyone aboard with it.
 * @param {Roll20Object} token
 */
export function isInChase(token) {
  const id = combatantOf(token);
  const parties = [...table.combatants].map(([key, { status }]) => [key, ...Object.keys(status.crew ?? {})]);
  const members = Object.keys(table.fields.chase ?? {});
  return parties.some((party) => party.includes(id) && party.some((one) => members.includes(one)));
}

/**
 * Everyone's head start over the hindmost.
 * @param {Roll20Object[]} pursuers
 * @param {Roll20Object} quarry
 * @param {number} [lead] In place of the map's distances.
 */
export function headStarts(pursuers, quarry, lead) {
  const gaps = pursuers.map((one) => lead ?? distanceBetween(one, quarry));
  const front = Math.max(...gaps);
  const behind = pursuers.map(({ id }, index) => ({ id, meters: Number((front - gaps[index]).toFixed(2)) }));
  return [{ id: quarry.id, meters: front }, ...behind];
}
