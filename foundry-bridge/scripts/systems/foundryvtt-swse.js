/** Saga Edition, the `foundryvtt-swse` system. */

import { crewOf, seams } from "./foundryvtt-swse-clicks.js";
import { stanceFields } from "./foundryvtt-swse-stance.js";
import { counter, number } from "./reading.js";

/** @import { Field } from "../sync/fields.js" */

const DEFAULT_HIT_POINTS = 10;

/** The system wants every write to go through this. */
function engine() {
  return /** @type {Json} */ (game).swse.ActorEngine;
}

/** @type {import("./index.js").Adapter} */
export const foundryvttSwse = {
  game: "saga",
  fields(actor) {
    const update = (/** @type {Json} */ changes) => engine().updateActor(actor, changes);
    const write = (/** @type {number} */ step) => engine().setConditionStep(actor, step);
    return [
      hitPoints(actor),
      ...hull(actor),
      shields(actor),
      ...counter(actor, "bonus_hit_points", ["hp.temp"], update),
      ...counter(actor, "force_points", ["forcePoints.value"], update),
      ...counter(actor, "destiny_points", hasDefaultDestiny(actor) ? [] : ["destinyPoints.value"], update),
      ...counter(actor, "condition_step", ["conditionTrack.current"]).map((field) => ({ ...field, write })),
      ...stanceFields(actor),
    ];
  },
  crew: crewOf,
  seams: seams(),
  needs: ["swse.ActorEngine.updateActor", "swse.ActorEngine.setConditionStep"],
};

/**
 * A pack droid prints no Destiny Point, and with the system's default one it would ask at every hard hit.
 * @param {any} actor
 */
function hasDefaultDestiny({ system, hasPlayerOwner }) {
  return "HP" in system && !hasPlayerOwner && system.destinyPoints?.max === 1;
}

/**
 * The token's bar shows `hp`. A pack droid has only the default there, and a vehicle's sheet edits `hull`.
 * @param {any} actor
 * @returns {number | undefined} The maximum that `hp` should have, if it has another.
 */
function missingMaximum({ system }) {
  const stored = number(system.hp?.max);
  const printed = number(system.hull?.max) || (stored === DEFAULT_HIT_POINTS && number(system.HP));
  return printed && printed !== stored ? printed : undefined;
}

/**
 * A value that means nothing until its maximum is filled in, which the first write does.
 * @param {string} name
 * @param {() => number | undefined} value
 * @param {Field["write"]} write
 * @returns {Field}
 */
function gauge(name, value, write) {
  return {
    name,
    read: () => value() && Math.max(value() ?? 0, 0),
    want: ({ status }) => status[name] ?? undefined,
    write,
    patch: (left) => (left === undefined ? {} : { [name]: left }),
  };
}

/** @param {any} actor */
function hitPoints(actor) {
  const left = () => (missingMaximum(actor) ? undefined : number(actor.system.hp?.value));
  return gauge("hit_points", left, (value) => {
    const max = missingMaximum(actor);
    const changes = { "system.hp.value": value, ...(max && { "system.hp.max": max }) };
    // The engine lets only a migration set a maximum that it has not worked out itself.
    return engine().updateActor(actor, changes, max ? { isMigration: true } : {});
  });
}

/**
 * The second place that shows a vehicle's hit points. Some in the packs start with a faulty figure in it.
 * @param {any} actor
 * @returns {Field[]}
 */
function hull(actor) {
  return counter(actor, "hit_points", ["hull.value"], (changes) => engine().updateActor(actor, changes)).map(
    (field) => ({ ...field, name: "hull", patch: (left, state) => (state ? { hit_points: left } : {}) }),
  );
}

/** @param {any} actor */
function shields(actor) {
  const isFitted = () => number(actor.system.shields?.max);
  const left = () => (isFitted() ? number(actor.system.shields.value) : undefined);
  return gauge("shield_rating", left, (value, { sheet }) => {
    if (value === undefined) return undefined;
    return engine().updateActor(actor, {
      "system.shields.value": value,
      ...(!isFitted() && { "system.shields.max": sheet.shield_rating }),
      ...("currentSR" in actor.system && { "system.currentSR": value }),
    });
  });
}
