/** OpenD6 Space counts in pips, and a skill from its attribute. The server takes whole die codes. */

import { fold, words } from "../text.js";
import { setting } from "./od6s-wounds.js";
import { itemsOf, number } from "./reading.js";

/** @type {Record<string, string>} */
export const ATTRIBUTES = {
  dexterity: "agi",
  knowledge: "kno",
  mechanical: "mec",
  perception: "per",
  strength: "str",
  technical: "tec",
};
/** @type {Record<string, string>} */
const FORCE_SKILLS = { channel: "control", transform: "alter" };

function pipsPerDie() {
  return number(setting("pip_per_dice")) || 3;
}

/**
 * @param {unknown} score
 * @param {number} [flat] Pips that never add up to a die.
 */
export function code(score, flat = 0) {
  const pips = Math.max(number(score) ?? 0, 0);
  const over = (pips % pipsPerDie()) + flat;
  return `${Math.floor(pips / pipsPerDie())}D${over > 0 ? `+${over}` : ""}`;
}

/** @param {string} text */
function pipsOf(text) {
  const [dice, pips] = text.split("D");
  return Number(dice) * pipsPerDie() + Number(pips);
}

/**
 * @param {any} actor
 * @param {string} key
 */
export function attributeScore(actor, key) {
  return number(actor.system.attributes[String(key).toLowerCase()]?.score) ?? 0;
}

/** @param {any} item */
export function ownPips({ system }) {
  return (number(system.base) ?? 0) + (number(system.mod) ?? 0);
}

/**
 * @param {any} actor
 * @param {any} item A skill or a specialization.
 */
export function skillCode(actor, item) {
  const attribute = item.system.isAdvancedSkill ? 0 : attributeScore(actor, item.system.attribute);
  if (setting("flat_skills")) return code(attribute, ownPips(item));
  return code(number(item.system.total) ?? attribute + ownPips(item));
}

/** @param {any} item */
export function skillName(item) {
  return FORCE_SKILLS[fold(item.name)] ?? item.name;
}

/**
 * Attributes come first, since raising one raises its skills.
 * @param {Json} sheet
 */
export function ranksOf({ attributes = {}, skills = {}, specializations = [] }) {
  const entries = [
    ...Object.entries(attributes).map(([name, rank]) => [["attribute", name], rank]),
    ...Object.entries(skills).map(([name, rank]) => [["skill", name], rank]),
    ...specializations.map((/** @type {Json} */ one) => [["specialization", one.name, one.skill], one.code]),
  ];
  return Object.fromEntries(entries.map(([key, rank]) => [JSON.stringify(key), rank]));
}

/**
 * @param {any} actor
 * @param {string} key One of `ranksOf`.
 * @param {string} [rank] Left out for a skill that is no longer known.
 * @returns {Promise<boolean>} False if the write was vetoed.
 */
export async function writeRank(actor, key, rank) {
  const [type, name, skill] = JSON.parse(key);
  if (type === "attribute") {
    const short = ATTRIBUTES[name];
    const gain = rank ? pipsOf(rank) - attributeScore(actor, short) : 0;
    const base = Number(actor.system.attributes[short].base) + gain;
    return !gain || Boolean(await actor.update({ [`system.attributes.${short}.base`]: base }));
  }
  const item = findItem(actor, type, name);
  if (!item) return !rank || learn(actor, type, name, skill, pipsOf(rank));
  const base = rank ? Number(item.system.base) + pipsOf(rank) - pipsOf(skillCode(actor, item)) : 0;
  return base === Number(item.system.base) || Boolean(await item.update({ "system.base": base }));
}

/**
 * @param {any} actor
 * @param {string} type
 * @param {string} name The rulebook's, which may join two of the sheet's: "climbing/jumping".
 */
function findItem(actor, type, name) {
  const spellings = [name, ...name.split("/")].map(fold);
  const found = itemsOf(actor, type).filter((item) => spellings.includes(fold(skillName(item))));
  return found.sort((a, b) => ownPips(b) - ownPips(a))[0];
}

/**
 * @param {any} actor
 * @param {string} type
 * @param {string} name
 * @param {string | undefined} skill
 * @param {number} pips
 */
async function learn(actor, type, name, skill, pips) {
  const listed = [...(game.items ?? [])].find((item) => fold(item.name) === fold(skill ?? name));
  // With nothing to copy from: a new skill starts just above its attribute.
  const gap = (/** @type {string} */ key) => Math.abs(pips - 1 - attributeScore(actor, key));
  const nearest = [...Object.values(ATTRIBUTES), "met"].sort((a, b) => gap(a) - gap(b))[0];
  const attribute = ((skill && findItem(actor, "skill", skill)) || listed)?.system.attribute ?? nearest;
  const system = { attribute, base: pips - attributeScore(actor, attribute), skill: skill && words(skill) };
  return (await actor.createEmbeddedDocuments("Item", [{ type, name: words(name), system }])).length > 0;
}
