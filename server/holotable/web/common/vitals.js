/** The figures of each game's status that an audience follows. A viewer sees only a PC's sheet. */

/**
 * @typedef {import("../client.js").Json} Json
 * @typedef {{label: string, text: string, left?: number, harm?: boolean}} Meter
 *   `left` is the share still in hand. With `harm`, the text counts what has been lost.
 */

/** Label, status field, the sheet's field for its limit, and whether it counts harm upwards. */
const METERS = /** @type {const} */ ([
  ["Hit points", "hit_points", "max_hit_points", false],
  ["Wounds", "wounds", "wound_threshold", true],
  ["Strain", "strain", "strain_threshold", true],
  ["Hull trauma", "hull_trauma", "hull_trauma_threshold", true],
  ["System strain", "system_strain", "system_strain_threshold", true],
]);
/** D6 has levels in place of numbers: label, status field, and the levels from best to worst. */
const LADDERS = /** @type {[string, string, string[]][]} */ ([
  [
    "Wound level",
    "wounds",
    ["healthy", "wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"],
  ],
  ["Damage level", "damage", ["undamaged", "light", "heavy", "severe", "destroyed"]],
]);
const POINTS = {
  character_points: "Character",
  force_points: "Force",
  dark_side_points: "Dark Side",
  destiny_points: "Destiny",
};

/**
 * @param {Json} combatant
 * @returns {{meters: Meter[], points: [string, number][]}}
 */
export function vitals({ status, sheet }) {
  const meters = METERS.filter(([, field]) => typeof status[field] === "number").map(
    ([label, field, limitField, harm]) => {
      const [value, limit] = [status[field], sheet?.[limitField]];
      if (!limit) return { label, text: String(value) };
      return { label, text: `${value} / ${limit}`, left: harm ? 1 - value / limit : value / limit, harm };
    },
  );
  const levels = LADDERS.filter(([, field, ladder]) => ladder.includes(status[field])).map(
    ([label, field, ladder]) => {
      const [level, worst] = [ladder.indexOf(status[field]), ladder.length - 1];
      return { label, text: `${level} / ${worst}`, left: 1 - level / worst, harm: true };
    },
  );
  const held = Object.entries(POINTS).filter(([field]) => status[field] > 0);
  return { meters: [...meters, ...levels], points: held.map(([field, label]) => [label, status[field]]) };
}
