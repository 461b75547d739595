/** The latest roll: its dice land, then its totals and its outcome appear. */

import { diceRow, rollTotal, settleMs } from "../common/dice.js";
import { fill, h } from "../common/dom.js";
import { words } from "../kit/text.js";
import { mark, standing } from "./marks.js";
import { shortName } from "./names.js";
import { bought } from "./results.js";

/** @typedef {{name: string, roll: any, kept: number, start: number, end: number}} Throw */

const MOST_ROLLS = 5;
const MOST_DICE = 60;
const MOST_DICE_OF_SEVERAL = 20;
const BETWEEN_ROLLS_MS = 450;
const FADE_MS = 400;
const LONG_HEADLINE = 24;
/** @type {Record<string, string>} Methods whose last word would mean little to an audience. */
const TITLES = { "encounter.start": "Initiative", "encounter.join": "Initiative", "roll.report": "Roll" };

export class Latest {
  #element;
  #holdMs;
  /** @type {Json | null} */
  #entry = null;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {HTMLElement} element
   * @param {number} holdMs Zero holds a roll until the next.
   */
  constructor(element, holdMs) {
    this.#element = element;
    this.#holdMs = holdMs;
  }

  /**
   * Whether an entry is a later state of the one last shown, so that its dice have been seen.
   * @param {Json} entry
   */
  carriesOn({ seq, continues, undoes = [] }) {
    return this.#entry !== null && [seq, continues, ...undoes].includes(this.#entry.seq);
  }

  /**
   * @param {Json} entry
   * @param {Json} table
   * @param {{still?: boolean}} [options]
   * @returns {number} Milliseconds until the outcome is on screen.
   */
  show(entry, table, { still = false } = {}) {
    const seen = still ? entry : this.carriesOn(entry) ? this.#entry : null;
    const throws = planThrows(entry.rolls, seen?.rolls ?? {});
    const settled = Math.max(0, ...throws.map(({ end }) => end));
    const element = this.#element;
    this.#entry = entry;
    fill(element, heading(entry, table), rollList(entry, table, throws), outcome(entry, settled));
    Object.assign(element.dataset, { seq: entry.seq, standing: standing(entry) });
    element.classList.remove("leaving");
    element.hidden = false;
    clearTimeout(this.#timer);
    if (this.#holdMs) this.#timer = setTimeout(() => this.#leave(), settled + this.#holdMs);
    return settled;
  }

  hide() {
    clearTimeout(this.#timer);
    this.#element.hidden = true;
  }

  #leave() {
    this.#element.classList.add("leaving");
    this.#timer = setTimeout(() => this.hide(), FADE_MS);
  }
}

/**
 * When each roll is thrown and has settled. Dice that were on screen already stay where they are.
 * @param {Json} rolls
 * @param {Json} seen
 */
function planThrows(rolls, seen) {
  let next = 0;
  return Object.entries(rolls)
    .slice(0, MOST_ROLLS)
    .map(([name, roll]) => {
      const differs = roll.dice.findIndex(
        (/** @type {Json} */ die, /** @type {number} */ at) => die.face !== seen[name]?.dice[at]?.face,
      );
      if (differs < 0) return { name, roll, kept: roll.dice.length, start: 0, end: 0 };
      const start = next;
      next += BETWEEN_ROLLS_MS;
      return { name, roll, kept: differs, start, end: start + settleMs(roll) };
    });
}

/**
 * @param {Json} entry
 * @param {Json} table
 */
function heading({ actor, method, rolls, undone, reported }, table) {
  const action = words(method.split(".").at(-1));
  const name = table.combatants[actor]?.name;
  const typed = Object.values(rolls).some((roll) => roll.manual) && !reported;
  return h(
    "header",
    null,
    shortName("h2", name ?? TITLES[method] ?? action),
    name && h("span", { class: "eyebrow" }, TITLES[method] ?? action),
    typed && h("span", { class: "chip" }, "Real dice"),
    undone && h("span", { class: "stamp" }, "Undone"),
  );
}

/**
 * @param {Json} entry
 * @param {Json} table
 * @param {Throw[]} throws
 */
function rollList(entry, table, throws) {
  if (!throws.length) return null;
  const most = throws.length > 1 ? MOST_DICE_OF_SEVERAL : MOST_DICE;
  const widest = Math.max(1, ...throws.map(({ roll }) => Math.min(roll.dice.length, most)));
  const more = Object.keys(entry.rolls).length - throws.length;
  const other = (/** @type {Json} */ { roller }) => roller !== entry.actor && table.combatants[roller];
  return h(
    "div",
    { class: "rolls", "data-rows": throws.length, style: { "--dice": widest } },
    throws.map((one) => rollLine(one, other(one.roll), most)),
    more > 0 && h("p", { class: "more" }, `and ${more} more`),
  );
}

/**
 * @param {Throw} thrown
 * @param {Json | false | undefined} other Who rolled, unless it was the actor.
 * @param {number} most
 */
function rollLine({ name, roll, kept, start, end }, other, most) {
  const { label } = roll;
  return h(
    "div",
    { class: ["roll", roll.symbols && "roll-narrative"], "data-roll": name },
    h(
      "div",
      { class: ["roll-label", end && !kept && "reveal"], style: { "--at": `${start}ms` } },
      shortName("b", other ? other.name : label),
      h("span", null, [other && label, !roll.symbols && roll.pool].filter(Boolean).join(" ")),
    ),
    diceRow(roll, { animate: end > 0, kept, after: start, most }),
    h(
      "div",
      { class: ["roll-result", end && "reveal"], style: { "--at": `${end}ms` } },
      rollTotal(roll),
      roll.complication && h("span", { class: "chip chip-alert" }, "Complication"),
    ),
  );
}

/**
 * @param {Json} entry
 * @param {number} at
 */
function outcome(entry, at) {
  const { headline, summary } = entry;
  // A bare total is already on screen beside its dice.
  const large = /\p{L}/u.test(headline) ? headline : summary;
  const wordy = large === summary || large.length > LONG_HEADLINE;
  const purchases = bought(entry)
    .filter((label) => label !== large)
    .map((label) => h("li", null, label));
  return h(
    "div",
    { class: ["outcome", at && "reveal"], style: { "--at": `${at}ms` } },
    mark(standing(entry)),
    h("p", { class: ["headline", wordy && "headline-long"] }, large),
    large !== summary && h("p", { class: "summary" }, summary),
    purchases.length > 0 && h("ul", { class: "bought", "aria-label": "Bought" }, purchases),
  );
}
