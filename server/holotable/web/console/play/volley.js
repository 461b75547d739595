/** A weapon's shortcut for a whole squad's shots. */

import { chips } from "../forms/scalars.js";
import { isHeroic } from "./aboard.js";

/**
 * @import {Json} from "../../client.js"
 * @import {Session} from "../session.js"
 * @import {Request} from "./request.js"
 */

/**
 * The action, and after it its volley if the attacker has a squad.
 * @param {Session} session
 * @param {Json} action One of `combatant.actions`.
 * @returns {Json[]}
 */
export function withVolley(session, action) {
  if (!action.volley || !session.isGm || squadFor(session, action).length < 2) return [action];
  const volley = { label: `Volley: ${action.label}`, detail: "The squad fires together" };
  return [action, { ...action, ...volley, method: action.volley }];
}

/**
 * @param {Session} session
 * @param {Json} action
 * @param {Request} shot The leader's own shot.
 * @returns {Request}
 */
export function volleyRequest(session, action, shot) {
  const { attacker, ...fixed } = shot.fixed ?? {};
  const { node, read } = chips(
    "Who fires",
    armed(session, action).map((who) => [who.id, who.name]),
    squadFor(session, action).map((who) => who.id),
  );
  const attackers = { node, read: () => read().map((/** @type {string} */ id) => ({ id })) };
  const upFront = ["attackers", ...(shot.upFront ?? [])];
  return { ...shot, fixed, upFront, actor: attacker, own: { attackers } };
}

/**
 * Those who fire unless the GM says otherwise: the attacker's like. Players make their own shots.
 * @param {Session} session
 * @param {Json} action
 */
function squadFor(session, action) {
  const { combatants, order } = session.table;
  const { attacker } = action.params;
  /** @param {Json} who */
  const sort = ({ id, kind, hidden }) => [kind, hidden, order.includes(id)].join();
  if (isHeroic(session, attacker)) return [];
  return armed(session, action).filter((who) => sort(who) === sort(combatants[attacker] ?? {}));
}

/**
 * Those on the attacker's side who are still standing and carry that weapon.
 * @param {Session} session
 * @param {Json} action
 */
function armed(session, { params: { attacker, weapon } }) {
  const side = isHeroic(session, attacker);
  /** @param {Json} one */
  const isIt = (one) => one.name.toLowerCase() === weapon.toLowerCase();
  return session.combatants.filter(
    ({ id, status, sheet }) =>
      isHeroic(session, id) === side && !status.defeated && sheet.weapons?.some(isIt),
  );
}
