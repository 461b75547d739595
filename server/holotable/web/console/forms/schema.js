/** What the controls of a form share, and what has changed in one. */

import { isSet } from "../words.js";

/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {() => any} read Its value, or undefined where it is left to the server's default.
 * @property {(value: any) => void} [write]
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
 * The usual fields of an object, and then any others that say something. With no usual ones named, all are.
 * @param {Json} schema A resolved one.
 * @param {Json} value
 * @returns {string[]}
 */
export function filledFields({ properties, "x-usual": usual = Object.keys(properties) }, value) {
  /** @param {string} name */
  const saysSomething = (name) => isSet(value[name]) && !same(value[name], properties[name].default);
  return [...new Set([...usual, ...Object.keys(properties).filter(saysSomething)])];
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
