// What foundryvtt-swse derives, registers and does by itself.
/* global game */
import { Hooks } from "../core.js";
import { setUp } from "./setup.js";

export default {
  init() {
    setUp({});
    const updateActor = (actor, changes) => actor.update(changes, { engine: true });
    const setConditionStep = (actor, step) => updateActor(actor, { "system.conditionTrack.current": step });
    game.swse = { ActorEngine: { updateActor, setConditionStep } };
    Hooks.on("preUpdateActor", (_, changes, { engine }) => {
      if (changes.system?.hp?.max === undefined && (engine || !changes.system)) return true;
      reportError(new Error("This write must go through the ActorEngine"));
      return false;
    });
  },
  prepareActor({ system, flags: { totals } }) {
    if (!totals) return;
    const penalty = [0, -1, -2, -5, -10, 0][system.conditionTrack.current];
    const each = (figures) =>
      Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, { total: value + penalty }]));
    system.derived = {
      defenses: each(totals.defenses),
      skills: each(totals.skills),
      bab: totals.bab,
      damageThreshold: totals.defenses.fortitude + penalty,
    };
  },
};
