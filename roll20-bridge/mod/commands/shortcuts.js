/** Commands that each stand for one method. The mappings add each game's own. */

import { inWords, line, panel, strong } from "../chat/html.js";
import { Fault } from "../sandbox.js";
import { store } from "../store.js";
import { mapping, table } from "../table.js";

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
 * @param {import("./order.js").Order} order
 * @param {string} name
 */
export function runShortcut(order, name) {
  const { method, words = [], actor, on, all, shows, like = "" } = shortcuts()[name];
  if (shows && !Object.keys(order.params).length) {
    const figures = Object.entries(table.fields[shows] ?? {});
    return order.reply(panel(inWords(shows), figures.map(([key, value]) => line(strong(value), " ", key))));
  }
  const typed = order.words.join(" ").split(/\s+(?:vs\.?|against)\s+/i).filter(Boolean);
  const missing = words.length && !typed.length && !(words[0] in order.params);
  if (missing || typed.length > words.length) throw new Fault(`Write it like this: !ht ${name} ${like}`);
  /** @type {Json} */
  const params = Object.fromEntries(typed.map((text, index) => [words[index], text]));
  const tokens = (order.targets.length ? order.targets : order.selected).map((token) => token.id);
  const subject = on ?? all;
  if (subject && !(subject in order.params)) {
    if (!tokens.length) throw new Fault("Select a token first.");
    params[subject] = all ? tokens : tokens[0];
  }
  return order.send(method, params, actor ? order.possibleActor : undefined);
}
