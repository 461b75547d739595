/** A table's state, from the figures that the server sends with it. */

/**
 * @typedef {{label: string, text: string, left?: number, harm?: boolean}} Meter
 *   `left` is the share still in hand. With `harm`, the text counts what has been lost.
 */

/**
 * @param {Json} combatant Without its sheet, a number has no limit to show.
 * @returns {Meter[]}
 */
export function metersOf({ status, sheet }) {
  return status.tracks.map((/** @type {Json} */ { label, value, harm, limit, most = sheet?.[limit] }) => {
    if (!most) return { label, text: String(value) };
    return { label, text: `${value} / ${most}`, left: harm ? 1 - value / most : value / most, harm };
  });
}

/**
 * @param {Json} status
 * @returns {Json[]}
 */
export function pointsHeld({ resources }) {
  return resources.filter((/** @type {Json} */ { count }) => count > 0);
}

/**
 * @param {Json} status
 * @returns {string[]}
 */
export function tagTexts({ tags }) {
  return tags.map((/** @type {Json} */ { text }) => text);
}

/** @param {Json} table Where in its slots, or else in its order, the turn is. -1 if nowhere. */
export function placeOfTurn({ order = [], slots = [], turn }) {
  return slots.length
    ? slots.findIndex((/** @type {Json} */ { state }) => state === "current")
    : order.indexOf(turn);
}

/**
 * The runners of a chase, foremost first, each with its combatant.
 * @param {Json} table
 * @returns {{who: Json, meters: number, gap: number | null}[]}
 */
export function runnersOf({ runners = [], combatants }) {
  return runners.flatMap((/** @type {Json} */ one) =>
    combatants[one.id] ? { ...one, who: combatants[one.id] } : [],
  );
}

/**
 * @param {number | null} gap
 * @param {(distance: string) => any} [stress] Marks up the distance.
 */
export function gapWords(gap, stress = String) {
  if (gap === null) return "In the lead";
  return gap ? [stress(`${gap.toLocaleString("en")} m`), " back"] : "Level";
}

/**
 * Game time gone by, such as "1 d 2 h 5 min" or "35 s".
 * @param {number} minutes
 */
export function clockText(minutes) {
  const seconds = Math.round(minutes * 60);
  const parts = Object.entries({
    d: Math.floor(seconds / 86400),
    h: Math.floor(seconds / 3600) % 24,
    min: Math.floor(seconds / 60) % 60,
    s: seconds % 60,
  });
  const shown = parts.filter(([, amount]) => amount).map(([unit, amount]) => `${amount} ${unit}`);
  return shown.join(" ") || "0 min";
}
