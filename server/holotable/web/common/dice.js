/** A result's roll on screen. Link dice.css, and size the dice with `--die-size`. */

import { drawDie } from "./die.js";
import { h } from "./dom.js";
import { symbolIcon, symbolsLeft } from "./symbols.js";

/**
 * @typedef {import("./die.js").Die} Die
 * @typedef {{pool: string, dice: Die[], total: number, symbols?: Record<string, number>}} Roll
 */

const TUMBLE_MS = 600;
const SPREAD_MS = 250;
const EXPLOSION_MS = 450;
const EXPLOSIONS_AWAITED = 4;
const CANCEL_MS = 900;

/**
 * Every die of a roll, each with a label for screen readers.
 * @param {Roll} roll
 * @param {object} [options]
 * @param {boolean} [options.animate]
 * @param {number} [options.after] Milliseconds before the throw.
 * @param {number} [options.kept] How many of the first dice have landed already.
 * @param {number} [options.most] Dice past this many are only counted.
 */
export function diceRow(roll, { animate = false, after = 0, kept = 0, most = Infinity } = {}) {
  const starts = throwTimes(roll.dice);
  const dice = roll.dice.slice(0, most).map((die, at) => {
    const drawn = drawDie(die);
    drawn.classList.toggle("die-thrown", animate && at >= kept);
    drawn.style.setProperty("--thrown", `${after + starts[at]}ms`);
    return drawn;
  });
  const style = { "--tumble": `${TUMBLE_MS}ms`, "--landed": `${after + landedMs(roll)}ms` };
  const label = `${roll.pool}: ${totalText(roll)}`;
  const rest = roll.dice.length > most && h("span", null, `and ${roll.dice.length - most} more`);
  return h("span", { class: "dice", role: "group", "aria-label": label, style }, dice, rest);
}

/**
 * What a roll came to: its total, or the symbols left after cancelling.
 * @param {Roll} roll
 */
export function rollTotal(roll) {
  if (!roll.symbols) return h("span", { class: "roll-total" }, roll.total);
  const left = symbolsLeft(roll.symbols).map(({ symbol, count, name }) =>
    h("span", { class: "roll-symbol" }, symbolIcon(symbol), h("b", null, count), ` ${name}`),
  );
  return h("span", { class: "roll-symbols" }, left.length ? left : totalText(roll));
}

/**
 * Such as "17" or "2 Success, 1 Threat".
 * @param {Roll} roll
 */
function totalText({ total, symbols }) {
  if (!symbols) return String(total);
  const left = symbolsLeft(symbols).map(({ count, name }) => `${count} ${name}`);
  return left.join(", ") || "Nothing left";
}

/**
 * How long an animated row takes to land and to strike out what does not count.
 * @param {Roll} roll
 */
export function settleMs(roll) {
  const strikes = roll.dice.some((die) => die.cancelled || !die.counted);
  return landedMs(roll) + (strikes ? CANCEL_MS : 0);
}

/** @param {Roll} roll */
function landedMs({ dice }) {
  return Math.max(0, ...throwTimes(dice)) + TUMBLE_MS;
}

/**
 * The pool is thrown together, and each explosion after the face that earned it.
 * @param {Die[]} dice
 */
function throwTimes(dice) {
  let chain = 0;
  return dice.map((_, at) => {
    chain = dice[at - 1]?.exploded ? Math.min(chain + 1, EXPLOSIONS_AWAITED) : 0;
    return Math.round((SPREAD_MS * at) / dice.length + chain * EXPLOSION_MS);
  });
}
