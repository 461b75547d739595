/** Puts aboard a vehicle those whom its sheet lists. Posts that the sheet leaves open are the server's. */

import { link } from "../link.js";
import { actorOf, isHidden, isOnStage } from "../roster.js";
import { adapter } from "../systems/index.js";

/** @import { Member } from "../roster.js" */
/** @import { Field } from "./fields.js" */

/**
 * @typedef {"pilot" | "gunner" | "passenger"} Post
 * @typedef {string | [string, Post]} Seat A combatant's id, with its post if the sheet gives one.
 */

/** @param {Seat} seat */
const idIn = (seat) => [seat].flat()[0];

/**
 * @param {Member | undefined} vehicle
 * @param {Map<string, Member>} members
 * @returns {Seat[] | undefined} In the sheet's order. Undefined if the sheet has no such list.
 */
function seatsOf(vehicle, members) {
  const actor = vehicle && !vehicle.attached && actorOf(vehicle);
  const listed = actor ? adapter()?.crew?.(actor) : undefined;
  return listed?.flatMap(({ uuid, post }) => {
    const isListed = (/** @type {Member} */ { linked, tokens }) =>
      linked?.uuid === uuid || tokens.some((token) => token.uuid === uuid || token.actor?.uuid === uuid);
    const id = [...members.values()].find(isListed)?.id;
    return id ? [post ? /** @type {Seat} */ ([id, post]) : id] : [];
  });
}

/**
 * The vehicle that each combatant is aboard. Of two that list the same one, that on the map in play counts.
 * @param {string[]} ids Those about to be seated.
 * @param {Map<string, Member>} members
 * @returns {Map<string, Member>}
 */
export function ridesOf(ids, members) {
  const vehicles = [...new Set([...Object.keys(link.table.combatants), ...ids])]
    .flatMap((id) => members.get(id) ?? [])
    .sort((a, b) => Number(isOnStage(a)) - Number(isOnStage(b)));
  return new Map(vehicles.flatMap((one) => (seatsOf(one, members) ?? []).map((seat) => [idIn(seat), one])));
}

/**
 * Everyone to keep in step along with these, so that a crew is seated ahead of its vehicle.
 * @param {string[]} ids
 * @param {Map<string, Member>} rides
 */
export function withCrews(ids, rides) {
  const crews = [...rides.keys()].filter((id) => ids.includes(rides.get(id)?.id ?? ""));
  const vehicles = ids.flatMap((id) => rides.get(id)?.id ?? []).filter((id) => link.table.combatants[id]);
  return new Set([...crews, ...ids.filter((id) => !vehicles.includes(id)), ...vehicles]);
}

/**
 * @param {Member} member
 * @param {Map<string, Member>} members
 * @param {Map<string, Member>} rides
 * @returns {Field[]}
 */
export function crewFields(member, members, rides) {
  const [seats, ride] = [seatsOf(member, members), rides.get(member.id)];
  if (seats) {
    const isAboard = (/** @type {string} */ id) => {
      const isAshore = rides.get(id) !== member || (isOnStage(members.get(id)) && !isOnStage(member));
      const { kind = "vehicle" } = link.table.combatants[id] ?? {};
      return kind !== "vehicle" && !(isAshore && adapter()?.leavesShip);
    };
    const read = () => JSON.stringify(seats.filter((seat) => isAboard(idIn(seat))));
    return [{ name: "crew", read, patch: boarding, leads: true }];
  }
  if (!ride || member.tokens.length || member.linked?.hasPlayerOwner) return [];
  // With no token of its own to hide, a pilot's name would give a hidden ship away.
  const read = () => Boolean(isHidden(ride));
  return [{ name: "hidden", read, patch: (hidden) => ({ hidden }), leads: true }];
}

/**
 * What has changed in a sheet's list. Someone who boarded by hand stays aboard.
 * @param {string} listed
 * @param {Json} [_]
 * @param {string} [listedBefore]
 */
function boarding(listed, _, listedBefore = "[]") {
  /** @type {Seat[][]} */
  const [now, before] = [JSON.parse(listed), JSON.parse(listedBefore)];
  const left = before.map(idIn).filter((id) => !now.map(idIn).includes(id));
  const joined = now.filter((seat) => !before.map(String).includes(String(seat)));
  const posts = joined.map((seat) => (typeof seat === "string" ? [seat, "any"] : seat));
  return { crew: Object.fromEntries([...left.map((id) => [id, null]), ...posts]) };
}
