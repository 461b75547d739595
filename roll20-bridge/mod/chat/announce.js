/** Decides who sees a result's card. The Mod hears every result as the GM does. */
/* global getObj, playerIsGM */

import { forEveryone, isCalledOff, isRefusal } from "../../extension/kit/results.js";
import { isCovered, playersOfCombatant, tokensOf } from "../board/tokens.js";
import { asPlayer } from "../requests.js";
import { call } from "../link.js";
import { guarded, ignoreFault } from "../sandbox.js";
import { table } from "../table.js";
import { card, offerButtons, promptCard } from "./cards.js";
import { line, panel, quiet } from "./html.js";
import { notice, say, tell, tellGm } from "./speak.js";

const KEPT = {};

/**
 * Whether it speaks of a token on the GM's layer, which the server may not have heard of yet.
 * @param {Json} event
 */
function touchesCoveredToken({ actor, rolls = {}, changes }) {
  const named = [actor, ...Object.values(rolls).map((roll) => roll.roller)];
  return [...named, ...changes.map((/** @type {Json} */ change) => change.combatant)].some((id) => {
    const [token] = id ? tokensOf(id) : [];
    return token && isCovered(token) && !table.combatants.get(id)?.hidden;
  });
}

/** @param {string | null | undefined} owner */
const playersFor = (owner) => (owner ? playersOfCombatant(owner) : []);

/** @param {Json} event */
export function announce(event) {
  // A reported roll is in chat already.
  if (event.bookkeeping || !event.summary || event.reported) return;
  /** @type {Json[]} */
  const prompts = event.prompts ?? [];
  const open = !event.secret && !touchesCoveredToken(event);
  if (open) {
    say(card(forEveryone(event)));
    if (isCalledOff(event)) tellGm(notice(event.summary));
    handOutOffers(event);
  } else {
    tellGm(card(event, [offerButtons(event), line(quiet("Kept from the table"))]));
  }
  for (const prompt of prompts) {
    tellGm(promptCard(prompt));
    if (open) playersFor(prompt.owner).forEach((player) => tell(player, promptCard(prompt), KEPT));
  }
  if (!event.secret) return;
  const involved = [...(event.witnesses ?? []), ...prompts.map(({ owner }) => owner)];
  const concerned = new Set([event.user ?? [], involved.flatMap(playersFor)].flat());
  concerned.forEach(guarded((player) => confide(event, player).catch(ignoreFault)));
}

/**
 * Offers can give a sheet away, so each goes to those who may take it. The GM is spared those of a
 * player who is there to press them.
 * @param {Json} event
 */
function handOutOffers(event) {
  /** @type {Json[]} */
  const offers = event.offers ?? [];
  for (const player of new Set(offers.flatMap(({ owner }) => playersFor(owner)))) {
    tell(player, panel("What next?", offerButtons(event, (owner) => playersFor(owner).includes(player))));
  }
  const forGm = offerButtons(event, (owner) => !playersFor(owner).includes(event.user));
  if (forGm) tellGm(panel("What next?", forGm));
}

/**
 * Whispers a player their part of a secret result. The server says what that is, and leaves the hidden
 * unnamed in it.
 * @param {Json} event
 * @param {string} player
 */
async function confide(event, player) {
  const { seq, user, witnesses } = event;
  if (!getObj("player", player) || playerIsGM(player)) return;
  const { events } = await call({ method: "log.get", params: { seq }, as: asPlayer(player) });
  const [seen = {}] = events;
  if (seen.summary) {
    const readers = witnesses ? "Only those involved and the GM see this" : "Only you and the GM see this";
    tell(player, card(seen, [offerButtons(seen), line(quiet(readers))]), KEPT);
  } else if (player === user && !isRefusal(event)) {
    tell(player, notice("Done. Only the GM sees the result."));
  }
  for (const prompt of seen.prompts ?? []) tell(player, promptCard(prompt), KEPT);
}
