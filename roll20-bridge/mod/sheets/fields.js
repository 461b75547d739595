/**
 * The words that a mapping is written in, and how each is read. A mapping has the shape of the
 * server's sheet, with one of these wherever a value comes from Roll20. What is blank is left out.
 */

import { fold } from "../../extension/kit/text.js";

/**
 * @typedef {import("./reader.js").Reader} Reader
 * @typedef {string | string[]} Names An attribute; or several, of which the first that the sheet has.
 */

const MAX_NAME = 200;

/** @type {(names: Names) => Json} */
export const text = (names) => ({ $: "text", names });
/** @type {(names: Names) => Json} A list from a text box, split at commas and lines. */
export const items = (names) => ({ $: "items", names });
/** @type {(names: Names) => Json} A number or a formula. */
export const number = (names) => ({ $: "number", names });
/** @type {(names: Names) => Json} The same, left out unless it is above 0. */
export const positive = (names) => ({ $: "positive", names });
/** @type {(dice: string, pips: string) => Json} A die code from its two boxes, left out at 0D. */
export const dieCode = (dice, pips) => ({ $: "dieCode", dice, pips });
/** @type {(pattern: string, ...parts: unknown[]) => Json} Parts at `{0}`, `{1}`; all are needed. */
export const joined = (pattern, ...parts) => ({ $: "joined", pattern, parts });
/** @type {(source: unknown, cases: [RegExp, unknown][]) => Json} The first case that matches. */
export const matching = (source, cases) => ({ $: "matching", source, cases });
/** @type {(source: unknown, pattern: RegExp) => Json} What the pattern's first group takes. */
export const part = (source, pattern) => ({ $: "part", source, pattern });
/** @type {(test: unknown, then: unknown) => Json} */
export const onlyWith = (test, then) => ({ $: "onlyWith", test, then });
/** @type {(list: unknown) => Json} */
export const first = (list) => ({ $: "first", list });
/** @type {(...parts: unknown[]) => Json} The first that is not blank. */
export const either = (...parts) => first(parts);
/** @type {(section: string, each: unknown) => Json} A list, with an item for each row. */
export const rows = (section, each) => ({ $: "rows", section, each });
/** @type {(...lists: unknown[]) => Json} One list from several. */
export const together = (...lists) => ({ $: "together", lists });
/** @type {(list: unknown) => Json} */
export const total = (list) => ({ $: "total", list });
/** @type {(pairs: unknown) => Json} An object from a list of `{name, value}`, the later winning. */
export const byName = (pairs) => ({ $: "byName", pairs });

/** @param {string} name */
export const shortened = (name) => Array.from(name.trim()).slice(0, MAX_NAME).join("");

/** @type {Record<string, (field: Json, reader: Reader) => unknown>} */
const READERS = {
  text: ({ names }, reader) => shortened(reader.text(names)) || undefined,
  items({ names }, reader) {
    const entries = reader.text(names).replace(/\([^()]*\)/g, "").split(/[,;\n]/);
    // A talent is often followed by what it does.
    return entries.map((entry) => shortened(entry.replace(/^\W+|(:| [-–—] ).*/g, ""))).filter(Boolean);
  },
  number: ({ names }, reader) => reader.number(names),
  positive: ({ names }, reader) => Math.max(reader.number(names) ?? 0, 0) || undefined,
  dieCode(field, reader) {
    const [dice = 0, pips = 0] = [reader.number(field.dice), reader.number(field.pips)];
    return dice || pips ? `${dice}D${pips > 0 ? "+" : ""}${pips || ""}` : undefined;
  },
  joined({ pattern, parts }, reader) {
    const values = read(parts, reader);
    if (values.length < parts.length) return undefined;
    return String(pattern).replace(/\{(\d)\}/g, (_, index) => values[index]);
  },
  matching({ source, cases }, reader) {
    const value = String(read(source, reader) ?? "");
    return read(cases.find((/** @type {[RegExp]} */ [pattern]) => pattern.test(value))?.[1], reader);
  },
  part: ({ source, pattern }, reader) => pattern.exec(read(source, reader) ?? "")?.[1]?.trim() || undefined,
  onlyWith: ({ test, then }, reader) => (read(test, reader) ? read(then, reader) : undefined),
  first: ({ list }, reader) => read(list, reader)[0],
  rows: ({ section, each }, reader) => reader.rows(section).flatMap((row) => read([each], row)),
  together: ({ lists }, reader) => read(lists, reader).flat(),
  total({ list }, reader) {
    /** @type {number[]} */
    const numbers = read(list, reader);
    return numbers.reduce((sum, one) => sum + one, 0) || undefined;
  },
  byName({ pairs }, reader) {
    /** @type {Json[]} */
    const whole = read(pairs, reader).filter((/** @type {Json} */ pair) => "name" in pair && "value" in pair);
    const distinct = new Map(whole.map(({ name, value }) => [fold(name), [name, value]]));
    return Object.fromEntries(distinct.values());
  },
};

/**
 * @param {any} field Any part of a mapping.
 * @param {Reader} reader
 * @returns {any}
 */
export function read(field, reader) {
  if (typeof field !== "object") return field;
  if (field.$) return READERS[field.$](field, reader);
  const entries = Object.entries(field).map(([key, inner]) => [key, read(inner, reader)]);
  const filled = entries.filter(([, value]) => value !== undefined);
  return Array.isArray(field) ? filled.map(([, value]) => value) : Object.fromEntries(filled);
}
