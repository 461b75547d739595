/** Sheets are Foundry's, and go to the server. The one thing that comes back is advancement. */

import { readActor } from "../actors.js";
import { call, link } from "../link.js";
import { noteRemarks } from "../remarks.js";
import { store, stored } from "../settings.js";
import { refusal } from "../text.js";

/** @import { Adapter } from "../systems/index.js" */

const NPC_KINDS = ["npc", "key_npc"];

/** @type {Map<string, string>} What this tab last sent, so that it sends only news. */
const sent = new Map();
/** @type {Map<string, Json>} The server's ranks as of this pass, not yet stored. */
const settled = new Map();

/** Another tab may have sent other sheets while it held the lease. */
export function forgetSent() {
  sent.clear();
}

/**
 * @param {Adapter} system
 * @param {Actor} actor
 * @param {{id: string, name: string}} who
 * @param {Json} start The status and `hidden` of a newcomer.
 * @param {(method: string, params: Json) => Promise<Json>} send
 */
export async function sendSheet(system, actor, who, start, send) {
  const known = link.table.combatants[who.id];
  if (known) await writeAdvances(system, actor, known);
  const record = await readActor(actor, link.game ?? {}, call);
  const { sheet, kind: natural } = record;
  noteRemarks(actor, record);
  const news = JSON.stringify([who, natural, sheet]);
  let taken = known?.sheet;
  if (!known || sent.get(who.id) !== news) {
    // Whether an NPC is a key one is the GM's to say, once it is at the table.
    const kind = [natural, known?.kind].every((one) => NPC_KINDS.includes(one)) ? undefined : natural;
    const fresh = !known && { ...start, status: { ...record.status, ...start.status } };
    const { changes } = await send("combatant.put", { ...who, kind, sheet, ...fresh });
    taken =
      changes.find((/** @type {Json} */ change) => change.combatant === who.id && change.sheet)?.sheet ??
      taken;
    sent.set(who.id, news);
  }
  if (system.ranks && taken) settled.set(who.id, system.ranks(taken));
}

/**
 * Write the ranks that the server has changed since it last took this sheet.
 * @param {Adapter} system
 * @param {Actor} actor
 * @param {Json} known
 */
async function writeAdvances({ ranks, writeRank }, actor, known) {
  const before = settled.get(known.id) ?? stored("ranks")[known.id];
  if (!ranks || !before) return;
  const now = ranks(known.sheet);
  for (const key of Object.keys({ ...now, ...before }).filter((one) => now[one] !== before[one])) {
    // Sending the old sheet would take the advance away again.
    if (!(await writeRank?.(actor, key, now[key]))) throw refusal("advanceVetoed");
  }
}

export async function storeRanks() {
  const all = Object.entries({ ...stored("ranks"), ...Object.fromEntries(settled) });
  await store("ranks", Object.fromEntries(all.filter(([id]) => id in link.table.combatants)));
  settled.clear();
}
