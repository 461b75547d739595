/** Commands that each stand for one method. The mappings add each game's own. */

import { inWords, line, panel, strong } from "../chat/html.js";
import { Fault } from "../sandbox.js";
import { mapping, table } from "../table.js";

/** @type {Record<string, Shortcut>} */
const COMMON = {
  start: { method: "encounter.start", all: "combatants", gm: true, usage: "", button: "Start with selected" },
  join: { method: "encounter.join", all: "combatants", gm: true, usage: "", button: "Add selected" },
  leave: { method: "encounter.leave", on: "combatant", gm: true, usage: "" },
  next: { method: "turn.next", gm: true, usage: "", button: "Next turn" },
  round: { method: "round.next", gm: true, usage: "", button: "Next round" },
  end: { method: "encounter.end", gm: true, usage: "", button: "End encounter" },
  undo: { method: "undo", gm: true, usage: "", button: "Undo" },
  wait: { method: "clock.advance", words: ["minutes"], gm: true, usage: "10" },
  condition: { method: "condition.add", words: ["name"], on: "target", gm: true, usage: "prone rounds=2" },
  clear: { method: "condition.remove", words: ["name"], on: "target", gm: true, usage: "prone" },
};

/** @returns {Record<string, Shortcut>} */
export const shortcuts = () => ({ ...COMMON, ...mapping().shortcuts });

/**
 * @param {import("./order.js").Order} order
 * @param {string} name
 */
export function runShortcut(order, name) {
  const { method, words = [], actor, on, all, shows, usage } = shortcuts()[name];
  if (shows && !Object.keys(order.params).length) {
    const figures = Object.entries(table.fields[shows] ?? {});
    return order.reply(panel(inWords(shows), figures.map(([key, value]) => line(strong(value), " ", key))));
  }
  const typed = order.words.join(" ").split(/\s+(?:vs\.?|against)\s+/i).filter(Boolean);
  const missing = words.length && !typed.length && !(words[0] in order.params);
  if (missing || typed.length > words.length) throw new Fault(`Write it like this: !ht ${name} ${usage}`);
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
