// What swse derives, registers and does by itself.
import { setUp } from "./setup.js";

const TRACK = { "condition-1": -1, "condition-2": -2, "condition-5": -5, "condition-10": -10 };

/** Fixtures keep the figures that this system would work out from classes and feats in `flags.totals`. */
export default {
  init: () => setUp({}, [...Object.keys(TRACK), "conditionHelpless", "prone", "dead"]),
  prepareActor(actor) {
    const {
      system,
      flags: { totals },
    } = actor;
    const penalty = TRACK[[...actor.statuses].find((id) => id in TRACK)] ?? 0;
    const total = (name) => ({ total: system.overrides?.[name] ?? totals[name] + penalty });
    system.defense = {
      reflex: { ...total("ref"), defenseModifiers: [total("flatFooted")] },
      fortitude: total("fort"),
      will: total("will"),
      damageThreshold: { total: total("fort").total },
      damageReduction: totals.reduction ?? 0,
    };
    system.health.max = totals.health;
    for (const [name, skill] of Object.entries(system.skills)) skill.value = totals.skills[name] + penalty;
    for (const ability of Object.values(system.abilities ?? system.attributes)) {
      ability.mod = Math.floor(ability.base / 2) - 5;
    }
    actor.characterLevel = actor.heroicLevel = totals.level;
    actor.baseAttackBonus = totals.attack;
    const attacks = actor.items
      .filter((item) => item.system.equipped === "equipped")
      .map((item) => {
        const { attack, damage } = item.flags.totals;
        const condition = penalty ? ` - ${-penalty}[Condition Modifier]` : "";
        const rolls = [`1d20 + ${attack}[Base Attack Bonus]${condition}`, damage];
        const [attackRoll, damageRoll] = rolls.map((formula) => ({ roll: { formula } }));
        return { name: item.name, item, attackRoll, damageRoll };
      });
    actor.attack = { attacks };
  },
};
