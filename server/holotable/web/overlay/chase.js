/** A chase: a lane for each runner, the leader first, with the gap to the one ahead. */

import { h } from "../shared/dom.js";
import { mark } from "./marks.js";

/** @typedef {import("../client.js").Json} Json */

const MOST_LANES = 6;

/** @param {import("./stage.js").View} view */
export function chasePanel({ table, before }) {
  const runners = field(table);
  if (runners.length < 2) return null;
  const earlier = new Map(field(before).map(({ who, along }) => [who.id, along]));
  const lanes = runners.slice(0, MOST_LANES).map(({ who, meters, along }, at) =>
    h(
      "li",
      {
        class: who.status.defeated && "defeated",
        style: { "--along": along, "--was": earlier.get(who.id) ?? along },
      },
      h("b", { class: "name" }, who.name),
      h("div", { class: "lane" }, mark("turn")),
      h("span", { class: "gap" }, at ? gap(runners[at - 1].meters - meters) : "In the lead"),
    ),
  );
  const more = runners.length - lanes.length;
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
function field({ chase, combatants }) {
  const present = Object.entries(chase ?? {}).filter(([id]) => Object.hasOwn(combatants, id));
  const places = present.sort(([, a], [, b]) => b - a);
  const [front, back] = [places[0]?.[1], places.at(-1)?.[1]];
  return places.map(([id, meters]) => {
    const share = front === back ? 0.5 : (meters - back) / (front - back);
    return { who: combatants[id], meters, along: `${share * 100}%` };
  });
}

/** @param {number} meters */
function gap(meters) {
  const rounded = Math.round(meters * 10) / 10;
  return rounded ? [h("b", null, `${rounded.toLocaleString("en")} m`), " back"] : "Level";
}
