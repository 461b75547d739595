/** What is left out of a sheet, so that one odd box never keeps its owner from play. */

import { nameOf } from "./board/tokens.js";
import { COLORS, button, line, panel } from "./chat/html.js";
import { tellGm } from "./chat/speak.js";
import { call } from "./link.js";
import { Fault } from "./sandbox.js";
import { store } from "./store.js";

const KEPT_REMARKS = 100;
const KEPT_RECORDS = 50;

/** @type {Map<string, Json>} What the rules can take of each sheet that they have refused. */
const records = new Map();

/** @param {Json} params Of `combatant.put`. A squad's tokens differ only in the rest. */
const keyOf = ({ kind, sheet, status }) => JSON.stringify([kind, sheet, status]);

/**
 * @param {Json} params
 * @returns {Promise<Json>} The `sheet` and `status` without what the rules refuse, which is in `unread`.
 */
export const salvage = ({ kind, sheet, status }) =>
  call({ method: "sheet.read", params: { kind, sheet, status } });

/**
 * @param {Json} params
 * @returns {Json | undefined}
 */
export const salvaged = (params) => records.get(keyOf(params));

/**
 * @param {unknown} error Why a request failed.
 * @param {import("./enrol.js").Upkeep[]} upkeep What went with it.
 * @returns {Promise<boolean>} Whether it was for a sheet of which a part can be sent instead.
 */
export async function mended(error, upkeep) {
  const refused = upkeep.find(({ params }) => error instanceof Fault && params.id === error.combatant);
  if (!refused?.params.sheet || refused.isSalvaged) return false;
  const { sheet, status, unread } = await salvage(refused.params);
  // A request must still find the records of all the sheets that it carries.
  if (records.size >= KEPT_RECORDS + upkeep.length) records.clear();
  records.set(keyOf(refused.params), { sheet, status, unread });
  return true;
}

/**
 * Tells the GM those that are new for this character, however many tokens it has.
 * @param {Roll20Object} token
 * @param {string[]} remarks
 */
export function tellUnread(token, remarks) {
  const [character, told = {}] = [token.get("represents"), store().told];
  const fresh = remarks.filter((remark) => !told[character]?.includes(remark));
  if (!fresh.length) return;
  const all = [...new Set([...(told[character] ?? []), ...fresh])];
  store().told = { ...told, [character]: all.slice(-KEPT_REMARKS) };
  const body = [fresh.map((remark) => line(remark)), button("Check it", `check token=${token.id}`)];
  tellGm(panel(["Left out of ", nameOf(token)], body, COLORS.warning));
}
