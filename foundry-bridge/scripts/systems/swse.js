/** Saga Edition, the `swse` system. Its layouts differ between releases, so each field is probed for. */

import { counter, heroKind, mapValues, number } from "./reading.js";
import { ABILITIES, TRACK_PENALTY, sizeOf, talents, weaponType, without } from "./saga.js";

/** The condition track is a status effect, from its first step on. */
const TRACK = ["condition-1", "condition-2", "condition-5", "condition-10", "conditionHelpless"];

/** @type {import("./index.js").Adapter} */
export const swse = {
  game: "saga",
  kind(actor) {
    if (actor.type.includes("vehicle")) return "vehicle";
    if (!["character", "npc"].includes(actor.type)) return undefined;
    const isNpc = actor.type === "npc" || (actor.system.settings?.isNPC ?? actor.system.isNPC);
    return isNpc ? "npc" : heroKind(actor);
  },
  sheet,
  fields: (actor) => [
    ...counter(actor, "hit_points", ["health.value"]),
    ...(number(actor.system.shields?.max) ? counter(actor, "shield_rating", ["shields.value"]) : []),
    ...counter(actor, "force_points", ["forcePoints.quantity", "forcePoints.value", "forcePoints"]),
    ...counter(actor, "destiny_points", ["destinyPoints.value", "destinyPoints"]),
    {
      name: "condition_step",
      read: () => step(actor),
      want: ({ status }) => status.condition_step,
      patch: (value) => ({ condition_step: value }),
      async write(value) {
        // On before off, so that the actor never seems to have recovered.
        if (value) await actor.toggleStatusEffect(TRACK[value - 1], { active: true });
        const others = TRACK.filter((id) => id !== TRACK[value - 1] && actor.statuses.has(id));
        for (const id of others) await actor.toggleStatusEffect(id, { active: false });
      },
    },
  ],
  paths: () => [
    "health.value",
    "health.max",
    "defense.reflex.total|defense.ref.total",
    "defense.damageThreshold.total",
    "defense.fortitude.total|defense.fort.total",
    "abilities.str|attributes.str",
    "skills",
  ],
};

/** @param {any} actor */
function step(actor) {
  return TRACK.findLastIndex((id) => actor.statuses.has(id)) + 1;
}

/** @param {any} actor */
function sheet(actor) {
  const { defense, overrides, skills, abilities, attributes, health, shields } = actor.system;
  const penalty = TRACK_PENALTY[step(actor)];
  // An overridden defense is a fixed figure, which the penalty has not touched.
  const held = (/** @type {string} */ key) => (overrides?.[key] == null ? penalty : 0);
  const reflex = defense.reflex ?? defense.ref;
  const scores = abilities?.str ? abilities : attributes;
  const totals = mapValues(skills ?? {}, (skill) => without(number(skill.value), penalty));
  return {
    level: number(actor.characterLevel, actor.system.levelSummary),
    max_hit_points: number(health.max) || undefined,
    defenses: {
      reflex: without(number(reflex.total), held("ref")),
      fortitude: without(number((defense.fortitude ?? defense.fort).total), held("fort")),
      will: without(number(defense.will?.total), held("will")),
      flat_footed:
        overrides?.ref == null ? without(number(reflex.defenseModifiers?.[0]?.total), penalty) : undefined,
    },
    damage_threshold: without(number(defense.damageThreshold?.total), held("fort")),
    damage_reduction: number(defense.damageReduction),
    shield_rating: number(shields?.max),
    size: sizeOf(actor.size?.name ?? actor.system.size),
    nature: actor.isDroid ? "droid" : "living",
    abilities: mapValues(ABILITIES, (key) =>
      number(scores?.[key]?.value, scores?.[key]?.total, scores?.[key]?.base),
    ),
    skills: totals,
    talents: talents(actor),
    weapons: (actor.attack?.attacks ?? actor.system.attacks ?? []).flatMap((/** @type {any} */ one) =>
      weapon(one, penalty),
    ),
  };
}

/** @param {any} wrapped One of the system's rolls, not yet rolled. */
function formulaOf(wrapped) {
  return String((wrapped?.roll ?? wrapped)?.formula ?? "").replace(/\[.*?]|\s/g, "");
}

/**
 * The system has added up the attack and the damage, feats and all.
 * @param {any} attack
 * @param {number} penalty
 */
function weapon({ name, item, attackRoll, damageRoll }, penalty) {
  const damage = formulaOf(damageRoll);
  if (!damage) return [];
  const bonuses =
    formulaOf(attackRoll)
      .replaceAll("+-", "-")
      .match(/[+-]\d+(?![\dd])/g) ?? [];
  const group = item?.system?.subtype ?? "";
  const melee = /melee|lightsaber|natural|unarmed/i.test(`${group} ${name}`) || item?.type === "beastAttack";
  const attack = bonuses.reduce((sum, bonus) => sum + Number(bonus), -penalty);
  return [{ name, attack, damage, ...weaponType(`${name} ${group}`, melee) }];
}
