/** A request as someone in the game makes it: with their rights, and with tokens for combatants. */
/* global getObj, playerIsGM */

import { combatantOf, isCovered, lastUsed, nameOf, playersOf, playersOfCombatant } from "./board/tokens.js";
import { upkeepFor } from "./enrol.js";
import { callForMenu } from "./kept-menus.js";
import { call } from "./link.js";
import { Fault } from "./sandbox.js";
import { table } from "./table.js";
import { mended } from "./unread.js";

/**
 * @typedef {object} Request
 * @property {string} [player] Who asks. Left out, it has the GM's rights.
 * @property {string} [method]
 * @property {Json} [params] A token's id may stand wherever a combatant is wanted.
 * @property {Roll20Object} [token] The actor, if the method has one and `params` name none.
 * @property {Roll20Object[]} [tokens] More tokens for the server to know of first.
 * @property {string} [key]
 * @property {boolean} [whole]
 */

/** @param {string | undefined} player */
export const hasGmRights = (player) => player === undefined || playerIsGM(player);

/**
 * @param {string} player
 * @param {Roll20Object[]} [tokens] Those that may be new to the table.
 */
export function asPlayer(player, tokens = []) {
  const ids = new Set([...table.combatants.keys(), ...tokens.map(combatantOf)]);
  const combatants = [...ids].filter((id) => playersOfCombatant(id).includes(player));
  return { user: player, name: getObj("player", player)?.get("_displayname") || undefined, combatants };
}

/**
 * @param {string | undefined} player
 * @param {Roll20Object} token
 */
export const controls = (player, token) => hasGmRights(player) || playersOf(token).includes(String(player));

/**
 * @param {string | undefined} player
 * @param {unknown} id
 * @returns {Roll20Object | undefined} To a player, a token on the GM's layer does not exist.
 */
export function tokenFor(player, id) {
  const token = typeof id === "string" && id ? getObj("graphic", id) : undefined;
  return token && (!isCovered(token) || controls(player, token)) ? token : undefined;
}

/**
 * @param {any} value
 * @param {(text: string) => string} swap
 * @returns {any}
 */
function swapped(value, swap) {
  // Typed lists and roll names hold ids too: "a,b" and "resist.a".
  if (typeof value === "string") return value.replace(/[\w-]{20}/g, swap);
  if (!value || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => swapped(item, swap));
  return Object.fromEntries(Object.entries(value).map((entry) => swapped(entry, swap)));
}

/**
 * @param {Request} request
 * @returns {Promise<Json>}
 */
export async function ask({ player, method, params = {}, token, tokens = [], key, whole }) {
  if (token && !controls(player, token)) {
    throw new Fault(`You do not control ${nameOf(token)}.`, { kind: "forbidden" });
  }
  const used = [token ?? [], tokens].flat();
  const named = swapped(params, (id) => {
    const found = tokenFor(player, id);
    return found && used.push(found) ? combatantOf(found) : id;
  });
  const byCombatant = new Map(used.map((one) => [combatantOf(one), one]));
  byCombatant.forEach((one, id) => lastUsed.set(id, one.id));
  const upkeep = [...byCombatant.values()].flatMap(upkeepFor);
  const as = player === undefined || playerIsGM(player) ? undefined : asPlayer(player, used);
  const actor = token && combatantOf(token);
  const request = { method, params: named, actor, as, key, whole, upkeep: upkeep.map((one) => one.params) };
  const send = method === "combatant.actions" ? callForMenu : call;
  try {
    const result = method || upkeep.length ? await send(request) : {};
    upkeep.forEach((one) => one.sent());
    return result;
  } catch (error) {
    if (await mended(error, upkeep)) return ask({ player, method, params, token, tokens, key, whole });
    // When only the request itself was refused, the server has taken the upkeep.
    const refused = error instanceof Fault && !error.combatant && error.kind !== "offline";
    if (refused) upkeep.forEach((one) => one.sent());
    throw error;
  }
}
