/** Commands that each stand for one method. The mappings add each game's own. */

import { headStarts } from "../board/chase.js";
import { combatantOf, nameOf } from "../board/tokens.js";
import { button, inWords, line, panel, pick, strong } from "../chat/html.js";
import { Fault } from "../sandbox.js";
import { store } from "../store.js";
import { mapping, table } from "../table.js";

/** @typedef {import("./order.js").Order} Order */

/** @type {Record<string, Shortcut>} */
const COMMON = {
  start: { method: "encounter.start", all: "combatants", does: "Start with selected", button: true },
  join: { method: "encounter.join", all: "combatants", does: "Add selected", button: true },
  leave: { method: "encounter.leave", on: "combatant", does: "Take out of the order" },
  next: { method: "turn.next", does: "Next turn", button: true },
  round: { method: "round.next", does: "Next round", button: true },
  end: { method: "encounter.end", does: "End encounter", button: true },
  undo: { method: "undo", does: "Undo", button: true },
  wait: { method: "clock.advance", words: ["minutes"], like: "10", does: "Let minutes pass" },
  condition: { method: "condition.add", words: ["name"], on: "target", like: "prone", does: "Inflict it" },
  clear: { method: "condition.remove", words: ["name"], on: "target", like: "prone", does: "End it" },
};

/** @returns {Record<string, Shortcut>} */
export function shortcuts() {
  const game = store().table?.game;
  return {
    ...COMMON,
    damage: { method: `${game}.damage`, words: ["amount"], on: "target", like: "12", does: "Deal damage" },
    rest: { method: `${game}.rest`, does: "Rest", button: true },
    newday: { method: `${game}.new_day`, does: "New day", button: true },
    ...mapping().shortcuts,
  };
}

/**
 * @param {Order} order
 * @param {string} name
 */
export async function runShortcut(order, name) {
  const shortcut = shortcuts()[name];
  const { method, words = [], actor, shows, picks, like = "" } = shortcut;
  if (shows && !Object.keys(order.params).length) {
    const figures = Object.entries(table.fields[shows] ?? {});
    return order.reply(panel(inWords(shows), figures.map(([key, value]) => line(strong(value), " ", key))));
  }
  const typed = order.words.join(" ").split(/\s+(?:vs\.?|against)\s+/i).filter(Boolean);
  const missing = words.length && !typed.length && !(words[0] in order.params);
  if (missing || typed.length > words.length) throw new Fault(`Write it like this: !ht ${name} ${like}`);
  if (picks && !order.targets.length) return askForToken(order, name, picks);
  const params = Object.fromEntries(typed.map((text, index) => [words[index], text]));
  for (const subject of subjects(order, shortcut)) {
    await order.send(method, { ...params, ...subject }, actor ? order.possibleActor : undefined);
  }
}

/**
 * Picking a token can drop the selection, so the button carries that along.
 * @param {Order} order
 * @param {string} name
 * @param {string} picks
 */
function askForToken(order, name, picks) {
  const typed = Object.entries(order.params).map(([key, value]) => `${key}="${value}"`);
  const command = [name, ...order.words, ...typed, `token=${order.actors.map(({ id }) => id)}`];
  const picking = button(`Pick the ${picks}`, [...command, pick(picks)].join(" "));
  order.reply(panel(inWords(name), [line(order.actors.map(nameOf).join(", ")), picking]));
}

/**
 * @param {Order} order
 * @param {Shortcut} shortcut
 * @returns {Json[]} The params that name tokens, for each request that is to be made.
 */
function subjects(order, { on, all, course }) {
  if (course) return [{ [course]: chaseMembers(order) }];
  const subject = on ?? all;
  if (!subject || subject in order.params) return [{}];
  const ids = oneEach(order.targets.length ? order.targets : order.selected).map(({ id }) => id);
  if (!ids.length) throw new Fault("Select a token first.");
  return all ? [{ [subject]: ids }] : ids.map((id) => ({ [subject]: id }));
}

/** @param {Order} order */
function chaseMembers(order) {
  const [quarry] = order.targets;
  const pursuers = oneEach(order.actors).filter((token) => combatantOf(token) !== combatantOf(quarry));
  if (!pursuers.length) throw new Fault("Select the pursuers, and then pick whom they are after.");
  const { meters, ...rest } = order.params;
  const lead = meters && Number(meters);
  if (Number.isNaN(lead) || lead < 0) throw new Fault("Give the lead as a plain number, like meters=500.");
  order.params = rest;
  return headStarts(pursuers, quarry, lead);
}

/** @param {Roll20Object[]} tokens Two of them may stand for one combatant. */
const oneEach = (tokens) => [...new Map(tokens.map((token) => [combatantOf(token), token])).values()];
