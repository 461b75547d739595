/** Keeps the server's combatants abreast of the sheets and of which tokens are on the GM's layer. */
/* global getObj */

import { fold } from "../extension/kit/text.js";
import { digest } from "../extension/wire/digest.js";
import { combatantOf, isCovered, layoutOf, nameOf, openLayout, playersOf, readerOf } from "./board/tokens.js";
import { Fault } from "./sandbox.js";
import { read, shortened } from "./sheets/fields.js";
import { barLength, fromAttribute, fromBar } from "./sheets/tracks.js";
import { store } from "./store.js";
import { table } from "./table.js";
import { salvaged, tellUnread } from "./unread.js";

/**
 * @typedef {import("./sheets/reader.js").Reader} Reader
 * @typedef {object} Upkeep
 * @property {Json} params Of `combatant.put` if they hold a sheet, or else of `combatant.update`.
 * @property {boolean} [isSalvaged] They hold only what the rules can take of the sheet.
 * @property {() => void} sent Call once the server has them.
 */

/**
 * @param {Roll20Object} token
 * @param {Reader} reader
 */
export function readCombatant(token, reader) {
  const id = combatantOf(token);
  const character = getObj("character", id);
  const layout = layoutOf(id, reader);
  const usualKind = playersOf(token).length ? "pc" : character ? "key_npc" : "npc";
  const sheet = read(layout.sheet, reader);
  if (sheet.weapons) sheet.weapons = numbered(sheet.weapons);
  // The GM may have named a token so as to keep its character's name from the players.
  const known = playersOf(token).length > 0 && character?.get("name");
  const name = shortened(String(known || nameOf(token))) || "Nameless";
  return { layout, fields: { id, name, kind: read(layout.kind, reader) ?? usualKind, sheet } };
}

/**
 * Requests name a weapon, so two rows with one name have to be told apart.
 * @param {Json[]} weapons
 */
function numbered(weapons) {
  return weapons.map((weapon, index) => {
    const before = weapons.slice(0, index).filter(({ name }) => fold(name) === fold(weapon.name));
    return before.length ? { ...weapon, name: `${weapon.name} ${before.length + 1}` } : weapon;
  });
}

/**
 * @param {Track} track
 * @param {Reader} reader
 */
function onTheSheet(track, reader) {
  const { attribute, startsFull } = track;
  const held = attribute && (startsFull ? reader.own(attribute) : reader.text(attribute));
  if (!attribute || !held) return undefined;
  return fromAttribute(track, held) ?? reader.skipBox(attribute, "not one of its values");
}

/**
 * @param {Roll20Object} token
 * @param {Reader} reader
 * @param {Layout} layout
 * @param {Json} fields
 */
function firstStatus(token, reader, { tracks, status }, { id, sheet }) {
  const values = tracks.map((track) => {
    const length = barLength(track, sheet);
    // A mook's bar is believed if it is as long as ours, since it may be showing something else.
    const ownBar = id === token.id && track.bar && Number(token.get(`bar${track.bar}_max`)) === length;
    const shown = ownBar ? fromBar(track, token.get(`bar${track.bar}_value`)) : undefined;
    return [track.field, shown ?? onTheSheet(track, reader)];
  });
  return { ...read(status, reader), ...Object.fromEntries(values) };
}

/**
 * Someone whom the GM hid from the console stays hidden, wherever their token is.
 * @param {Roll20Object} token
 * @param {string} id
 * @returns {boolean | undefined} Undefined if the server has it right.
 */
function hiddenNow(token, id) {
  if (isCovered(token)) return table.combatants.get(id)?.hidden && store().covered[id] ? undefined : true;
  return store().covered[id] ? false : undefined;
}

/**
 * @param {Roll20Object} token
 * @returns {Upkeep[]} What the server must hear before this token is used: one item or none.
 */
export function upkeepFor(token) {
  const id = combatantOf(token);
  const [known, reader, hidden] = [table.combatants.has(id), readerOf(id), hiddenNow(token, id)];
  const noteCover = () => {
    if (hidden) store().covered[id] = true;
    else if (hidden === false) delete store().covered[id];
  };
  const cover = hidden === undefined ? [] : [{ params: { id, hidden }, sent: noteCover }];
  if (!reader && known) return cover;
  if (!reader) {
    throw new Fault(`${nameOf(token)} has no sheet. The GM can give it a character, or use !ht bind.`);
  }
  const { layout, fields } = readCombatant(token, reader);
  const print = digest([fields, ...reader.unread]);
  if (known && store().sheets[id]?.print === print) return cover;
  if (!store().sheets[id] && !openLayout(reader)) {
    reader.skip("The open tab", `it holds no combatant, so the sheet is read as ${layout.id}`);
  }
  const params = { ...fields, status: firstStatus(token, reader, layout, fields), hidden };
  const { unread = [], ...kept } = salvaged(params) ?? {};
  const sent = () => {
    store().sheets[id] = { layout: layout.id, print };
    noteCover();
    tellUnread(token, [...reader.unread, ...unread]);
  };
  return [{ params: { ...params, ...kept }, isSalvaged: "sheet" in kept, sent }];
}
