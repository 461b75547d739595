/** Pictures of odds. */

import { h, svg } from "../../common/dom.js";
import { symbolIcon } from "../../common/symbols.js";
import { percent } from "../../kit/text.js";

const [WIDTH, HEIGHT, TOP, BOTTOM] = [260, 120, 18, 18];
// Exploding dice have an endless tail, which would squeeze the likely totals into a corner.
const SMALLEST_BAR = 0.01;
const AXIS_LABELS = 7;
/** The grid's last row and its outer columns hold this many symbols or more. */
const GRID_REACH = 3;

/**
 * Net successes down the side, against net Threat and Advantage along the top.
 * @param {{successes: number, advantages: number, chance: number}[]} joint
 */
export function symbolGrid(joint) {
  const columns = Array.from({ length: 2 * GRID_REACH + 1 }, (_, at) => at - GRID_REACH);
  const rows = columns.filter((count) => count >= 0).reverse();
  const cells = rows.map(() => columns.map(() => 0));
  for (const { successes, advantages, chance } of joint) {
    const row = rows.indexOf(Math.min(Math.max(successes, 0), GRID_REACH));
    cells[row][Math.min(Math.max(advantages, -GRID_REACH), GRID_REACH) + GRID_REACH] += chance;
  }
  const peak = Math.max(...cells.flat());
  /** @type {(scope: string, count: number, symbol: string, none: string) => HTMLElement} */
  const heading = (scope, count, symbol, none) => {
    const number = `${count}${count === GRID_REACH ? "+" : ""}`;
    const named = h("span", { class: "unseen" }, ` ${symbol}`);
    return h("th", { scope }, count ? [number, symbolIcon(symbol), named] : none);
  };
  /** @param {number} chance */
  const cell = (chance) =>
    h("td", { style: { "--share": chance / peak } }, chance < 0.005 ? "" : Math.round(chance * 100));
  const top = columns.map((count) =>
    heading("col", Math.abs(count), count < 0 ? "threat" : "advantage", "0"),
  );
  return h(
    "table",
    { class: "symbol-grid" },
    h("caption", {}, "Successes against Advantage, in percent"),
    h("tr", {}, h("td"), top),
    rows.map((count, at) =>
      h("tr", { class: !count && "fails" }, heading("row", count, "success", "Fail"), cells[at].map(cell)),
    ),
  );
}

/**
 * A bar for each total. Those that reach the difficulty are solid, and a line marks it.
 * @param {string} title
 * @param {{first: number, chances: number[]}} totals
 * @param {number} [difficulty]
 */
export function plot(title, { first, chances }, difficulty) {
  const peak = Math.max(...chances);
  const visible = chances.flatMap((chance, index) => (chance >= peak * SMALLEST_BAR ? [index] : []));
  const [low, high] = [first + visible[0], first + visible[visible.length - 1]];
  const step = WIDTH / (high - low + 1);
  const stride = Math.ceil((high - low + 1) / AXIS_LABELS);
  const floor = HEIGHT - BOTTOM;
  const bars = chances.slice(low - first, high - first + 1).map((chance, index) => {
    const [total, height] = [low + index, ((floor - TOP) * chance) / peak];
    const box = { x: (index + 0.12) * step, y: floor - height, width: step * 0.76, height };
    const short = difficulty != null && total < difficulty;
    return [
      svg("rect", { ...box, class: short && "short" }, svg("title", {}, `${total}: ${percent(chance)}`)),
      total % stride === 0 && svg("text", { x: (index + 0.5) * step, y: HEIGHT - 4 }, total),
    ];
  });
  const needs = difficulty == null ? "" : `, needs ${difficulty}`;
  const x = Math.min(Math.max(((difficulty ?? 0) - low) * step, 0), WIDTH);
  const mark = difficulty != null && [
    svg("line", { x1: x, x2: x, y1: TOP - 4, y2: floor }),
    svg("text", { class: "needs", x: Math.min(Math.max(x, 30), WIDTH - 30), y: 10 }, `needs ${difficulty}`),
  ];
  const label = `${title}: likely totals run from ${low} to ${high}${needs}`;
  const picture = svg(
    "svg",
    { viewBox: `-6 0 ${WIDTH + 12} ${HEIGHT}`, role: "img", "aria-label": label },
    bars,
    mark,
  );
  return h("figure", { class: "plot" }, picture, h("figcaption", {}, `${title} total`));
}
