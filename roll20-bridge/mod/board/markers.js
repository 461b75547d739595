/** Status markers. Those that the mapping does not list are the GM's own, and are left alone. */

/** @type {(...pairs: [marker: string, condition: string][]) => Marker[]} For the mappings. */
export const conditions = (...pairs) => pairs.map(([marker, condition]) => ({ marker, condition }));

/** @param {unknown} markers A token's `statusmarkers`. */
const listed = (markers) => String(markers ?? "").split(",").filter(Boolean);
/** @param {string} entry */
const tagOf = (entry) => entry.split("@")[0];

/**
 * @param {Marker} marker
 * @param {Json} status
 * @returns {string | null} Its entry in `statusmarkers`, if it is to be shown.
 */
export function entryFor({ marker, condition, field = "", is, count }, status) {
  if (condition) {
    const held = status.conditions?.[condition];
    if (!held || held.starts) return null;
    return held.count > 1 ? `${marker}@${Math.min(held.count, 9)}` : marker;
  }
  if (!count) return status[field] === is ? marker : null;
  const times = Number(status[count]?.length ?? status[count]);
  return times > 0 ? `${marker}@${Math.min(times, 9)}` : null;
}

/**
 * @param {Marker[]} markers
 * @param {Json} status
 * @param {unknown} shown
 */
export function markersFor(markers, status, shown) {
  const foreign = listed(shown).filter((entry) => !markers.some(({ marker }) => marker === tagOf(entry)));
  const own = new Map(markers.flatMap((one) => entryFor(one, status) ?? []).map((one) => [tagOf(one), one]));
  return [...foreign, ...own.values()].join(",");
}

/**
 * @param {Marker[]} markers
 * @param {unknown} before
 * @param {unknown} after
 * @returns {[Marker, boolean][]} Each that was switched, and whether it is now on.
 */
export function switchedMarkers(markers, before, after) {
  const [was, now] = [before, after].map((shown) => listed(shown).map(tagOf));
  return markers
    .filter(({ marker }) => was.includes(marker) !== now.includes(marker))
    .map((one) => [one, now.includes(one.marker)]);
}
