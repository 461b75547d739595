/** Posts the cards. Every browser gets every message, so a secret one holds only its `seq`. */

import { forEveryone, isCalledOff, isRefusal } from "../kit/results.js";
import { link } from "../link.js";
import { owns, roster } from "../roster.js";
import { MODULE, stored } from "../settings.js";
import { h, notify, t } from "../text.js";
import { drawCard, inertHtml } from "./card.js";
import { freshDice } from "./dice3d.js";

/**
 * What a message says of its result, if a GM's tab posted it for this table. A player can write any flags.
 * @param {ChatMessage} message
 * @returns {Json | undefined}
 */
export function cardOf(message) {
  const card = /** @type {Json} */ (message.flags)[MODULE];
  return message.author?.isGM && card?.table && card.table === stored("table").id ? card : undefined;
}

/** @param {Json} result Whether it cannot be undone. */
export function isFinal(result) {
  return result.method === "undo" || isRefusal(result);
}

/** @param {number} seq */
function messageAt(seq) {
  return game.messages.contents.findLast((message) => cardOf(message)?.seq === seq);
}

/**
 * @param {Json} event
 * @param {string[]} notes
 */
export async function postCard(event, notes) {
  if (!event.summary || event.bookkeeping) return;
  // A sheet's own roll has its own message.
  if (event.reported) return;
  // An id made from the result lets Foundry itself refuse a second card, from any tab.
  const digits = (/** @type {number} */ number, /** @type {number} */ width) =>
    number.toString(36).padStart(width, "0");
  const _id = `ht${digits(Math.round(event.time * 1000), 8)}${digits(event.seq, 6)}`.slice(-16);
  if (game.messages.has(_id)) return;
  if (isCalledOff(event)) notify("warn", event.summary);
  const data = event.secret ? secretMessage(event) : await publicMessage(event, notes);
  await ChatMessage.create({ _id, ...data }, { keepId: true }).catch((error) => {
    if (!game.messages.has(_id)) throw error;
  });
}

/**
 * @param {Json} event
 * @param {string[]} notes
 * @returns {Promise<Json>}
 */
async function publicMessage(event, notes) {
  const { seq, pending, offers } = event;
  const dice = await freshDice(event);
  const alias = link.table.combatants[event.actor]?.name ?? game.users.get(event.user)?.name ?? t("title");
  // Prompts and offers differ by user, so each browser asks for its own.
  const asks = Boolean(pending || offers?.length);
  return {
    content: inertHtml(drawCard(forEveryone(event), notes)),
    speaker: { alias },
    sound: dice.length && !(/** @type {Json} */ (game).dice3d) ? CONFIG.sounds.dice : undefined,
    flags: { [MODULE]: { table: stored("table").id, seq, asks, dice, final: isFinal(event) } },
  };
}

/**
 * Each browser fetches what its own user may see, which for a witness leaves the hidden unnamed.
 * @param {Json} event
 * @returns {Json}
 */
function secretMessage(event) {
  const roller = event.visibility === "blind" ? undefined : event.user;
  const members = roster();
  /** @type {string[]} */
  const witnesses = event.witnesses ?? [];
  const entitled = game.users.filter(
    (user) => user.isGM || user.id === roller || witnesses.some((id) => owns(user, members.get(id))),
  );
  return {
    content: h("div", { className: "holotable-card" }, h("p", {}, t("card.secret"))).outerHTML,
    speaker: { alias: t("title") },
    whisper: entitled.map((user) => user.id),
    flags: { [MODULE]: { table: stored("table").id, seq: event.seq, secret: true } },
  };
}

/**
 * Strike out what an event undoes, and drop the card that was waiting for it.
 * @param {Json} event
 */
export async function markCards({ undoes = [], continues }) {
  await messageAt(continues)?.delete();
  for (const seq of undoes)
    await messageAt(seq)?.update(/** @type {Json} */ ({ [`flags.${MODULE}.undone`]: true }));
}
