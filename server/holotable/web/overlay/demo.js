/** A made-up scene with dice from all three games, which fills every panel without a server. */

import { words } from "../kit/text.js";

const EVERY_MS = 7_000;

/** @param {import("./stage.js").Stage} stage */
export function playDemo(stage) {
  const log = SCENE.map((result, at) => eventOf(result, at + 1));
  let seq = log.length;
  const next = () => stage.play(eventOf(SCENE[seq % SCENE.length], ++seq));
  stage.restore({ ...TABLE, seq }, log);
  next();
  setInterval(next, EVERY_MS);
}

/**
 * @param {Json} result
 * @param {number} seq
 */
function eventOf({ table, ...result }, seq) {
  const changes = [{ type: "table", table: { turn: result.actor, ...table } }];
  for (const [name, one] of Object.entries(result.rolls)) {
    Object.assign(one, { label: words(name), roller: one.roller ?? result.actor });
  }
  return { seq, outcome: {}, changes, ...result };
}

/**
 * @param {string} kind
 * @param {number} sides
 * @param {number[]} faces
 */
function dice(kind, sides, ...faces) {
  return faces.map((face) => ({ kind, sides, face, counted: true, exploded: kind === "wild" && face === 6 }));
}

/**
 * @param {string} kind
 * @param {number} sides
 * @param {number} face
 * @param {string[]} shown A symbol that is cancelled has a minus sign.
 */
function narrative(kind, sides, face, ...shown) {
  const [symbols, cancelled] = [shown.map((one) => one.replace("-", "")), shown.map((one) => one[0] === "-")];
  return { kind, sides, face, counted: true, symbols, cancelled };
}

/**
 * @param {string} pool
 * @param {number} bonus
 * @param {Json[][]} groups
 */
function roll(pool, bonus, ...groups) {
  const all = groups.flat();
  return { pool, dice: all, total: all.reduce((sum, { face }) => sum + face, bonus) };
}

/**
 * @param {string} id
 * @param {string} name
 * @param {string} health
 * @param {{hitPoints?: [number, number], force?: number, tag?: string, defeated?: boolean}} more
 */
function combatant(id, name, health, { hitPoints, force = 0, tag, defeated }) {
  const tracks = hitPoints ? [{ label: "Hit points", value: hitPoints[0], most: hitPoints[1] }] : [];
  const figures = { tags: tag ? [{ text: tag }] : [], resources: [{ label: "Force Points", count: force }] };
  return { [id]: { id, name, status: { health, defeated, tracks, ...figures } } };
}

/** @param {[number, number | null][]} places Each one's meters and gap. */
function runners(...places) {
  return places.map(([meters, gap], at) => ({ id: ["ilo", "hunter", "sentry"][at], meters, gap }));
}

const TABLE = {
  round: 3,
  encounter: true,
  order: ["ilo", "brannoc", "hunter", "sable", "sentry"],
  turn: "ilo",
  acted: [],
  slots: [],
  prompts: [],
  destiny: { light: 3, dark: 2 },
  runners: runners([500, null], [250, 250], [0, 250]),
  combatants: {
    ...combatant("ilo", "Ilo Varrin", "hurt", { hitPoints: [31, 44], force: 4 }),
    ...combatant("brannoc", "Brannoc", "badly hurt", { hitPoints: [12, 58], force: 2, tag: "Prone" }),
    ...combatant("hunter", "Bounty Hunter", "wounded", { tag: "Stunned ×2" }),
    ...combatant("sable", "Sable Quill", "unharmed", { hitPoints: [36, 36] }),
    ...combatant("sentry", "Sentry Droid", "disabled", { defeated: true }),
  },
};

const SCENE = [
  {
    method: "demo.attack",
    actor: "ilo",
    summary: "Ilo Varrin hits Bounty Hunter: wounded",
    headline: "Hit: wounded",
    tone: "success",
    rolls: {
      attack: roll("5D+1", 1, dice("plain", 6, 4, 2, 5, 3), dice("wild", 6, 6, 6, 2)),
      damage: roll("4D", 0, dice("plain", 6, 5, 3, 4), dice("wild", 6, 4)),
      resist: { ...roll("3D", 0, dice("plain", 6, 2, 5), dice("wild", 6, 3)), roller: "hunter" },
    },
    table: { destiny: TABLE.destiny, runners: TABLE.runners },
  },
  {
    method: "demo.attack",
    actor: "brannoc",
    summary: "Brannoc hits Sentry Droid for 32 damage",
    headline: "Critical hit",
    tone: "success",
    rolls: {
      attack: roll("1d20+7", 7, dice("d20", 20, 20)),
      damage: roll("3d8", 0, dice("plain", 8, 7, 3, 6)),
    },
  },
  {
    method: "demo.check",
    actor: "hunter",
    summary: "Bounty Hunter fails a Pilot check",
    headline: "Natural 1",
    tone: "failure",
    rolls: { check: roll("1d20+9", 9, dice("d20", 20, 1)) },
    table: { runners: runners([1000, null], [350, 650], [0, 350]) },
  },
  {
    method: "demo.check",
    actor: "sable",
    summary: "Sable Quill succeeds at Skulduggery",
    headline: "Success with Triumph",
    tone: "success",
    outcome: { bought: ["Boost die for Ilo", "Door locked behind"] },
    rolls: {
      check: {
        pool: "2 proficiency, 1 ability, 1 boost, 1 challenge, 1 difficulty, 1 setback",
        total: 2,
        symbols: { success: 2, advantage: 2, triumph: 1 },
        dice: [
          narrative("proficiency", 12, 12, "triumph"),
          narrative("proficiency", 12, 7, "-success", "-advantage"),
          narrative("ability", 8, 4, "-success", "success"),
          narrative("boost", 6, 5, "advantage", "advantage"),
          narrative("challenge", 12, 8, "-failure", "-threat"),
          narrative("difficulty", 8, 2, "-failure"),
          narrative("setback", 6, 1),
        ],
      },
    },
    table: { destiny: { light: 2, dark: 3 } },
  },
];
