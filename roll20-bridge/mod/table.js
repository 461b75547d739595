/** The Mod's copy of the table, as the GM sees it. It is fetched anew each session. */

import { D6 } from "./games/d6.js";
import { FFG } from "./games/ffg.js";
import { SAGA } from "./games/saga.js";
import { Fault } from "./sandbox.js";
import { store } from "./store.js";

/** @type {Record<string, Mapping>} */
const MAPPINGS = { d6: D6, saga: SAGA, ffg: FFG };

export const table = {
  loaded: false,
  /** @type {Json} The fields of `table.get`, such as `order` and `destiny`. */
  fields: {},
  /** @type {Map<string, Json>} */
  combatants: new Map(),
};

export function mapping() {
  const game = store().table?.game ?? "";
  if (!MAPPINGS[game]) throw new Fault(`This Mod cannot read sheets for "${game}". Update the bridge.`);
  return MAPPINGS[game];
}

/** @param {Json} snapshot */
export function replaceTable({ combatants, ...fields }) {
  Object.assign(table, { loaded: true, fields, combatants: new Map(Object.entries(combatants)) });
}

/** @param {Json} change */
export function changeTable({ type, combatant: id, ...change }) {
  const known = table.combatants.get(id);
  if (type === "table") Object.assign(table.fields, change.table);
  else if (type === "removed") table.combatants.delete(id);
  else if (type === "combatant") table.combatants.set(id, { id, ...change });
  else if (known && (type === "status" || type === "sheet")) known[type] = change[type];
}

/**
 * @param {string} id
 * @returns {Json | undefined} The status that the combatant will have once its hand edits arrive.
 */
export function expectedStatus(id) {
  const patches = store().outbox.filter(({ params }) => params.id === id && params.status);
  /** @type {(status: Json, edit: {params: Json}) => Json} */
  const patched = (status, { params }) => {
    return { ...status, ...params.status, conditions: { ...status.conditions, ...params.status.conditions } };
  };
  const status = table.combatants.get(id)?.status;
  return status && patches.reduce(patched, status);
}
