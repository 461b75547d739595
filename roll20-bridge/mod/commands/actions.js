/** The ready requests that the server lists for a combatant, completed from the map. */

import { actionsNamed, aimOf, bind, hasTooMany } from "../../extension/kit/actions.js";
import { unpack } from "../../extension/wire/base32.js";
import { distanceBetween, pageOf } from "../board/distance.js";
import { combatantOf, tokensOf } from "../board/tokens.js";
import { ask, hasGmRights, tokenFor } from "../requests.js";
import { Fault } from "../sandbox.js";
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
  const wanted = order.words.join(" ");
  /** @type {Json[]} */
  const all = listed.actions
    .filter((/** @type {Json} */ action) => !groups.length || groups.includes(action.group))
    .map((/** @type {Json} */ action) => ({ ...action, controls: listed.controls[action.controls] }));
  const meant = actionsNamed(all, wanted);
  if (wanted && !meant.length) {
    const known = all.map(({ label }) => label).join(", ") || "nothing";
    throw new Fault(`"${wanted}" is not on this token's list: ${known}.`);
  }
  const [action] = meant;
  const chosen = meant.length === 1 && (wanted || order.targets.length) && isReady(order, action);
  if (chosen) await perform(order, action);
  else order.reply(actionMenu(order, meant, groups, listed.byHand));
}

/**
 * @param {Order} order
 * @param {Json} action
 */
function isReady({ params, targets }, action) {
  const aimed = aimOf(action);
  const answered = action.needs.every((/** @type {Json} */ { name }) => name in params);
  return answered && (!aimed || targets.length > 0 || aimed in params);
}

/**
 * @param {Order} order
 * @param {Json} action
 */
async function perform(order, action) {
  const { actor, targets, selected, player, params: options } = order;
  if (hasTooMany(action, targets.length)) throw new Fault("Pick just one target for this.");
  const isVolley = action.volley && hasGmRights(player) && new Set(selected.map(combatantOf)).size > 1;
  const squad = isVolley ? selected : [actor];
  const tokens = new Map([...squad, ...targets].map((token) => [token.id, token]));
  const aim = { squad: squad.map(({ id }) => id), targets: targets.map(({ id }) => id), options };
  const mount = mountOf(order, action);
  /** @type {(from: string, to: string, unit?: string) => number} */
  const measure = (from, to, unit) => {
    const start = (from === actor.id && mount) || tokens.get(from);
    return distanceBetween(start ?? actor, tokens.get(to) ?? actor, unit);
  };
  let request;
  try {
    request = bind(action, { ...aim, measure });
  } catch (error) {
    // Tokens in a chase may be on any page, since the server keeps their gaps.
    const { off_map: offMap } = await ask({ player, method: "table.actions" });
    if (![...tokens.values()].every((token) => offMap.includes(combatantOf(token)))) throw error;
    request = bind(action, aim);
  }
  return order.send(request.method, request.params, request.method === action.method ? actor : undefined);
}

/**
 * The token of the vehicle that carries the weapon, if it has one on the target's page.
 * @param {Order} order
 * @param {Json} action
 */
function mountOf({ player, targets: [target] }, { origin, params }) {
  const vehicle = origin ?? params.vehicle;
  if (!vehicle || !target) return undefined;
  return tokensOf(vehicle).find((one) => tokenFor(player, one.id) && pageOf(one).id === pageOf(target).id);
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
