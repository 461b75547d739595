/** Reads an `!eed` command, in which Roll20 has filled in the figures from the FFG sheet. */

import { summed, termsIn } from "../ffg-dice.js";
import { Fault } from "../../sandbox.js";
import { evaluate } from "../../sheets/formula.js";

/**
 * @typedef {import("../ffg-dice.js").Terms} Terms
 * @typedef {object} Button
 * @property {Record<string, string>} label Such as `skill`, `weapon` and `power name`.
 * @property {Record<string, string[]>} calls What stands between the brackets of `skill(2|3)` and the like.
 * @property {string[]} words Those that are not dice, such as `pcinit`.
 * @property {Terms} own The dice of the skill's or the weapon's own boxes.
 * @property {Terms} pool The dice of the pool at the top of the sheet.
 * @property {boolean} fromSheet It ends in that pool, as a macro of someone's own need not.
 * @property {boolean} withGmDice
 */

const MAX_LENGTH = 20000;
const CALL = /\b(characterID|rollPlayer|label|skill|opposed|encum|combat|crit|critship)\(/;
const POOL = /(?<!\S)\S*g \S*y \S*p \S*r \S*b \S*blk \S*w(?: (?:up|down)grade\([^()]*\)){4}/;
/** The free Force dice come as the rating less what is committed. */
const FORCE_LEFT = /(?<!\S)\(?(\d+) ?- ?(\d+)\)?w\b/;

/**
 * A weapon's name may hold brackets of its own, which need not even pair up.
 * @param {string} text
 * @param {number} start Just after the opening bracket.
 */
function closing(text, start) {
  for (let at = start, depth = 1; at < text.length; at++) {
    depth += Number(text[at] === "(") - Number(text[at] === ")");
    if (!depth) return at;
  }
  const first = text.indexOf(")", start);
  if (first < 0) throw new Fault("That !eed command has a bracket that is never closed.");
  return first;
}

/**
 * @param {string[]} parts Each as `name:value`.
 * @returns {Record<string, string>}
 */
export function byKey(parts) {
  const pairs = parts.map((one) => /^([^:]*):?([^]*)$/.exec(one) ?? []);
  return Object.fromEntries(pairs.map(([, key, value]) => [key.trim().toLowerCase(), value.trim()]));
}

/**
 * @param {string} content
 * @returns {Button}
 */
export function readButton(content) {
  if (content.length > MAX_LENGTH) throw new Fault(`A command is at most ${MAX_LENGTH} characters long.`);
  /** @type {Record<string, string[]>} */
  const calls = {};
  let text = content.replace(/^\s*\S+/, "");
  for (let found = CALL.exec(text); found; found = CALL.exec(text)) {
    const start = found.index + found[0].length;
    const end = closing(text, start);
    if (calls[found[1]]) throw new Fault(`Holotable takes one ${found[1]}(…) in an !eed command.`);
    calls[found[1]] = text.slice(start, end).split("|");
    text = `${text.slice(0, found.index)} ${text.slice(end + 1)}`;
  }
  const [pool = ""] = POOL.exec(text) ?? [];
  const rest = text.replace(pool, " ").replace("(gmdice)", " ");
  const own = termsIn(rest.replace(FORCE_LEFT, (_, rating, held) => `${Math.max(rating - held, 0)}w`));
  return {
    label: byKey(calls.label ?? []),
    calls,
    words: own.rest.split(/\s+/).filter(Boolean),
    own: own.terms,
    pool: termsIn(pool).terms,
    fromSheet: Boolean(pool),
    withGmDice: text.includes("(gmdice)"),
  };
}

/** @param {string} [formula] */
export function figureIn(formula = "") {
  const value = evaluate(formula.trim() || "0", () => "");
  if (!Number.isInteger(value)) throw new Fault(`"${formula}" is not a number. Mend that box of the sheet.`);
  return value;
}

/**
 * What the notation means by two figures: the greater in dice, as many of them upgraded as the lesser.
 * @type {(figures: number[], plain: string, upgraded: string) => Terms}
 */
const paired = ([one, other], plain, upgraded) => ({
  [plain]: Math.abs(one - other),
  [upgraded]: Math.min(one, other),
});

/**
 * The dice for a roll that is made just as it is written.
 * @param {Button["calls"]} calls
 */
export function skillDice({ skill = [], opposed = [] }) {
  const [rank, characteristic, size, isGroupSkill] = skill;
  const group = isGroupSkill === "1" ? figureIn(size) - 1 : 0;
  return summed(
    paired([figureIn(rank) + group, figureIn(characteristic)], "ability", "proficiency"),
    paired([figureIn(opposed[0]), figureIn(opposed[1])], "difficulty", "challenge"),
  );
}

/**
 * A setback die for each point of encumbrance over the threshold.
 * @param {Button["calls"]} calls
 * @returns {Terms}
 */
export const burdenDice = ({ encum = [] }) => ({
  setback: Math.max(figureIn(encum[1]) - figureIn(encum[0]), 0),
});
