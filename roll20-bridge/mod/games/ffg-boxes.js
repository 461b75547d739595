/** The boxes that are read from the "Star Wars FFG API-Compatible" sheet, and what they start as. */

import { boxesOf, starting } from "../sheets/reader.js";

/**
 * @typedef {object} Tab One of the four on which a living thing is kept. They differ in little but names.
 * @property {string} id Also the start of the names of its critical injuries.
 * @property {string} prefix The start of most of its names.
 * @property {string} stats The start of the names of its thresholds, soak and defenses.
 * @property {string[]} skills The server knows each by the sheet's name for it.
 * @property {string[]} custom The boxes that name skills of its own.
 * @property {string} [customRows] A section with more of those.
 * @property {string} [talents] A section. An NPC has a text box instead.
 * @property {string} [powers] A section. Only a tab that has one has a Force rating.
 */

export const CHARACTERISTICS = ["brawn", "agility", "intellect", "cunning", "willpower", "presence"];
const NPC_SKILLS = ["Cool", "Vigilance", "Brawl", "Gunnery", "Melee", "Lightsaber", "Light", "Heavy"];
const SKILLS = `Astrogation Athletics Charm Coercion Computers Coordination Deception Discipline Leadership
  Mechanics Medicine Negotiation Perception Planetary Space Resilience Skulduggery Stealth Streetwise
  Survival Core Education Lore Outer Underworld Xenology Warfare`.split(/\s+/).concat(NPC_SKILLS);
export const CUSTOM_IN_A_ROW = "customskillname1";
export const ZONES = ["fore", "aft", "port", "starboard"];
/** The boxes for the name and the rank of each upgrade. The fifth rank's has no number. */
export const UPGRADES = Array.from({ length: 11 }, (_, at) => {
  return [`forceupgradetype${at + 1}`, `forceupgrade${at === 4 ? "" : at + 1}`];
});
/** The dice pool at the top of a sheet. The GM's has "gm" after each name. */
export const POOL = [
  ...["g", "y", "p", "r", "b", "blk", "w"],
  ...["upgradeAbility", "downgradeProficiency", "upgradeDifficulty", "downgradeChallenge"],
];

/** @param {number} count */
const customSkills = (count) => Array.from({ length: count }, (_, at) => `customskillname${at + 1}`);

/** @type {Record<"character" | "companion" | "npc" | "beast", Tab>} */
export const TABS = {
  character: {
    ...{ id: "character", prefix: "", stats: "", skills: SKILLS, custom: [] },
    ...{ customRows: "customSkills", talents: "skills", powers: "powers" },
  },
  companion: {
    ...{ id: "companion", prefix: "companion-", stats: "companion-", skills: SKILLS },
    ...{ custom: customSkills(2), talents: "companion-talents", powers: "companion-powers" },
  },
  npc: {
    ...{ id: "npc", prefix: "npc-", stats: "npc-", skills: NPC_SKILLS, custom: customSkills(5) },
    powers: "npc-powers",
  },
  beast: {
    ...{ id: "beast", prefix: "beast-", stats: "transport-beast-", custom: ["customskillname"] },
    skills: ["Athletics", "Brawl", "Cool", "Survival", "Vigilance"],
    ...{ customRows: "beast-skills", talents: "beast-skills" },
  },
};

/** The start of the names of each kind of vehicle's critical hits. */
export const CRAFT = { space: "starship", planetary: "vehicle" };

/** @type {Record<string, Record<string, string>>} */
const sections = {};

/**
 * @param {string | undefined} section Nothing is added without one.
 * @param {string} prefix
 * @param {...Record<string, string>} groups
 */
function add(section, prefix, ...groups) {
  if (section === undefined) return;
  const boxes = groups.flatMap(Object.entries).map(([name, start]) => [prefix + name, start]);
  sections[section] = { ...sections[section], ...Object.fromEntries(boxes) };
}

/** @param {string} owner */
function addCriticals(owner) {
  add(`crit${owner}`, `${owner}-`, starting("", "critName critId"), { critSeverity: "4" });
  add("", `${owner}-`, { critAddOffset: "" });
}

for (const { id, prefix, stats, skills, custom, customRows, talents, powers } of Object.values(TABS)) {
  /** @param {string} key */
  const skill = (key) => ({ [`rank${key}`]: "0", [`dice${key}`]: "" });
  /** @param {string} key */
  const own = (key) => ({ ...skill(key), [key]: "", [`char${key}`]: `@{${prefix}brawn}` });
  add("", prefix, starting("1", CHARACTERISTICS), ...skills.map(skill), ...custom.map(own));
  add("", stats, starting("1", "wounds|max soak encumbrance|max"));
  add("", stats, starting("0", "wounds strain strain|max meleedefense rangeddefense encumbrance"));
  if (skills.includes("Lightsaber")) add("", prefix, { charLightsaber: `@{${prefix}brawn}` });
  if (powers) add("", prefix, starting("0", "forcerating forcecommitted"));
  add(powers, prefix, starting("", ["forcepowername", ...UPGRADES.flat()]));
  add(customRows, prefix, own(CUSTOM_IN_A_ROW));
  add(talents, prefix, starting("", "talentname talentrank"));
  const group = id === "npc" ? "|@{npc-minion-group-size}|@{npc-minionskillBrawl}" : "";
  add(`${prefix}weapons`, prefix, starting("", "weaponmake weaponspecial weapondice weaponcondition"), {
    ...starting("0", "damage critical"),
    weaponrange: "Engaged",
    weaponskill: `skill(@{${prefix}rankBrawl}|@{${prefix}brawn}${group})`,
  });
  addCriticals(id);
}

for (const [type, owner] of Object.entries(CRAFT)) {
  add("", `${type}-`, starting("0", "silhouette speed speed_current handling ship_armor"));
  add("", `${type}-`, starting("0", "hull_trauma hull_trauma|max system_strain system_strain|max"));
  add("", `${type}-def`, starting("0", ZONES));
  add(`${type}Weapons`, `${type}Weapon`, starting("", "Name Special Dice"), starting("0", "Dmg Crit"), {
    Range: "Close",
    Skill: "skill:agility,rankGunnery",
  });
  addCriticals(owner);
}

add("", "", starting("1", "pcgm v-sheet npc-minion-group-size transport-beast-silhouette"));
add("", "", starting("", "npc-type npc-talents"), starting("0", POOL.flatMap((box) => [box, `${box}gm`])));
add("", "npc-minionskill", starting("", [...NPC_SKILLS, ...TABS.npc.custom]));
add("obligation", "", { obligationtype1: "", obligationmag1: "0" });
add("signature", "", { sigabilityname: "" });

export const BOXES = boxesOf(sections);
