/** Where sides share their slots, the tracker's rows are the slots, whoever takes them. */

import { call, link, refresh } from "../link.js";
import { idOf } from "../roster.js";
import { adapter } from "../systems/index.js";

/**
 * @typedef {object} SlotTracker How a system's tracker shows slots. Rows and combats are `any`.
 * @property {() => boolean} takesClaims Whether it shows who has taken a slot, and guards its rows.
 * @property {(rank: number[]) => number} figure The initiative to show for a slot.
 * @property {(rows: [string, any][]) => Json} entering What the rows of newcomers say, as params.
 * @property {(id: string) => string} actsFor Whose slot a combatant acts in: a vehicle's is its pilot's.
 * @property {(data: any, round: number) => Json | undefined} claimsIn The claimant's row by slot, in a
 *   combat or in a change to one.
 * @property {(round: number, claims: Json) => Json} claim The change that makes these claims.
 * @property {(combat: any, slot: string) => Promise<unknown>} unclaim
 * @property {(named: any, waiting: any[]) => any} claimant The row that a claim was meant for.
 * @property {(row: any) => boolean} isEmpty Whether it is a slot with no token.
 */

/** Keeps tied slots in order, and is too small to be drawn. */
const TIE_BREAK = 10_000;

/** The system's tracker, if it takes claims. */
export function claiming() {
  const tracker = adapter()?.tracker;
  return tracker?.takesClaims() ? tracker : undefined;
}

/**
 * @param {Combatant} row
 * @returns {string | undefined}
 */
export function idOfRow(row) {
  const id = row.token ? idOf(row.token) : undefined;
  return id && !link.table.order.includes(id) ? (adapter()?.tracker?.actsFor(id) ?? id) : id;
}

/**
 * Whose row stands for each place in the round. A side that loses a member loses its last slot, so the
 * rest of that side move up.
 * @returns {(string | undefined)[]}
 */
export function places() {
  const { order, slots, slot_details: details } = link.table;
  if (!slots.length) return order;
  const left = new Set(order);
  return slots.map((/** @type {Json} */ { side }) => {
    const next = [...left].find((id) => details.sides[id] === side);
    left.delete(next);
    return next;
  });
}

/** @returns {number[]} An initiative for each place, by which Foundry sorts them as the server does. */
export function figures() {
  const { slots, slot_details: details } = link.table;
  const tracker = slots.length ? adapter()?.tracker : undefined;
  if (!tracker) return places().map((_, place, all) => all.length - place);
  let below = -1;
  const rising = [...details.ranks].reverse().map((rank) => {
    below = Math.max(Math.round(tracker.figure(rank) * TIE_BREAK), below + 1);
    return below / TIE_BREAK;
  });
  return rising.reverse();
}

/**
 * Rows that stand for no slot: those with no token, and a vehicle's beside its pilot's.
 * @param {Combat} combat
 */
export function spareRows(combat) {
  const tracker = claiming();
  if (!tracker) return [];
  const isOwn = (/** @type {Combatant} */ row) => row.token && idOf(row.token) === idOfRow(row);
  const rows = combat.combatants.contents.sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  const ids = rows.map(idOfRow);
  return rows.filter((row, index) => (ids[index] ? ids.indexOf(ids[index]) < index : tracker.isEmpty(row)));
}

/**
 * @param {Combat} combat
 * @returns {Record<string, string>} The claimant's row by slot, as the server has it.
 */
function wantedClaims(combat) {
  const { slots, acted, turn, slot_details: details } = link.table;
  const rowOf = new Map(combat.combatants.contents.map((row) => [idOfRow(row), row.id]));
  const earlier = new Set(acted.filter((/** @type {string} */ id) => id !== turn));
  const claims = places().flatMap((owner, place) => {
    const { side, state } = slots[place];
    const taker = state === "done" ? [...earlier].find((id) => details.sides[id] === side) : undefined;
    earlier.delete(taker);
    const rows = [owner, state === "current" ? turn : taker].map((id) => id && rowOf.get(id));
    return rows.every(Boolean) ? [rows] : [];
  });
  return Object.fromEntries(claims);
}

/**
 * @param {Combat} combat
 * @param {Json} options
 */
export async function writeClaims(combat, options) {
  const tracker = link.table.slots.length ? claiming() : undefined;
  if (!tracker) return;
  const [held, wanted] = [{ ...tracker.claimsIn(combat, combat.round) }, wantedClaims(combat)];
  if (Object.keys(wanted).some((slot) => held[slot] !== wanted[slot])) {
    await combat.update(tracker.claim(combat.round, wanted), options);
  }
  for (const slot of Object.keys(held).filter((one) => !(one in wanted))) await tracker.unclaim(combat, slot);
}

/**
 * Whether a claim that the server holds is missing from the current slot.
 * @param {Combat} combat
 */
export function wasUnclaimed(combat) {
  const slot = combat.combatant?.id ?? "";
  return slot in wantedClaims(combat) && !claiming()?.claimsIn(combat, combat.round)?.[slot];
}

/**
 * Someone pressed Claim on the current slot.
 * @param {Combat} combat
 * @param {Combatant} named
 */
export async function sendClaim(combat, named) {
  const { acted, turn } = link.table;
  const waiting = combat.turns.filter((row) => idOfRow(row) === turn || !acted.includes(idOfRow(row)));
  const actor = idOfRow(claiming()?.claimant(named, waiting) ?? named);
  if (!actor || actor === turn) return;
  await call("turn.claim", { actor, ask: true });
  await refresh();
}
