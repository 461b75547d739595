/** The Destiny pool, as tokens with a light face and a dark one. */

import { h } from "../common/dom.js";
import { words } from "../kit/text.js";
import { symbolIcon } from "../common/symbols.js";

const MOST_TOKENS = 16;

/** @param {import("./stage.js").View} view */
export function destinyPanel({ table: { destiny }, before }) {
  if (!destiny?.light && !destiny?.dark) return null;
  const sides = ["light", "dark"].map((side) => sideRow(side, destiny[side], before.destiny?.[side] ?? 0));
  return [h("h2", { class: "eyebrow" }, "Destiny"), sides];
}

/**
 * @param {string} side
 * @param {number} points
 * @param {number} earlier
 */
function sideRow(side, points, earlier) {
  const tokens = Array.from({ length: Math.min(points, MOST_TOKENS) }, (_, at) =>
    h("span", { class: ["token", at >= earlier && "flipped"] }, symbolIcon(side)),
  );
  return h(
    "div",
    { class: "side", "data-side": side },
    h("b", null, points),
    h("span", null, words(side)),
    h("span", { class: "tokens" }, tokens),
  );
}
