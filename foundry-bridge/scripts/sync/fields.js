/**
 * Keeps values that both Foundry and the server can change in step. Each has a baseline: what Foundry held
 * when the two last agreed. A value that has left its baseline is a hand edit, whenever it was made. Any
 * other difference is the server's news, or a write that was vetoed, and is written again.
 */

import { isApplying } from "../link.js";
import { store, stored } from "../settings.js";
import { notify, t } from "../text.js";

/**
 * @typedef {string | number | boolean | undefined} Value Undefined is an icon that is off.
 * @typedef {object} Field
 * @property {string} name
 * @property {() => Value} read What Foundry holds.
 * @property {(state: Json) => Value} [want] What it should hold for this combatant or table. Left out, with
 *   `write`, for a value that only goes to the server.
 * @property {(value: any, state: Json) => unknown} [write]
 * @property {(value: any, state?: Json, baseline?: any) => Json} [patch] Tells the server of a hand edit.
 * @property {boolean} [leads] With no baseline yet, Foundry's value stands and not the server's.
 * @property {boolean} [shown] Written only as the server's value changes, since the system sets it too.
 * @typedef {object} Reading Some fields, as Foundry held them at one moment.
 * @property {string} id
 * @property {string} label
 * @property {Field[]} fields
 * @property {Record<string, Value>} seen
 */

/** @type {Set<string>} The writes that the GM has been warned of. */
const refused = new Set();

/**
 * @param {string} id
 * @param {string} label
 * @param {Field[]} fields
 * @returns {Reading}
 */
export function read(id, label, fields) {
  return { id, label, fields, seen: Object.fromEntries(fields.map((field) => [field.name, field.read()])) };
}

/**
 * @param {string} id
 * @param {Field} field
 * @param {Value} value
 */
function isEdit(id, { name, leads }, value) {
  const baseline = stored("baselines")[id];
  if (!baseline) return leads;
  const ours = baseline.writing?.some(
    (/** @type {Json} */ write) => write.name === name && write.value === value,
  );
  return value !== baseline.values[name] && !ours;
}

/**
 * A merge patch of hand edits, or with no `state` of all that Foundry holds. Null if there is nothing.
 * @param {Reading} reading
 * @param {Json} [state]
 */
export function patchOf({ id, fields, seen }, state) {
  const edited = fields.filter((field) => {
    const value = seen[field.name];
    return state ? value !== field.want?.(state) && isEdit(id, field, value) : value !== undefined;
  });
  const before = (state && stored("baselines")[id]?.values) ?? {};
  const patches = edited.flatMap(({ name, patch }) => patch?.(seen[name], state, before[name]) ?? []);
  return patches.length ? patches.reduce(joined) : null;
}

/**
 * @param {Json} one
 * @param {Json} other
 * @returns {Json}
 */
function joined(one, other) {
  const conditions = { ...one.conditions, ...other.conditions };
  return { ...one, ...other, ...(Object.keys(conditions).length && { conditions }) };
}

/**
 * Write the server's values, and make them the baseline. Hand edits must have been sent first.
 * @param {Reading[]} readings
 * @param {Json} states What each reading's fields show, by id.
 */
export async function writeAll(readings, states) {
  const baselines = Object.fromEntries(Object.entries(stored("baselines")).filter(([id]) => id in states));
  const jobs = readings
    .filter(({ id }) => id in states)
    .map((reading) => {
      const before = baselines[reading.id]?.values;
      const values = { ...before };
      for (const { name, shown } of reading.fields) if (!shown || !before) values[name] = reading.seen[name];
      const writing = reading.fields
        .flatMap(({ name, want }) => (want ? [{ name, value: want(states[reading.id]) }] : []))
        .filter(({ name, value }) => value !== values[name]);
      baselines[reading.id] = writing.length ? { values, writing } : { values };
      return { reading, values, writing };
    });
  if (!isApplying()) return;
  // Noted ahead, so that a write which a reload cuts short is not taken for a hand edit.
  await store("baselines", structuredClone(baselines));
  for (const { reading, values, writing } of jobs) {
    for (const { name, value } of writing) {
      if (!isApplying()) return;
      if (await write(reading, name, value, states[reading.id])) values[name] = value;
    }
    baselines[reading.id] = { values };
  }
  await store("baselines", baselines);
}

/**
 * @param {Reading} reading
 * @param {string} name
 * @param {Value} value
 * @param {Json} state
 * @returns {Promise<boolean>} Whether Foundry now holds the value. A veto throws nothing.
 */
async function write({ id, label, fields, seen }, name, value, state) {
  const field = /** @type {Field} */ (fields.find((one) => one.name === name));
  // An edit made since the reading is sent on the next pass.
  if (!field.shown && field.read() !== seen[name]) return field.read() === value;
  try {
    await field.write?.(value, state);
  } catch (error) {
    console.error("Holotable:", error);
  }
  const attempt = `${id} ${name} ${value}`;
  const written = field.read() === value;
  if (written) refused.delete(attempt);
  else if (!refused.has(attempt)) {
    refused.add(attempt);
    notify("warn", t("notice.vetoed", { name: label, field: name }));
  }
  return written;
}
