/** The turn order, and one character's card. */

import { h } from "../common/dom.js";
import { metersOf, pointsHeld, tagTexts } from "../kit/status.js";
import { words } from "../kit/text.js";
import { mark } from "./marks.js";
import { shortName } from "./names.js";
import { isListed } from "./settings.js";

/** @typedef {import("./stage.js").View} View */

const MOST_ROWS = 8;
const MOST_SLOTS = 12;
const ROW_CONDITIONS = 3;
const CARD_CONDITIONS = 8;

/** @param {View} view */
export function orderPanel({ table, before }) {
  if (!table.encounter) return null;
  const shown = around(table.order, table.order.indexOf(table.turn), MOST_ROWS);
  const more = table.order.length - shown.length;
  return [
    h("h2", { class: "eyebrow" }, `Round ${table.round}`),
    table.slots.length > 0 && slotStrip(table.slots),
    h(
      "ol",
      { class: "turns" },
      shown.map((id) => turnRow(table.combatants[id], table, before)),
    ),
    more > 0 && h("p", { class: "more" }, `and ${more} more`),
  ];
}

/** @param {View} view */
export function cardPanel({ table, before, settings: { character } }) {
  const who = character
    ? Object.values(table.combatants).find((one) => isListed(character, one))
    : table.turn && table.combatants[table.turn];
  if (!who) return null;
  const [meters, points] = [metersOf(who), pointsHeld(who.status)];
  return h(
    "div",
    { class: [who.status.defeated && "defeated", healthChanged(who, before) && "changed"] },
    h(
      "header",
      null,
      h("span", { class: "monogram", "aria-hidden": true }, initials(who.name)),
      h("div", null, shortName("h2", who.name), healthLine(who)),
    ),
    meters.map((meter) => [
      h("p", { class: "figure" }, h("span", null, meter.label), h("b", null, meter.text)),
      bar(meter, meter.harm),
    ]),
    points.length > 0 && h("ul", { class: "points" }, points.map(pointsItem)),
    conditionChips(who, CARD_CONDITIONS),
  );
}

/**
 * A stretch of a long list that keeps one place near its top.
 * @template Item
 * @param {Item[]} items
 * @param {number} place
 * @param {number} most
 */
function around(items, place, most) {
  const first = Math.max(0, Math.min(place - 1, items.length - most));
  return items.slice(first, first + most);
}

/** @param {Json[]} slots */
function slotStrip(slots) {
  const shown = around(
    slots,
    slots.findIndex(({ state }) => state === "current"),
    MOST_SLOTS,
  );
  const chips = shown.map(({ side, state }) =>
    h("li", { class: "chip", "data-state": state, "aria-current": state === "current" }, side),
  );
  return h("ol", { class: "slots", "aria-label": "Slots" }, chips);
}

/**
 * @param {Json} who
 * @param {Json} table
 * @param {Json} before
 */
function turnRow(who, table, before) {
  const acting = who.id === table.turn;
  const [meter] = metersOf(who);
  return h(
    "li",
    {
      class: [who.status.defeated && "defeated", healthChanged(who, before) && "changed"],
      "aria-current": acting,
      "data-id": who.id,
    },
    acting ? mark("turn") : table.acted.includes(who.id) ? mark("acted") : h("span"),
    h(
      "div",
      null,
      h("div", { class: "figure" }, shortName("b", who.name), healthLine(who)),
      meter && bar(meter),
      conditionChips(who, ROW_CONDITIONS),
    ),
  );
}

/** @param {Json} points A card has room for three, in short. */
function pointsItem({ count, label }) {
  return h("li", null, h("b", null, count), ` ${label.replace(/ Points$/, "")}`);
}

/** @param {Json} who */
function healthLine({ status }) {
  return h("span", { class: "health" }, words(status.health));
}

/**
 * @param {Json} who
 * @param {Json} before
 */
function healthChanged(who, before) {
  const earlier = before.combatants[who.id];
  const state = (/** @type {Json} */ one) => JSON.stringify([one.status.health, metersOf(one)]);
  return Boolean(earlier?.status) && state(earlier) !== state(who);
}

/**
 * @param {import("../kit/status.js").Meter} meter
 * @param {boolean} [fillsUp] Draw what is lost in place of what is left, to agree with a figure beside it.
 */
function bar({ label, text, left }, fillsUp = false) {
  if (left === undefined) return null;
  const level = left > 0.5 ? "high" : left > 0.25 ? "middle" : "low";
  const style = { "--filled": `${(fillsUp ? 1 - left : left) * 100}%` };
  const spoken = { role: "img", "aria-label": `${label}: ${text}` };
  return h("div", { class: "bar", "data-level": level, style, ...spoken });
}

/**
 * @param {Json} who
 * @param {number} most
 */
function conditionChips({ status }, most) {
  const labels = tagTexts(status).filter((one) => one !== words(status.health));
  if (!labels.length) return null;
  const shown = labels.length > most ? [...labels.slice(0, most), `+${labels.length - most}`] : labels;
  return h(
    "ul",
    { class: "conditions" },
    shown.map((label) => h("li", { class: "chip" }, label)),
  );
}

/** @param {string} name */
function initials(name) {
  const starts = name.match(/(?<=^|\s)[\p{L}\p{N}]/gu) ?? ["?"];
  return starts.slice(0, 2).join("");
}
