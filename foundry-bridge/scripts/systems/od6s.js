/** OpenD6 Space, under both of its ids. */

import { isVehicle, seams } from "./od6s-clicks.js";
import { ranksOf, writeRank } from "./od6s-ranks.js";
import { vehicleDamageField, woundField } from "./od6s-wounds.js";
import { counter } from "./reading.js";

/** @type {import("./index.js").Adapter} */
export const od6s = {
  game: "d6",
  fields: (actor) =>
    isVehicle(actor)
      ? [vehicleDamageField(actor)]
      : [
          woundField(actor),
          ...counter(actor, "character_points", ["characterpoints.value"]),
          ...counter(actor, "force_points", ["fatepoints.value"]),
        ],
  crew: (actor) =>
    isVehicle(actor)
      ? [...(actor.system.crewmembers ?? [])]
          .sort((a, b) => (a.sort ?? 0) - (b.sort ?? 0))
          .map(({ uuid }) => ({ uuid }))
      : undefined,
  // The system takes its own Stunned icon off at every wound, which would read as a hand edit.
  statuses: { wounded_twice: "severely_wounded", stunned: "" },
  dice: { wild: "w", character_point: "b" },
  ranks: ranksOf,
  writeRank,
  seams: seams(),
  automatic: {
    auto_status: false,
    auto_mortally_wounded: false,
    track_stuns: false,
    reroll_initiative: false,
  },
};
