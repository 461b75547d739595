/** A chase's places, as both pages tell them. */

/** @typedef {import("../client.js").Json} Json */

/**
 * The runners, foremost first, each with the gap to the one ahead. The leader's is null.
 * @param {Json} table
 * @returns {{who: Json, meters: number, gap: number | null}[]}
 */
export function runners({ chase, combatants }) {
  const present = Object.entries(chase ?? {}).filter(([id]) => Object.hasOwn(combatants, id));
  const places = present.sort(([, a], [, b]) => b - a);
  return places.map(([id, meters], at) => ({
    who: combatants[id],
    meters,
    gap: at ? Math.round((places[at - 1][1] - meters) * 10) / 10 : null,
  }));
}

/**
 * @param {number | null} gap
 * @param {(distance: string) => any} [stress] Marks up the distance.
 */
export function gapWords(gap, stress = String) {
  if (gap === null) return "In the lead";
  return gap ? [stress(`${gap.toLocaleString("en")} m`), " back"] : "Level";
}
