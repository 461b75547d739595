/** Commands that each stand for one method. The server lists them. */

import { words } from "../../extension/kit/text.js";
import { distanceBetween } from "../board/distance.js";
import { combatantOf, nameOf } from "../board/tokens.js";
import { button, line, panel, pick, strong } from "../chat/html.js";
import { Fault } from "../sandbox.js";
import { store } from "../store.js";
import { table } from "../table.js";

/** @typedef {import("./order.js").Order} Order */

export const shortcuts = () => store().commands ?? {};

/**
 * @param {Order} order
 * @param {string} name
 */
export async function runShortcut(order, name) {
  const shortcut = shortcuts()[name];
  const { method, words: named, actor, shows, picks, like } = shortcut;
  if (shows && !Object.keys(order.params).length) {
    const figures = Object.entries(table.fields[shows] ?? {});
    return order.reply(panel(words(shows), figures.map(([key, value]) => line(strong(value), " ", key))));
  }
  const typed = order.words.join(" ").split(/\s+(?:vs\.?|against)\s+/i).filter(Boolean);
  const missing = named.length && !typed.length && !(named[0] in order.params);
  if (missing || typed.length > named.length) throw new Fault(`Write it like this: !ht ${name} ${like}`);
  if (picks && !order.targets.length) return askForToken(order, name, picks);
  const params = Object.fromEntries(typed.map((text, index) => [named[index], text]));
  for (const subject of subjects(order, shortcut)) {
    await order.send(method, { ...params, ...subject }, actor ? order.possibleActor : undefined);
  }
}

/**
 * Picking a token can drop the selection, so the button carries that along.
 * @param {Order} order
 * @param {string} name
 * @param {string} picks
 */
function askForToken(order, name, picks) {
  const typed = Object.entries(order.params).map(([key, value]) => `${key}="${value}"`);
  const command = [name, ...order.words, ...typed, `token=${order.actors.map(({ id }) => id)}`];
  const picking = button(`Pick the ${picks}`, [...command, pick(picks)].join(" "));
  order.reply(panel(words(name), [line(order.actors.map(nameOf).join(", ")), picking]));
}

/**
 * @param {Order} order
 * @param {Json} shortcut
 * @returns {Json[]} The params that name tokens, for each request that is to be made.
 */
function subjects(order, { subject }) {
  if (subject?.role === "runners") return [{ [subject.name]: runners(order), meters_are: "behind_leader" }];
  if (!subject || subject.name in order.params) return [{}];
  const ids = oneEach(order.targets.length ? order.targets : order.selected).map(({ id }) => id);
  if (!ids.length) throw new Fault("Select a token first.");
  return subject.several ? [{ [subject.name]: ids }] : ids.map((id) => ({ [subject.name]: id }));
}

/** @param {Order} order */
function runners(order) {
  const [quarry] = order.targets;
  const pursuers = oneEach(order.actors).filter((token) => combatantOf(token) !== combatantOf(quarry));
  if (!pursuers.length) throw new Fault("Select the pursuers, and then pick whom they are after.");
  const { meters, ...rest } = order.params;
  const lead = meters && Number(meters);
  if (Number.isNaN(lead) || lead < 0) throw new Fault("Give the lead as a plain number, like meters=500.");
  order.params = rest;
  const behind = pursuers.map((one) => ({ id: one.id, meters: lead ?? distanceBetween(one, quarry) }));
  return [{ id: quarry.id }, ...behind];
}

/** @param {Roll20Object[]} tokens Two of them may stand for one combatant. */
const oneEach = (tokens) => [...new Map(tokens.map((token) => [combatantOf(token), token])).values()];
