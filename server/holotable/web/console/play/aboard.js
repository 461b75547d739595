/** Who is aboard which vehicle. */

import { nameOf, words } from "../words.js";

/**
 * @import {Json} from "../../client.js"
 * @import {Session} from "../session.js"
 */

/**
 * @param {Session} session
 * @param {string | undefined} id
 * @returns {Json | undefined} The vehicle that this character is aboard.
 */
export function rideOf(session, id) {
  return session.combatants.find(({ status }) => Object.keys(status.crew ?? {}).includes(id ?? ""));
}

/**
 * A vehicle's crew, or a character's own post.
 * @param {Session} session
 * @param {Json} who
 * @returns {{id: string, name: string, text: string}[]}
 */
export function posts(session, who) {
  const ride = rideOf(session, who.id);
  if (ride) return [{ id: who.id, name: who.name, text: `${words(ride.status.crew[who.id])}: ${ride.name}` }];
  return Object.entries(who.status.crew ?? {}).flatMap(([id, role]) => {
    const name = nameOf(session.table, id);
    return name ? { id, name, text: `${words(role)}: ${name}` } : [];
  });
}

/**
 * Whether this is a player character, or a vehicle with one aboard.
 * @param {Session} session
 * @param {string} id
 */
export function isHeroic({ table: { combatants } }, id) {
  const ids = [id, ...Object.keys(combatants[id]?.status.crew ?? {})];
  return ids.some((one) => combatants[one]?.kind === "pc");
}
