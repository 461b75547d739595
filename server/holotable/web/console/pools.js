/** Dice and symbols, drawn where the server spells them out. */

import { drawBlank } from "../common/die.js";
import { h } from "../common/dom.js";
import { SYMBOLS, symbolIcon } from "../common/symbols.js";

/** More than this many are drawn as one, with their number. */
const MOST_DRAWN = 6;
const COUNTED = /(?<![\w.])([1-9]\d?) ([a-z]+)\b(?! (?:upgrade|downgrade|point|side|dic?e\b|\d))/gi;

/**
 * @param {number} count
 * @param {string} spelt For a screen reader, and for whoever points at it.
 * @param {() => SVGElement} draw
 */
function drawn(count, spelt, draw) {
  const marks = count > MOST_DRAWN ? [h("b", {}, count), draw()] : Array.from({ length: count }, draw);
  return h("span", { class: "drawn", role: "img", "aria-label": spelt, title: spelt }, marks);
}

/**
 * @param {Record<string, number>} counts By kind of die, or by symbol.
 * @param {Json} game What `game.describe` returns.
 */
export function drawPool(counts, { dice }) {
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  const parts = present.map(([kind, count]) =>
    drawn(count, `${count} ${kind}`, () =>
      dice[kind] ? drawBlank(kind, dice[kind].length) : symbolIcon(kind),
    ),
  );
  return h("span", { class: "pool" }, parts.length ? parts : "no dice");
}

/**
 * Text with each "2 proficiency" and "3 Advantage" drawn, in a game that has such dice.
 * @param {string} text
 * @param {Json} game
 * @param {string[]} [symbols] Those to draw beside the dice.
 * @returns {(string | HTMLElement)[]}
 */
export function withDice(text, game, symbols = SYMBOLS) {
  if (!Object.keys(game.dice).length) return [text];
  /** @type {(string | HTMLElement)[]} */
  const parts = [];
  let end = 0;
  for (const found of text.matchAll(COUNTED)) {
    const word = found[2].toLowerCase();
    const kind = [...Object.keys(game.dice), ...symbols].find((one) =>
      [one, `${one}s`, `${one}es`].includes(word),
    );
    if (!kind) continue;
    const between = text.slice(end, found.index);
    parts.push(end && between === " + " ? "" : between, drawPool({ [kind]: Number(found[1]) }, game));
    end = found.index + found[0].length;
  }
  return [...parts, text.slice(end)];
}

/**
 * What an action would roll, and the rest of its detail.
 * @param {Json} action
 * @param {Json} game
 */
export function actionDetail({ detail, pool, dice }, game) {
  if (!pool) return detail;
  const rest = detail
    .split(", ")
    .slice(1)
    .map((/** @type {string} */ part) => [" ", h("span", { class: "part" }, part)]);
  return [dice ? drawPool(dice, game) : h("b", { class: "pool" }, pool), ...rest.flat()];
}

/**
 * @param {Json[]} steps
 * @param {Json} game
 */
export function stepList(steps, game) {
  return h(
    "ul",
    { class: "steps" },
    steps.map((step) => h("li", {}, withDice(step.text, game))),
  );
}
