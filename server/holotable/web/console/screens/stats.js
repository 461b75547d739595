/** How each roller's dice have fallen. */

import { h } from "../../common/dom.js";
import { facts, panel } from "../widgets.js";

/** @import {Session} from "../session.js" */

const MOST_LABELS = 20;
const UNUSUAL = 0.01;

/** @param {Session} session */
export async function statsScreen(session) {
  const { rollers } = await session.call("log.stats");
  const lead =
    "How often each face has come up. The dashed line is an even spread. Typed-in dice are left out.";
  return h(
    "div",
    { class: "page" },
    panel(
      "Dice statistics",
      h("p", { class: "lead" }, lead),
      !rollers.length && h("p", { class: "empty" }, "Holotable has rolled no dice yet."),
      h(
        "div",
        { class: "tiles" },
        rollers.flatMap((/** @type {Json} */ one) => one.dice.map(dieTile.bind(null, one))),
      ),
    ),
  );
}

/**
 * @param {Json} roller
 * @param {Json} die
 */
function dieTile({ name }, { sides, count, mean, faces, p_value: chance }) {
  const counts = /** @type {number[]} */ (faces);
  const peak = Math.max(...counts);
  const bars = counts.map((times, index) =>
    h(
      "div",
      { style: { "--share": times / peak }, title: `${index + 1}: ${times}` },
      sides <= MOST_LABELS && h("span", {}, index + 1),
    ),
  );
  const label = counts.map((times, index) => `${index + 1} came up ${times} times`).join(", ");
  const verdict =
    chance == null
      ? "Too few rolls to judge."
      : `${chance < UNUSUAL ? "An unusual run" : "Looks fair"} (p = ${chance.toFixed(3)}).`;
  return h(
    "article",
    { class: "tile" },
    h("h3", {}, `${name} · d${sides}`),
    h(
      "div",
      { class: "histogram", role: "img", "aria-label": label, style: { "--even": count / sides / peak } },
      bars,
    ),
    facts([
      ["Dice", String(count)],
      ["Average", mean.toFixed(2)],
      ["Expected", ((sides + 1) / 2).toFixed(2)],
    ]),
    h("small", {}, verdict),
  );
}
