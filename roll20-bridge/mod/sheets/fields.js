/**
 * The words that a mapping is written in. A mapping has the shape of the server's sheet,
 * with one of these wherever a value comes from Roll20. What is blank is left out.
 */

import { fold } from "../../extension/kit/text.js";
import { BLANK } from "./reader.js";

/**
 * @typedef {import("./reader.js").Reader} Reader
 * @typedef {(reader: Reader) => unknown} Field
 */

const MAX_NAME = 200;

/** @param {string} name */
export const shortened = (name) => Array.from(name.trim()).slice(0, MAX_NAME).join("");

const HEADINGS = "feats?|talents?|(force )?powers?|control|sense|alter";
const HEADING = new RegExp(`^[^\\p{L}\\p{N}]*(((${HEADINGS})[ ,&+]{0,3}(and )?){1,3}:)?`, "iu");
const DESCRIPTION = /(:| [-–—] )(?![^()]{0,200}\)).*/;

/** @type {(box: string) => Field} */
export const text = (box) => (reader) => shortened(reader.text(box)) || undefined;
/** @type {(...boxes: string[]) => Field} Whether anyone has filled in one of them. */
export const entered = (...boxes) => (reader) => boxes.some((box) => reader.own(box)) || undefined;
/** @type {(box: string, value: string) => Field} */
export const holds = (box, value) => (reader) => reader.text(box) === value || undefined;
/** @type {(box: string) => Field} A text box's lines, without their bullets. */
export const lines = (box) => (reader) =>
  reader.text(box).split("\n").map((line) => shortened(line.replace(/^[-–—*•\s]+/, ""))).filter(Boolean);
/** @type {(box: string) => Field} The names in a text box, split at commas and lines outside brackets. */
export const items = (box) => (reader) =>
  reader.text(box).split("\n").flatMap((line) => {
    // A list often has a heading, and a talent is often followed by what it does, commas and all.
    const entries = line.replace(HEADING, "").split(/[,;](?![^()]{0,200}\))/);
    const bare = entries.map((entry) => entry.replace(HEADING, "").trim());
    const described = bare.findIndex((entry) => DESCRIPTION.test(entry));
    const names = bare.filter((entry, at) => described < 0 || at <= described || !/^\p{Ll}/u.test(entry));
    return names.map((entry) => shortened(entry.replace(DESCRIPTION, ""))).filter(Boolean);
  });
/** @type {(box: string) => Field} A number or a formula. */
export const number = (box) => (reader) => reader.number(box);
/** @type {(box: string) => Field} The same, left out unless it is above 0. */
export const positive = (box) => (reader) => Math.max(reader.number(box) ?? 0, 0) || undefined;
/** @type {(dice: string, pips: string) => Field} A die code from its two boxes, left out at 0D. */
export const dieCode = (diceBox, pipsBox) => (reader) => {
  const [dice, pips = 0] = [reader.number(diceBox), reader.number(pipsBox)];
  return dice !== undefined && (dice || pips) ? `${dice}D${pips > 0 ? "+" : ""}${pips || ""}` : undefined;
};
/** @type {(what: unknown, why: string) => Field} Nothing, and a word to the GM. */
export const leftOut = (what, why) => (reader) => reader.skip(read(what, reader), why);
/** @type {(box: string, why: string) => Field} The same for a box, unless it is blank or holds a dash. */
export const unreadable = (box, why) => (reader) =>
  BLANK.test(reader.text(box)) ? undefined : reader.skipBox(box, why);
/** @type {(pattern: string, ...parts: unknown[]) => Field} Parts at `{0}`, `{1}`; all are needed. */
export const joined = (pattern, ...parts) => (reader) => {
  const values = read(parts, reader);
  return values.length < parts.length ? undefined : pattern.replace(/\{(\d)\}/g, (_, index) => values[index]);
};
/** @type {(source: unknown, cases: [RegExp, unknown][]) => Field} The first case that matches. */
export const matching = (source, cases) => (reader) => {
  const value = String(read(source, reader) ?? "");
  return read(cases.find(([pattern]) => pattern.test(value))?.[1], reader);
};
/** @type {(source: unknown, pattern: RegExp) => Field} What the pattern's first group takes. */
export const part = (source, pattern) => (reader) =>
  pattern.exec(read(source, reader) ?? "")?.[1]?.trim() || undefined;
/** @type {(test: unknown, then: unknown) => Field} */
export const onlyWith = (test, then) => (reader) => (read(test, reader) ? read(then, reader) : undefined);
/** @type {(list: unknown) => Field} */
export const first = (list) => (reader) => read(list, reader)[0];
/** @type {(...parts: unknown[]) => Field} The first that is not blank. The rest are not read. */
export const either = (...parts) => (reader) =>
  parts.reduce((found, one) => found ?? read(one, reader), undefined);
/** @type {(section: string, each: unknown) => Field} A list, with an item for each row. */
export const rows = (section, each) => (reader) => reader.rows(section).flatMap((row) => read([each], row));
/** @type {(...lists: unknown[]) => Field} One list from several. */
export const together = (...lists) => (reader) => read(lists, reader).flat();
/** @type {(list: unknown) => Field} Without the names that it repeats. */
export const distinct = (list) => (reader) =>
  [...new Map(read(list, reader).map((/** @type {string} */ name) => [fold(name), name])).values()];
/** @type {(pairs: unknown) => Field} An object from a list of `{name, value}`, the later winning. */
export const byName = (pairs) => (reader) => {
  /** @type {Json[]} */
  const whole = read(pairs, reader).filter((/** @type {Json} */ pair) => "name" in pair && "value" in pair);
  return Object.fromEntries(new Map(whole.map(({ name, value }) => [fold(name), [name, value]])).values());
};

/**
 * @param {any} field Any part of a mapping.
 * @param {Reader} reader
 * @returns {any}
 */
export function read(field, reader) {
  if (typeof field === "function") return field(reader);
  if (typeof field !== "object") return field;
  const entries = Object.entries(field).map(([key, inner]) => [key, read(inner, reader)]);
  const filled = entries.filter(([, value]) => value !== undefined);
  return Array.isArray(field) ? filled.map(([, value]) => value) : Object.fromEntries(filled);
}
