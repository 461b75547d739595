/** Writes advancement back. OpenD6 Space counts in pips, and a skill from its attribute. */

import { readActor } from "../actors.js";
import { call, link } from "../link.js";
import { fold, words } from "../kit/text.js";
import { setting } from "./od6s-wounds.js";
import { number } from "./reading.js";

const ATTRIBUTES = ["agi", "kno", "mec", "per", "str", "tec", "met"];

/** @param {string} code */
function pipsOf(code) {
  const [dice, pips] = code.split("D");
  return Number(dice) * (number(setting("pip_per_dice")) || 3) + Number(pips);
}

/**
 * @param {any} actor
 * @param {string} key
 */
function attributeScore(actor, key) {
  return number(actor.system.attributes[String(key).toLowerCase()]?.score) ?? 0;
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
 * Adds what the rank has gained over the server's reading of the actor, so that effects stay effects.
 * @param {any} actor
 * @param {string} key One of `ranksOf`.
 * @param {string} [rank] Left out for a skill that is no longer known.
 * @returns {Promise<boolean>} False if the write was vetoed.
 */
export async function writeRank(actor, key, rank) {
  const [type, name, parent] = JSON.parse(key);
  const { sheet, clicks } = await readActor(actor, link.game ?? {}, call);
  const now = ranksOf(sheet)[key];
  const gainOver = (/** @type {number} */ untrained) =>
    rank ? pipsOf(rank) - (now ? pipsOf(now) : untrained) : 0;
  /** @type {(id: string, skill: string, special?: string) => boolean} */
  const isFor = (id, skill, special) => clicks[id]?.skill === skill && clicks[id].specialization === special;
  if (type === "attribute") {
    const short = ATTRIBUTES.find((one) => isFor(one, name)) ?? "";
    const base = Number(actor.system.attributes[short].base) + gainOver(0);
    return !gainOver(0) || Boolean(await actor.update({ [`system.attributes.${short}.base`]: base }));
  }
  const skill = actor.items.find((/** @type {Json} */ { id }) => isFor(id, parent ?? name));
  const item = parent ? actor.items.find((/** @type {Json} */ { id }) => isFor(id, parent, name)) : skill;
  if (item) {
    const { base, attribute, isAdvancedSkill } = item.system;
    const next = rank ? Number(base) + gainOver(isAdvancedSkill ? 0 : attributeScore(actor, attribute)) : 0;
    return next === Number(base) || Boolean(await item.update({ "system.base": next }));
  }
  if (!rank) return true;
  const model = skill ?? [...(game.items ?? [])].find((one) => fold(one.name) === fold(parent ?? name));
  const attribute = model?.system.attribute ?? attributeBelow(actor, rank);
  const system = {
    attribute,
    base: gainOver(attributeScore(actor, attribute)),
    skill: parent && words(parent),
  };
  return (await actor.createEmbeddedDocuments("Item", [{ type, name: words(name), system }])).length > 0;
}

/**
 * With nothing to copy from: a new skill starts just above its attribute.
 * @param {any} actor
 * @param {string} rank
 */
function attributeBelow(actor, rank) {
  const gap = (/** @type {string} */ key) => Math.abs(pipsOf(rank) - 1 - attributeScore(actor, key));
  return [...ATTRIBUTES].sort((a, b) => gap(a) - gap(b))[0];
}
