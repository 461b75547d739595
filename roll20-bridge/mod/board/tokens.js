/** Which combatant a token stands for, and who controls it. */
/* global Campaign, findObjs, getObj, playerIsGM */

import { read } from "../sheets/fields.js";
import { Reader } from "../sheets/reader.js";
import { store } from "../store.js";
import { mapping } from "../table.js";

const BARS = [1, 2, 3];
const BY_NAME = "sheetattr_";

/** @type {Map<string, string>} The token that last stood for each combatant, since the page changed. */
export const lastUsed = new Map();

/** @param {Roll20Object} token */
export const isCovered = (token) => ["gmlayer", "walls"].includes(token.get("layer"));

/** @param {Roll20Object} token */
export function characterOf(token) {
  return token.get("represents") ? getObj("character", token.get("represents")) : undefined;
}

/** @param {Roll20Object} token */
export const nameOf = (token) => String(token.get("name") || characterOf(token)?.get("name") || "This token");

/**
 * @param {Roll20Object} holder A character, or a token, whose character then governs it.
 * @returns {string[]} The ids of its players, GMs aside.
 */
export function playersOf(holder) {
  const governor = (holder.get("_type") === "graphic" && characterOf(holder)) || holder;
  const listed = String(governor.get("controlledby") ?? "").split(",");
  const players = findObjs({ _type: "player" }).map((player) => player.id);
  return players.filter((id) => (listed.includes("all") || listed.includes(id)) && !playerIsGM(id));
}

/**
 * A link holds an attribute's id, or the name of a box that had no attribute when it was made.
 * @param {Roll20Object} token
 * @param {number} bar
 * @returns {string | undefined} The name of what the bar is linked to.
 */
export function linkOf(token, bar) {
  const link = String(token.get(`bar${bar}_link`) ?? "");
  if (link.startsWith(BY_NAME)) return link.slice(BY_NAME.length);
  return link ? getObj("attribute", link)?.get("name") : undefined;
}

/**
 * @param {Track[]} tracks
 * @param {string | undefined} name An attribute's.
 */
export function trackOf(tracks, name) {
  return name ? tracks.find(({ attribute }) => attribute?.toLowerCase() === name.toLowerCase()) : undefined;
}

/**
 * A linked bar shows its attribute. The others show their own track, unless a linked one has that.
 * @param {Roll20Object} token
 * @param {Track[]} tracks
 * @returns {{bar: number, linked: boolean, track?: Track}[]}
 */
export function barsOf(token, tracks) {
  const links = BARS.map((bar) => trackOf(tracks, linkOf(token, bar)));
  return BARS.map((bar, index) => {
    const linked = Boolean(token.get(`bar${bar}_link`));
    const own = tracks.find((track) => track.bar === bar && !links.includes(track));
    return { bar, linked, track: linked ? links[index] : own };
  });
}

/**
 * A token is its character if a player controls that, or if a bar is linked to its health or points.
 * Any other token of a character is a mook, and a combatant of its own.
 * @param {Roll20Object} token
 */
export function combatantOf(token) {
  const [bound, character] = [store().bindings[token.id], characterOf(token)];
  if (bound || !character) return bound?.id ?? token.id;
  const tracks = mapping().layouts.flatMap((layout) => layout.tracks);
  const linked = playersOf(character).length || BARS.some((bar) => trackOf(tracks, linkOf(token, bar)));
  return linked ? character.id : token.id;
}

/**
 * @param {string} id
 * @returns {Roll20Object[]} The one most likely to be in play comes first.
 */
export function tokensOf(id) {
  const bound = Object.keys(store().bindings).filter((token) => store().bindings[token].id === id);
  const ids = new Set([id, ...bound, ...findObjs({ _type: "graphic", represents: id }).map((one) => one.id)]);
  const page = Campaign().get("playerpageid");
  /** @param {Roll20Object} token */
  const rank = (token) =>
    (token.id === lastUsed.get(id) ? 4 : 0) + (token.get("_pageid") === page ? 2 : 0) - +isCovered(token);
  return [...ids]
    .flatMap((one) => getObj("graphic", one) ?? [])
    .filter((token) => combatantOf(token) === id)
    .sort((one, other) => rank(other) - rank(one));
}

/** @param {string} id */
export function playersOfCombatant(id) {
  return [...new Set([getObj("character", id) ?? [], tokensOf(id)].flat().flatMap(playersOf))];
}

/**
 * The sheet behind a combatant. A mook reads its character's; a bound token has none.
 * @param {string} id
 */
export function readerOf(id) {
  const mook = getObj("graphic", id);
  const character = mook ? characterOf(mook) : getObj("character", id);
  return character && new Reader(character.id, mapping());
}

/**
 * @param {Reader} reader
 * @returns {Layout | undefined} Undefined for a tab that holds no combatant, such as the settings.
 */
export const openLayout = (reader) => mapping().layouts.find(({ when }) => read(when, reader));

/**
 * Some sheets have no type but the tab that is open, so a combatant keeps the layout it first had.
 * @param {string} id
 * @param {Reader | undefined} reader
 */
export function layoutOf(id, reader) {
  const { layouts } = mapping();
  const kept = layouts.find((layout) => layout.id === store().sheets[id]?.layout);
  if (kept) return kept;
  const vehicle = Object.values(store().bindings).some((bound) => bound.id === id && bound.vehicle);
  const fitting = reader
    ? (openLayout(reader) ?? [...layouts].reverse().find(({ signs }) => read(signs, reader)))
    : layouts.find(({ kind }) => vehicle && kind === "vehicle");
  return fitting ?? layouts[layouts.length - 1];
}
