/** What the controls of a form share, and what has changed in one. */

/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {() => any} read Its value, or undefined where it is left to the server's default.
 *
 * @typedef {object} Context
 * @property {Json} root The schema that holds the `$defs`.
 * @property {Json[]} combatants
 * @property {boolean} [isGm]
 * @property {(format?: string) => string[]} suggestions
 *
 * @typedef {object} Spec
 * @property {string} label
 * @property {Json} schema
 * @property {any} [value]
 * @property {boolean} [required]
 */

/**
 * @param {Json} schema A resolved one.
 * @returns {boolean}
 */
export function isScalar(schema) {
  return schema.branches?.every(isScalar) ?? !["object", "array"].includes(schema.type);
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * The fields that differ, with null for each that has gone.
 * @param {Json} before
 * @param {Json} after
 * @returns {Json}
 */
export function changed(before, after) {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !same(before[key], after[key]));
  return Object.fromEntries(keys.map((key) => [key, after[key] ?? null]));
}

/**
 * The JSON Merge Patch that turns one object into another.
 * @param {Json} before
 * @param {Json} after
 * @returns {Json}
 */
export function mergePatch(before, after) {
  /** @param {unknown} value */
  const isObject = (value) => value && typeof value === "object" && !Array.isArray(value);
  const entries = Object.entries(changed(before, after)).map(([key, value]) => [
    key,
    isObject(value) && isObject(before[key]) ? mergePatch(before[key], value) : value,
  ]);
  return Object.fromEntries(entries);
}
