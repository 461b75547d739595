/** The "D6 Star Wars" community sheet. */

import {
  byName, dieCode, either, first, joined, matching, onlyWith, part, positive, rows, text, together,
} from "../sheets/fields.js";
import { conditions } from "../board/markers.js";

/** @type {Record<string, string>} Each list is `repeating_<prefix>s`. The sheet does say "perckill". */
export const SKILL_LISTS = {
  dexterity: "dexskill",
  knowledge: "knowskill",
  mechanical: "mechskill",
  perception: "perckill",
  strength: "strskill",
  technical: "techskill",
};
export const FORCE_SKILLS = ["control", "sense", "alter"];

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

/** @param {...string} boxes Point-blank to long. A box may hold "30" or "11-30 m". */
function range(...boxes) {
  const ends = boxes.map((box) => part(text(box), /((?:[1-9][\d,]*|0(?=\.))(?:\.\d+)?\s*(?:km)?)\D*$/i));
  return either(joined("{0}-{1}/{2}/{3}", ...ends), joined("{0}/{1}/{2}", ...ends.slice(1)));
}

/** @type {(name: Json, damage: Json, more: Json) => Json} */
const weapon = (name, damage, more) => onlyWith(damage, onlyWith(name, { name, damage, ...more }));

/** @param {string} name */
const scale = (name) =>
  matching(text(name), [
    [/char/i, "character"],
    [/speeder/i, "speeder"],
    [/walker/i, "walker"],
    [/fighter/i, "starfighter"],
    [/capital/i, "capital"],
    [/death/i, "death_star"],
  ]);

const CHARACTER = {
  attributes: Object.fromEntries(Object.keys(SKILL_LISTS).map((name) => [name, code(name)])),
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
  force_sensitive: matching(text("forceSensitive"), [[/^1$/, true]]),
  powers: together(...FORCE_SKILLS.map((skill) => rows(`${skill}powers`, text(`${skill}powername`)))),
  weapons: together(
    rows(
      "weapons",
      weapon(text("weapon"), dieCode("damagedice", "damagepip"), {
        skill_code: code("weaponskill"),
        range: range("pointblankrange", "shortrange", "medrange", "longrange"),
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
  armor: first(
    rows("armors", {
      name: text("armorname"),
      physical: dieCode("armorPhDice", "armorPhPip"),
      energy: dieCode("armorEnDice", "armorEnPip"),
      dexterity_penalty: dieCode("armor_dex_pen", "armor_dex_penPip"),
    }),
  ),
};

/**
 * @param {string} id
 * @param {Layout["when"]} when
 * @param {string} points The attribute that holds Character Points.
 * @returns {Layout}
 */
const character = (id, when, points) => ({
  id,
  when,
  sheet: CHARACTER,
  tracks: [
    {
      field: "wounds",
      bar: 1,
      levels: ["healthy", "wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"],
      attribute: "WoundLevel",
      written: ["0", "1", "2", "5", "5", "5"],
      means: { "-1": 1, "-2": 2, "-5": 3 },
    },
    { field: "character_points", bar: 2, attribute: points },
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

/**
 * @param {string} id
 * @param {RegExp} sheettype
 * @param {string} prefix
 * @param {string} usualScale
 * @returns {Layout}
 */
const craft = (id, sheettype, prefix, usualScale) => ({
  id,
  when: { sheettype },
  kind: "vehicle",
  sheet: {
    scale: either(scale(`${prefix}_scale`), usualScale),
    hull: code("hull"),
    shields: code("shield"),
    maneuverability: code("maneuverability"),
    move: positive("ship_ground"),
    space: positive("ship_space"),
    skill: text("ship_skill"),
    crew_skills: byName([{ name: text("ship_skill"), value: dieCode("pilot_skill", "pilotskillpip") }]),
    weapons: rows(
      `${prefix}weapon`,
      weapon(text("weapon_name"), dieCode("weapon_damage", "weapon_damage_pip"), {
        scale: scale("weapon_scale"),
        fire_arc: text("weapon_arc"),
        skill: text("weapon_skill"),
        skill_code: dieCode("weapon_gunnery_skill", "weapon_gunnery_skill_pip"),
        fire_control: dieCode("weapon_fire_control", "weapon_fire_control_pip"),
        range: range(...["_pb", "_s", "", "_l"].map((band) => `weapon_range_atmosphere${band}`)),
        space_range: range(...["_pb", "_s", "", "_l"].map((band) => `weapon_range_space${band}`)),
      }),
    ),
  },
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
    craft("starship", /^2$/, "ship", "starfighter"),
    craft("vehicle", /^4$/, "vehicle", "speeder"),
    character("character with a ledger of points", { cptotalswitch: /^1$/ }, "cp_spent"),
    character("character", {}, "characterPoints"),
  ],
  defaults: { weapon_damage: "3" },
  zeroed: [],
};
