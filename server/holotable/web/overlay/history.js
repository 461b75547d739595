/** The last few results, newest first. */

import { totalText } from "../shared/dice.js";
import { h } from "../shared/dom.js";
import { mark, standing } from "./marks.js";
import { bought } from "./results.js";

/** @param {import("./stage.js").View} view */
export function historyPanel({ history, settings }) {
  if (!history.length) return null;
  return [h("h2", { class: "eyebrow" }, "History"), h("ol", null, history.slice(0, settings.rows).map(row))];
}

/** @param {import("../client.js").Json} entry */
function row(entry) {
  const rolls = Object.values(entry.rolls);
  const details = entry.undone ? ["Undone"] : bought(entry);
  const numeric = rolls.length > 0 && !rolls[0].symbols && (entry.actor || rolls.length === 1);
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
    numeric && h("b", { class: "chip roll-total" }, totalText(rolls[0])),
  );
}
