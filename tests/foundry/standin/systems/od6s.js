// What od6s derives, registers and does by itself.
/* global game */
import { Hooks } from "../core.js";
import { setUp } from "./setup.js";

const WOUNDS = ["stunned", "wounded", "severely_wounded", "incapacitated", "mortally_wounded", "dead"];

export default {
  init() {
    const settings = {
      deadliness: 3,
      "npc-deadliness": 4,
      "creature-deadliness": 4,
      bodypoints: 0,
      auto_status: true,
      flat_skills: false,
      pip_per_dice: 3,
    };
    setUp(settings, [...WOUNDS, "unconscious", "prone", "restrain", "paralysis", "blind", "fear"], "wb");
    Hooks.on("updateActor", async (actor, changes) => {
      const index = changes.system?.wounds?.value;
      if (!index || !game.ownWrite || !game.settings.get(game.system.id, "auto_status")) return;
      for (const id of WOUNDS) await actor.toggleStatusEffect(id, { active: false });
      await actor.toggleStatusEffect(WOUNDS[actor.type === "character" ? index - 1 : index], {
        active: true,
      });
    });
  },
  prepareActor({ system, items, effects }) {
    const changes = effects.contents.flatMap((effect) => effect.changes ?? []);
    for (const [key, attribute] of Object.entries(system.attributes ?? {})) {
      const own = changes.filter((change) => change.key.endsWith(`.attributes.${key}.mod`));
      attribute.mod = own.reduce((sum, change) => sum + Number(change.value), 0);
      attribute.score = Number(attribute.base) + attribute.mod;
    }
    for (const { system: skill } of items.filter((item) => ["skill", "specialization"].includes(item.type))) {
      skill.score = Number(skill.base) + Number(skill.mod ?? 0);
      skill.total = skill.score + (skill.isAdvancedSkill ? 0 : system.attributes[skill.attribute].score);
    }
    if (game.settings.get(game.system.id, "bodypoints") === 2 && system.wounds) system.wounds.value = 0;
  },
};
