/**
 * A combatant's menu crosses chat in parts, and only those that the Mod lacks. A part is named by its
 * content, so one that the Mod kept is right after any restart or upgrade, or else is not asked for.
 */

import { digest } from "./digest.js";

/** Stands for the combatant's id, so that mooks share their parts. JSON never holds a bare tab. */
const SELF = "\t";

/**
 * @typedef {{name: string, text: string}} Part
 * @typedef {{id: string, parts: {name: string, text?: string}[]}} SentMenu
 */

/**
 * @param {Json} menu
 * @param {string} id Its combatant's.
 * @param {string[]} held The names of the parts that the Mod has.
 * @returns {SentMenu}
 */
export function inParts({ actions, ...rest }, id, held) {
  /** @type {Json[][]} A group of actions tends to change as one, as when the turn's move is spent. */
  const runs = [];
  for (const action of actions) {
    const run = runs[runs.length - 1];
    if (run?.[0].group === action.group) run.push(action);
    else runs.push([action]);
  }
  const parts = [rest, ...runs].map((part) => {
    const text = JSON.stringify(part).split(JSON.stringify(id)).join(SELF);
    const name = digest({ text });
    return held.includes(name) ? { name } : { name, text };
  });
  return { id, parts };
}

/**
 * @param {SentMenu} sent
 * @param {Part[]} held
 * @returns {{menu: Json, parts: Part[]}}
 */
export function fromParts({ id, parts: named }, held) {
  const filled = named.map((part) => held.find(({ name }) => name === part.name) ?? part);
  const parts = /** @type {Part[]} */ (filled);
  const [rest, ...runs] = parts.map(({ text }) => JSON.parse(text.split(SELF).join(JSON.stringify(id))));
  return { menu: { ...rest, actions: runs.flat() }, parts };
}
