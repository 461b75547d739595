/** The GM's commands that tie Roll20's tokens and macros to the table. */
/* global createObj, findObjs */

import { fold } from "../../extension/kit/text.js";
import { pack, unpack } from "../../extension/wire/base32.js";
import { paint } from "../board/paint.js";
import { barsOf, characterOf, combatantOf, layoutOf, nameOf, readerOf } from "../board/tokens.js";
import { button, line, panel } from "../chat/html.js";
import { keepUp } from "../edits/roster.js";
import { ask } from "../requests.js";
import { refresh } from "../results.js";
import { Fault, write } from "../sandbox.js";
import { store } from "../store.js";
import { table } from "../table.js";

/** @typedef {import("./order.js").Order} Order */

/** They ask the server each time, so they suit every token and never go stale. */
const TOKEN_ACTIONS = {
  "HT-Menu": "!ht",
  "HT-Attack": "!ht attack",
  "HT-Skills": "!ht skill",
  "HT-Move": "!ht move",
};

/** @param {Order} order */
export function setup(order) {
  order.needGm();
  for (const [name, action] of Object.entries(TOKEN_ACTIONS)) {
    const [made] = findObjs({ _type: "macro", name });
    const macro = made ?? createObj("macro", { _playerid: order.player, name });
    write(macro, { action, visibleto: "all", istokenaction: true });
  }
  const names = Object.keys(TOKEN_ACTIONS).join(", ");
  order.reply(panel("Token actions are ready", line(`Everyone now sees ${names} on selecting a token.`)));
}

/**
 * Reads the selected tokens' sheets afresh, from whichever tab is open, and repaints everything.
 * @param {Order} order
 */
export async function sync(order) {
  order.needGm();
  for (const token of order.selected) delete store().sheets[combatantOf(token)];
  await ask({ tokens: order.selected });
  await refresh();
  await keepUp();
  order.reply(panel("In step", line("The tokens, the sheets and the tracker match the table.")));
}

/**
 * @param {Order} order
 * @param {Roll20Object} token
 * @param {string} said
 */
async function rebound(order, token, said) {
  await ask({ tokens: [token] });
  paint(combatantOf(token));
  order.reply(panel(nameOf(token), line(said)));
}

/** @param {Order} order */
export async function bind(order) {
  order.needGm();
  const { actor: token } = order;
  const typed = fold(order.words.join(""));
  const picked = unpack(order.params.to ?? "")?.id;
  // A combatant that came from a Roll20 sheet has its token already.
  const free = [...table.combatants.values()].filter(({ id }) => !store().sheets[id]);
  const meant = free.filter(({ id, name }) => id === picked || (typed && fold(name) === typed));
  if (meant.length !== 1) {
    if (!free.length) throw new Fault("There is nobody to bind it to. Add a combatant in the console first.");
    const buttons = free.map(({ id, name }) => button(name, `bind token=${token.id} to=${pack({ id })}`));
    return order.reply(panel(["Who is ", nameOf(token), "?"], buttons));
  }
  const [{ id, name, kind }] = meant;
  store().bindings[token.id] = { id, vehicle: kind === "vehicle" };
  return rebound(order, token, `This token is now ${name}.`);
}

/** @param {Order} order */
export function unbind(order) {
  order.needGm();
  delete store().bindings[order.actor.id];
  order.reply(panel(nameOf(order.actor), line("This token is no longer bound.")));
}

/**
 * For tokens that would otherwise all be one character, such as a player's squad of droids.
 * @param {Order} order
 */
export async function mook(order) {
  order.needGm();
  if (!characterOf(order.actor)) throw new Fault("A mook needs a character to take its sheet from.");
  for (const token of order.selected.filter(characterOf)) {
    store().bindings[token.id] = { id: token.id };
    // A linked bar would show the whole squad one figure.
    for (const { bar, linked, track } of barsOf(token, layoutOf(token.id, readerOf(token.id)).tracks)) {
      if (linked && track) write(token, { [`bar${bar}_link`]: "" });
    }
    await rebound(order, token, "This token is now a combatant of its own.");
  }
}
