/** Star Wars FFG. Live figures hold what gear and effects add, so none of that is sent beside them. */

import { foreignSetting } from "../settings.js";
import { fold } from "../text.js";
import { counter, heroKind, itemsOf, mapValues, number } from "./reading.js";

/** @import { Field } from "../sync/fields.js" */

const SYSTEM = "starwarsffg";
const DESTINY = { light: "dPoolLight", dark: "dPoolDark" };
/** What effects add to a skill, and the server's word for each. */
const ADDITIONS = {
  boost: "boost",
  setback: "setback",
  upgrades: "upgrade",
  force: "force",
  success: "success",
  advantage: "advantage",
  failure: "failure",
  threat: "threat",
  triumph: "triumph",
  despair: "despair",
};
/**
 * Qualities that the system can work into damage or defence, and what is then left of each.
 * @type {Record<string, string>}
 */
const WORKED_IN = { defensive: "", deflection: "", superior: "1 advantage", inferior: "1 threat" };

/** @type {import("./index.js").Adapter} */
export const starwarsffg = {
  game: "ffg",
  kind(actor) {
    const kinds = {
      character: heroKind(actor),
      nemesis: "key_npc",
      rival: "npc",
      minion: "npc",
      vehicle: "vehicle",
    };
    return /** @type {Json} */ (kinds)[actor.type];
  },
  sheet: (actor) => (actor.type === "vehicle" ? vehicle(actor) : character(actor)),
  fields: (actor) => [
    ...counter(actor, "wounds", ["stats.wounds.value"]),
    ...counter(actor, "strain", ["stats.strain.value"]),
    ...counter(actor, "hull_trauma", ["stats.hullTrauma.value"]),
    ...counter(actor, "system_strain", ["stats.systemStrain.value"]),
    ...counter(actor, "speed", actor.type === "vehicle" ? ["stats.speed.value"] : []),
    criticals(actor),
  ],
  paths: (actor) =>
    actor.type === "vehicle"
      ? ["stats.hullTrauma.value", "stats.systemStrain.value", "stats.armour.value", "stats.silhouette.value"]
      : [
          "characteristics.Brawn.value",
          "skills",
          "stats.wounds.value",
          "stats.soak.value",
          "stats.defence.ranged",
        ],
  statuses: Object.fromEntries(
    ["defeated", "disoriented", "immobilized", "staggered"].map((id) => [id, `${SYSTEM}-${id}`]),
  ),
  dice: {
    boost: "b",
    setback: "s",
    ability: "a",
    difficulty: "i",
    proficiency: "p",
    challenge: "c",
    force: "f",
  },
  shared: {
    fields: () =>
      Object.entries(DESTINY).map(([side, key]) => ({
        name: side,
        read: () => number(foreignSetting(SYSTEM, key)),
        want: ({ destiny }) => destiny[side],
        write: (value) => /** @type {any} */ (game.settings).set(SYSTEM, key, value),
        patch: (value) => ({ [side]: value }),
      })),
    request: (patch, { destiny }) => ["ffg.set_destiny", { ...destiny, ...patch }],
  },
};

/** @param {any} actor */
function character(actor) {
  const { stats, characteristics, skills, quantity, unit_wounds: each } = actor.system;
  const minion = actor.type === "minion";
  const ranks = (/** @type {string} */ name) =>
    [...actor.items]
      .filter((item) => fold(item.name) === fold(name))
      .reduce((sum, item) => sum + (number(item.system.ranks?.current) ?? 1), 0);
  return {
    characteristics: Object.fromEntries(
      Object.entries(characteristics).map(([name, { value }]) => [name.toLowerCase(), number(value)]),
    ),
    // A minion group's live ranks and threshold fall as it does, which the server works out too.
    skills: minion ? {} : mapValues(skills, (skill) => number(skill.rank) || undefined),
    minions: minion
      ? {
          count: number(quantity.max) || 1,
          skills: Object.keys(skills).filter((name) => skills[name].groupskill),
        }
      : undefined,
    wound_threshold: number(minion ? each.value : stats.wounds.max),
    strain_threshold: minion ? undefined : number(stats.strain?.max),
    skill_characteristics: mapValues(skills, (skill) => skill.characteristic),
    skill_modifiers: mapValues(skills, additions),
    soak: number(stats.soak.value),
    defense: { melee: number(stats.defence.melee), ranged: number(stats.defence.ranged) },
    force_rating: number(stats.forcePool?.max),
    adversary: ranks(foreignSetting(SYSTEM, "adversaryItemName") ?? "Adversary"),
    durable: ranks("Durable"),
    droid: itemsOf(actor, "species").some((item) => /droid/i.test(item.name)),
    weapons: itemsOf(actor, "weapon").map(weapon),
  };
}

/** @param {Json} skill */
function additions(skill) {
  const added = Object.entries(ADDITIONS).filter(([key]) => (number(skill[key]) ?? 0) > 0);
  const removed = number(skill.remsetback) ? ` -${skill.remsetback} setback` : "";
  return (added.map(([key, word]) => `${skill[key]} ${word}`).join(" + ") + removed).trim() || undefined;
}

/** @param {any} actor */
function vehicle(actor) {
  const { stats } = actor.system;
  const { fore, aft, port, starboard } = stats.shields;
  return {
    silhouette: number(stats.silhouette.value),
    speed: number(stats.speed.max),
    handling: number(stats.handling.value),
    armor: number(stats.armour.value),
    hull_trauma_threshold: number(stats.hullTrauma.max),
    system_strain_threshold: number(stats.systemStrain.max),
    defense: mapValues({ fore, aft, port, starboard }, (rating) => number(rating)),
    weapons: itemsOf(actor, "shipweapon").map(weapon),
  };
}

/** @param {any} item */
function weapon({ name, system }) {
  /** @type {Json[]} */
  const listed = system.adjusteditemmodifier ?? system.itemmodifier ?? [];
  const rest = (/** @type {Json} */ quality) =>
    Object.keys(quality.system?.attributes ?? {}).length
      ? WORKED_IN[fold(quality.name).replace(/quality$/, "")]
      : undefined;
  const rated = listed
    .filter((quality) => rest(quality) === undefined)
    .map((quality) => [quality.name, number(quality.system?.rank_current, quality.system?.rank) ?? 1]);
  const typed = new DOMParser().parseFromString(system.special?.value ?? "", "text/html").body.textContent;
  return {
    name,
    skill: system.skill?.value || undefined,
    damage: number(system.damage.adjusted) || number(system.damage.value),
    add_brawn: false,
    critical: number(system.crit.adjusted) || number(system.crit.value),
    range: system.range.adjusted || system.range.value || undefined,
    qualities: listed.length ? Object.fromEntries(rated) : typed,
    modifier: listed.map(rest).filter(Boolean).join(" + ") || undefined,
  };
}

/**
 * Criticals are items on the sheet.
 * @param {any} actor
 * @returns {Field}
 */
function criticals(actor) {
  const type = actor.type === "vehicle" ? "criticaldamage" : "criticalinjury";
  const names = (/** @type {Json[]} */ list) => JSON.stringify(list.map(({ name }) => name).sort());
  /** @type {(from: Json[], name: string) => Json | undefined} */
  const take = (from, name) => {
    const index = from.findIndex((one) => one.name === name);
    return index < 0 ? undefined : from.splice(index, 1)[0];
  };
  return {
    name: "criticals",
    read: () => names(itemsOf(actor, type)),
    want: ({ status }) => names(status.criticals),
    patch(_, state) {
      const known = [...(state?.status.criticals ?? [])];
      const severity = (/** @type {Json} */ item) => Math.min(number(item.system.severity) || 1, 5);
      return {
        criticals: itemsOf(actor, type).map(
          (item) => take(known, item.name) ?? { name: item.name, severity: severity(item) },
        ),
      };
    },
    async write(_, { status }) {
      const healed = itemsOf(actor, type);
      const added = status.criticals
        .filter((/** @type {Json} */ { name }) => !take(healed, name))
        .map((/** @type {Json} */ { name, severity }) => ({ name, type, system: { severity } }));
      if (added.length) await actor.createEmbeddedDocuments("Item", added);
      if (healed.length)
        await actor.deleteEmbeddedDocuments(
          "Item",
          healed.map((item) => item.id),
        );
    },
  };
}
