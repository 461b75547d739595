/** Token actions for a character's own weapons and main skills. */
/* global createObj, findObjs, getObj */

import { fold } from "../../extension/kit/text.js";
import { pick } from "../chat/html.js";
import { readCombatant } from "../enrol.js";
import { soon } from "../sandbox.js";
import { read } from "../sheets/fields.js";
import { Reader } from "../sheets/reader.js";
import { mapping } from "../table.js";

/** @typedef {{name: string, action: string}} Ability */

/** Of weapons, and again of skills, so that the buttons do not cover the map. */
const MOST = 8;

/** @param {string} name Roll20 would act on its signs, and the server ignores them. */
const wordsOf = (name) => name.split(/[^\p{L}\p{M}\p{N}]+/u).filter(Boolean);

/**
 * The description of an ability that the Mod made. It no longer fits once someone has edited that.
 * @param {Ability} ability
 */
const seal = ({ name, action }) => `Kept by Holotable: ${name} ${action}`;

/**
 * @param {Roll20Object} token
 * @returns {Ability[]}
 */
function wantedFor(token) {
  const reader = new Reader(token.get("represents"), mapping());
  const { layout, fields } = readCombatant(token, reader);
  /** @type {string[][]} */
  const weapons = fields.sheet.weapons.slice(0, MOST).map((/** @type {Json} */ { name }) => wordsOf(name));
  /** @type {string[][]} */
  const skills = read(layout.mainSkills, reader).slice(0, MOST).map(wordsOf);
  const attacks = weapons.filter((words) => words.length).map((words) => ({
    name: words.join("-"),
    // Picking a target can drop the selection.
    action: `!ht attack ${words.join(" ")} token=@{selected|token_id} ${pick("Target")}`,
  }));
  const checks = skills.filter((words) => words.length).map((words) => {
    const name = words.map((word) => word.replace(/^./u, (letter) => letter.toUpperCase())).join("-");
    const isWeapon = attacks.some((attack) => fold(attack.name) === fold(name));
    return { name: isWeapon ? `${name}-Skill` : name, action: `!ht skill ${words.join(" ")}` };
  });
  return [...attacks, ...checks];
}

/** @param {string} character */
function update(character) {
  const [token] = findObjs({ _type: "graphic", represents: character });
  if (!token || !getObj("character", character)) return;
  const wanted = wantedFor(token);
  const taken = new Set();
  for (const ability of findObjs({ _type: "ability", _characterid: character })) {
    const [name, action, description] = ["name", "action", "description"].map((key) => ability.get(key));
    const isOurs = description === seal({ name, action });
    if (isOurs && !wanted.some((one) => one.name === name && one.action === action)) ability.remove();
    else taken.add(fold(name));
  }
  for (const one of wanted) {
    if (taken.has(fold(one.name))) continue;
    taken.add(fold(one.name));
    createObj("ability", { _characterid: character, ...one, description: seal(one), istokenaction: true });
  }
}

/** @param {string} character One that has no token is left alone. */
export function keepAbilities(character) {
  const hasAny = mapping().layouts.every((layout) => layout.mainSkills);
  if (character && hasAny) soon(`abilities of ${character}`, () => update(character));
}

export function keepAllAbilities() {
  new Set(findObjs({ _type: "graphic" }).map((token) => token.get("represents"))).forEach(keepAbilities);
}
