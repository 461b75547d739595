/** The notation of the FFG sheet's dice boxes and buttons, in which "1a 1s" is two symbols and no dice. */

import { evaluate } from "../sheets/formula.js";

/** @typedef {Record<string, number>} Terms How many of each die, symbol, upgrade and downgrade. */

/** @type {Record<string, string>} */
const TERMS = {
  y: "proficiency",
  g: "ability",
  b: "boost",
  r: "challenge",
  p: "difficulty",
  blk: "setback",
  w: "force",
  s: "success",
  a: "advantage",
  f: "failure",
  t: "threat",
  upgradeability: "upgrade",
  upgradedifficulty: "difficulty_upgrade",
  downgradeproficiency: "downgrade",
  downgradechallenge: "difficulty_downgrade",
};
const DICE = /([+-]?\d{1,2})(blk|[ygbrpwsaft])\b/g;
const STEPS = /\b(upgrade\((?:ability|difficulty)|downgrade\((?:proficiency|challenge))\|([^()]*)\)/g;

/** @param {string} name A letter, or a box of the dice pool. */
export const termFor = (name) => TERMS[name.toLowerCase()];

/** @type {(...parts: Terms[]) => Terms} */
export function summed(...parts) {
  /** @type {Terms} */
  const sum = {};
  for (const [term, count] of parts.flatMap(Object.entries)) sum[term] = (sum[term] ?? 0) + count;
  return sum;
}

/**
 * @param {string} text
 * @returns {{terms: Terms, rest: string}} With whatever was not in this notation.
 */
export function termsIn(text) {
  /** @type {Terms[]} */
  const found = [];
  /** @type {(whole: string, name: string, formula: string) => string} */
  const take = (whole, name, formula) => {
    const count = evaluate(formula || "0", () => "");
    return Number.isInteger(count) && found.push({ [termFor(name)]: count }) ? " " : whole;
  };
  const rest = text
    .replace(STEPS, (whole, step, count) => take(whole, step.replace("(", ""), count))
    .replace(DICE, (whole, count, letter) => take(whole, letter, count));
  return { terms: summed(...found), rest: /^[\s,;+]*$/.test(rest) ? "" : rest.trim() };
}

/**
 * @param {Terms} terms
 * @returns {string} As the server reads it, such as "1 boost - 1 setback". Empty if there are none.
 */
export function inWords(terms) {
  const counted = Object.values(TERMS).filter((term) => terms[term]);
  const signed = counted.map((term) => `${terms[term] < 0 ? "-" : "+"} ${Math.abs(terms[term])} ${term}`);
  return signed.join(" ").replace(/^\+ /, "");
}

/** @type {(...boxes: string[]) => import("../sheets/fields.js").Field} What these boxes add to a pool. */
export const extraDice = (...boxes) => (reader) => {
  const parts = boxes.map((box) => {
    const { terms, rest } = termsIn(reader.filledIn(box));
    // The server reads dice that are spelt out.
    const spelt = /^[+-]? ?\d+ ?[a-z]{4,}/i.test(rest) ? rest : "";
    if (rest && !spelt) reader.skip(`${box}: ${rest.slice(0, 60)}`, "not dice");
    return { terms, spelt };
  });
  const words = [inWords(summed(...parts.map(({ terms }) => terms))), ...parts.map(({ spelt }) => spelt)];
  return words.join(" ").trim() || undefined;
};
