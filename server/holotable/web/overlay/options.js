/** The options of an overlay's link. The console builds its link maker from this table. */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {"choices" | "choice" | "number" | "combatants" | "combatant" | "flag"} type
 *   The plural types are lists, joined with commas. A flag is `1` or `0`.
 * @property {string} default
 * @property {string[]} [values]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} description
 */

/** @type {Option[]} */
export const OPTIONS = [
  {
    name: "panels",
    type: "choices",
    default: "latest,order,destiny,chase",
    values: ["latest", "history", "order", "destiny", "chase", "card"],
    description: "What to show. A panel with nothing to say stays out of sight.",
  },
  {
    name: "theme",
    type: "choice",
    default: "holo",
    values: ["holo", "ember", "paper", "contrast"],
    description: "The colours.",
  },
  {
    name: "scale",
    type: "number",
    default: "1",
    min: 0.25,
    max: 4,
    description: "The size of everything. 1 suits a 1920 × 1080 source.",
  },
  {
    name: "hold",
    type: "number",
    default: "8",
    min: 0,
    max: 600,
    description: "Seconds that a roll stays up once its dice have landed. 0 keeps it until the next.",
  },
  {
    name: "delay",
    type: "number",
    default: "0",
    min: 0,
    max: 600,
    description: "Seconds to wait before showing anything new, to match delayed video.",
  },
  {
    name: "who",
    type: "combatants",
    default: "",
    description: "Only the rolls of these combatants, by name or id. `pcs` stands for all player characters.",
  },
  {
    name: "character",
    type: "combatant",
    default: "",
    description: "Whom the card shows, by name or id. Without it, whoever has the turn.",
  },
  {
    name: "rows",
    type: "number",
    default: "5",
    min: 1,
    max: 20,
    description: "How many results the history lists.",
  },
  {
    name: "demo",
    type: "flag",
    default: "0",
    description: "Play made-up rolls, for placing the overlay. It needs no key.",
  },
];
