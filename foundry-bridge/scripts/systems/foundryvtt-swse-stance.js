/** Cover, defensive modes and lying prone, which foundryvtt-swse's combat tab keeps in a flag. */

/** @import { Field } from "../sync/fields.js" */

const [SCOPE, FLAG] = ["foundryvtt-swse", "combatStatus"];

/** @type {(label: string, modifier: string, to?: string) => Json} */
const adding = (label, modifier, to = "reflex") => ({ label, modifier, applies_to: [to] });

/** @type {Record<string, {off: unknown, choices: Record<string, Json>}>} The conditions of each choice. */
const STANCES = {
  cover: {
    off: "none",
    choices: {
      partial: { partial_cover: adding("Partial cover", "+2") },
      cover: { cover: adding("Cover", "+5") },
      improved: { improved_cover: adding("Improved cover", "+10") },
      total: { total_cover: { label: "Total cover" } },
    },
  },
  defensiveMode: {
    off: "normal",
    choices: {
      fightingDefensively: {
        fighting_defensively: adding("Fighting defensively", "+2"),
        defensive_attacks: adding("Defensive attacks", "-5", "attack"),
      },
      fullDefense: { total_defense: adding("Total defense", "+5") },
    },
  },
  prone: { off: false, choices: { true: { prone: {} } } },
};

/**
 * @param {any} actor
 * @returns {Field[]}
 */
export function stanceFields(actor) {
  const flag = () => actor.flags[SCOPE]?.[FLAG];
  return Object.entries(STANCES).map(([key, { off, choices }]) => {
    const names = Object.keys(choices);
    return {
      name: `stance.${key}`,
      read: () => names.find((name) => name === String(flag()?.[key])),
      // Only a character's sheet shows these, so the others are spared the flag.
      want: ({ status }) =>
        (flag() || actor.type === "character" || undefined) &&
        names.find((name) => Object.keys(choices[name])[0] in status.conditions),
      write(name) {
        // The system falls back on these two older fields.
        const older = key === "defensiveMode" && { fightDef: false, fullDef: false };
        return actor.setFlag(SCOPE, FLAG, { [key]: name === "true" || (name ?? off), ...older });
      },
      patch(name, _, before) {
        const ended = Object.keys(choices[before] ?? {}).map((id) => [id, null]);
        return { conditions: { ...Object.fromEntries(ended), ...choices[name] } };
      },
    };
  });
}
