/** The last few results, newest first. */

import { h } from "../common/dom.js";
import { mark, standing } from "./marks.js";
import { bought } from "./results.js";

/** @param {import("./stage.js").View} view */
export function historyPanel({ history, settings }) {
  if (!history.length) return null;
  return [h("h2", { class: "eyebrow" }, "History"), h("ol", null, history.slice(0, settings.rows).map(row))];
}

/** @param {Json} entry */
function row(entry) {
  const rolls = Object.values(entry.rolls);
  const details = entry.undone ? ["Undone"] : bought(entry);
  const own = entry.actor && rolls.find((roll) => roll.roller === entry.actor);
  return h(
    "li",
    { "data-seq": entry.seq, "data-standing": standing(entry) },
    mark(standing(entry)),
    h(
      "div",
      null,
      h("p", { class: "summary" }, entry.summary),
      details.length > 0 && h("p", { class: "detail" }, details.join(" · ")),
    ),
    own && !own.symbols && !entry.summary.endsWith(` ${own.total}`)
      ? h("b", { class: "chip roll-total" }, own.total)
      : null,
  );
}
