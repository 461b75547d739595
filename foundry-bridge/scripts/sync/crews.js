/** Puts aboard a vehicle those whom its sheet lists. Posts that the sheet leaves open are the server's. */

import { link } from "../link.js";
import { actorOf, isHidden, isOnStage } from "../roster.js";
import { adapter } from "../systems/index.js";

/** @import { Member } from "../roster.js" */
/** @import { Field } from "./fields.js" */

/**
 * @typedef {"pilot" | "gunner" | "passenger"} Post
 * @typedef {string | [string, Post]} Seat A combatant's id, with its post if the sheet gives one.
 * @typedef {object} Seating How a game's status holds a crew.
 * @property {(status: Json) => Record<string, Post>} posts
 * @property {(posts: Record<string, Post>, changes: Json) => Json} patch
 * @property {boolean} [aboard] Each member's own status names the vehicle.
 */

/** @type {(posts: Record<string, Post>, post: Post) => string[]} */
const holding = (posts, post) => Object.keys(posts).filter((id) => posts[id] === post);

/** @type {Record<string, Seating>} */
const SEATING = {
  d6: { posts: ({ crew }) => crew, patch: (_, crew) => ({ crew }) },
  saga: {
    posts: ({ pilot, gunners }) => ({
      ...Object.fromEntries(gunners.map((/** @type {string} */ id) => [id, "gunner"])),
      ...(pilot && { [pilot]: "pilot" }),
    }),
    patch: (posts) => ({ pilot: holding(posts, "pilot")[0] ?? null, gunners: holding(posts, "gunner") }),
  },
  ffg: {
    posts: ({ pilot }) => (pilot ? { [pilot]: "pilot" } : {}),
    patch: (posts) => ({ pilot: holding(posts, "pilot")[0] ?? null }),
    aboard: true,
  },
};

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
 * Those who are aboard these vehicles, or were.
 * @param {string[]} ids
 * @param {Map<string, Member>} rides
 */
export function crewsOf(ids, rides) {
  const former = Object.values(link.table.combatants).filter(({ status }) => ids.includes(status.aboard));
  return [
    ...[...rides.keys()].filter((id) => ids.includes(rides.get(id)?.id ?? "")),
    ...former.map((x) => x.id),
  ];
}

/**
 * @param {Member} member
 * @param {Map<string, Member>} members
 * @param {Member} [ride] The vehicle that lists it.
 * @returns {Field[]}
 */
export function crewFields(member, members, ride) {
  const seating = SEATING[link.table.game];
  const seats = seatsOf(member, members);
  if (seats) {
    return [{ name: "crew", read: () => JSON.stringify(seats), patch: boarding(seating), leads: true }];
  }
  /** @type {Field[]} */
  const fields = [];
  if (seating?.aboard && adapter()?.crew && !member.attached) {
    // A ship that was left on another map must not lend its guns and handling to those on the ground.
    const isAshore = isOnStage(member) && !isOnStage(ride);
    fields.push({
      name: "aboard",
      read: () => (ride && !isAshore ? ride.id : ""),
      patch: steppingOn,
      leads: true,
    });
  }
  // With no token of its own to hide, a pilot's name would give a hidden ship away.
  if (ride && !member.tokens.length && !member.linked?.hasPlayerOwner) {
    const read = () => Boolean(isHidden(ride));
    fields.push({ name: "hidden", read, patch: (hidden) => ({ hidden }), leads: true });
  }
  return fields;
}

/**
 * Someone who boarded by hand stays aboard.
 * @param {string} vehicle
 * @param {Json} [who]
 * @param {string} [before]
 */
function steppingOn(vehicle, who, before) {
  if (vehicle) return { aboard: vehicle };
  return before && who?.status.aboard === before ? { aboard: null } : {};
}

/**
 * Newcomers with no post are gunners, but the first of them takes a pilot's seat that is empty.
 * @param {Seating} seating
 * @returns {(listed: string, vehicle?: Json, listedBefore?: string) => Json}
 */
function boarding(seating) {
  return (listed, vehicle, listedBefore = "[]") => {
    /** @type {Seat[][]} */
    const [now, before] = [JSON.parse(listed), JSON.parse(listedBefore)];
    const posts = vehicle ? { ...seating.posts(vehicle.status) } : {};
    /** @type {Json} */
    const changes = {};
    for (const id of before.map(idIn).filter((one) => one in posts && !now.map(idIn).includes(one))) {
      changes[id] = null;
      delete posts[id];
    }
    const joined = now.filter((seat) => !before.map(String).includes(String(seat)));
    for (const [id, post] of joined.filter((seat) => typeof seat !== "string"))
      posts[id] = changes[id] = post;
    for (const id of joined.filter((seat) => typeof seat === "string").filter((one) => !(one in posts))) {
      posts[id] = changes[id] = holding(posts, "pilot").length ? "gunner" : "pilot";
    }
    return Object.keys(changes).length ? seating.patch(posts, changes) : {};
  };
}
