/** A chase: a lane for each runner, the leader first, with the gap to the one ahead. */

import { h } from "../common/dom.js";
import { gapWords, runnersOf } from "../kit/status.js";
import { mark } from "./marks.js";
import { shortName } from "./names.js";

const MOST_LANES = 6;

/** @param {import("./stage.js").View} view */
export function chasePanel({ table, before }) {
  const all = field(table);
  if (all.length < 2) return null;
  const earlier = new Map(field(before).map(({ who, along }) => [who.id, along]));
  const lanes = all.slice(0, MOST_LANES).map(({ who, gap, along }) =>
    h(
      "li",
      {
        class: who.status.defeated && "defeated",
        style: { "--along": along, "--was": earlier.get(who.id) ?? along },
      },
      shortName("b", who.name),
      h("div", { class: "lane" }, mark("turn")),
      h("span", { class: "gap" }, gapWords(gap, bold)),
    ),
  );
  const more = all.length - lanes.length;
  return [
    h("h2", { class: "eyebrow" }, "Chase"),
    h("ol", null, lanes),
    more > 0 && h("p", { class: "more" }, `and ${more} more`),
  ];
}

/**
 * The runners, foremost first, and how far along its lane each is drawn.
 * @param {Json} table
 */
function field(table) {
  const all = runnersOf(table);
  const [front, back] = [all[0]?.meters, all[all.length - 1]?.meters];
  return all.map(({ who, meters, gap }) => {
    const share = front === back ? 0.5 : (meters - back) / (front - back);
    return { who, gap, along: `${share * 100}%` };
  });
}

/** @param {string} text */
function bold(text) {
  return h("b", null, text);
}
