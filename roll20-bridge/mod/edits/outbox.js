/** Hand edits on their way to the server. They wait in the store while the link is down. */

import { paint } from "../board/paint.js";
import { notice, tellGm } from "../chat/speak.js";
import { call, isLinked } from "../link.js";
import { loaded } from "../results.js";
import { Fault, ignoreFault } from "../sandbox.js";
import { newKey, store } from "../store.js";
import { table } from "../table.js";

const MAX_WAITING = 200;
let sending = false;

/**
 * @param {string} method
 * @param {Json} params With the combatant's `id`.
 */
export function post(method, params) {
  const { outbox, sheets, bindings } = store();
  const bound = Object.values(bindings).some(({ id }) => id === params.id);
  // A token that the table has not met gives its status when it is first used.
  if (table.loaded ? !table.combatants.has(params.id) : !bound && !sheets[params.id]) return undefined;
  if (outbox.length >= MAX_WAITING) {
    return tellGm(notice("That edit will not reach Holotable: too many are waiting for the relay."));
  }
  outbox.push({ key: newKey(), method, params });
  return isLinked() && flush();
}

export async function flush() {
  if (sending) return;
  sending = true;
  try {
    await loaded();
    while (store().outbox.length) await deliver(store().outbox[0]);
  } catch (error) {
    ignoreFault(error);
  } finally {
    sending = false;
  }
}

/** @param {{key: string, method: string, params: Json}} edit */
async function deliver(edit) {
  const { id } = edit.params;
  await call(edit).catch((error) => {
    if (!(error instanceof Fault) || error.kind === "offline") throw error;
    const name = table.combatants.get(id)?.name;
    if (name) tellGm(notice("The edit to ", name, " was put back. ", error.message));
  });
  store().outbox = store().outbox.filter(({ key }) => key !== edit.key);
  if (!store().outbox.some(({ params }) => params.id === id)) paint(id);
}
