/** How each roller's dice have fallen. */

import { h } from "../../common/dom.js";
import { symbolIcon } from "../../common/symbols.js";
import { facts, panel, region } from "../widgets.js";
import { words } from "../words.js";

/** @import {Session} from "../session.js" */

const MOST_LABELS = 20;
const UNUSUAL = 0.01;
/** The server reads the log for each answer, so a busy table is asked only now and then. */
const REFRESH_MS = 1_000;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function statsScreen(session, signal) {
  /** @type {Json[]} */
  let rollers = [];
  let seq = 0;
  const tiles = h("div", { class: "tiles" });
  const none = h("p", { class: "empty" }, "Holotable has rolled no dice yet.");
  const tilesOf = (/** @type {Json} */ { name, kinds }) =>
    kinds.map((/** @type {Json} */ die) => dieTile(name, die, session.game.dice[die.kind]));
  const draw = region(
    tiles,
    () => rollers.filter((one) => one.kinds.length),
    (all) => (all.length ? all.map(tilesOf) : none),
  );
  const refresh = async () => {
    const asked = session.table.seq;
    ({ rollers } = await session.call("log.stats"));
    seq = asked;
    draw();
  };
  const follow = async () => {
    if (signal.aborted) return;
    // The header already says when the server is away.
    if (session.state === "open" && session.table.seq !== seq) await refresh().catch(() => {});
    setTimeout(follow, REFRESH_MS);
  };
  await refresh();
  follow();
  const lead =
    "How often each face has come up. The dashed line is an even spread. Typed-in dice are left out.";
  return h("div", { class: "page" }, panel("Dice statistics", h("p", { class: "lead" }, lead), tiles));
}

/**
 * @param {string} name
 * @param {Json} die
 * @param {string[][]} [symbols] Those on each face, for a die with no numbers.
 */
function dieTile(name, { kind, sides, count, mean, faces, p_value: chance }, symbols) {
  const counts = /** @type {number[]} */ (faces);
  const peak = Math.max(...counts);
  const faceName = (/** @type {number} */ index) =>
    symbols ? symbols[index].map(words).join(" and ") || "Blank" : index + 1;
  const bars = counts.map((times, index) =>
    h(
      "div",
      { style: { "--share": times / peak }, title: `${faceName(index)}: ${times}` },
      sides <= MOST_LABELS && h("span", {}, symbols ? symbols[index].map(symbolIcon) : index + 1),
    ),
  );
  const label = counts.map((times, index) => `${faceName(index)} came up ${times} times`).join(", ");
  const averages = [
    ["Average", mean.toFixed(2)],
    ["Expected", ((sides + 1) / 2).toFixed(2)],
  ];
  const verdict =
    chance == null
      ? "Too few rolls to judge."
      : `${chance < UNUSUAL ? "An unusual run" : "Looks fair"} (p = ${chance.toFixed(3)}).`;
  return h(
    "article",
    { class: "tile" },
    h("h3", {}, `${name} · ${symbols ? `${words(kind)} die` : `d${sides}`}`),
    h(
      "div",
      {
        class: ["histogram", symbols && "of-symbols"],
        role: "img",
        "aria-label": label,
        style: { "--even": count / sides / peak },
      },
      bars,
    ),
    facts([["Dice", String(count)], ...(symbols ? symbolTotals(symbols, counts, count) : averages)]),
    h("small", {}, verdict),
  );
}

/**
 * How many of each symbol came up, beside what even dice would give.
 * @param {string[][]} symbols
 * @param {number[]} counts
 * @param {number} dice
 */
function symbolTotals(symbols, counts, dice) {
  return [...new Set(symbols.flat())].map((symbol) => {
    const onFaces = symbols.map((face) => face.filter((one) => one === symbol).length);
    const rolled = onFaces.reduce((sum, each, face) => sum + each * counts[face], 0);
    const expected = (dice * onFaces.reduce((sum, each) => sum + each)) / symbols.length;
    return [words(symbol), `${rolled} (${expected.toFixed(1)} expected)`];
  });
}
