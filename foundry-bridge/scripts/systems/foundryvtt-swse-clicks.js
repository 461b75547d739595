/** Catches foundryvtt-swse's rolls ahead of its modifier dialog, and before it spends an action. */

import { clicking, wrapping } from "../clicks/seams.js";
import { combatantOf } from "../clicks/take-over.js";
import { foreignSetting } from "../settings.js";
import { fold } from "../kit/text.js";

/** @import { Click } from "../clicks/take-over.js" */
/** @import { Post } from "../sync/crews.js" */

export function seams() {
  const isCreature = (/** @type {any} */ actor) => actor.type === "character" || actor.type === "npc";
  const sometimes = () => false;
  return [
    wrapping(sheetAttack, (sheet, weapon) => shot(sheet.actor, weapon), "the sheet's attacks"),
    // Hotbar macros end here.
    wrapping("CONFIG.Actor.documentClass.prototype.useItem", (actor, item) =>
      item?.type === "weapon" ? shot(actor, item) : undefined,
    ),
    // These buttons open the dialog, or roll, before they call anything that could be wrapped.
    clicking(
      '[data-action="roll-skill"], .skill-roll-btn, .skill-name-btn.rollable',
      ({ dataset }, actor) => (dataset.skill ? { actor, key: `skill ${fold(dataset.skill)}` } : undefined),
      (actor, sheet) => isCreature(actor) && (sheet._shellSurface ?? "sheet") === "sheet",
    ),
    clicking(
      '[data-action="roll-unarmed-attack"]',
      (_, actor) => ({ actor, key: "swse-virtual-unarmed" }),
      sometimes,
    ),
    clicking('[data-action="roll-custom-skill"]', customSkill, sometimes),
    clicking('[data-action="roll-npc-statblock-attack"]', printedAttack, sometimes),
    clicking('[data-action="vehicle-crew-skill"][data-skill="attack"]', gunnery, sometimes),
  ];
}

/**
 * Where the world counts charges, a shot is spent as the system would, and it refuses an empty weapon itself.
 * @param {any} actor
 * @param {any} weapon
 * @returns {Click | undefined}
 */
function shot(actor, { id, system }) {
  const { current = 0, max = 0 } = system?.ammunition ?? {};
  if (!(max > 0 && foreignSetting(game.system.id, "trackBlasterCharges"))) return { actor, key: id };
  const spent = [{ _id: id, "system.ammunition.current": current - 1 }];
  const after = () => /** @type {Json} */ (game).swse.ActorEngine.updateOwnedItems(actor, spent);
  return current > 0 ? { actor, key: id, after } : undefined;
}

/**
 * @param {HTMLElement} button
 * @param {any} actor
 */
function customSkill({ dataset }, actor) {
  const skill = actor.system.customSkills.find((/** @type {Json} */ { id }) => id === dataset.customSkillId);
  return { actor, key: `skill ${fold(skill.label)}` };
}

/** The sheet's class is reached only through the list of registered sheets. */
function sheetAttack() {
  const method = "_runCanonicalAttackWithPreroll";
  const sheets = /** @type {Json} */ (CONFIG.Actor).sheetClasses?.character ?? {};
  const id = Object.keys(sheets).find((one) => sheets[one].cls?.prototype[method]);
  return id ? ["CONFIG", "Actor", "sheetClasses", "character", id, "cls", "prototype", method] : undefined;
}

/**
 * A printed line has no id, and two can share a name and a bonus, so it is known by all its words.
 * @param {HTMLElement} button
 * @param {any} actor
 * @returns {Click | undefined}
 */
function printedAttack(button, actor) {
  const { itemId, attackName, attackBonus } = button.dataset;
  if (itemId) return undefined;
  const shown = (/** @type {string} */ selector) =>
    button.closest(".swse-npc-attack-item")?.querySelector(selector)?.textContent ?? "";
  const damage = shown(".swse-npc-attack-meta :last-child").replace("Damage", "");
  const notes = shown(".swse-npc-attack-notes").replace("Special attack marker", "");
  return { actor, key: `line ${fold([attackName, attackBonus, damage, notes].join(""))}` };
}

/**
 * Whoever is at the station fires. With nobody there, the vehicle's own crew does.
 * @param {HTMLElement} button
 * @param {any} vehicle
 * @returns {Click | undefined}
 */
function gunnery({ dataset: { station = "", weaponId: key = "" } }, vehicle) {
  const seated = stationsOf(vehicle)[station];
  if (!seated) return { actor: vehicle, key };
  const actor = actorIn(seated);
  return actor && { actor, key, owner: vehicle, params: { vehicle: combatantOf(vehicle) } };
}

/**
 * @param {any} vehicle
 * @returns {Record<string, Json | string>} Older vehicles keep their crew in `ownedActors` alone.
 */
function stationsOf({ system }) {
  const older = Object.values(system.ownedActors ?? []).map((one) => [one?.position ?? one?.role, one]);
  const stations = [...older, ...Object.entries(system.crewPositions ?? {})];
  return Object.fromEntries(stations.filter(([station, seated]) => station && seated));
}

/**
 * @param {Json | string} seated A reference, or in older data a UUID or an id.
 * @returns {any}
 */
function actorIn(seated) {
  const [uuid, id] =
    typeof seated === "string" ? [seated, seated] : [seated.uuid, seated.id ?? seated.actorId];
  const found = /** @type {any} */ (uuid && foundry.utils.fromUuidSync(uuid, { strict: false }));
  // For an actor in a compendium it gives only an entry of the index.
  return found?.documentName === "Actor" ? found : game.actors.get(id);
}

/**
 * Everyone but the pilot goes aboard as a gunner, the only other post that the rules have.
 * @param {any} actor
 * @returns {{uuid: string, post: Post}[] | undefined}
 */
export function crewOf(actor) {
  if (actor.type !== "vehicle") return undefined;
  return Object.entries(stationsOf(actor)).flatMap(([station, seated]) => {
    const uuid = actorIn(seated)?.uuid;
    return uuid ? [{ uuid, post: station === "pilot" ? "pilot" : "gunner" }] : [];
  });
}
