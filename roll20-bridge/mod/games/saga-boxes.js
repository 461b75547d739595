/**
 * The boxes that are read from the "Star Wars Saga Edition" sheet, and what they start as. Its totals are
 * formulas, given here without the condition track, which the server applies.
 */

import { boxesOf, starting } from "../sheets/reader.js";

export const ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
const KNOWLEDGE = {
  Bureaucracy: "bureaucracy",
  GalacticLore: "galactic lore",
  LifeSciences: "life sciences",
  PhysicalScience: "physical sciences",
  SocialScience: "social sciences",
  Tactics: "tactics",
  Technology: "technology",
};
/** The sheet's name for each skill, by the ability that it starts with. */
const BY_ABILITY = {
  str: ["Athletics", "Climb", "Jump", "Swim"],
  dex: ["Acrobatics", "Initiative", "Pilot", "Ride", "Stealth"],
  con: ["Endurance"],
  int: ["Mechanics", "UseComputer", ...Object.keys(KNOWLEDGE).map((field) => `Knowledge-${field}`)],
  wis: ["Perception", "Survival", "TreatInjury"],
  cha: ["Deception", "GatherInformation", "Persuasion", "UsetheForce"],
};
const HAMPERED_BY_ARMOR = [...BY_ABILITY.str, "Acrobatics", "Endurance", "Initiative", "Stealth"];
/** @type {Record<string, string>} */
const SKILL_NAMES = {
  ...Object.fromEntries(
    Object.entries(KNOWLEDGE).map(([own, ours]) => [`Knowledge-${own}`, `knowledge (${ours})`]),
  ),
  UseComputer: "use computer",
  TreatInjury: "treat injury",
  GatherInformation: "gather information",
  UsetheForce: "use the force",
};

/** @type {[box: string, name: string][]} */
export const SKILLS = Object.values(BY_ABILITY)
  .flat()
  .map((box) => [box, SKILL_NAMES[box] ?? box.toLowerCase()]);
export const FEATURE_LISTS = [
  ...["Talents", "Feats", "ForcePowers", "ForceTechniques", "ForceSecrets", "ForceRegimens"],
  ...["StarshipManeuvers", "SpecialQualities"],
];

/** @param {string} names */
const sum = (names) => names.replace(/(?<!\S)[a-z]\S*/gi, "@{$&}").replace(/\s+/g, "+");
const HALF_HEROIC_LEVEL = "floor(@{level}/2)";

/** @param {string} score */
const scoreBoxes = (score) => ({ [score]: "8", [`${score}|max`]: `floor(@{${score}}/2-5)` });

/**
 * @param {string} skill
 * @param {string} ability
 */
function skillBoxes(skill, ability) {
  const armor = HAMPERED_BY_ARMOR.includes(skill) ? " ArmorType|max EquipmentLoad" : "";
  const size = skill === "Stealth" ? " StealthSize" : "";
  const parts = `level|max ${skill}Mod ${skill}Feat ${skill}Feat|max ${skill}Misc${armor}${size}`;
  return {
    [skill]: `@{${skill}Formula}`,
    [`${skill}Formula`]: sum(parts),
    [`${skill}Mod`]: `@{${ability}|max}`,
    [`${skill}Misc`]: "0",
    ...starting("", `${skill}Feat ${skill}Feat|max`),
  };
}

const CHARACTER = {
  ...Object.assign(
    {},
    ...ABILITIES.map((ability) => scoreBoxes(ability.slice(0, 3))),
    ...Object.entries(BY_ABILITY).flatMap(([ability, all]) => all.map((skill) => skillBoxes(skill, ability))),
  ),
  ...starting("0", "nonlevel BAB HP HP|max HP_Bonus CT DP StealthSize ArmorType|max GrappleSize GrpMod|max"),
  ...starting("0", "RefClass RefMisc RefFlatFootedMisc RefSizeMod FortClass FortMisc WillClass WillMisc"),
  ...starting("0", "DamageThresholdSize DamageThresholdMisc"),
  // The sheet writes these into its formulas, once armor is worn or a threshold is chosen.
  ...starting("0", "ArmorRef ArmorFort ArmorDex"),
  CTIgnoreDT: "",
  ...starting("", "DR SR SR|max EquipmentLoad droid-Show athletics-Show NoConstitution"),
  ...starting("", FEATURE_LISTS),
  ...starting("@{level}", "RefLevel|max FortLevel|max WillLevel"),
  level: "1",
  "level|max": "floor((@{level}+@{nonlevel})/2)",
  Size: "Medium",
  FP: "5",
  Grapple: sum("BAB GrpMod GrappleSize GrpMod|max"),
  GrpMod: "@{dex|max}",
  Reflex: sum("10 RefMod RefLevel RefClass RefMisc RefSizeMod"),
  ReflexFlatFooted: sum("10 dexpenalty RefLevel RefClass RefFlatFootedMisc RefSizeMod"),
  dexpenalty: "(@{dex|max}-abs(@{dex|max}))/2",
  Fortitude: sum("10 FortMod FortLevel FortClass FortMisc"),
  Will: sum("10 WillMod WillLevel WillClass WillMisc"),
  RefMod: "@{dex|max}",
  FortMod: "@{con|max}",
  WillMod: "@{wis|max}",
  RefLevel: "@{RefLevel|max}",
  FortLevel: "@{FortLevel|max}",
  DT: sum("DamageThresholdDefense DamageThresholdSize DamageThresholdMisc"),
  DamageThresholdDefense: "@{Fortitude}",
};

/** The NPC's tab has its own defenses, and shares the rest with the character's. */
const NPC = {
  RefTotal: sum("10 level dex|max RefSizeMod"),
  "RefTotal|max": sum("10 level dexpenalty RefSizeMod"),
  FortTotal: sum("10 level con|max"),
  WillTotal: sum("10 level wis|max"),
  "NPC-Fortitude": "@{FortTotal}",
  "NPC-Will": "@{WillTotal}",
  "NPC-DT": sum("NPC-DamageThresholdDefense DamageThresholdMisc DamageThresholdSize"),
  "NPC-DamageThresholdDefense": "@{NPC-Fortitude}",
};

/** @param {string} names */
const aboard = (names) => names.replace(/(?<!\S)(?=[a-z])/gi, "vehicle-");
const VEHICLE = {
  ...Object.assign({}, ...aboard("str dex int").split(" ").map(scoreBoxes)),
  ...starting("0", aboard("HP HP|max CT DR SR SR|max BAB GrpMod|max DTSizeMod DamageThresholdMisc")),
  ...starting("0", aboard("RefLevel RefMisc RefFlatFootedMisc FortMisc")),
  "vehicle-size": "Gargantuan",
  "vehicle-sizeMod": "-5",
  "vehicle-Reflex": sum(aboard("10 dex|max sizeMod RefLevel RefMisc")),
  "vehicle-ReflexFlatFooted": sum(aboard("10 sizeMod RefLevel RefFlatFootedMisc")),
  "vehicle-Fortitude": sum(aboard("10 str|max FortMisc")),
  "vehicle-DT": sum(aboard("Fortitude DTSizeMod DamageThresholdMisc")),
  "vehicle-Grapple": sum(aboard("BAB GrpMod GrpSize GrpMod|max")),
  "vehicle-GrpMod": "@{vehicle-str|max}",
  "vehicle-GrpSize": "15",
};

const WEAPON = {
  ...starting("", "WeaponName WeaponName|max"),
  damage: "2d8",
  WeaponCrit: "20",
  "WeaponCrit|max": "2",
};

export const BOXES = boxesOf({
  "": { tab: "1", ...CHARACTER, ...NPC, ...VEHICLE },
  // A vehicle's guns are rows of the same section as a character's attacks.
  attack: {
    ...WEAPON,
    ...starting("0", "attackModMisc damageMod damageMisc"),
    AttackTotal: sum("BAB attackMod attackModMisc ArmorType|max"),
    attackMod: "@{str|max}",
    DamageTotal: `${HALF_HEROIC_LEVEL}+${sum("damageMod damageMisc")}`,
    ...starting("", aboard("WeaponName AttackBAB|max")),
    ...starting("0", aboard("AttackBAB attackModMisc damageMisc")),
    "vehicle-WeaponPosition|max": "-2",
    "vehicle-damage": "4d10",
    "vehicle-damage|max": "2",
  },
  "NPC-attack": { ...WEAPON, Attack: sum("BAB str|max"), "damage|max": `@{str|max}+${HALF_HEROIC_LEVEL}` },
  "npc-skill": { Skill: "", "Skill|max": sum("str|max level|max") },
  CrewAssn: {
    ...starting("0", aboard("PilotMod PilotMisc InitiativeMod InitiativeMisc")),
    "vehicle-CrewStation": "Pilot",
    "vehicle-Pilot": sum(aboard("sizeMod dex|max PilotMod PilotMisc")),
    "vehicle-Initiative": sum(aboard("sizeMod dex|max InitiativeMod InitiativeMisc")),
  },
});
