/** The system's tracker. Each row is a slot of its token's side, and a flag says who has claimed it. */

import { link } from "../link.js";
import { selectedTokens } from "../roster.js";
import { foreignSetting } from "../settings.js";

/** @import { SlotTracker } from "../sync/slots.js" */

const SYSTEM = "starwarsffg";
const CLAIMS = "combatClaims";
const FRIENDLY = 1;
/** The system draws tenths as Triumphs, and hundredths as Advantage. */
const MOST_ADVANTAGE = 9;

/** @type {SlotTracker} */
export const tracker = {
  takesClaims: () => Boolean(foreignSetting(SYSTEM, "useGenericSlots")),
  figure: ([successes, advantages]) =>
    successes < 0 ? 0 : successes + Math.min(Math.max(advantages, 0), MOST_ADVANTAGE) / 100,
  entering(rows) {
    const rolled = rows.flatMap(([id, { initiative }]) => {
      if (typeof initiative !== "number") return [];
      const hundredths = Math.round(initiative * 100);
      return [[id, { successes: Math.floor(hundredths / 100), advantages: Math.abs(hundredths % 100) }]];
    });
    const allies = rows.filter(([, row]) => row.token?.disposition === FRIENDLY).map(([id]) => id);
    return { allies, rolled: Object.fromEntries(rolled) };
  },
  actsFor(id) {
    const { combatants } = link.table;
    const pilot = combatants[id]?.status.pilot;
    return combatants[pilot]?.status.aboard === id ? pilot : id;
  },
  claimsIn: ({ flags }, round) => flags?.[SYSTEM]?.[CLAIMS]?.[round],
  claim: (round, claims) => ({ flags: { [SYSTEM]: { [CLAIMS]: { [round]: claims } } } }),
  unclaim: (combat, slot) => combat.unsetFlag(SYSTEM, `${CLAIMS}.${combat.round}.${slot}`),
  claimant(named, waiting) {
    // The Claim button names the first row of the token's actor, though a squad's tokens share one.
    const alike = waiting.filter((row) => row.actorId === named.actorId);
    return alike.find((row) => selectedTokens().includes(row.token)) ?? alike[0] ?? named;
  },
  // The system sets this flag last, so it has finished with the row.
  isEmpty: (row) => row.getFlag(SYSTEM, "disposition") !== undefined,
};
