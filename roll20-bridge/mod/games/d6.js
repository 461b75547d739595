/** The "D6 Star Wars" community sheet. */

import { conditions } from "../board/markers.js";
import {
  byName, dieCode, distinct, either, entered, first, holds, items, joined, leftOut, lines, matching, onlyWith,
  part, positive, read, rows, text, together, unreadable,
} from "../sheets/fields.js";
import { ATTRIBUTES, BANDS, BOXES, FORCE_SKILLS, SKILL_LISTS, bandsIn } from "./d6-boxes.js";

/** @param {string} name */
const code = (name) => dieCode(name, `${name}pip`);
/** @param {(name: Json, value: Json) => unknown} each */
const skillRows = (each) =>
  together(
    ...Object.values(SKILL_LISTS).map((list) => {
      const value = dieCode(`${list}dice`, `${list}pip`);
      return rows(`${list}s`, onlyWith(value, each(text(`${list}name`), value)));
    }),
  );

/**
 * @param {string} name The box that names the weapon.
 * @param {string[]} boxes Point-blank to long. One from an older sheet may hold "11-30 m".
 */
function range(name, boxes) {
  const ends = boxes.map((box) => part(text(box), /((?:[1-9][\d,]*|0(?=\.))(?:\.\d+)?\s*(?:km)?)\D*$/i));
  const partial = leftOut(joined("{0}: range", nameIn(name)), "it needs short, medium and long");
  return either(
    joined("{0}-{1}/{2}/{3}", ...ends),
    joined("{0}/{1}/{2}", ...ends.slice(1)),
    onlyWith(either(...ends.slice(1)), partial),
  );
}

/** @param {string} box */
const nameIn = (box) => either(text(box), "Weapon");

/**
 * @param {string} name The box that names it.
 * @param {string} dice
 * @param {string} pips
 * @param {Json} more
 */
function weapon(name, dice, pips, more) {
  const damage = dieCode(dice, pips);
  return either(
    onlyWith(entered(name, dice), onlyWith(damage, { name: nameIn(name), damage, ...more })),
    onlyWith(text(name), leftOut(text(name), "it has no damage")),
  );
}

/** @param {string} name */
const scale = (name) =>
  matching(text(name), [
    [/char/i, "character"],
    [/speeder/i, "speeder"],
    [/walker/i, "walker"],
    [/fighter/i, "starfighter"],
    [/capital/i, "capital"],
    [/death/i, "death_star"],
    [/./, unreadable(name, "not a scale")],
  ]);

/** The sheet's own rolls take this penalty, and not the one in the armor's row. */
const DEXTERITY_PENALTY = onlyWith(
  holds("curr_armor_dex_pen_switch", "Yes"),
  dieCode("curr_armor_dex_pen", "curr_armor_dex_penPip"),
);

const CHARACTER = {
  attributes: Object.fromEntries(ATTRIBUTES.map((name) => [name, code(name)])),
  skills: byName(
    together(
      skillRows((name, value) => ({ name: part(name, /^([^:]*)$/), value })),
      FORCE_SKILLS.map((name) => ({ name, value: code(name) })),
    ),
  ),
  // A row named "Blaster: holdout".
  specializations: skillRows((name, value) => {
    const [skill, own] = [part(name, /^([^:]+):/), part(name, /:(.+)/)];
    return onlyWith(skill, onlyWith(own, { skill, name: own, code: value }));
  }),
  move: positive("move"),
  initiative: code("initiative"),
  force_sensitive: holds("forceSensitive", "1"),
  // A power that takes two skills is listed under both.
  powers: distinct(together(...FORCE_SKILLS.map((one) => rows(`${one}powers`, text(`${one}powername`))))),
  features: together(lines("specialAbilities"), items("forcePowers")),
  weapons: together(
    rows(
      "weapons",
      weapon("weapon", "damagedice", "damagepip", {
        skill_code: code("weaponskill"),
        range: range("weapon", BANDS),
      }),
    ),
    [
      onlyWith(dieCode("lightsaberdamagedice", "lightsaberdamagepip"), {
        name: "Lightsaber",
        damage: dieCode("lightsaberdamagedice", "lightsaberdamagepip"),
        skill_code: dieCode("lightsaberskilldice", "lightsaberskillpip"),
      }),
    ],
  ),
  armor: either(
    first(
      rows("armors", {
        name: text("armorname"),
        physical: dieCode("armorPhDice", "armorPhPip"),
        energy: dieCode("armorEnDice", "armorEnPip"),
        dexterity_penalty: either(DEXTERITY_PENALTY, dieCode("armor_dex_pen", "armor_dex_penPip")),
      }),
    ),
    onlyWith(DEXTERITY_PENALTY, { dexterity_penalty: DEXTERITY_PENALTY }),
  ),
};

/** @type {import("../sheets/fields.js").Field} */
function bestSkills(reader) {
  /** @type {Record<string, string>} */
  const skills = read(CHARACTER.skills, reader);
  /** @param {string} name */
  const pips = (name) => 3 * parseInt(skills[name]) + Number(skills[name].split("D")[1]);
  return Object.keys(skills).sort((one, other) => pips(other) - pips(one));
}

/**
 * @param {string} id
 * @param {Layout["when"]} when
 * @param {Pick<Track, "attribute" | "ledger">} points Where Character Points are kept.
 * @returns {Layout}
 */
const character = (id, when, points) => ({
  id,
  when,
  sheet: CHARACTER,
  mainSkills: bestSkills,
  tracks: [
    {
      field: "wounds",
      bar: 1,
      levels: ["healthy", "wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"],
      attribute: "WoundLevel",
      written: ["0", "1", "2", "5", "5", "5"],
      means: { "-1": 1, "-2": 2, "-5": 3 },
    },
    { field: "character_points", bar: 2, ...points },
    { field: "force_points", bar: 3, attribute: "forcePoints" },
    { field: "dark_side_points", attribute: "darkSidePoints" },
  ],
  markers: [
    { marker: "half-heart", field: "wounds", is: "wounded" },
    { marker: "broken-heart", field: "wounds", is: "wounded_twice" },
    { marker: "broken-skull", field: "wounds", is: "incapacitated" },
    { marker: "skull", field: "wounds", is: "mortally_wounded" },
    { marker: "dead", field: "wounds", is: "dead" },
    ...conditions(
      ["back-pain", "prone"],
      ["sleepy", "unconscious"],
      ["pummeled", "stunned"],
      ["half-haze", "dazed"],
      ["lightning-helix", "staggered"],
      ["snail", "heavily_stunned"],
      ["tread", "off_balance"],
      ["grab", "disarmed"],
      ["interdiction", "no_actions"],
    ),
  ],
});

const PILOT_SKILL = dieCode("pilot_skill", "pilotskillpip");
const UNNAMED_SKILL = onlyWith(PILOT_SKILL, leftOut("Pilot Skill", "the Skill box does not say which it is"));

/**
 * @param {string} id
 * @param {string} sheettype
 * @param {string} prefix
 * @param {string} usualScale
 * @returns {Layout}
 */
const craft = (id, sheettype, prefix, usualScale) => ({
  id,
  when: holds("sheettype", sheettype),
  kind: "vehicle",
  sheet: {
    scale: either(scale(`${prefix}_scale`), usualScale),
    hull: code("hull"),
    shields: code("shield"),
    maneuverability: code("maneuverability"),
    move: positive("ship_ground"),
    space: positive("ship_space"),
    skill: text("ship_skill"),
    crew_skills: byName([
      { name: either(text("ship_skill"), UNNAMED_SKILL), value: PILOT_SKILL },
      { name: "sensors", value: dieCode("sensor_skill", "sensorskillpip") },
      {
        name: either(matching(text("ship_scale"), [[/capital/i, "capital ship shields"]]), "starship shields"),
        value: dieCode("shield_skill", "shieldskillpip"),
      },
    ]),
    weapons: rows(
      `${prefix}weapon`,
      weapon("weapon_name", "weapon_damage", "weapon_damage_pip", {
        scale: scale("weapon_scale"),
        fire_arc: text("weapon_arc"),
        skill: text("weapon_skill"),
        skill_code: dieCode("weapon_gunnery_skill", "weapon_gunnery_skill_pip"),
        fire_control: dieCode("weapon_fire_control", "weapon_fire_control_pip"),
        range: range("weapon_name", bandsIn("atmosphere")),
        space_range: range("weapon_name", bandsIn("space")),
      }),
    ),
  },
  mainSkills: [],
  tracks: [{ field: "damage", bar: 1, levels: ["undamaged", "light", "heavy", "severe", "destroyed"] }],
  markers: [
    { marker: "dead", field: "damage", is: "destroyed" },
    ...conditions(["lightning-helix", "ionized"], ["tread", "out_of_control"], ["snail", "adrift"]),
  ],
});

/** @type {Mapping} */
export const D6 = {
  title: "D6 Star Wars",
  layouts: [
    craft("starship", "2", "ship", "starfighter"),
    craft("vehicle", "4", "vehicle", "speeder"),
    character("character with a ledger of points", holds("cptotalswitch", "1"), {
      attribute: "cp_spent",
      ledger: { section: "cptable", note: "cp_desc", amount: "cp_amount" },
    }),
    character("character", true, { attribute: "characterPoints" }),
  ],
  boxes: BOXES,
};
