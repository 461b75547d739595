/** Moves tokens, once each, and takes moves back. */

import { cornerOf, headingTo, pixelsApart, pixelsPerMeter, walk } from "../geometry.js";
import { roster } from "../roster.js";
import { store, stored } from "../settings.js";
import { t } from "../text.js";

const REMEMBERED = 100;

/** @returns {Json[]} */
function recent() {
  return stored("moves").recent ?? [];
}

/**
 * @param {Json} event
 * @returns {Promise<string[]>} A line for each token that did not get as far as the rules said.
 */
export async function applyMoves(event) {
  const notes = [];
  for (const [index, change] of event.changes.entries()) {
    if (change.type === "move") notes.push(await move(change, event.seq, index));
    if (change.type === "unmove") await unmove(change);
  }
  return notes.filter((note) => note !== null);
}

/**
 * Both ends are noted before the token moves, so a move that comes again goes no farther.
 * @param {Json} change
 * @param {number} seq
 * @param {number} index
 */
async function move(change, seq, index) {
  let record = recent().find((one) => one.seq === seq && one.index === index);
  if (!record) {
    const plan = planned(change);
    if (!plan) return null;
    record = { seq, index, combatant: change.combatant, ...plan };
    await store("moves", { recent: [...recent(), record].slice(-REMEMBERED) });
  }
  const token = tokenOf(record);
  if (!token) return null;
  if (isAt(token, record.from) && !isAt(token, record.to)) {
    await token.move(record.to, { constrainOptions: { ignoreWalls: false, ignoreCost: true } });
  }
  if (!record.stopped && isAt(token, record.to)) return null;
  const { x, y } = cornerOf(token);
  const pixels = Math.hypot(x - record.from.x, y - record.from.y);
  return t("card.stopped", { name: token.name, meters: Number((pixels / pixelsPerMeter(token)).toFixed(1)) });
}

/** @param {Json} change */
function planned({ combatant, meters, heading, toward, away_from: awayFrom }) {
  const members = roster();
  const others = members.get(toward ?? awayFrom)?.tokens ?? [];
  const own = members.get(combatant)?.tokens ?? [];
  const token = own.find((one) => others.some((other) => other.parent === one.parent)) ?? own[0];
  if (!token) return null;
  const other = others.find((one) => one.parent === token.parent);
  const pixels = Math.min(
    meters * pixelsPerMeter(token),
    other && toward ? pixelsApart(token, other) : Infinity,
  );
  // A token with no rotation faces the bottom of the map.
  const course = other ? headingTo(token, other) + (toward ? 0 : 180) : (heading ?? token.rotation + 180);
  const from = cornerOf(token);
  return { scene: token.parent?.id, token: token.id, from, ...walk(token, course, pixels) };
}

/** @param {Json} change */
async function unmove({ combatant, seq }) {
  const isUndone = (/** @type {Json} */ one) => one.seq === seq && one.combatant === combatant;
  const first = recent().find(isUndone);
  if (!first) return;
  await tokenOf(first)?.move(first.from, { constrainOptions: { ignoreWalls: true, ignoreCost: true } });
  // A record with no token keeps a replay of the move from planning it afresh.
  await store("moves", { recent: recent().map((one) => (isUndone(one) ? { ...one, token: null } : one)) });
}

/** @param {Json} record */
function tokenOf(record) {
  return game.scenes.get(record.scene)?.tokens.get(record.token);
}

/**
 * @param {TokenDocument} token
 * @param {Json} point
 */
function isAt(token, { x, y }) {
  const corner = cornerOf(token);
  return corner.x === x && corner.y === y;
}
