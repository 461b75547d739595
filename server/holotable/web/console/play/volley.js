/** A weapon's shortcut for a whole squad's shots. */

import { chips } from "../forms/scalars.js";
import { nameOf } from "../words.js";

/**
 * @import {Session} from "../session.js"
 * @import {Request} from "./request.js"
 */

/**
 * The action, and after it its volley if the attacker has a squad.
 * @param {Json} action One of `combatant.actions`.
 * @returns {Json[]}
 */
export function withVolley(action) {
  if (!(action.squad?.usual.length > 1)) return [action];
  const volley = { label: `Volley: ${action.label}`, detail: "The squad fires together" };
  return [action, { ...action, ...volley, method: action.volley, unavailable: undefined }];
}

/**
 * @param {Session} session
 * @param {Json} action
 * @param {Request} shot The leader's own shot.
 * @returns {Request}
 */
export function volleyRequest({ table }, { squad }, shot) {
  const { attacker, ...fixed } = shot.fixed ?? {};
  const able = squad.able.map((/** @type {string} */ id) => [id, nameOf(table, id)]);
  const { node, read } = chips("Who fires", able, squad.usual);
  const attackers = { node, read: () => read().map((/** @type {string} */ id) => ({ id })) };
  const upFront = ["attackers", ...(shot.upFront ?? [])];
  return { ...shot, fixed, upFront, actor: attacker, own: { attackers } };
}
