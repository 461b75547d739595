/** Sheets, hotbar macros, crew rolls and Token Action HUD all end at the system's roll dialog. */

import { wrapping } from "../clicks/seams.js";

/** @import { Click } from "../clicks/take-over.js" */

/** What the system puts in a pool when nobody has said how hard the check is. */
const UNCHOSEN = 2;
/** What a pool can hold that a click does not pass on. */
const EXTRAS = ["force", "success", "advantage", "triumph", "failure", "threat", "despair", "light", "dark"];

export function seams() {
  return [
    wrapping("game.ffg.DiceHelpers.displayRollDialog", (_, data, pool, __, label, item) =>
      dialogClick(data?.document, pool, label, item),
    ),
    wrapping("game.ffg.DiceHelpers.rollSkillDirect", (_, skill, __, difficulty, sheet) =>
      sheet instanceof Promise ? macroClick(skill, difficulty) : undefined,
    ),
  ];
}

/**
 * @param {any} actor
 * @param {Json} pool
 * @param {string} label The skill's, translated or not.
 * @param {any} item
 * @returns {Click | undefined}
 */
function dialogClick(actor, pool, label, item) {
  // A pool that the GM sent through the chat has only a copy of its actor.
  if (actor?.documentName !== "Actor") return undefined;
  if (["weapon", "shipweapon"].includes(item?.type)) {
    const owner = item.actor === actor ? undefined : item.actor;
    // Repairing it is an action with the same weapon.
    return { actor, key: item.id, owner, accepts: ({ method }) => method === "ffg.attack" };
  }
  const skills = actor.system.skills ?? {};
  const names = (/** @type {string} */ key) => [key, skills[key].label];
  const key = item?.type ? undefined : Object.keys(skills).find((one) => names(one).includes(label));
  if (!key || !isOwnPool(actor, skills[key], pool)) return undefined;
  // The server adds a ship's handling to its pilot's checks.
  const flies = item?.crew && key.startsWith("Piloting");
  const beyond = (/** @type {string} */ die) =>
    flies ? 0 : Math.max(pool[die] - (skills[key][die] ?? 0), 0);
  return check(actor, key, { ...difficultyOf(pool), boost: beyond("boost"), setback: beyond("setback") });
}

/**
 * A macro can build any pool and give it a skill's name. The HUD builds a group's from the world's actor.
 * @param {any} actor
 * @param {Json} skill
 * @param {Json} pool
 */
function isOwnPool(actor, skill, pool) {
  if (EXTRAS.some((name) => pool[name] > (skill[name] ?? 0))) return false;
  const dice = Math.max(actor.system.characteristics[skill.characteristic].value, skill.rank);
  const extra = pool.ability + pool.proficiency - dice;
  return actor.type === "minion" || (extra >= 0 && extra <= (skill.upgrades ?? 0));
}

/**
 * A hotbar macro does not wait for its sheet, so only the skill shows whose it is.
 * @param {Json} skill
 * @param {number | string} difficulty
 */
function macroClick(skill, difficulty) {
  for (const actor of game.actors) {
    const skills = /** @type {Json} */ (actor.system).skills ?? {};
    const key = Object.keys(skills).find((one) => skills[one] === skill);
    if (key) return check(actor, key, difficultyOf({ difficulty }));
  }
  return undefined;
}

/**
 * A link such as "Average Cool check" gives its difficulty as text, so that one was chosen.
 * @param {Json} pool
 */
function difficultyOf({ difficulty, challenge = 0 }) {
  if (difficulty === UNCHOSEN && !challenge) return { ask_difficulty: true };
  return { difficulty: Math.ceil(Number(difficulty) + challenge), difficulty_upgrades: Math.ceil(challenge) };
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @param {Json} options
 * @returns {Click}
 */
function check(actor, key, options) {
  return { actor, key, options, accepts: ({ method }) => method === "ffg.check" };
}
