/** Applies each of the table's results once, wherever it began. */

import { keepAllAbilities } from "./board/abilities.js";
import { move, unmove } from "./board/distance.js";
import { paint } from "./board/paint.js";
import { showTracker } from "./board/tracker.js";
import { announce } from "./chat/announce.js";
import { notice, tellGm } from "./chat/speak.js";
import { writeBack } from "./games/d6-advancement.js";
import { call } from "./link.js";
import { Fault, guarded } from "./sandbox.js";
import { store } from "./store.js";
import { changeTable, replaceTable, table } from "./table.js";

const KEPT_WRITINGS = 100;
/** @type {Promise<void> | null} */
let loading = null;

/** Fetches the table, and makes every token and the tracker show it. */
export async function refresh() {
  const { commands, ...snapshot } = await call({ method: "table.get" });
  store().commands = commands;
  if (!table.loaded || snapshot.seq >= table.fields.seq) restore(snapshot);
}

/** Everything that needs the table waits for this. */
export async function loaded() {
  if (table.loaded) return;
  loading = loading ?? refresh().finally(() => (loading = null));
  await loading;
}

/** @param {Json} snapshot */
function restore(snapshot) {
  replaceTable(snapshot);
  for (const id of Object.keys(store().sheets)) if (!table.combatants.has(id)) forget(id);
  [...table.combatants.keys()].forEach(guarded(paint));
  guarded(showTracker)();
  guarded(keepAllAbilities)();
}

/** @param {string} id */
function forget(id) {
  delete store().sheets[id];
  delete store().covered[id];
}

/**
 * @param {string} type
 * @param {Json} body An event, or a snapshot in place of many.
 */
export async function applyResult(type, body) {
  if (type !== "snapshot") await loaded();
  if (body.seq <= store().applied) return;
  // Noted first: whatever fails below, nothing is done twice.
  store().applied = body.seq;
  if (type === "snapshot") return restore(body);
  if (body.method === "undo") reopenOffers(body);
  // The copy of the table may be newer than the events that are catching up with it.
  if (body.seq > table.fields.seq) {
    body.changes.forEach(changeTable);
    table.fields.seq = body.seq;
  }
  guarded(announce)(body);
  body.changes.forEach(guarded((change) => applyChange(change, body)));
  const reordered = (/** @type {Json} */ { type }) => ["table", "combatant", "removed"].includes(type);
  if (body.changes.some(reordered)) guarded(showTracker)();
}

/** @param {Json} undo */
function reopenOffers({ seq, undoes }) {
  store().undone = seq;
  store().taken = store().taken.filter((one) => !undoes.includes(one.seq));
}

/**
 * @param {Json} change
 * @param {Json} event
 */
function applyChange(change, event) {
  const { type, combatant: id } = change;
  if (type === "removed") forget(id);
  else if (type === "unmove") unmove(change);
  else if (type === "move") moveOrSay(change, event.seq);
  else if (type === "sheet" && event.method !== "combatant.put") sheetChanged(change, event);
  if (["status", "sheet", "combatant"].includes(type)) paint(id);
}

/**
 * @param {Json} change
 * @param {Json} event
 */
function sheetChanged({ combatant: id, sheet }, { seq, method, outcome, undoes }) {
  const { sheets, written } = store();
  // The server no longer has what it was last sent.
  if (sheets[id]) sheets[id].print = "";
  // Undoing the reading of a sheet must not take back what someone typed into it.
  if (method === "undo" && !written.some((one) => undoes.includes(one))) return;
  store().written = [...written, seq].slice(-KEPT_WRITINGS);
  writeBack(id, sheet, outcome?.attribute);
}

/**
 * @param {Json} change
 * @param {number} seq
 */
function moveOrSay(change, seq) {
  const { name } = table.combatants.get(change.combatant) ?? {};
  try {
    const short = move(change, seq);
    if (short) tellGm(notice(name, ` stops at the page's edge, with ${short} m still to go.`));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    tellGm(notice("Move ", name, ` ${change.meters} m by hand. `, error.message));
  }
}
