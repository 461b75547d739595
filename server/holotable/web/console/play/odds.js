/** The chances of the request being filled in. */

import { fill, h, svg } from "../../common/dom.js";
import { percent } from "../../kit/text.js";
import { folded, messageOf } from "../widgets.js";
import { rollTitle } from "../words.js";
import { stepList } from "./result.js";

/** @import {Session} from "../session.js" */

const TYPING_MS = 150;
const [WIDTH, HEIGHT, TOP, BOTTOM] = [260, 120, 18, 18];
// Exploding dice have an endless tail, which would squeeze the likely totals into a corner.
const SMALLEST_BAR = 0.01;
const AXIS_LABELS = 7;

/**
 * @param {Session} session
 * @param {string} method
 * @param {() => Json | null} read The params, or null while some are missing.
 * @param {(odds?: Json) => void} onOdds Hears the odds that are shown, or that there are none.
 */
export function oddsPanel(session, method, read, onOdds) {
  const body = h("div");
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const ask = async () => {
    const [mine, params] = [timer, read()];
    /** @type {{odds?: Json, whyNot?: string}} */
    const { odds, whyNot } = params
      ? await session.call("odds", { method, params }).then(
          (odds) => ({ odds }),
          (error) => ({ whyNot: messageOf(error) }),
        )
      : { whyNot: "The odds appear once the request is filled in." };
    if (mine !== timer) return;
    fill(body, odds ? oddsView(odds, session.table) : h("small", {}, whyNot));
    onOdds(odds);
  };
  const refresh = () => {
    clearTimeout(timer);
    timer = setTimeout(ask, TYPING_MS);
  };
  return { node: h("section", { class: "odds", "aria-label": "Odds" }, h("h3", {}, "Odds"), body), refresh };
}

/**
 * @param {Json} odds
 * @param {Json} table
 */
function oddsView({ chances, totals, difficulty, labels, steps }, table) {
  const [first, ...others] = Object.entries(/** @type {Record<string, number>} */ (chances));
  const [plotted] = Object.entries(totals ?? {});
  /** @param {[string, number]} entry */
  const line = ([name, chance]) =>
    h(
      "li",
      { style: { "--chance": `${chance * 100}%` } },
      h("span", {}, rollTitle(labels[name], table)),
      percent(chance),
    );
  return [
    first &&
      h(
        "p",
        { class: "chance" },
        h("strong", {}, percent(first[1])),
        " ",
        rollTitle(labels[first[0]], table),
      ),
    plotted && plot(rollTitle(labels[plotted[0]], table), plotted[1], difficulty),
    h("ul", { class: "chances" }, others.filter(([, chance]) => chance > 0).map(line)),
    steps?.length > 0 && folded("Why", stepList(steps)),
  ];
}

/**
 * A bar for each total. Those that reach the difficulty are solid, and a line marks it.
 * @param {string} title
 * @param {{first: number, chances: number[]}} totals
 * @param {number} [difficulty]
 */
function plot(title, { first, chances }, difficulty) {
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
