/** A weapon's shortcut for a whole squad's shots. */

import { chips } from "../forms/scalars.js";
import { nameOf } from "../words.js";

/**
 * @import {Session} from "../session.js"
 * @import {Request} from "./params.js"
 */

/**
 * The action, and after it its volley if the attacker has a squad.
 * @param {Json} action One of `combatant.actions`.
 * @returns {Json[]}
 */
export function withVolley(action) {
  if (!(action.squad?.usual.length > 1)) return [action];
  const volley = { label: `Volley: ${action.label}`, detail: "The squad fires together", pool: undefined };
  return [action, { ...action, ...volley, method: action.volley, unavailable: undefined }];
}

/**
 * @param {Session} session
 * @param {Json} action
 * @param {Request} shot The leader's own shot.
 * @param {Json[]} [firing] Who fired, in a volley that is being amended.
 * @returns {Request}
 */
export function volleyRequest({ table }, { squad, volley }, shot, firing) {
  const { attacker, ...fixed } = shot.fixed ?? {};
  const ticked = firing?.map(({ id }) => id) ?? squad.usual;
  const able = [...new Set([...ticked, ...squad.able])].map((id) => [id, nameOf(table, id) ?? id]);
  const { node, read } = chips("Who fires", /** @type {[string, string][]} */ (able), ticked);
  const placed = (/** @type {string} */ id) => firing?.find((one) => one.id === id) ?? { id };
  const attackers = { node, read: () => read().map(placed) };
  const upFront = ["attackers", ...(shot.upFront ?? [])];
  return { ...shot, method: volley, fixed, upFront, actor: attacker, own: { attackers } };
}
