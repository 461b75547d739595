/** One die, drawn in a box from -50 to 50. Kinds differ in shape or tag as well as in colour. */

import { svg } from "./dom.js";
import { words } from "../kit/text.js";
import { symbolPath } from "./symbols.js";

/**
 * @typedef {object} Die
 * @property {string} kind
 * @property {number} sides
 * @property {number} face
 * @property {boolean} counted
 * @property {boolean} [fixed]
 * @property {boolean} [exploded]
 * @property {string[]} [symbols]
 * @property {boolean[]} [cancelled] For each of its symbols, whether an opposite one cancels it.
 */

/** @type {Record<number, {body: string, facets: string}>} By number of sides. */
const SHAPES = {
  4: { body: "M0-48 48 36H-48Z", facets: "M0-36 38 30H-38Z" },
  6: {
    body: "M-28-41H28Q41-41 41-28V28Q41 41 28 41H-28Q-41 41-41 28V-28Q-41-41-28-41Z",
    facets: "M-35 20V-26Q-35-35-26-35H20",
  },
  8: { body: "M0-49 48 0 0 49-48 0Z", facets: "M-39 0 0-40 39 0" },
  10: { body: "M0-48 46-6V14L0 46-46 14V-6Z", facets: "M0-48 32 16 0 36-32 16ZM32 16 46 14M-32 16-46 14" },
  12: {
    body: "M0-47 28-38 45-15V15L28 38 0 47-28 38-45 15V-15L-28-38Z",
    facets: "M0-39 37-12 23 32H-23L-37-12ZM0-39V-47M37-12 45-15M23 32 28 38M-23 32-28 38M-37-12-45-15",
  },
  20: {
    body: "M0-49 43-24V24L0 49-43 24V-24Z",
    facets: "M0-38 35 23H-35ZM0-49V-38L43-24 35 23 0 49-35 23-43-24 0-38",
  },
};
const ROUND = { body: "M0-44A44 44 0 0 0 0 44 44 44 0 0 0 0-44Z", facets: "M-37 0A37 37 0 0 1 0-37" };
const BURST = Array.from({ length: 32 }, (_, corner) => {
  const [angle, reach] = [(corner * Math.PI) / 16, corner % 2 ? 48 : corner % 8 === 4 ? 76 : 60];
  return `${(reach * Math.cos(angle)).toFixed(1)},${(reach * Math.sin(angle)).toFixed(1)}`;
}).join(" ");

/** Each pair is a pip and its opposite. An odd face adds the middle one. */
const PIP_PAIRS = [
  [20, -20],
  [20, 20],
  [20, 0],
];
const TAGS = new Map([
  ["wild", "WILD"],
  ["character_point", "CP"],
  ["force_point", "FORCE"],
  ["force", "FORCE"],
]);
const NAMES = new Map([
  ["wild", "Wild Die"],
  ["character_point", "Character Point die"],
  ["force_point", "Force Point die"],
]);

/** @param {Die} die */
export function drawDie(die) {
  const { body, facets } = SHAPES[die.sides] ?? ROUND;
  const natural = naturalOf(die);
  const tag = die.fixed ? "SET" : natural ? `NAT ${natural}` : TAGS.get(die.kind);
  return svg(
    "svg",
    {
      class: ["die", !die.counted && "die-dropped", die.exploded && "die-exploded"],
      viewBox: "-50 -50 100 100",
      role: "img",
      "aria-label": describe(die),
      "data-kind": die.kind,
      "data-face": die.face,
      "data-natural": natural,
    },
    (die.exploded || natural === 20) && svg("polygon", { class: "die-burst", points: BURST }),
    svg("path", { class: "die-body", d: body }),
    svg("path", { class: "die-facets", d: facets }),
    svg("g", { class: "die-face" }, faceOf(die), tag && drawTag(tag)),
    !die.counted && svg("path", { class: "die-strike", d: "M-42 42 42-42" }),
  );
}

/**
 * A die that has yet to be rolled.
 * @param {string} kind
 * @param {number} sides
 */
export function drawBlank(kind, sides) {
  const attributes = { class: "die", viewBox: "-50 -50 100 100", "aria-hidden": true, "data-kind": kind };
  return svg("svg", attributes, svg("path", { class: "die-body", d: (SHAPES[sides] ?? ROUND).body }));
}

/** @param {Die} die */
function naturalOf({ kind, face }) {
  return kind === "d20" && (face === 1 || face === 20) ? face : null;
}

/** @param {Die} die */
function faceOf({ sides, face, symbols, cancelled = [] }) {
  if (symbols) return symbols.map((symbol, at) => drawSymbol(symbol, at, symbols.length, cancelled[at]));
  if (sides === 6 && face >= 1 && face <= 6) return drawPips(face);
  const size = Math.min(sides === 4 ? 36 : 44, 110 / String(face).length);
  const y = size * 0.35 + (sides === 4 ? 9 : 0);
  return svg("text", { class: "die-number", y, "font-size": size }, face);
}

/** @param {number} face */
function drawPips(face) {
  const pairs = PIP_PAIRS.slice(0, Math.floor(face / 2)).flatMap(([x, y]) => [
    [x, y],
    [-x, -y],
  ]);
  const places = face % 2 ? [[0, 0], ...pairs] : pairs;
  return places.map(([cx, cy]) => svg("circle", { class: "die-pip", cx, cy, r: face === 1 ? 12 : 8 }));
}

/**
 * @param {string} symbol
 * @param {number} at
 * @param {number} count
 * @param {boolean} cancelled
 */
function drawSymbol(symbol, at, count, cancelled) {
  const transform = count === 1 ? "scale(2.4)" : `translate(${at ? 17 : -17} 0) scale(1.6)`;
  return svg(
    "g",
    { class: ["die-symbol", cancelled && "die-cancelled"], "data-symbol": symbol, transform },
    symbolPath(symbol),
    cancelled && svg("path", { class: "die-strike", d: "M-10 4.5 10-4.5" }),
  );
}

/** @param {string} text */
function drawTag(text) {
  const width = text.length * 14 + 14;
  return svg(
    "g",
    { class: "die-tag" },
    svg("rect", { x: -width / 2, y: 34, width, height: 24, rx: 6 }),
    svg("text", { y: 53, textLength: width - 12, lengthAdjust: "spacingAndGlyphs" }, text),
  );
}

/** @param {Die} die */
function describe(die) {
  const ordinary = ["plain", "d20"].includes(die.kind) ? `d${die.sides}` : `${words(die.kind)} die`;
  const name = NAMES.get(die.kind) ?? ordinary;
  const symbols = die.symbols?.map((symbol, at) => (die.cancelled?.[at] ? `${symbol} (cancelled)` : symbol));
  const shows = symbols ? symbols.join(" and ") || "blank" : die.face;
  const notes = [die.fixed && "set by a rule", die.exploded && "exploded", !die.counted && "not counted"];
  return [`${name}: ${naturalOf(die) ? "natural " : ""}${shows}`, ...notes].filter(Boolean).join(", ");
}
