/** Puts aboard a vehicle those whom its sheet lists. Their posts are the server's to keep. */

import { actorOf, isHidden } from "../roster.js";
import { adapter } from "../systems/index.js";

/** @import { Member } from "../roster.js" */
/** @import { Field } from "./fields.js" */

/**
 * @param {Member | undefined} vehicle
 * @param {Map<string, Member>} members
 * @returns {string[] | undefined} Ids in the sheet's order. Undefined if the sheet has no such list.
 */
export function crewOf(vehicle, members) {
  const actor = vehicle && !vehicle.attached && actorOf(vehicle);
  const uuids = actor ? adapter()?.crew?.(actor) : undefined;
  return uuids?.flatMap((uuid) => {
    const isListed = (/** @type {Member} */ { linked, tokens }) =>
      linked?.uuid === uuid || tokens.some((token) => token.uuid === uuid || token.actor?.uuid === uuid);
    return [...members.values()].find(isListed)?.id ?? [];
  });
}

/**
 * @param {Member} member
 * @param {Map<string, Member>} members
 * @param {Member} [ride] The vehicle that lists it.
 * @returns {Field[]}
 */
export function crewFields(member, members, ride) {
  const crew = crewOf(member, members);
  if (crew) return [{ name: "crew", read: () => JSON.stringify(crew), patch: boarding, leads: true }];
  if (!ride || member.tokens.length || member.linked?.hasPlayerOwner) return [];
  // With no token of its own to hide, a pilot's name would give a hidden ship away.
  const read = () => Boolean(isHidden(ride));
  return [{ name: "hidden", read, patch: (hidden) => ({ hidden }), leads: true }];
}

/**
 * Newcomers are gunners, but the first of them takes a pilot's seat that is empty.
 * @param {string} listed
 * @param {Json} [vehicle]
 * @param {string} [listedBefore]
 */
function boarding(listed, vehicle, listedBefore = "[]") {
  /** @type {string[][]} */
  const [now, before] = [JSON.parse(listed), JSON.parse(listedBefore)];
  const posts = vehicle?.status.crew ?? {};
  const left = before.filter((id) => !now.includes(id) && id in posts);
  const joined = now.filter((id) => !before.includes(id) && !(id in posts));
  const piloted = Object.keys(posts).some((id) => posts[id] === "pilot" && !left.includes(id));
  const changes = [
    ...left.map((id) => [id, null]),
    ...joined.map((id, index) => [id, piloted || index ? "gunner" : "pilot"]),
  ];
  return changes.length ? { crew: Object.fromEntries(changes) } : {};
}
