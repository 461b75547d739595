/** Saga Edition, the `foundryvtt-swse` system. Its stat-block actors have no derived figures. */

import { counter, heroKind, itemsOf, mapValues, number } from "./reading.js";
import { ABILITIES, TRACK_PENALTY, sizeOf, talents, weaponType, without } from "./saga.js";

/** The system wants every write to go through this. */
function engine() {
  return /** @type {Json} */ (game).swse.ActorEngine;
}

/** @type {import("./index.js").Adapter} */
export const foundryvttSwse = {
  game: "saga",
  kind(actor) {
    if (actor.type === "vehicle") return "vehicle";
    return actor.type === "character" || (actor.type === "droid" && actor.hasPlayerOwner)
      ? heroKind(actor)
      : "npc";
  },
  sheet,
  fields(actor) {
    const update = (/** @type {Json} */ changes) => engine().updateActor(actor, changes);
    const write = (/** @type {number} */ step) => engine().setConditionStep(actor, step);
    const hitPoints = isUnfilled(actor) ? [] : ["hp.value", "hull.value"];
    return [
      ...counter(actor, "hit_points", hitPoints, (changes) => update(withHull(actor, changes))),
      ...counter(actor, "bonus_hit_points", ["hp.temp"], update),
      ...(shieldRating(actor) ? counter(actor, "shield_rating", ["shields.value"], update) : []),
      ...counter(actor, "force_points", ["forcePoints.value"], update),
      ...counter(actor, "destiny_points", ["destinyPoints.value"], update),
      ...counter(actor, "condition_step", ["conditionTrack.current"]).map((field) => ({ ...field, write })),
    ];
  },
  paths: () => [
    "hp.value|hull.value",
    "hp.max|hull.max",
    "conditionTrack.current",
    "derived.defenses.reflex.total|defenses.reflex.total|reflexDefense",
  ],
  hookRolls(takeOver) {
    /** @type {any} */ (Hooks).on("swse.preRollAttack", (/** @type {Json} */ roll) => {
      if (roll.weapon && !roll.isAutofire && takeOver(roll.actor, roll.weapon.name)) roll._cancelled = true;
    });
  },
};

/**
 * A droid from a pack has its hit points in `HP`, and in `hp` only the system's default.
 * @param {any} actor
 */
function isUnfilled({ system }) {
  const DEFAULT_HIT_POINTS = 10;
  return number(system.HP) && (system.hp?.max ?? DEFAULT_HIT_POINTS) === DEFAULT_HIT_POINTS;
}

/**
 * A vehicle may show either its hit points or its hull.
 * @param {any} actor
 * @param {Json} changes
 */
function withHull(actor, changes) {
  return actor.system.hull ? { ...changes, "system.hull.value": Object.values(changes)[0] } : changes;
}

/** @param {any} actor */
function shieldRating({ system }) {
  return number(system.shields?.max) || number(system.shields?.rating, system.shieldRating);
}

/** @param {any} actor */
function sheet(actor) {
  const { system } = actor;
  const { derived = {}, defenses = {} } = system;
  // Derived totals can lag behind the track, so the penalty that each one records is the one to take out.
  const held = (/** @type {Json} */ total) =>
    number(total?.conditionPenalty) ?? TRACK_PENALTY[number(system.conditionTrack?.current) ?? 0] ?? 0;
  const live = (/** @type {Json} */ total) => without(number(total?.total), held(total));
  const defense = (/** @type {string} */ key, /** @type {unknown[]} */ ...flat) =>
    number(live(derived.defenses?.[key]), defenses[key]?.total, ...flat);
  const abilities = mapValues(ABILITIES, (key, name) => abilityScore(system, key, name));
  const threshold = without(number(derived.damageThreshold), held(derived.defenses?.fortitude));
  const skills = {
    ...mapValues(system.skills ?? {}, (flat) => number(flat)),
    ...mapValues(derived.skills ?? {}, live),
  };
  return {
    level: number(system.level, system.cl),
    max_hit_points: number(isUnfilled(actor) ? system.HP : system.hp?.max, system.hull?.max) || undefined,
    defenses: {
      reflex: defense("reflex", system.reflexDefense),
      fortitude: defense("fortitude", defenses.fort?.total, system.fortitudeDefense),
      will: defense("will", system.willDefense),
      flat_footed: defense("flatFooted", system.flatFooted),
    },
    damage_threshold: number(threshold, system.damageThreshold) || undefined,
    damage_reduction: number(system.damageReduction),
    shield_rating: shieldRating(actor),
    size: sizeOf(system.size),
    nature: actor.type === "droid" || system.isDroid ? "droid" : "living",
    abilities,
    skills: Object.fromEntries([
      ...printedSkills(actor),
      ...Object.entries(skills)
        .filter(([, total]) => total !== undefined)
        .map(([key, total]) => [key.replace(/(?<=[a-z])[A-Z]/g, " $&").toLowerCase(), total]),
    ]),
    talents: talents(actor),
    weapons: [
      ...itemsOf(actor, "weapon").flatMap((item) => weapon(actor, item, abilities)),
      ...printedWeapons(actor),
    ],
  };
}

/**
 * @param {Json} system
 * @param {string} key
 * @param {string} name
 */
function abilityScore(system, key, name) {
  const parts = system.attributes?.[key];
  const sum =
    parts &&
    ["base", "racial", "enhancement", "temp"].reduce((all, part) => all + (number(parts[part]) ?? 0), 0);
  return number(system.baseStats?.abilities?.[name], system.derived?.attributes?.[key]?.total, sum);
}

/**
 * The system keeps no totals for a weapon, so they are put together from the parts that it shows.
 * @param {any} actor
 * @param {any} item
 * @param {Record<string, number | undefined>} abilities
 */
function weapon(actor, { name, system, flags }, abilities) {
  if (!/\d/.test(system.damage)) return [];
  const melee = system.meleeOrRanged === "melee";
  const bonus = (/** @type {string} */ key) => {
    const score = Object.entries(abilities).find(([ability]) => ability.startsWith(key))?.[1];
    return Math.floor((score || 10) / 2) - 5;
  };
  const base = number(actor.system.derived?.bab, actor.system.bab, actor.system.baseAttackBonus);
  const parts = base === undefined ? 0 : base + bonus(system.attackAttribute || (melee ? "str" : "dex"));
  const heroic = actor.type === "character" ? Math.floor((number(actor.system.level) ?? 0) / 2) : 0;
  // Damage that has a bonus of its own is a printed total.
  const extra = /[+-]|x/.test(system.damage) ? 0 : heroic + (melee ? bonus("str") : 0);
  const printed = flags?.swse?.npc?.useFlat ? number(flags.swse.npc.flatAttackBonus) : undefined;
  return [
    {
      name,
      ...weaponType(name, melee),
      attack: printed ?? parts + (number(system.attackBonus) ?? 0),
      damage: extra ? `${system.damage}+${extra}` : system.damage,
      damage_type: system.damageType || undefined,
      threat: number(system.critRange),
      multiplier: number(String(system.critMultiplier).replace("x", "")),
      autofire: Boolean(system.autofire),
    },
  ];
}

/**
 * A droid lists its attacks, and a beast has them as text: "Bite +8 (1d6+7); Claws (2) +8 (1d4+7)".
 * @param {any} actor
 */
function printedWeapons({ system, flags }) {
  return ["melee", "ranged"].flatMap((reach) => {
    const text = String(flags?.swse?.beastData?.[reach] ?? "");
    const found = [...text.matchAll(/([^;]+?)\s+([+-]\d+)\s*\((\d+d\d+(?:[+-]\d+)?)/g)];
    const listed = found.map(([, name, bonus, damage]) => ({ name: name.trim(), bonus, damage }));
    return [...(system.attacks?.[reach] ?? []), ...listed]
      .filter(({ damage }) => damage)
      .map(({ name, bonus, damage }) => ({
        name,
        attack: number(bonus),
        damage,
        ...weaponType(name, reach === "melee"),
      }));
  });
}

/** @param {any} actor */
function printedSkills({ flags }) {
  const found = String(flags?.swse?.beastData?.skills ?? "").matchAll(/([^,]+?)\s+([+-]\d+)/g);
  return [...found].map(([, name, bonus]) => [name.trim().toLowerCase(), Number(bonus)]);
}
