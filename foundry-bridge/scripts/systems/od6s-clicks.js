/** Where OpenD6 Space's sheets, its hotbar macros and Token Action HUD start a roll. */

import { clicking, wrapping } from "../clicks/seams.js";
import { combatantOf } from "../clicks/take-over.js";
import { fold } from "../kit/text.js";

/** @import { Click } from "../clicks/take-over.js" */

const SCORES = ".rolldialog:is([data-type=attribute], [data-type=skill], [data-type=specialization])";
const ROLLED_ITEMS = ["weapon", "vehicle-weapon", "starship-weapon", "skill", "specialization"];
const ATTRIBUTES = ["agi", "kno", "mec", "per", "str", "tec"];

/** @type {(action: Json) => boolean} */
const isDodge = ({ method, params }) => method === "d6.react" && !params.full && !params.reaction;

/** @type {Record<string, (action: Json) => boolean>} What each of the system's actions is. */
const ACTIONS = {
  brawlattack: ({ method }) => method === "d6.melee",
  // Where no dodge can be made ahead of a shot, it is a plain roll of the skill.
  dodge: (action) => !action.params.vehicle && (isDodge(action) || action.params.skill === "dodge"),
  vehicledodge: isDodge,
  vehicleramattack: ({ method }) => method === "d6.ram",
};

/** @param {any} actor */
export function isVehicle(actor) {
  return ["vehicle", "starship"].includes(actor.type);
}

export function seams() {
  const hasScores = (/** @type {any} */ actor) => "wounds" in actor.system && isInPlay(actor);
  return [
    wrapping("CONFIG.Item.documentClass.prototype.roll", itemRoll),
    wrapping("CONFIG.Actor.documentClass.prototype.rollAttribute", attributeRoll),
    wrapping("CONFIG.Actor.documentClass.prototype.rollAction", actionRoll),
    clicking(SCORES, scoreClick, hasScores),
    clicking(".combat-action, .vehicle-action", actionClick, hasScores),
  ];
}

/** @param {any} actor */
function isInPlay(actor) {
  return actor.system.sheetmode.value === "normal";
}

/**
 * @param {any} actor
 * @param {string} key
 * @param {Partial<Click>} [more]
 * @returns {Click | undefined}
 */
function click(actor, key, more) {
  // A Force Point that is ticked on the sheet is spent already, and only the system's roll doubles for it.
  if (!isInPlay(actor) || actor.getFlag(game.system.id, "fatepointeffect")) return undefined;
  const declared = actor.items.filter((/** @type {Json} */ item) => item.type === "action").length;
  const options = declared > 1 ? { actions: declared } : {};
  return { actor, key, accepts: ACTIONS[key], options, ...more };
}

/**
 * @param {any} item
 * @param {boolean} [parry]
 * @param {string} [region] Where a grenade has been placed.
 */
function itemRoll(item, parry, region) {
  const { actor, type, system } = item;
  if (!actor || parry || region || item.getFlag(game.system.id, "explosiveSet")) return undefined;
  if (type !== "action") return ROLLED_ITEMS.includes(type) ? ownItem(actor, item) : undefined;
  if (system.subtype === "attribute") return attributeRoll(actor, system.itemId);
  if (!["skill", "specialization"].includes(system.subtype)) {
    // The system hands a weapon's row on to that weapon's own roll.
    return system.itemId ? undefined : actionRoll(actor, system.subtype);
  }
  return ownItem(actor, actor.items.get(system.itemId));
}

/**
 * @param {any} actor
 * @param {any} item
 */
function ownItem(actor, item) {
  if (!item) return undefined;
  const dodges = item.type === "skill" && fold(item.name) === "dodge" && !isVehicle(actor);
  return click(actor, dodges ? "dodge" : item.id);
}

/**
 * @param {any} actor
 * @param {string} [key]
 */
function attributeRoll(actor, key = "") {
  return ATTRIBUTES.includes(key) ? click(actor, key) : undefined;
}

/**
 * @param {any} actor
 * @param {string} key One of the system's actions, or a weapon of the vehicle that the actor is aboard.
 * @returns {Click | undefined}
 */
function actionRoll(actor, key) {
  const { uuid, vehicle_weapons: guns = [] } = actor.system.vehicle ?? {};
  const isGun = guns.some((/** @type {Json} */ gun) => (gun._id ?? gun.id) === key);
  if (!isGun && !Object.hasOwn(ACTIONS, key)) return undefined;
  if (isVehicle(actor) || !(isGun || key.startsWith("vehicle"))) return click(actor, key);
  const ride = /** @type {any} */ (uuid && foundry.utils.fromUuidSync(uuid));
  const owner = ride?.actor ?? ride;
  return owner ? click(actor, key, { owner, params: { vehicle: combatantOf(owner) } }) : undefined;
}

/**
 * An attribute's cell holds only its label, which a GM can change.
 * @param {HTMLElement} element
 * @param {any} actor
 */
function scoreClick({ dataset: { type, label, itemId } }, actor) {
  if (type !== "attribute") return ownItem(actor, actor.items.get(itemId));
  const isLabelled = (/** @type {string} */ key) =>
    game.i18n.localize(actor.system.attributes[key].label) === label;
  return attributeRoll(actor, ATTRIBUTES.find(isLabelled));
}

/**
 * A button for one of the actor's own items is caught later, at that item's roll.
 * @param {HTMLElement} element
 * @param {any} actor
 */
function actionClick({ dataset: { type = "", id = "" } }, actor) {
  if (type === "attribute") return attributeRoll(actor, id);
  return actionRoll(actor, type === "vehiclerangedweaponattack" ? id : type);
}
