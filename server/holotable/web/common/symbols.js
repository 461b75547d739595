/** Our own symbols for the narrative dice. Each differs from the rest in outline, not only in colour. */

import { svg } from "./dom.js";
import { words } from "../kit/text.js";

/** @type {Record<string, string>} Paths in a box from -10 to 10, in the order that results are read. */
const PATHS = {
  triumph: "M-9.5-6-4.5-1 0-9 4.5-1 9.5-6 7.5 4.2H-7.5ZM-7.5 5.8H7.5V8.6H-7.5Z",
  success: "M0-10 3.2-3.2 10 0 3.2 3.2 0 10-3.2 3.2-10 0-3.2-3.2Z",
  advantage: "M0-9.5 8.5-2.5V2.5L0-4.2-8.5 2.5V-2.5ZM0-2 8.5 4.5V9.5L0 3.2-8.5 9.5V4.5Z",
  despair:
    "M-5-9H5L9-4V3L5 5.5V9.5H-5V5.5L-9 3V-4Z" + "M-6.2-3V1.2H-1.6V-1ZM6.2-3V1.2H1.6V-1ZM0 2.6-1.6 5.8H1.6Z",
  failure: "M-5-8.5 0-3.5 5-8.5 8.5-5 3.5 0 8.5 5 5 8.5 0 3.5-5 8.5-8.5 5-3.5 0-8.5-5Z",
  threat: "M-10-8H10L0 10ZM-1.7-5.5-1.1 1H1.1L1.7-5.5ZM-1.3 2.3V4.8H1.3V2.3Z",
  light:
    "M0-5A5 5 0 0 0 0 5 5 5 0 0 0 0-5ZM0-10.5 2-6.2H-2ZM0 10.5 2 6.2H-2ZM-10.5 0-6.2 2V-2ZM10.5 0 6.2 2V-2Z" +
    "M7.4-7.4 5.8-3 3-5.8ZM7.4 7.4 5.8 3 3 5.8ZM-7.4 7.4-5.8 3-3 5.8ZM-7.4-7.4-5.8-3-3-5.8Z",
  dark: "M2-9A9.2 9.2 0 1 0 8.8 3 7 7 0 0 1 2-9Z",
};

export const SYMBOLS = Object.keys(PATHS);

/** @param {string} symbol */
export function symbolPath(symbol) {
  return svg("path", { class: "symbol-path", d: PATHS[symbol], "fill-rule": "evenodd" });
}

/**
 * A symbol by itself, as tall as the text around it.
 * @param {string} symbol
 */
export function symbolIcon(symbol) {
  const attributes = { class: "symbol-icon", "data-symbol": symbol, viewBox: "-11 -11 22 22" };
  return svg("svg", { ...attributes, "aria-hidden": true }, symbolPath(symbol));
}

/**
 * The symbols that a roll has any of, in reading order.
 * @param {Record<string, number>} counts
 * @returns {{symbol: string, count: number, name: string}[]}
 */
export function symbolsLeft(counts) {
  const present = SYMBOLS.filter((symbol) => counts[symbol] > 0);
  return present.map((symbol) => ({ symbol, count: counts[symbol], name: words(symbol) }));
}
