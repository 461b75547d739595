/** Which results the overlay shows, and the history that they make. */

import { isRefusal } from "../kit/results.js";
import { isListed } from "./settings.js";

/** @typedef {Json} Entry A result, with `undone`, and the later `purchases` made with its symbols. */

/**
 * Rolls are news, and so is whatever a game gives a headline. Turns and upkeep show in the other panels.
 * A refusal would push aside the roll that still waits, whose dice would then be thrown twice.
 * @param {Json} event
 * @param {Json} table
 */
export function isNews(event, { game }) {
  const { summary, bookkeeping, method, headline, rolls, continues } = event;
  if (!summary || bookkeeping || isRefusal(event)) return false;
  return Boolean(Object.keys(rolls).length || continues || (headline && method.startsWith(`${game}.`)));
}

/**
 * @param {Json} event
 * @param {Json} table
 * @param {string} who
 */
export function concerns({ actor, rolls }, table, who) {
  const ids = [actor, ...Object.values(rolls).map((roll) => roll.roller)];
  return !who || ids.some((id) => Object.hasOwn(table.combatants, id) && isListed(who, table.combatants[id]));
}

/**
 * Add news to a history, newest first. A purchase joins the roll that paid for it, and a result takes
 * the place of the waiting one that it carries on.
 * @param {Entry[]} history
 * @param {Json} event
 * @returns {Entry[]}
 */
export function withNews(history, event) {
  const [last, ...older] = history;
  const buysOnly = event.outcome.bought?.length && !Object.keys(event.rolls).length && !event.continues;
  if (buysOnly && last && last.actor === event.actor && !last.undone) {
    return [{ ...last, purchases: [...(last.purchases ?? []), event] }, ...older];
  }
  return [event, ...history.filter(({ seq }) => seq !== event.continues)];
}

/**
 * Mark what an undo takes back. Entries that it does not touch stay the same objects.
 * @param {Entry[]} history
 * @param {number[]} undoes
 * @returns {Entry[]}
 */
export function withUndone(history, undoes) {
  return history.map((entry) => {
    if (undoes.includes(entry.seq)) return { ...entry, undone: true };
    const refunded = entry.purchases?.some((/** @type {Json} */ one) => undoes.includes(one.seq));
    return refunded ? { ...entry, purchases: withUndone(entry.purchases, undoes) } : entry;
  });
}

/**
 * What a roll's symbols have bought.
 * @param {Entry} entry
 * @returns {string[]}
 */
export function bought(entry) {
  const standing = (entry.purchases ?? []).filter((/** @type {Json} */ one) => !one.undone);
  return [entry, ...standing].flatMap(({ outcome }) => outcome.bought ?? []);
}
