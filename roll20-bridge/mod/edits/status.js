/**
 * Bars, markers and attributes that someone changes by hand. Roll20 may also report the Mod's own
 * writes, so a change counts only where it differs from what the status would show.
 */

import { entryFor, switchedMarkers } from "../board/markers.js";
import { barsOf, combatantOf, layoutOf, readerOf, trackOf } from "../board/tokens.js";
import { attributeValue, barValue, fromAttribute, fromBar } from "../sheets/tracks.js";
import { expectedStatus } from "../table.js";
import { post } from "./outbox.js";

/**
 * @param {Track | undefined} track
 * @param {unknown} shown
 * @param {boolean} inAttribute
 * @param {Json | undefined} status
 */
function patchFor(track, shown, inAttribute, status) {
  const [toShown, fromShown] = inAttribute ? [attributeValue, fromAttribute] : [barValue, fromBar];
  if (!track || (status && String(toShown(track, status)) === String(shown))) return {};
  const value = fromShown(track, shown);
  return value === undefined ? {} : { [track.field]: value };
}

/**
 * @param {string} id
 * @param {Json} status
 */
function update(id, status) {
  return Object.keys(status).length > 0 && post("combatant.update", { id, status });
}

/**
 * @param {Roll20Object} token
 * @param {Json} before
 */
export function tokenEdited(token, before) {
  /** @param {string} name */
  const changed = (name) => String(token.get(name)) !== String(before[name]);
  if (!["bar1_value", "bar2_value", "bar3_value", "statusmarkers"].some(changed)) return undefined;
  const id = combatantOf(token);
  const { tracks, markers } = layoutOf(id, readerOf(id));
  const status = expectedStatus(id);
  /** @type {Json} */
  const patch = {};
  for (const { bar, linked, track } of barsOf(token, tracks)) {
    if (!changed(`bar${bar}_value`) || changed(`bar${bar}_link`)) continue;
    Object.assign(patch, patchFor(track, token.get(`bar${bar}_value`), linked, status));
  }
  const switched = switchedMarkers(markers, before.statusmarkers, token.get("statusmarkers"));
  for (const [{ marker, condition, field, is }, on] of switched) {
    if (status && markers.some((one) => one.marker === marker && entryFor(one, status)) === on) continue;
    if (condition) patch.conditions = { ...patch.conditions, [condition]: on ? {} : null };
    else if (field && (on || !(field in patch))) patch[field] = on ? is : null;
  }
  return update(id, patch);
}

/** @param {Roll20Object} attribute */
export function attributeEdited(attribute) {
  const id = attribute.get("_characterid");
  const track = trackOf(layoutOf(id, readerOf(id)).tracks, String(attribute.get("name")));
  return update(id, patchFor(track, attribute.get("current"), true, expectedStatus(id)));
}
