/** What the two Saga Edition systems have in common. */

import { itemsOf } from "./reading.js";

/** What each step of the condition track has already taken off a system's live totals. */
export const TRACK_PENALTY = [0, -1, -2, -5, -10, 0];
export const ABILITIES = {
  strength: "str",
  dexterity: "dex",
  constitution: "con",
  intelligence: "int",
  wisdom: "wis",
  charisma: "cha",
};
const SIZES = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"];

/** @param {unknown} text Such as "Colossal (Frigate)". */
export function sizeOf(text) {
  return SIZES.find((size) => String(text).toLowerCase().startsWith(size));
}

/**
 * @param {string} description The weapon's name and group.
 * @param {boolean} melee
 */
export function weaponType(description, melee) {
  /** @type {[RegExp, string][]} */
  const types = melee
    ? [
        [/lightsaber|lightfoil/i, "lightsaber"],
        [/unarmed/i, "unarmed"],
        [/^/, "melee"],
      ]
    : [
        [/grenade|detonator/i, "thrown"],
        [/slug/i, "slugthrower"],
        [/\bbow\b|missile|torpedo|launcher/i, "ranged"],
      ];
  const type = types.find(([pattern]) => pattern.test(description))?.[1] ?? "blaster";
  return { type, area: type === "thrown" };
}

/** @param {any} actor */
export function talents(actor) {
  return itemsOf(actor, "talent", "feat").map((item) => item.name);
}

/**
 * @param {number | undefined} total
 * @param {number} penalty
 */
export function without(total, penalty) {
  return total === undefined ? undefined : total - penalty;
}
