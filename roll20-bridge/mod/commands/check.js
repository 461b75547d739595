/** `!ht check`: what works in this game, tried for real. */
/* global Campaign, findObjs, getObj */

import { words } from "../../extension/kit/text.js";
import { metersInACell, pageOf, pixelsInACell } from "../board/distance.js";
import { barsOf, combatantOf, layoutOf, linkOf, nameOf, readerOf } from "../board/tokens.js";
import { line, panel, quiet, section, strong } from "../chat/html.js";
import { addressOf } from "../chat/speak.js";
import { readCombatant } from "../enrol.js";
import { call, isLinked } from "../link.js";
import { ask } from "../requests.js";
import { loaded } from "../results.js";
import { Fault, ignoreFault } from "../sandbox.js";
import { store } from "../store.js";
import { mapping } from "../table.js";
import { salvage } from "../unread.js";

/** @typedef {import("./order.js").Order} Order */

/** @type {(works: boolean, what: string, detail: unknown) => unknown} */
const finding = (works, what, detail) => line(strong(works ? "✓ " : "✕ ", what), " ", quiet(detail));

/**
 * @param {string} what
 * @param {() => string | Promise<string>} attempt Says what it found, or throws a `Fault`.
 */
async function tried(what, attempt) {
  try {
    return finding(true, what, await attempt());
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return finding(false, what, error.message);
  }
}

async function timeTheLink() {
  await loaded();
  const start = Date.now();
  await call({ method: "log.get", params: { limit: 1 } });
  return `The table "${store().table?.name}" answered in ${Date.now() - start} ms.`;
}

function whispers() {
  const lost = findObjs({ _type: "player" }).filter((player) => !addressOf(player.id));
  if (!lost.length) return "Every player can be reached.";
  const names = lost.map((player) => player.get("_displayname")).join(", ");
  throw new Fault(`These need a display name of their own, without quotes or brackets: ${names}.`);
}

/** @param {Roll20Object} page */
function scale(page) {
  const meters = Number(metersInACell(page).toFixed(3));
  return `A cell of ${Math.round(pixelsInACell(page))} pixels is ${meters} m.`;
}

/**
 * @param {unknown} value
 * @returns {string} Empty if nothing was read.
 */
function described(value) {
  if (typeof value !== "object" || !value) return String(value ?? "");
  if ("name" in value) return String(value.name);
  const parts = Object.entries(value).map(([key, item]) => {
    return Array.isArray(value) ? described(item) : `${key} ${described(item)}`;
  });
  return parts.join(", ");
}

/** @param {Roll20Object} token */
async function sheetFindings(token) {
  const reader = readerOf(combatantOf(token));
  if (!reader) return [];
  const { layout, fields } = readCombatant(token, reader);
  const refused = isLinked() ? await salvage(fields).catch(ignoreFault) : undefined;
  const values = Object.keys(layout.sheet).map((key) => [words(key), described(fields.sheet[key])]);
  const blank = values.filter(([, value]) => !value).map(([key]) => key);
  const tracked = fields.id === token.id ? "this token alone" : "the character";
  const how = `Read as ${mapping().title}, ${layout.id}. Harm goes to ${tracked}.`;
  return [
    finding(reader.stored.size > 0, "Sheet", how),
    values.map(([key, value]) => value && finding(true, key, value)),
    [...reader.unread, ...(refused?.unread ?? [])].map((remark) => finding(false, "Left out", remark)),
    blank.length > 0 && line(quiet(`Blank, so left to the rules' defaults: ${blank.join(", ")}.`)),
  ];
}

/** @param {Roll20Object} token */
function barFindings(token) {
  const id = combatantOf(token);
  const { tracks } = layoutOf(id, readerOf(id));
  return barsOf(token, tracks).map(({ bar, linked, track }) => {
    const link = linked ? `Linked to ${linkOf(token, bar) ?? "a formula"}. ` : "";
    const use = track ? `Shows ${words(track.field)}.` : "Holotable leaves it alone.";
    return (linked || track) && finding(Boolean(track), `Bar ${bar}`, link + use);
  });
}

/** @param {Order} order */
export async function check(order) {
  const link = await tried("Link", timeTheLink);
  const token = store().table && order.token && order.actor;
  const page = token ? pageOf(token) : getObj("page", String(Campaign().get("playerpageid")));
  const game = [link, await tried("Whispers", whispers), page && (await tried("Scale", () => scale(page)))];
  if (!token) return order.reply(panel("Check", [game, line(quiet("Select a token to check its sheet."))]));
  const accepted = await tried("Server", () => ask({ tokens: [token] }).then(() => "It has this combatant."));
  const own = section(line(strong(nameOf(token))), await sheetFindings(token), barFindings(token), accepted);
  return order.reply(panel("Check", [game, own]));
}
