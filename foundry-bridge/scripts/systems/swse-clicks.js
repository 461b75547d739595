/** Rolls in the `swse` system. Its sheet calls its own functions, and macros call those on `game.swse`. */

import { clicking, wrapping } from "../clicks/seams.js";
import { combatantOf } from "../clicks/take-over.js";

/** @import { Click } from "../clicks/take-over.js" */

const NUMBER = /^[+-]?\d+$/;
const DICE = /^[+-]?\d+(d\d+)?([+-]\d+(d\d+)?)*$/;

export function seams() {
  return [
    clicking("button.attack", attackButton, (actor) => actor.attack?.attacks.length > 0),
    clicking(
      '[data-type="skill"] .rollable, .rollable[data-type="ability"]',
      (element, actor) => check(actor, dataOf(element, "[data-variable]").variable),
      (actor) => ["character", "npc"].includes(actor.type),
    ),
    wrapping("game.swse.makeAttack", (_, data) => attackMacro(data)),
    wrapping("game.swse.rollVariable", (_, id, variable) =>
      check(game.actors.tokens?.[id] ?? game.actors.get(id), variable),
    ),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {string} selector
 * @returns {DOMStringMap}
 */
function dataOf(element, selector) {
  return /** @type {HTMLElement | null} */ (element.closest(selector))?.dataset ?? {};
}

/**
 * @param {any} actor
 * @param {string | undefined} variable Such as "@UseComputer" or "@STRROLL".
 * @returns {Click | undefined}
 */
function check(actor, variable) {
  // In a fight, the system rolls Initiative into the tracker.
  if (!actor || !variable || (variable.startsWith("@Initiative") && game.combat)) return undefined;
  return { actor, key: variable.toLowerCase() };
}

/**
 * The key is on the button in some releases, and around it in others. Several are a full attack.
 * @param {HTMLElement} button
 * @param {any} actor
 */
function attackButton(button, actor) {
  const { attackKey, attackKeys } = dataOf(button, "[data-attack-key], [data-attack-keys]");
  return attackKeys ? undefined : attack(actor, attackKey, {});
}

/**
 * A full attack, and any choice that a request cannot carry, leave the attack to the system.
 * @param {Json} data
 */
function attackMacro({ actorUUID, attackKeys, type = "SINGLE_ATTACK", changes, ...others }) {
  const options = optionsOf(changes ?? []);
  const isPlain = Object.values({ ...others, actorId: null })
    .flat()
    .every((value) => !value);
  if (type !== "SINGLE_ATTACK" || attackKeys?.length !== 1 || !isPlain || !options) return undefined;
  return attack(foundry.utils.fromUuidSync(actorUUID), attackKeys[0], options);
}

/**
 * @param {Json[]} changes What a macro has saved, or Token Action HUD has primed.
 * @returns {Json | undefined} Undefined if one of them has no param.
 */
function optionsOf(changes) {
  let [modifier, damage] = [0, ""];
  for (const { key, value, modifiers } of changes) {
    const text = String(value ?? "").replaceAll(" ", "");
    if (!text || Number(text) === 0) continue;
    if (modifiers?.length) return undefined;
    if (key === "toHitModifier" && NUMBER.test(text)) modifier += Number(text);
    else if (key === "damage" && DICE.test(text)) damage += /^[+-]/.test(text) ? text : `+${text}`;
    else return undefined;
  }
  return { ...(modifier && { modifier }), ...(damage && { damage_modifier: damage }) };
}

/**
 * @param {any} actor Whose sheet lists the attack.
 * @param {string | undefined} attackKey
 * @param {Json} options
 * @returns {Click | undefined}
 */
function attack(actor, attackKey, options) {
  const found = actor?.attack.attacks.find((/** @type {any} */ one) => one.attackKey === attackKey);
  if (!found) return undefined;
  const click = { key: found.item.id ?? found.name, options, after: () => found.reduceAmmunition?.() };
  const [owner, operator] = [found.parent ?? actor, found.operator];
  // With nobody at the weapon's post, the vehicle fires it with the bonus of its nameless crew.
  if (operator?.documentName !== "Actor" || operator.uuid === owner.uuid) return { ...click, actor: owner };
  return { ...click, actor: operator, owner, params: { vehicle: combatantOf(owner) } };
}
