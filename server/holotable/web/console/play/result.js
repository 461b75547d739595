/** Results as cards: the dice, the outcome and the reasons. */

import { diceRow, rollTotal } from "../../common/dice.js";
import { h } from "../../common/dom.js";
import { stepList, withDice } from "../pools.js";
import { button, folded } from "../widgets.js";
import { prose, rollTitle, words } from "../words.js";
import { amendable, amendDialog } from "./amend.js";
import { liveOffers, offerList } from "./offers.js";

/**
 * @import {Roll} from "../../common/dice.js"
 * @import {Session} from "../session.js"
 */

const ROLLS_SHOWN = 4;
const STEPS_SHOWN = 5;
/** @type {Record<string, string>} */
const TONE_MARKS = { success: "✓", failure: "✕" };

/**
 * Keep a list of cards up to date, newest first. Cards that stay keep their folds and their focus.
 * @param {Session} session
 * @param {HTMLElement} list
 * @param {{reasons?: boolean}} [settings] Whether the reasons start unfolded.
 * @returns {(events: Json[], only?: Json[]) => void} `only` are those of the events to show.
 */
export function cardList(session, list, { reasons = false } = {}) {
  /** @type {Map<string, HTMLElement>} */
  let cards = new Map();
  return (events, only) => {
    const carriedOn = new Set(events.map((event) => event.continues));
    const current = events.filter((event) => !carriedOn.has(event.seq)).reverse();
    const amends = amendable(current, session.game);
    let isFirstOffer = !reasons;
    const wanted = new Map(
      (only ?? current).map((event) => {
        const offers = liveOffers(session, event, events);
        const extras = {
          reasons,
          offers,
          offering: isFirstOffer && offers.length > 0,
          amends: amends.has(event),
        };
        isFirstOffer &&= !offers.length;
        const key = [
          event.seq,
          event.summary,
          event.steps?.length,
          event.undone,
          offers.length,
          extras.offering,
          extras.amends,
        ].join();
        return [key, cards.get(key) ?? card(session, event, extras)];
      }),
    );
    for (const [key, node] of cards) if (!wanted.has(key)) node.remove();
    for (const [index, node] of [...wanted.values()].entries()) {
      if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
    }
    cards = wanted;
  };
}

/**
 * @param {Session} session
 * @param {Json} event
 * @param {{reasons: boolean, offers: Json[], offering: boolean, amends: boolean}} extras
 */
function card(session, event, { reasons, offers, offering, amends }) {
  const { game } = session;
  const rolls = Object.values(event.rolls ?? {}).map((roll) => rollLine(roll, event.actor, session.table));
  const steps = (event.steps ?? []).map((/** @type {Json} */ step) =>
    event.bookkeeping ? { text: prose(step.text) } : step,
  );
  const hasHeadline = rolls.length > 0 && Boolean(event.headline) && event.headline !== event.summary;
  const summary = h("p", { class: "summary" }, withDice(event.summary, game, []));
  const isBrief = !rolls.length && steps.length <= STEPS_SHOWN;
  const mark = TONE_MARKS[event.tone];
  const amend = { class: "small quiet", title: "Correct this, and keep its dice" };
  return h(
    "li",
    {
      class: ["result", event.tone, event.undone && "undone", !rolls.length && "plain"],
      "data-seq": event.seq,
    },
    h(
      "div",
      { class: "result-head" },
      mark && h("span", { class: "mark", role: "img", "aria-label": words(event.tone) }, mark),
      hasHeadline ? h("p", { class: "headline" }, event.headline) : summary,
      event.time && h("time", {}, new Date(event.time * 1000).toLocaleTimeString([], { timeStyle: "short" })),
      amends && button("Amend", () => amendDialog(session, event), amend),
    ),
    hasHeadline && summary,
    badges(event),
    rolls.slice(0, ROLLS_SHOWN),
    rolls.length > ROLLS_SHOWN && folded("More rolls", rolls.slice(ROLLS_SHOWN)),
    offers.length > 0 && offerList(session, event, offers, offering),
    steps.length > 0 &&
      (isBrief
        ? stepList(steps, game)
        : Object.assign(folded("Why", stepList(steps, game)), { open: reasons })),
  );
}

/** @param {Json} event */
function badges({ undone, visibility, secret, override, pending }) {
  const secrecy = visibility && visibility !== "public" ? words(visibility) : secret && "Secret";
  const labels = [undone && "Undone", secrecy, override && "Rule set aside", pending && "Waiting"].filter(
    Boolean,
  );
  return (
    labels.length > 0 &&
    h(
      "p",
      { class: "tags" },
      labels.map((label) => h("span", { class: "tag" }, label)),
    )
  );
}

/**
 * @param {Roll & {manual: boolean, complication?: boolean, roller?: string}} roll
 * @param {string | undefined} actor Whose rolls need no name.
 * @param {Json} table
 */
function rollLine(roll, actor, table) {
  const caption = [
    rollTitle(roll, table, actor),
    // Dice with symbols are told apart by their shapes and colours.
    !roll.symbols && roll.pool,
    roll.manual && "real dice",
    roll.complication && "complication",
  ]
    .filter(Boolean)
    .join(" · ");
  return h("div", { class: "roll-line" }, h("small", {}, caption), diceRow(roll), rollTotal(roll));
}
