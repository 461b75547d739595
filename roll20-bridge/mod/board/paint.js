/** Shows a combatant's status on its tokens and its sheet. */
/* global getObj */

import { write } from "../sandbox.js";
import { attributeValue, barLength, barValue } from "../sheets/tracks.js";
import { table } from "../table.js";
import { markersFor } from "./markers.js";
import { BARS, layoutOf, linkOf, readerOf, tokensOf, trackOf } from "./tokens.js";

/** @param {string} id */
export function paint(id) {
  const combatant = table.combatants.get(id);
  if (!combatant) return;
  const { status } = combatant;
  const reader = readerOf(id);
  const { tracks, markers } = layoutOf(id, reader);
  // Mooks share a sheet, so only their tokens show what befalls them.
  const ownSheet = getObj("character", id) && reader;
  for (const track of tracks) {
    const value = attributeValue(track, status);
    if (ownSheet && track.attribute && value !== undefined) ownSheet.write(track.attribute, value);
  }
  for (const token of tokensOf(id)) {
    const bars = BARS.map((bar) => barsFor(token, bar, tracks, combatant, Boolean(ownSheet)));
    const statusmarkers = markersFor(markers, status, token.get("statusmarkers"));
    write(token, Object.assign({ statusmarkers }, ...bars));
  }
}

/**
 * @param {Roll20Object} token
 * @param {number} bar
 * @param {Track[]} tracks
 * @param {Json} combatant
 * @param {boolean} ownSheet
 */
function barsFor(token, bar, tracks, { status, sheet }, ownSheet) {
  if (token.get(`bar${bar}_link`)) {
    const linked = ownSheet && trackOf(tracks, linkOf(token, bar));
    return linked ? { [`bar${bar}_value`]: attributeValue(linked, status) } : {};
  }
  const track = tracks.find((one) => one.bar === bar);
  const value = track && barValue(track, status);
  if (!track || value === undefined) return {};
  return { [`bar${bar}_value`]: value, [`bar${bar}_max`]: barLength(track, sheet) };
}
