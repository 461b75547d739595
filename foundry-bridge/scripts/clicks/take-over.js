/** Makes a click on a system's own sheet a Holotable request, if the server lists that action. */

import { isReadable, readActor } from "../actors.js";
import { ask } from "../relay.js";
import { describe, prepare, request } from "../requests.js";
import { idOf, idOfActor, selectedTokens } from "../roster.js";
import { MODULE } from "../settings.js";
import { adapter } from "../systems/index.js";
import { messageOf, notify, refusal, reporting, t } from "../text.js";

/**
 * @typedef {object} Click
 * @property {Actor} actor Who rolls.
 * @property {string} key What was clicked, as the reader's `clicks` know it: an item's id, a skill's key.
 * @property {Actor} [owner] Whose sheet has it, if that is the roller's vehicle.
 * @property {Json} [params] Further params by which to know the action.
 * @property {(action: Json) => boolean} [accepts] A last test of the action.
 * @property {Json} [options] What the player has chosen already, as params of the request.
 * @property {(result: Json) => unknown} [after] What the system does after its roll: spend a shot, say.
 */

/** A player whose GM has lost the server gets the system's roll after this long. */
const PATIENCE_MS = 5_000;

/** @type {MouseEvent | KeyboardEvent | undefined} A wrapped function is not given the event behind it. */
let latestInput;
let latestTaken = "";

export function watchInput() {
  for (const type of /** @type {const} */ (["pointerdown", "click", "keydown"])) {
    window.addEventListener(type, (event) => void (latestInput = event), true);
  }
}

/** @param {MouseEvent} [event] */
export function isWanted(event) {
  latestInput = event ?? latestInput;
  const { shiftKey, ctrlKey, altKey, metaKey } = latestInput ?? {};
  const held = shiftKey || ctrlKey || altKey || metaKey;
  return !held && Boolean(adapter()) && game.settings.get(MODULE, "sheetRolls");
}

/**
 * The token that an actor's click is made from. Hotbar macros name only the world actor.
 * @param {Actor} actor
 */
function tokenOf(actor) {
  const isOf = (/** @type {TokenDocument} */ token) => token.actorId === actor.id;
  const linked = canvas.scene?.tokens.find((token) => isOf(token) && token.actorLink);
  return actor.token ?? selectedTokens().find(isOf) ?? linked;
}

/** @param {Actor} actor */
export function combatantOf(actor) {
  const token = tokenOf(actor);
  return token ? idOf(token) : idOfActor(actor);
}

/**
 * @param {Click} click
 * @returns {Promise<boolean>} False leaves the roll to the system.
 */
export async function takeOver(click) {
  const { actor, key, owner, options = {} } = click;
  const token = tokenOf(actor);
  // With no token, an NPC's sheet is a template and not someone in the fight.
  if (actor.pack || !(token || owner || actor.hasPlayerOwner)) return false;
  const what = `${combatantOf(actor)} ${key}`;
  const isSecondOfTwo = latestInput instanceof MouseEvent && latestInput.detail > 1;
  if (isSecondOfTwo && what === latestTaken) return true;
  latestTaken = what;
  const tokens = token ? [token] : [];
  try {
    const action = await inTime(actionFor(click, tokens));
    await reporting(async () => {
      const result = await request(...(await prepare(action, options, tokens)));
      await click.after?.(result);
    });
    return true;
  } catch (error) {
    latestTaken = "";
    notify("info", t("notice.systemRolls", { why: messageOf(error) }));
    return false;
  }
}

/**
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
function inTime(work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(refusal("slow")), PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * @param {Click} click
 * @param {TokenDocument[]} tokens
 * @returns {Promise<Json>}
 */
async function actionFor({ actor, owner = actor, key, params, accepts = () => true }, tokens) {
  const described = await describe();
  const source = tokenOf(owner)?.actor ?? owner;
  const known = isReadable(source, described) && (await readActor(source, described)).clicks[key];
  if (!known) throw refusal("notListed");
  const wanted = { ...known, ...params };
  const { actions } = await ask("combatant.actions", { id: combatantOf(actor) }, tokens);
  const ride = owner === actor ? undefined : combatantOf(owner);
  const aboard = actions.filter(
    (/** @type {Json} */ one) => !ride || ride === (one.origin ?? one.params.vehicle),
  );
  if (!aboard.length) throw refusal("notAboard", { name: actor.name });
  const fitting = aboard.filter(
    (/** @type {Json} */ action) =>
      Object.entries(wanted).every(([name, value]) => action.params[name] === value) && accepts(action),
  );
  // The plainest one: "brawling" is a check before it is an attack, and a rifle fires single shots.
  const extras = (/** @type {Json} */ action) =>
    Object.keys(action.params).length + Number(Boolean(action.target));
  const [action] = fitting.sort((/** @type {Json} */ a, /** @type {Json} */ b) => extras(a) - extras(b));
  if (!action) throw refusal("notListed");
  return action;
}
