/** Roll20's turn tracker, whose top row is whoever acts. Rows that the GM added by name are kept. */
/* global Campaign, getObj */

import { placeOfTurn } from "../../extension/kit/status.js";
import { write } from "../sandbox.js";
import { store } from "../store.js";
import { table } from "../table.js";
import { combatantOf, isCovered, tokensOf } from "./tokens.js";

const NO_TOKEN = "-1";
const SLOT = /^\w+ slot \d+/;
let lastWritten = "";

/**
 * Roll20 may report the Mod's own change as it does the GM's.
 * @param {unknown} turnorder
 */
export const isOwnWriting = (turnorder) => Boolean(turnorder) && turnorder === lastWritten;

/**
 * @param {unknown} turnorder
 * @returns {Json[]}
 */
export function rowsIn(turnorder) {
  const rows = JSON.parse(String(turnorder || "[]"));
  return Array.isArray(rows) ? rows : [];
}

/** @param {string} name The tracker may or may not read markup. */
const label = (name) => name.replace(/</g, "‹").replace(/>/g, "›");

/**
 * @param {Json} row
 * @returns {string | undefined} The combatant or slot that it stands for.
 */
export function placeIn(row) {
  if (String(row.id) !== NO_TOKEN) {
    const token = getObj("graphic", String(row.id));
    return token && combatantOf(token);
  }
  const named = (/** @type {string} */ id) => label(table.combatants.get(id)?.name ?? "") === row.custom;
  return SLOT.exec(row.custom)?.[0] ?? table.fields.order?.find(named);
}

/** @type {<T>(items: T[], by: number) => T[]} */
export const turned = (items, by) => [...items.slice(by), ...items.slice(0, by)];

/** @returns {Json[]} The rows that the table calls for, starting from the present turn. */
function wantedRows() {
  const { order = [], slots = [] } = table.fields;
  /** @type {(Json | null)[]} */
  const rows = slots.length ? slots.map(slotRow) : order.map(combatantRow);
  return numbered(turned(rows, Math.max(placeOfTurn(table.fields), 0)).flatMap((row) => row ?? []));
}

/**
 * The numbers count down from the top row, so that Roll20's usual sort never moves anything. Fixed
 * places would not do: on a round's last turn, sorting them looks just like a press of the arrow.
 * @param {Json[]} rows
 */
function numbered(rows) {
  return rows.map(({ hidden, ...row }, at) => {
    const seenBelow = rows.slice(at + 1).filter((one) => !one.hidden).length;
    // A whole number for the hidden would leave the players a gap to notice.
    return { ...row, pr: seenBelow + (hidden ? 0.5 : 1) };
  });
}

/**
 * @param {Json} slot
 * @param {number} index
 */
function slotRow({ side, state }, index) {
  const acting = state === "current" && table.combatants.get(table.fields.turn);
  const taken = acting && !acting.hidden ? `: ${label(acting.name)}` : "";
  return { id: NO_TOKEN, custom: `${side.toUpperCase()} slot ${index + 1}${taken}` };
}

/** @param {string} id */
function combatantRow(id) {
  const [combatant, [token]] = [table.combatants.get(id), tokensOf(id)];
  // Roll20 keeps a row from the players only while its token is on the GM's layer.
  if (!combatant || (combatant.hidden && !(token && isCovered(token)))) return null;
  if (token) return { id: token.id, custom: "", _pageid: token.get("_pageid"), hidden: combatant.hidden };
  return { id: NO_TOKEN, custom: label(combatant.name) };
}

export function showTracker() {
  const { encounter } = table.fields;
  const written = store().rows;
  if (!encounter && !written) return;
  const wanted = wantedRows();
  const labels = wanted.map((row) => row.custom);
  const kept = rowsIn(Campaign().get("turnorder")).filter((row) => {
    return String(row.id) === NO_TOKEN && ![...(written ?? []), ...labels].includes(row.custom);
  });
  store().rows = encounter ? labels.filter(Boolean) : null;
  lastWritten = JSON.stringify([...wanted, ...kept]);
  write(Campaign(), { turnorder: lastWritten });
  if (encounter && !written) write(Campaign(), { initiativepage: true });
}
