/** What the adapters share. */

/** @import { Field } from "../sync/fields.js" */

/**
 * The first of some values that is a number, or text that starts with one, such as "+5".
 * @param {unknown[]} values
 */
export function number(...values) {
  return values.map((value) => Number.parseInt(String(value), 10)).find(Number.isFinite);
}

/**
 * @param {any} actor
 * @param {string[]} types
 * @returns {any[]} Equipped ones first.
 */
export function itemsOf(actor, ...types) {
  const stowed = (/** @type {Json} */ { system: { equipped, equippable } }) =>
    Number(!(equippable?.equipped ?? equipped?.value ?? equipped));
  return [...actor.items].filter((item) => types.includes(item.type)).sort((a, b) => stowed(a) - stowed(b));
}

/**
 * A character that no player owns is one of the GM's major ones.
 * @param {any} actor
 */
export function heroKind(actor) {
  return actor.hasPlayerOwner ? "pc" : "key_npc";
}

/**
 * A number of the status, kept at the first of some paths that the actor has.
 * @param {any} actor
 * @param {string} name
 * @param {string[]} paths Under `system`.
 * @param {(changes: Json) => unknown} [update]
 * @returns {Field[]} Empty if the actor has none of them.
 */
export function counter(actor, name, paths, update = (changes) => actor.update(changes)) {
  const at = (/** @type {string} */ path) => number(foundry.utils.getProperty(actor.system, path));
  const path = paths.find((one) => at(one) !== undefined);
  if (!path) return [];
  return [
    {
      name,
      read: () => Math.max(at(path) ?? 0, 0),
      want: ({ status }) => status[name] ?? 0,
      write: (value) => update({ [`system.${path}`]: value }),
      patch: (value) => ({ [name]: value }),
    },
  ];
}

/**
 * @template From, To
 * @param {Record<string, From>} object
 * @param {(value: From, key: string) => To} change
 * @returns {Record<string, To>}
 */
export function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}
