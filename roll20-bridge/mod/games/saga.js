/** The "Star Wars Saga Edition" community sheet, most of whose totals are formulas. */

import { conditions } from "../board/markers.js";
import {
  byName, either, entered, first, holds, items, joined, matching, number, onlyWith, part, positive, rows,
  text, together,
} from "../sheets/fields.js";
import { ABILITIES, BOXES, FEATURE_LISTS, SKILLS } from "./saga-boxes.js";

/** @typedef {import("../sheets/fields.js").Field} Field */

const ATHLETIC = ["Climb", "Jump", "Swim"];

/** @type {(box: string, formula: string) => Field} A total for which the sheet has no box of its own. */
const worked = (box, formula) => (reader) => reader.number(box, formula);

/** @type {(box: string) => Field} A bonus to damage. Dice that it adds, outside any brackets, stay dice. */
const damageBonus = (box) => (reader) => {
  let dice = "";
  const rest = reader.text(box).replace(/(?:^|\+)\s*(\d*d\d+)\s*(?=$|[+[-])/gi, (found, die, at, whole) => {
    const before = whole.slice(0, at);
    if (before.split(/[([]/).length !== before.split(/[)\]]/).length) return found;
    dice += `${die}+`;
    return "+0";
  });
  const bonus = reader.number(box, rest);
  return bonus === undefined ? undefined : dice + bonus;
};

const CRITICALS = { threat: positive("WeaponCrit"), multiplier: positive("WeaponCrit|max") };
const NAME = either(text("WeaponName"), "Weapon");
const DESCRIPTION = joined("{0} {1}", NAME, either(text("WeaponName|max"), ""));
const KIND = {
  // The sheet has one free-text box for a weapon's type.
  type: matching(DESCRIPTION, [
    [/light ?saber/i, "lightsaber"],
    [/unarmed|fist|claw|bite/i, "unarmed"],
    [/grenade(?! launcher)|detonator|thrown/i, "thrown"],
    [/slug/i, "slugthrower"],
    [/melee|vibro|blade|sword|knife|dagger|axe\b|ax\b|staff|pike|baton|club|mace|spear/i, "melee"],
    [/bow|missile|launcher|flame/i, "ranged"],
  ]),
  area: matching(DESCRIPTION, [[/grenade|detonator|burst|cone|\barea\b/i, true]]),
  damage_type: part(DESCRIPTION, /\b(stun|ion)\b/i),
};

/** @type {(attack: string, bonus: string) => Field} */
const weapon = (attack, bonus) =>
  onlyWith(entered("WeaponName", "damage", attack), {
    name: NAME,
    ...KIND,
    attack: number(attack),
    damage: joined("{0}+{1}", text("damage"), damageBonus(bonus)),
    ...CRITICALS,
  });

const GUNNERY = "@{vehicle-AttackBAB}+@{vehicle-int|max}+@{vehicle-attackModMisc}";
const GUN = onlyWith(entered("vehicle-WeaponName", "vehicle-damage", "vehicle-AttackBAB"), {
  name: either(text("vehicle-WeaponName"), "Weapon"),
  // The box "Trained in Pilot?" counts only for a gun that the pilot fires.
  attack: matching(text("vehicle-WeaponPosition|max"), [
    [/^1$/, worked("vehicle-AttackBAB", `${GUNNERY}+@{vehicle-AttackBAB|max}`)],
    [/^/, worked("vehicle-AttackBAB", GUNNERY)],
  ]),
  damage: joined(
    "({0}+{1})x{2}",
    text("vehicle-damage"),
    number("vehicle-damageMisc"),
    number("vehicle-damage|max"),
  ),
  ...CRITICALS,
});

/** @param {string} tab The start of this tab's names. */
const common = (tab) => ({
  max_hit_points: positive(`${tab}HP|max`),
  damage_reduction: positive(`${tab}DR`),
  shield_rating: positive(`${tab}SR|max`),
  size: part(text(`${tab}Size`), /(fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)/i),
  base_attack: number(`${tab}BAB`),
});

/**
 * @param {string} tab
 * @param {string} lastStep
 * @returns {Track[]}
 */
const tracks = (tab, lastStep) => [
  { field: "hit_points", bar: 1, max: ["max_hit_points"], attribute: `${tab}HP`, startsFull: true },
  {
    field: "condition_step",
    bar: 2,
    max: 5,
    attribute: `${tab}CT`,
    written: ["0", "-1", "-2", "-5", "-10", lastStep],
    means: { "0[Helpless]": 5, "0[Disabled]": 5, "-10[Helpless]": 5, "-10[Disabled]": 5 },
  },
  { field: "shield_rating", attribute: `${tab}SR`, startsFull: true },
];

const MARKERS = conditions(
  ["dead", "dead"],
  ["sleepy", "unconscious"],
  ["back-pain", "prone"],
  ["half-haze", "flat_footed"],
  ["fishing-net", "helpless"],
  ["archery-target", "aiming"],
  ["screaming", "surprised"],
);

/** A setting of the sheet puts Athletics in place of three skills. */
const HAS_ATHLETICS = holds("athletics-Show", "1");

/** @type {(skill: string) => Field} The sheet's name for the boxes that this skill is rolled from. */
const rolledFrom = (skill) => (reader) => {
  if (HAS_ATHLETICS(reader)) return ATHLETIC.includes(skill) ? "Athletics" : skill;
  return skill === "Athletics" ? undefined : skill;
};

/** @type {(skill: string) => Field} */
const skillBonus = (skill) => (reader) => {
  const box = rolledFrom(skill)(reader);
  return box && reader.number(`${box}Formula`);
};

const MAIN_SKILLS = together(
  ["perception"],
  SKILLS.filter(([box]) => box !== "Initiative").map(([box, name]) => {
    return onlyWith(rolledFrom(box), onlyWith(positive(`${box}Feat`), name));
  }),
  rows("npc-skill", text("Skill")),
);

/** @type {Field} */
const constitution = (reader) => (reader.own("NoConstitution") === "1" ? undefined : reader.number("con"));

/**
 * @param {Pick<Layout, "id" | "when" | "signs">} tab
 * @param {Json} own The fields that the two tabs keep apart.
 * @returns {Layout}
 */
const character = (tab, own) => ({
  ...tab,
  sheet: {
    ...common(""),
    level: worked("level", "@{level}+@{nonlevel}"),
    abilities: {
      ...Object.fromEntries(ABILITIES.map((ability) => [ability, positive(ability.slice(0, 3))])),
      constitution,
    },
    // The sheet starts with Dexterity, where the rules take the better of that and Strength.
    grapple: onlyWith(entered("GrpMod", "GrpMod|max"), number("Grapple")),
    nature: onlyWith(holds("droid-Show", "1"), "droid"),
    skills: byName(
      together(
        SKILLS.map(([box, name]) => ({ name, value: skillBonus(box) })),
        rows("npc-skill", { name: text("Skill"), value: number("Skill|max") }),
      ),
    ),
    features: together(...FEATURE_LISTS.map(items)),
    ...own,
  },
  mainSkills: MAIN_SKILLS,
  tracks: [
    ...tracks("", "0[Helpless]"),
    { field: "force_points", bar: 3, attribute: "FP" },
    { field: "destiny_points", attribute: "DP" },
    { field: "bonus_hit_points", attribute: "HP_Bonus" },
  ],
  markers: MARKERS,
});

const CHARACTER = character(
  {
    id: "character",
    when: holds("tab", "1"),
    signs: either(entered("RefClass", "FortClass", "WillClass"), first(rows("attack", text("WeaponName")))),
  },
  {
    defenses: {
      reflex: number("Reflex"),
      flat_footed: number("ReflexFlatFooted"),
      fortitude: number("Fortitude"),
      will: number("Will"),
    },
    damage_threshold: positive("DT"),
    weapons: rows("attack", weapon("AttackTotal", "DamageTotal")),
  },
);

const NPC = character(
  {
    id: "NPC",
    when: holds("tab", "2"),
    signs: either(entered("RefTotal", "WillTotal"), first(rows("NPC-attack", text("WeaponName")))),
  },
  {
    defenses: {
      reflex: number("RefTotal"),
      // Untouched, this box knows nothing of a Reflex that was typed in.
      flat_footed: onlyWith(entered("RefTotal|max"), number("RefTotal|max")),
      fortitude: number("FortTotal"),
      will: number("WillTotal"),
    },
    damage_threshold: positive("NPC-DT"),
    weapons: rows("NPC-attack", weapon("Attack", "damage|max")),
  },
);

/** @type {Layout} */
const VEHICLE = {
  id: "vehicle",
  when: holds("tab", "3"),
  signs: entered("vehicle-HP|max"),
  kind: "vehicle",
  sheet: {
    ...common("vehicle-"),
    abilities: {
      strength: positive("vehicle-str"),
      dexterity: positive("vehicle-dex"),
      intelligence: positive("vehicle-int"),
    },
    defenses: {
      reflex: number("vehicle-Reflex"),
      flat_footed: number("vehicle-ReflexFlatFooted"),
      fortitude: number("vehicle-Fortitude"),
    },
    // The sheet adds the bonus for size only once the size has been changed.
    damage_threshold: onlyWith(
      entered("vehicle-DTSizeMod", "vehicle-DamageThresholdMisc"),
      positive("vehicle-DT"),
    ),
    grapple: number("vehicle-Grapple"),
    skills: first(
      rows(
        "CrewAssn",
        onlyWith(holds("vehicle-CrewStation", "Pilot"), {
          pilot: number("vehicle-Pilot"),
          initiative: number("vehicle-Initiative"),
        }),
      ),
    ),
    weapons: rows("attack", GUN),
  },
  mainSkills: [],
  tracks: tracks("vehicle-", "0[Disabled]"),
  markers: MARKERS,
};

/** @type {Mapping} */
export const SAGA = {
  title: "Star Wars Saga Edition",
  layouts: [VEHICLE, NPC, CHARACTER],
  boxes: BOXES,
  // Formulas that were stored under an earlier sheet still name the NPC's own track.
  zeroed: ["CT", "NPC-CT", "vehicle-CT"],
};
