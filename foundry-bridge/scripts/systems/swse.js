/** Saga Edition, the `swse` system. Its layouts differ between releases, so each field is probed for. */

import { hasStatus } from "../sync/icons.js";
import { counter, number } from "./reading.js";
import { seams } from "./swse-clicks.js";

/** @import { Field } from "../sync/fields.js" */

/** The condition track is a status effect, from its first step on. */
const TRACK = ["condition-1", "condition-2", "condition-5", "condition-10", "conditionHelpless"];
/** Saga's gunners are all who may work the weapons and the shields. */
const WORKING_POSTS = /gunner|copilot|commander|operator|engineer|astromech/i;

/** @type {import("./index.js").Adapter} */
export const swse = {
  game: "saga",
  fields: (actor) => [
    ...storedCounter(actor, "hit_points", ["health.value"]),
    ...storedCounter(actor, "force_points", ["forcePoints.quantity", "forcePoints"]),
    ...storedCounter(actor, "destiny_points", ["destinyPoints.value", "destinyPoints"]),
    shields(actor),
    track(actor),
  ],
  crew(actor) {
    // A character's links are to its own vehicle and followers.
    if (!actor.type.includes("vehicle")) return undefined;
    return Object.values(actor.system.actorLinks ?? []).map(({ uuid, position }) => ({
      uuid,
      post: position === "Pilot" ? "pilot" : WORKING_POSTS.test(position) ? "gunner" : "passenger",
    }));
  },
  seams: seams(),
};

/**
 * The system's getters reshape the live data as a sheet is drawn, so what is stored decides the path.
 * @param {any} actor
 * @param {string} name
 * @param {string[]} paths
 */
function storedCounter(actor, name, paths) {
  const source = {
    get system() {
      return actor._source.system;
    },
  };
  return counter(source, name, paths, (changes) => actor.update(changes));
}

/**
 * Shields count only while their status is on. A rating that has never been filled in starts full.
 * @param {any} actor
 * @returns {Field}
 */
function shields(actor) {
  const isOn = () => hasStatus(actor, "shield") && (actor.system.overrides?.shields || actor.shields.max) > 0;
  return {
    name: "shield_rating",
    read: () => (isOn() ? number(actor._source.system.shields?.value) : undefined),
    want: ({ status }) => (isOn() ? number(status.shield_rating) : undefined),
    write: (value) => actor.update({ "system.shields.value": value }),
    patch: (value) => (value === undefined ? {} : { shield_rating: value }),
  };
}

/**
 * The system removes the old step by itself, a moment after the new one is made. So the newest counts.
 * @param {any} actor
 * @returns {Field}
 */
function track(actor) {
  const read = () => {
    const statuses = [...actor.effects].flatMap((effect) => (effect.disabled ? [] : [...effect.statuses]));
    return TRACK.indexOf(statuses.findLast((id) => TRACK.includes(id))) + 1;
  };
  return {
    name: "condition_step",
    read,
    want: ({ status }) => status.condition_step,
    patch: (value) => ({ condition_step: value }),
    write: (value) =>
      value
        ? actor.toggleStatusEffect(TRACK[value - 1], { active: true })
        : actor.clearGroupedEffect("condition"),
  };
}
