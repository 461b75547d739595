/** What the adapters share. */

/** @import { Field } from "../sync/fields.js" */

/**
 * A number, or text that starts with one, such as "+5".
 * @param {unknown} value
 */
export function number(value) {
  const found = Number.parseInt(String(value), 10);
  return Number.isFinite(found) ? found : undefined;
}

/**
 * @param {any} actor
 * @param {string} type
 * @returns {any[]}
 */
export function itemsOf(actor, type) {
  return [...actor.items].filter((item) => item.type === type);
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
