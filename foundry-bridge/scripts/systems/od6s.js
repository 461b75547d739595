/** OpenD6 Space, under both of its ids. */

import { MODULE } from "../settings.js";
import { fold } from "../text.js";
import {
  ATTRIBUTES,
  attributeScore,
  code,
  ownPips,
  ranksOf,
  skillCode,
  skillName,
  writeRank,
} from "./od6s-scores.js";
import { vehicleDamageField, woundField } from "./od6s-wounds.js";
import { counter, heroKind, itemsOf, mapValues, number } from "./reading.js";

/** By the pips at which each starts. */
const SCALES = { character: 0, speeder: 6, walker: 12, starfighter: 18, capital: 36, death_star: 72 };
const DIFFICULTY = /DIFFICULTY_(VERY_EASY|EASY|MODERATE|DIFFICULT|VERY_DIFFICULT|HEROIC)$/;

/** @param {any} actor */
function isVehicle(actor) {
  return ["vehicle", "starship"].includes(actor.type);
}

/** @type {import("./index.js").Adapter} */
export const od6s = {
  game: "d6",
  kind(actor) {
    if (actor.type === "character") return heroKind(actor);
    if (isVehicle(actor)) return "vehicle";
    return ["npc", "creature"].includes(actor.type) ? "npc" : undefined;
  },
  sheet: (actor) => (isVehicle(actor) ? vehicle(actor) : character(actor)),
  fields: (actor) =>
    isVehicle(actor)
      ? [vehicleDamageField(actor)]
      : [
          woundField(actor),
          ...counter(actor, "character_points", ["characterpoints.value"]),
          ...counter(actor, "force_points", ["fatepoints.value"]),
        ],
  paths: (actor) =>
    isVehicle(actor)
      ? ["toughness.score", "maneuverability.score", "scale.score", "move.value", "damage.value"]
      : [...Object.values(ATTRIBUTES).map((key) => `attributes.${key}.score`), "move.value", "wounds.value"],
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
};

/** @param {unknown} score */
function scale(score) {
  return Object.entries(SCALES).findLast(([, pips]) => pips <= (number(score) ?? 0))?.[0];
}

/** @param {unknown} score */
function modifier(score) {
  const pips = number(score);
  return pips ? `${pips < 0 ? "-" : "+"}${code(Math.abs(pips))}` : undefined;
}

/**
 * A sheet may list every skill there is. Those at their attribute are left for the server to default.
 * @param {any} actor
 */
function skills(actor) {
  const known = itemsOf(actor, "skill").filter(
    (item) => ownPips(item) || (item.system.attribute === "met" && attributeScore(actor, "met")),
  );
  return Object.fromEntries(known.map((item) => [skillName(item), skillCode(actor, item)]));
}

/**
 * The system has no field for armor that covers the whole body, so the GM lists such armor by name.
 * @param {any} item
 */
function isFull(item) {
  const listed = game.settings.get(MODULE, "fullArmor").split(/[,;]/).map(fold);
  return listed.some((name) => name && fold(item.name).includes(name));
}

/** @param {any} actor */
function character(actor) {
  const { system } = actor;
  const worn = itemsOf(actor, "armor").filter((item) => item.system.equipped?.value);
  const protection = (/** @type {string} */ key) =>
    code(worn.reduce((sum, item) => sum + (number(item.system[key]) ?? 0), 0));
  return {
    // Live scores already hold armor's Dexterity penalty.
    attributes: mapValues(ATTRIBUTES, (key) => code(attributeScore(actor, key))),
    skills: skills(actor),
    specializations: itemsOf(actor, "specialization")
      .filter((item) => item.system.skill)
      .map((item) => ({ skill: item.system.skill, name: item.name, code: skillCode(actor, item) })),
    move: number(system.move?.value),
    scale: scale(system.scale?.score),
    initiative: modifier(system.initiative?.mod),
    armor: worn.length
      ? { name: worn[0].name, physical: protection("pr"), energy: protection("er"), full: worn.some(isFull) }
      : undefined,
    force_sensitive: Boolean(system.metaphysicsextranormal?.value),
    powers: itemsOf(actor, "manifestation").map((item) => item.name),
    weapons: itemsOf(actor, "weapon").map(weapon),
    traits:
      actor.type === "creature" ? ["creature"] : /\bdroid\b/i.test(system.species?.content) ? ["droid"] : [],
  };
}

/** @param {any} actor */
function vehicle(actor) {
  const { system } = actor;
  const specialization = system.specialization?.value;
  const crewed = system.embedded_pilot?.value;
  const own = itemsOf(actor, "specialization").find((item) => item.name === specialization);
  return {
    scale: scale(system.scale.score),
    hull: code((number(system.toughness.score) ?? 0) + (number(system.armor?.score) ?? 0)),
    maneuverability: code(system.maneuverability.score),
    shields: code(system.shields?.value),
    [actor.type === "starship" ? "space" : "move"]: number(system.move.value),
    skill:
      [system.skill?.value, system.skill?.value && specialization].filter(Boolean).join(": ") || undefined,
    crew_skills: crewed
      ? { ...skills(actor), ...(own && { [own.system.skill]: skillCode(actor, own) }) }
      : {},
    weapons: itemsOf(actor, "vehicle-weapon", "starship-weapon").map(weapon),
  };
}

/** @param {any} item */
function weapon({ name, type, system }) {
  const bands = ["short", "medium", "long"].map((band) => Number(system.range?.[band]));
  const ranged = bands.every((band, index) => band > 0 && band >= (bands[index - 1] ?? 0));
  const { damage, stun, mods } = system;
  const stunOnly = stun?.stun_only && number(stun.score);
  const pips = (stunOnly || number(damage.score) || 0) + (number(mods?.damage) ?? 0);
  const rings = Object.values(system.blast_radius ?? {}).filter(
    (ring) => number(ring.range) && number(ring.damage),
  );
  return {
    name,
    damage: `${damage.str || damage.muscle ? "STR+" : ""}${code(pips)}`,
    stun_damage: number(stun?.score) ? code(stun.score) : undefined,
    damage_type: /** @type {Json} */ ({ p: "physical", e: "energy" })[damage.type],
    skill: system.stats?.skill || system.skill?.value || undefined,
    specialization: system.stats?.specialization || system.specialization?.value || undefined,
    [type === "starship-weapon" ? "space_range" : "range"]: ranged ? bands.join("/") : undefined,
    difficulty: ranged ? undefined : DIFFICULTY.exec(system.difficulty)?.[1].toLowerCase(),
    fire_control: modifier((number(system.fire_control?.score) ?? 0) + (number(mods?.attack) ?? 0)),
    fire_arc: system.arc?.value || undefined,
    scale: number(system.scale?.score) ? scale(system.scale.score) : undefined,
    blast: rings.map((ring) => ({ meters: Number(ring.range), damage: code(ring.damage) })),
    traits: stunOnly ? ["stun_only"] : [],
  };
}
