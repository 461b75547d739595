/** Meters on a page, and tokens that move by them. */
/* global getObj */

import { metersIn } from "../../extension/kit/map.js";
import { Fault, write } from "../sandbox.js";
import { store } from "../store.js";
import { tokensOf } from "./tokens.js";

/** A page's width, its height and the width of its cells are all counted in these. */
const PAGE_UNIT = 70;
const KEPT_ORIGINS = 50;

/** @param {Roll20Object} token */
export const pageOf = (token) => /** @type {Roll20Object} */ (getObj("page", token.get("_pageid")));

/** @param {Roll20Object} page One without a grid has a cell width of 0. */
export const pixelsInACell = (page) => PAGE_UNIT * (Number(page.get("snapping_increment")) || 1);

/** @param {Roll20Object} page */
const metersInAUnit = (page) => metersIn(String(page.get("scale_units")), [/^hex(es)?$/, 1.5]) ?? 0;

/** @param {Roll20Object} page */
export function metersInACell(page) {
  const [meters, units] = [Number(page.get("scale_number")) * metersInAUnit(page), page.get("scale_units")];
  if (meters > 0) return meters;
  throw new Fault(`This page's scale ("${units}") is no length. The GM can set it to m, ft, km, mi or sq.`);
}

/** @param {Roll20Object} token */
const placeOf = (token) => ({ left: Number(token.get("left")), top: Number(token.get("top")) });

/**
 * @param {Roll20Object} from
 * @param {Roll20Object} to
 * @returns {{pixels: number, heading: number}} The heading is in degrees clockwise from the top.
 */
function line(from, to) {
  if (from.get("_pageid") !== to.get("_pageid")) throw new Fault("Those tokens are on different pages.");
  const [right, up] = [placeOf(to).left - placeOf(from).left, placeOf(from).top - placeOf(to).top];
  return { pixels: Math.hypot(right, up), heading: (Math.atan2(right, up) * 180) / Math.PI };
}

/**
 * In a straight line, centre to centre. A space unit is one cell, unless the page counts in its own units.
 * @param {Roll20Object} from
 * @param {Roll20Object} to
 * @param {string} [measure] `units` for space units; otherwise meters.
 */
export function distanceBetween(from, to, measure) {
  const page = pageOf(from);
  const spaceUnits = metersInAUnit(page) ? 1 : Number(page.get("scale_number"));
  const inACell = measure === "units" ? spaceUnits : metersInACell(page);
  return Math.round((100 * line(from, to).pixels * inACell) / pixelsInACell(page)) / 100;
}

/**
 * @param {Json} change A `move`.
 * @param {number} seq
 * @returns {number} The meters for which the page had no room.
 */
export function move({ combatant, meters, heading, toward, away_from: away }, seq) {
  const [token] = tokensOf(combatant);
  if (!token) return 0;
  const page = pageOf(token);
  let pixels = (meters / metersInACell(page)) * pixelsInACell(page);
  let degrees = heading ?? Number(token.get("rotation"));
  if (toward ?? away) {
    const other = tokensOf(toward ?? away).find((one) => one.get("_pageid") === page.id);
    if (!other) throw new Fault("The other token is not on its page.");
    const between = line(token, other);
    const touching = (Number(token.get("width")) + Number(other.get("width"))) / 2;
    degrees = between.heading + (away ? 180 : 0);
    if (toward) pixels = Math.min(pixels, Math.max(between.pixels - touching, 0));
  }
  const from = placeOf(token);
  store().origins = [...store().origins, { seq, combatant, token: token.id, ...from }].slice(-KEPT_ORIGINS);
  const [right, down] = [Math.sin((degrees * Math.PI) / 180), -Math.cos((degrees * Math.PI) / 180)];
  const gone = Math.min(pixels, room(page, "width", from.left, right), room(page, "height", from.top, down));
  write(token, { left: Math.round(from.left + gone * right), top: Math.round(from.top + gone * down) });
  return Math.round(((pixels - gone) / pixelsInACell(page)) * metersInACell(page));
}

/**
 * How far a token can go before its centre leaves the page, where it could not be picked up.
 * @param {Roll20Object} page
 * @param {"width" | "height"} side
 * @param {number} start
 * @param {number} share How much of the move is along this side, from -1 to 1.
 */
function room(page, side, start, share) {
  if (Math.abs(share) < 1e-9) return Infinity;
  const edge = share > 0 ? page.get(side) * PAGE_UNIT : 0;
  return Math.max((edge - start) / share, 0);
}

/** @param {Json} change An `unmove`. */
export function unmove({ combatant, seq }) {
  const origin = store().origins.find((one) => one.seq === seq && one.combatant === combatant);
  const token = origin && getObj("graphic", origin.token);
  if (token) write(token, { left: origin.left, top: origin.top });
}
