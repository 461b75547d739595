/** Small drawings that say in shape what colour says too. */

import { svg } from "../common/dom.js";

const PATHS = {
  success: "M-5 0-1.5 4 5-4",
  failure: "M-4-4 4 4M4-4-4 4",
  neutral: "M0-3.5 3.5 0 0 3.5-3.5 0Z",
  pending: "M-5 0h.1M0 0h.1M5 0h.1",
  undone: "M-1.5-5.5-5-2.5-1.5.5M-5-2.5H1.5A3.5 3.5 0 0 1 1.5 4.5H-2",
  turn: "M-2-5 3.5 0-2 5",
  acted: "M-5 0-1.5 4 5-4",
};

/** @param {keyof typeof PATHS} name */
export function mark(name) {
  const attributes = { class: "mark", viewBox: "-10 -10 20 20", role: "img", "aria-label": name };
  return svg("svg", attributes, svg("circle", { r: 10 }), svg("path", { d: PATHS[name] }));
}

/**
 * How a result stands.
 * @param {Json} entry
 * @returns {keyof typeof PATHS}
 */
export function standing({ undone, pending, tone }) {
  return undone ? "undone" : pending ? "pending" : tone;
}
