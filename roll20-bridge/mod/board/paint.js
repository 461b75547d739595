/** Shows a combatant's status on its tokens and its sheet, without painting over an edit under way. */
/* global getObj */

import { write } from "../sandbox.js";
import { attributeValue, barLength, barValue } from "../sheets/tracks.js";
import { expectedStatus, table } from "../table.js";
import { markersFor } from "./markers.js";
import { barsOf, layoutOf, readerOf, tokensOf } from "./tokens.js";

/**
 * The sheet adds up its ledger afresh at each edit, so what play has changed needs a row there.
 * @param {import("../sheets/reader.js").Reader} reader
 * @param {NonNullable<Track["ledger"]>} ledger
 * @param {number} total
 */
function balance(reader, { section, note, amount }, total) {
  const rows = reader.rows(section);
  const own = rows.find((row) => row.isOwnRow);
  const others = rows.filter((row) => row !== own).map((row) => parseFloat(row.text(amount)) || 0);
  const rest = others.reduce((left, one) => left - one, total);
  if (!rest) return own?.removeRow();
  const row = own ?? reader.newRow(section);
  if (!own) row.write(note, "In play, by Holotable");
  row.write(amount, rest);
}

/** @param {string} id */
export function paint(id) {
  const [status, sheet] = [expectedStatus(id), table.combatants.get(id)?.sheet];
  if (!status) return;
  const reader = readerOf(id);
  const { tracks, markers } = layoutOf(id, reader);
  // Mooks share a sheet, so only their tokens show what befalls them.
  const ownSheet = getObj("character", id) && reader;
  for (const track of tracks) {
    const value = attributeValue(track, status);
    if (!ownSheet || !track.attribute || value === undefined) continue;
    if (track.ledger) balance(ownSheet, track.ledger, Number(value));
    ownSheet.write(track.attribute, value);
  }
  for (const token of tokensOf(id)) {
    const bars = barsOf(token, tracks).map(({ bar, linked, track }) => {
      if (!track || barValue(track, status) === undefined) return {};
      if (linked) return ownSheet && { [`bar${bar}_value`]: attributeValue(track, status) };
      return { [`bar${bar}_value`]: barValue(track, status), [`bar${bar}_max`]: barLength(track, sheet) };
    });
    const statusmarkers = markersFor(markers, status, token.get("statusmarkers"));
    write(token, Object.assign({ statusmarkers }, ...bars));
  }
}
