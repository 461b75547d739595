/** The FFG sheet's buttons that roll dice. */

import { fold } from "../../../extension/kit/text.js";
import { combatantOf, playersOf } from "../../board/tokens.js";
import { button, line, panel, pick, pressing, quiet } from "../../chat/html.js";
import { readCombatant } from "../../enrol.js";
import { inWords, summed } from "../ffg-dice.js";
import { ask } from "../../requests.js";
import { Fault } from "../../sandbox.js";
import { shortened } from "../../sheets/fields.js";
import { table } from "../../table.js";
import { figureIn, skillDice } from "./button.js";

/** @typedef {import("./press.js").Press} Press */

/** What a button's label adds to the name of the skill's boxes. */
const TRIMMINGS = /^(riding beast-)?((ranged|piloting)\W+)?|( worlds| rim|\])$/gi;

/**
 * The request for the dice as they are written, which needs neither a token nor the server's sheet.
 * @param {Press} press
 */
function asWritten({ button: { label, calls, own }, extraDice, character, token }) {
  const pool = inWords(summed(skillDice(calls), own, extraDice));
  if (!pool) throw new Fault("There are no dice in that pool.");
  const what = label.weapon ?? label["power name"] ?? label["make/model"] ?? label.skill;
  // The GM may be keeping a character's name from the players.
  const who = !token && character && playersOf(character).length > 0 && character.get("name");
  return { pool, label: shortened([who, what].filter(Boolean).join(": ")) || undefined };
}

/**
 * @param {Press} press
 * @param {Json} sheet
 * @returns {Json | undefined} The params of a check, if the server would start from the same dice.
 */
function asCheck({ button: { label, calls, own }, extraDice, skillBox }, sheet) {
  if ("make/model" in label) return undefined;
  const named = skillBox ?? (label["skill name"] ?? label.skill ?? "").replace(TRIMMINGS, "");
  /** @param {Json} bySkill */
  const entryIn = (bySkill) => Object.entries(bySkill).find(([name]) => fold(name) === fold(named))?.[1];
  const [rank, characteristic] = calls.skill.slice(0, 2).map(figureIn);
  const isOwn = Object.values(sheet.characteristics).includes(characteristic);
  if (!fold(named) || !isOwn || rank !== (entryIn(sheet.skills) ?? 0)) return undefined;
  // The skill's own dice box is on the server already. A crew role's or a power's is not.
  const isBox = !skillBox && !label["power name"];
  if (isBox && inWords(own) && inWords(own) !== entryIn(sheet.skill_modifiers)) return undefined;
  const { difficulty = 0, ...rest } = summed(extraDice, isBox ? {} : own);
  return { skill: named, difficulty: Math.max(difficulty, 0), modifier: inWords(rest) || undefined };
}

/**
 * A sheet's button cannot ask for a target, so it is answered with one that can.
 * @param {Press} press
 * @param {Json[]} weapons Those that it could mean.
 */
function offerAttack(press, weapons) {
  const { difficulty = 0, challenge = 0, ...rest } = press.extraDice;
  const [added, replaced] = [inWords(rest), inWords({ difficulty, challenge })];
  const options = `token=${press.actor.id} modifier="${added}" ${pick("Target")}`;
  const plain = { method: "ffg.roll", params: { ...asWritten(press), actor: combatantOf(press.actor) } };
  press.order.reply(
    panel("Attack", [
      weapons.map(({ name }) => button([name, ": pick the target"], `attack ${fold(name)} ${options}`)),
      added && line(quiet(`Added to the attack: ${added}.`)),
      replaced && line(quiet(`The range sets the difficulty, in place of ${replaced}.`)),
      line(button("Just roll the dice", pressing(plain))),
    ]),
  );
}

/**
 * @param {Press} press
 * @param {Json} sheet
 * @returns {Json[]} Two rows may have one name, which the server's sheet then numbers.
 */
function weaponsMeant({ button: { label, own } }, sheet) {
  const lead = "companion name" in label ? "Companion " : "";
  const name = label["make/model"] ?? label.weapon?.replace(lead, "");
  if (!name || !fold(name) || "vehicle" in label) return [];
  return sheet.weapons.filter((/** @type {Json} */ one) => {
    const isNamed = [one.name, one.name.replace(/ \d+$/, "")].map(fold).includes(fold(name));
    return isNamed && (one.modifier ?? "") === inWords(own);
  });
}

/** @param {Press} press */
export async function roll(press) {
  const { button: pressed, order, token, reader } = press;
  const { label, calls, fromSheet } = pressed;
  const sheet = token && reader && fromSheet && readCombatant(token, reader).fields.sheet;
  if (sheet?.characteristics) {
    const weapons = weaponsMeant(press, sheet);
    if (weapons.length) return offerAttack(press, weapons);
    const check = calls.skill && !calls.opposed && asCheck(press, sheet);
    if (check) return order.send("ffg.check", check, token);
    const power = !calls.skill && !inWords(press.extraDice) && label["power name"];
    if (power) return order.send("ffg.force", { power: shortened(power) }, token);
  }
  return order.send("ffg.roll", asWritten(press), token);
}

/**
 * As with a sheet that writes to the tracker, a player's click may start the encounter.
 * @param {Press} press
 */
export async function initiative({ button: { label, words, own }, extraDice, actor }) {
  const modifier = inWords(summed(own, extraDice));
  const params = {
    combatants: [actor.id],
    skill: /cool/i.test(label.skill) ? "cool" : "vigilance",
    modifiers: modifier ? { [actor.id]: modifier } : undefined,
    allies: words.includes("pcinit") && !playersOf(actor).length ? [actor.id] : undefined,
  };
  await ask({ method: table.fields.encounter ? "encounter.join" : "encounter.start", params });
}
