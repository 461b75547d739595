/** How a combatant stands, as the roster and its card both show it. */

import { h } from "../../common/dom.js";
import { clockText, metersOf, pointsHeld } from "../../kit/status.js";
import { nameOf } from "../words.js";
import { posts } from "./crew.js";

/**
 * @import {Session} from "../session.js"
 *
 * @typedef {{text: string, time?: string, condition?: string}} Tag
 */

/**
 * @param {Session} session
 * @param {Json} who
 */
export function stateOf(session, who) {
  const { id, status } = who;
  const {
    limits = {},
    notes = [],
    actions_left: actionsLeft,
    side,
    squad,
  } = session.roster.combatants[id] ?? {};
  const isCounted = (/** @type {Json} */ one) =>
    !one.most && (one.field in limits || !who.sheet || one.value > 0);
  const tracks = status.tracks.map((/** @type {Json} */ one) => ({
    ...one,
    most: one.most ?? limits[one.field],
  }));
  /** @type {(import("../../kit/status.js").Meter & {field: string, isLadder: boolean})[]} */
  const meters = metersOf({ status: { tracks } }).flatMap((meter, at) => {
    const track = status.tracks[at];
    return track.most || isCounted(track)
      ? { ...meter, field: track.field, isLadder: Boolean(track.most) }
      : [];
  });
  /** @type {Tag[]} */
  const conditions = status.tags.map((/** @type {Tag} */ tag) => {
    const until = status.conditions[tag.condition ?? ""]?.until;
    return { ...tag, time: until && timeLeft(until, id, session.table) };
  });
  return {
    meters,
    points: pointsHeld(status),
    conditions,
    /** @type {string[]} */
    notes,
    posts: posts(session, id).map(({ text }) => text),
    actionsLeft,
    side,
    squad,
  };
}

/**
 * @param {Json} moment
 * @param {string} bearer
 * @param {Json} table
 */
function timeLeft({ minute, round, turn, edge }, bearer, table) {
  if (minute != null) return `for ${clockText(minute - table.clock)}`;
  if (round == null) return "this encounter";
  const ahead = round - table.round;
  if (turn && turn === table.turn && ahead <= 0) return "this turn";
  if (turn && ahead <= Number(table.acted.includes(turn))) {
    const whose = turn === bearer ? "next" : `${nameOf(table, turn) ?? "someone"}’s`;
    return `${edge === "start" ? "until" : "through"} ${whose} turn`;
  }
  const rounds = ahead + Number(edge !== "start" && !turn);
  return rounds > 1 ? `${rounds} rounds` : turn ? "1 round" : "this round";
}

/** @param {number} [left] The share still in hand. */
export function gauge(left) {
  return left != null && h("span", { class: "gauge", style: { "--left": Math.min(Math.max(left, 0), 1) } });
}
