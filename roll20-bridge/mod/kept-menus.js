/** Keeps the parts of recent menus, so that the relay need not type them again. */

import { fromParts } from "../extension/wire/menu.js";
import { call } from "./link.js";
import { store } from "./store.js";

/** The store is shared with every other Mod. A menu is 4,000 to 12,000 characters. */
const KEPT_CHARACTERS = 40000;
const KEPT_PARTS = 80;

/**
 * @param {import("./link.js").Call} request For `combatant.actions`.
 * @returns {Promise<Json>}
 */
export async function callForMenu(request) {
  const held = store().menus ?? [];
  const sent = await call({ ...request, held: held.map(({ name }) => name) });
  const { menu, parts } = fromParts(/** @type {import("../extension/wire/menu.js").SentMenu} */ (sent), held);
  const others = (store().menus ?? []).filter(({ name }) => !parts.some((part) => part.name === name));
  let room = KEPT_CHARACTERS;
  store().menus = [...parts, ...others].slice(0, KEPT_PARTS).filter(({ text }) => (room -= text.length) >= 0);
  return menu;
}
