// What od6s fills in and derives.
/* global game */
import { getProperty } from "../core.js";

export const ATTRIBUTE_NAMES = {
  agi: "Agility",
  str: "Strength",
  mec: "Mechanical",
  kno: "Knowledge",
  per: "Perception",
  tec: "Technical",
  met: "Metaphysics",
};
export const MODIFIERS = ["ranged", "melee", "brawl", "dodge", "parry", "block"];

export const setting = (key) => game.settings.get(game.system.id, key);
export const isVehicle = (actor) => ["vehicle", "starship"].includes(actor.type);
const prefix = () => game.system.id.toUpperCase().replaceAll("-", "_");
const each = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

export function defaults(documentName, type) {
  const everyone = {
    attributes: each(Object.keys(ATTRIBUTE_NAMES), { base: 0, mod: 0, score: 0, max: 15 }),
    initiative: { mod: 0, score: 0 },
    sheetmode: { value: "normal" },
    roll_mod: 0,
  };
  const person = {
    ...everyone,
    ...each([...MODIFIERS, "pr", "er", "strengthdamage"], { mod: 0, score: 0 }),
    ...each(["characterpoints", "fatepoints"], { value: 0 }),
    ...each(["species", "chartype"], { content: "" }),
    move: { value: 10 },
    scale: { score: 0 },
    wounds: { value: 0, body_points: { max: 0, current: 0 } },
    stuns: { value: 0, current: 0, rounds: 0 },
    customeffects: { skills: {}, specializations: {} },
    use_wild_die: true,
    vehicle: {},
  };
  const vehicle = {
    ...everyone,
    ...each(["maneuverability", "toughness", "armor", "dodge", "ranged", "ram"], { score: 0 }),
    ...each(["move", "shields"], { value: 0 }),
    ...each(["skill", "specialization", "vehicle_type"], { value: "" }),
    attribute: { value: "mec" },
    damage: { value: `${prefix()}.NO_DAMAGE` },
    scale: { score: 3 },
    crewmembers: [],
    embedded_pilot: { value: false, actor: {} },
  };
  const gear = { equipped: { value: false }, damaged: 0 };
  const arms = { ...gear, scale: { score: 0 }, mods: { difficulty: 0, attack: 0, damage: 0 } };
  const skill = { attribute: "", base: 0, mod: 0, score: 0, isAdvancedSkill: false };
  return {
    Actor: {
      ...each(["character", "npc", "creature"], person),
      vehicle,
      starship: { ...vehicle, atmospheric: { value: true, move: { value: 0 } } },
    },
    Item: {
      ...each(["vehicle-weapon", "starship-weapon"], arms),
      skill,
      specialization: { ...skill, skill: "" },
      armor: { ...gear, pr: 0, er: 0 },
      action: { subtype: "", itemId: "", rollable: false },
      weapon: {
        ...arms,
        subtype: "Ranged",
        stats: { attribute: "AGI", skill: "", specialization: "" },
        range: { short: "0", medium: "0", long: "0" },
        damage: { type: "", score: 0, muscle: false, str: true },
        stun: { stun_only: false, score: 0, type: "e" },
        difficulty: `${prefix()}.DIFFICULTY_EASY`,
      },
    },
  }[documentName]?.[type];
}

/** Since version 13, an item's effects apply from where they are. */
export function appliedEffects({ effects, items }) {
  const passedOn = items.contents.flatMap((item) => item.effects.filter((effect) => effect.transfer));
  return [...effects, ...passedOn].filter((effect) => !effect.disabled);
}

export function prepareActor(actor) {
  const { system, items } = actor;
  if (!system.attributes) return;
  for (const [key, attribute] of Object.entries(system.attributes)) {
    Object.assign(attribute, { mod: 0, label: ATTRIBUTE_NAMES[key] });
  }
  if (!isVehicle(actor)) for (const key of MODIFIERS) system[key].mod = 0;
  for (const { key, value } of appliedEffects(actor).flatMap((effect) => effect.changes ?? [])) {
    const [, holder, field] = /(.*)\.(.*)/.exec(key);
    getProperty(actor, holder)[field] += Number(value);
  }
  for (const attribute of Object.values(system.attributes)) attribute.score = attribute.base + attribute.mod;
  for (const { system: skill } of items.filter((item) => ["skill", "specialization"].includes(item.type))) {
    const alone = skill.isAdvancedSkill || setting("flat_skills");
    skill.score = skill.base + skill.mod;
    skill.total = skill.score + (alone ? 0 : (system.attributes[skill.attribute]?.score ?? 0));
  }
  if (setting("bodypoints") === 2 && system.wounds) system.wounds.value = 0;
}
