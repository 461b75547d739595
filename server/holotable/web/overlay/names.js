/** A combatant's name where there may not be room for all of it. */

import { h } from "../common/dom.js";

/**
 * A long name is cut ahead of its number, since that is what tells two of a kind apart.
 * @param {"b" | "h2"} tag
 * @param {string} name
 */
export function shortName(tag, name) {
  const [, stem = name, number] = name.match(/^(.*\S)(\s+[#(]?\d{1,4}\)?)$/) ?? [];
  return h(tag, { class: "name" }, h("span", null, stem), number && h("span", { class: "number" }, number));
}
