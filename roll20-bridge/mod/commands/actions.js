/** The ready requests that the server lists for a combatant, completed from the map. */

import { unpack } from "../../extension/wire/base32.js";
import { isInChase } from "../board/chase.js";
import { distanceBetween } from "../board/distance.js";
import { combatantOf } from "../board/tokens.js";
import { ask } from "../requests.js";
import { Fault } from "../sandbox.js";
import { folded } from "../sheets/fields.js";
import { actionMenu } from "./menus.js";
import { takeOffer } from "./offers.js";

/** @typedef {import("./order.js").Order} Order */

/**
 * Makes the action that the words name, or else shows those that they could mean.
 * @param {Order} order
 * @param {string[]} groups
 */
export async function act(order, groups) {
  const { actor: token, player } = order;
  const listed = await ask({ player, token, method: "combatant.actions" });
  const wanted = folded(order.words.join(""));
  /** @type {Json[]} */
  const all = listed.actions
    .filter((/** @type {Json} */ action) => !groups.length || groups.includes(action.group))
    .map((/** @type {Json} */ action) => ({ ...action, controls: listed.controls[action.controls] }));
  const exact = all.filter(({ label }) => folded(label) === wanted);
  const meant = exact.length ? exact : all.filter(({ label }) => folded(label).includes(wanted));
  if (wanted && !meant.length) {
    const known = all.map(({ label }) => label).join(", ") || "nothing";
    throw new Fault(`"${order.words.join(" ")}" is not on this token's list: ${known}.`);
  }
  const [action] = meant;
  const chosen = meant.length === 1 && (wanted || order.targets.length) && isReady(order, action);
  if (chosen) await perform(order, action);
  else order.reply(actionMenu(order, meant, groups));
}

/**
 * @param {Order} order
 * @param {Json} action
 */
function isReady({ params, targets }, action) {
  const aimed = action.target ?? action.targets ?? action.measured_targets;
  const answered = action.needs.every((/** @type {Json} */ { name }) => name in params);
  return answered && (!aimed || targets.length > 0 || aimed in params);
}

/**
 * @param {Order} order
 * @param {Json} action
 */
function perform(order, action) {
  const { actor, targets, selected } = order;
  const [target] = targets;
  const params = { ...action.params };
  /** @param {Roll20Object} from */
  const rangeFrom = (from) => {
    const typed = ["meters", "units", "range"].some((name) => name in order.params);
    const known = typed || (!action.needsDistance && [from, target].every(isInChase));
    return known ? order.params[action.distance] : distanceBetween(from, target, action.distance);
  };
  if (target && action.volley && new Set(selected.map(combatantOf)).size > 1) {
    const attackers = selected.map((one) => ({ id: one.id, meters: rangeFrom(one) }));
    return order.send(action.volley, { attackers, target: target.id, weapon: params.weapon });
  }
  if (target && action.target) params[action.target] = target.id;
  if (target && action.targets) params[action.targets] = targets.map((one) => one.id);
  if (target && action.measured_targets) {
    const measured = targets.map((one) => ({ id: one.id, meters: distanceBetween(actor, one) }));
    params[action.measured_targets] = measured;
  }
  if (target && action.distance) params[action.distance] = rangeFrom(actor);
  if (target && action.heading) params.toward = target.id;
  return order.send(action.method, params, actor);
}

/**
 * A button from a menu or a card.
 * @param {Order} order
 */
export function press(order) {
  const request = unpack(order.words[0] ?? "");
  if (typeof request?.method !== "string") throw new Fault("That button is damaged. Open the menu again.");
  if (request.group) return perform(order, request);
  return request.once ? takeOffer(order, request) : order.send(request.method, request.params);
}
