/** The boxes that are read from the "D6 Star Wars" sheet, and what they start as in its version 2.43. */

import { boxesOf, starting } from "../sheets/reader.js";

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
export const ATTRIBUTES = Object.keys(SKILL_LISTS);
/** @param {string} place */
export const bandsIn = (place) => ["_pb", "_s", "", "_l"].map((band) => `weapon_range_${place}${band}`);
export const BANDS = ["pointblankrange", "shortrange", "medrange", "longrange"];

const GUN_BOXES = {
  ...starting("", "weapon_name weapon_scale weapon_arc weapon_skill"),
  ...starting("", [...bandsIn("atmosphere"), ...bandsIn("space")]),
  ...starting("0", "weapon_gunnery_skill weapon_gunnery_skill_pip weapon_damage_pip"),
  ...starting("0", "weapon_fire_control weapon_fire_control_pip"),
  weapon_damage: "3",
};
export const BOXES = boxesOf({
  "": {
    ...starting("3", ATTRIBUTES),
    ...starting("0", [...ATTRIBUTES, ...FORCE_SKILLS].map((name) => `${name}pip`)),
    ...starting("0", FORCE_SKILLS),
    ...starting("0", "sheettype WoundLevel characterPoints cp_spent darkSidePoints forceSensitive"),
    ...starting("0", "initiative initiativepip curr_armor_dex_pen curr_armor_dex_penPip"),
    ...starting("0", "lightsaberskilldice lightsaberskillpip lightsaberdamagedice lightsaberdamagepip"),
    ...starting("0", "hull hullpip shield shieldpip maneuverability maneuverabilitypip"),
    ...starting("0", "pilot_skill pilotskillpip shield_skill shieldskillpip sensor_skill sensorskillpip"),
    ...starting("", "cptotalswitch specialAbilities forcePowers"),
    ...starting("", "ship_scale vehicle_scale ship_ground ship_space ship_skill"),
    move: "10",
    forcePoints: "1",
    curr_armor_dex_pen_switch: "No",
  },
  ...Object.fromEntries([
    ...Object.values(SKILL_LISTS).map((list) => {
      return [`${list}s`, { [`${list}name`]: "", [`${list}dice`]: "3", [`${list}pip`]: "0" }];
    }),
    ...FORCE_SKILLS.map((skill) => [`${skill}powers`, { [`${skill}powername`]: "" }]),
  ]),
  weapons: {
    ...starting("", ["weapon", ...BANDS]),
    ...starting("1", "weaponskill damagedice"),
    ...starting("0", "weaponskillpip damagepip"),
  },
  armors: {
    armorname: "",
    ...starting("1", "armorPhDice armorEnDice"),
    ...starting("0", "armorPhPip armorEnPip armor_dex_pen armor_dex_penPip"),
  },
  cptable: starting("", "cp_desc cp_amount"),
  shipweapon: GUN_BOXES,
  vehicleweapon: GUN_BOXES,
});
