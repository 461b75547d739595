/** Saying things to everyone, to the GM, or to one player. */
/* global findObjs, getObj, playerIsGM, sendChat */

import { COLORS, line, panel } from "./html.js";

/** @typedef {import("./html.js").Markup} Markup */

const SPEAKER = "Holotable";
/** Menus and notices are of no use tomorrow. */
const PASSING = { noarchive: true };
const WHISPERABLE = /^(?!gm$)[^"[\]{}<>@%?&*`\\/\p{Cc}]+$/iu;

/** @param {Markup} markup */
export const say = (markup) => sendChat(SPEAKER, markup.source, null, {});

/**
 * @param {Markup} markup
 * @param {Json} [options]
 */
export const tellGm = (markup, options = {}) => sendChat(SPEAKER, `/w gm ${markup.source}`, null, options);

/**
 * Roll20 whispers to a name, which anyone can take. So it must be one that reaches this player alone.
 * @param {string} player
 */
export function addressOf(player) {
  const holders = [
    ...findObjs({ _type: "player" }).map((one) => [one.get("_displayname"), one.id]),
    ...findObjs({ _type: "character" }).map((one) => [one.get("name"), one.get("controlledby")]),
  ].map(([name, reaches]) => ({ name: String(name).trim(), theirs: reaches === player }));
  const taken = holders.filter(({ theirs }) => !theirs).map(({ name }) => name.toLowerCase());
  return holders.find(({ name }) => WHISPERABLE.test(name) && !taken.includes(name.toLowerCase()))?.name;
}

/**
 * @param {string} player
 * @param {Markup} markup
 * @param {Json} [options]
 */
export function tell(player, markup, options = PASSING) {
  const address = addressOf(player);
  if (address) return sendChat(SPEAKER, `/w "${address}" ${markup.source}`, null, options);
  if (playerIsGM(player)) return tellGm(markup, options);
  const name = getObj("player", player)?.get("_displayname");
  const why = "That name is shared or holds signs, so Roll20 cannot whisper to it. Pass this on:";
  tellGm(panel(["For ", name], [line(why), line(markup)]), options);
}

/** @param {...unknown} parts */
export const notice = (...parts) => panel("Holotable", line(...parts), COLORS.warning);
