/** OpenD6 Space keeps wounds as an index into a table that a world setting picks, or as body points. */

import { foreignSetting } from "../settings.js";
import { number } from "./reading.js";

/** @import { Field } from "../sync/fields.js" */

const WOUND_LEVELS = ["healthy", "wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"];

/** @type {Record<number, number[]>} Each index's place in WOUND_LEVELS. Stunned is no wound. */
const TABLES = {
  1: [0, 0, 1, 1, 1, 2, 3, 4, 5],
  2: [0, 0, 1, 1, 2, 3, 4, 5],
  3: [0, 0, 1, 2, 3, 4, 5],
  4: [0, 1, 2, 3, 4, 5],
  5: [0, 1, 2, 4, 5],
};
/** The percentage of body points at which each level starts. */
const BODY_LEFT = [100, 59, 39, 19, 9, 0];
/** @type {Record<string, string>} */
const VEHICLE_DAMAGE = {
  undamaged: "NO_DAMAGE",
  light: "DAMAGE_LIGHT",
  heavy: "DAMAGE_HEAVY",
  severe: "DAMAGE_SEVERE",
  destroyed: "DAMAGE_DESTROYED",
};

/** @param {string} key */
export function setting(key) {
  return foreignSetting(game.system.id, key);
}

/**
 * @param {any} actor
 * @returns {Field}
 */
export function woundField(actor) {
  const body = number(setting("bodypoints")) && number(actor.system.wounds.body_points?.max);
  const { path, levels, values, level } = body ? byBodyPoints(actor, body) : byIndex(actor);
  // A level that the sheet cannot show is shown as the next milder one.
  const place = (/** @type {string} */ wounds) =>
    levels.indexOf(Math.max(...levels.filter((one) => one <= WOUND_LEVELS.indexOf(wounds))));
  return {
    name: "wounds",
    read: () => WOUND_LEVELS[level()],
    want: ({ status }) => WOUND_LEVELS[levels[place(status.wounds)]],
    write: (wounds) => actor.update({ [`system.wounds.${path}`]: values[place(wounds)] }),
    patch: (wounds) => ({ wounds }),
  };
}

/** @param {any} actor */
function byIndex(actor) {
  const hero = actor.type === "character";
  const levels = TABLES[setting(hero ? "deadliness" : `${actor.type}-deadliness`)] ?? TABLES[hero ? 3 : 4];
  const level = () => levels[Math.min(number(actor.system.wounds.value) ?? 0, levels.length - 1)];
  return { path: "value", levels, values: [...levels.keys()], level };
}

/**
 * @param {any} actor
 * @param {number} most
 */
function byBodyPoints(actor, most) {
  const levelAt = (/** @type {number} */ points) =>
    Math.max(
      BODY_LEFT.findLastIndex((percent) => Math.ceil((100 * points) / most) <= percent),
      0,
    );
  const values = BODY_LEFT.map((percent) => Math.max(Math.floor((most * percent) / 100), Math.sign(percent)));
  const level = () => levelAt(number(actor.system.wounds.body_points.current) ?? most);
  return { path: "body_points.current", levels: values.map(levelAt), values, level };
}

/**
 * @param {any} actor
 * @returns {Field}
 */
export function vehicleDamageField(actor) {
  const prefix = game.system.id.toUpperCase().replaceAll("-", "_");
  const isShown = (/** @type {string} */ level) =>
    actor.system.damage.value.endsWith(`.${VEHICLE_DAMAGE[level]}`);
  return {
    name: "damage",
    read: () => Object.keys(VEHICLE_DAMAGE).find(isShown) ?? "undamaged",
    want: ({ status }) => status.damage,
    write: (level) => actor.update({ "system.damage.value": `${prefix}.${VEHICLE_DAMAGE[level]}` }),
    patch: (damage) => ({ damage }),
  };
}
