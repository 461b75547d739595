// What each game system derives, registers and does by itself.
/* global game, CONFIG */
import { Hooks } from "./core.js";
import { Die } from "./interface.js";

function setUp(settings, statuses, dice = "") {
  for (const [key, value] of Object.entries(settings)) {
    game.settings.register(game.system.id, key, { scope: "world", default: value });
  }
  if (statuses) CONFIG.statusEffects = statuses.map((id) => ({ id, name: id, img: `${id}.svg` }));
  for (const letter of dice) {
    const type = Object.defineProperty(class extends Die {}, "name", { value: `Die${letter}` });
    CONFIG.Dice.terms[letter] = Object.assign(type, { DENOMINATION: letter });
  }
}

const WOUNDS = ["stunned", "wounded", "severely_wounded", "incapacitated", "mortally_wounded", "dead"];

const od6s = {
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

const TRACK = { "condition-1": -1, "condition-2": -2, "condition-5": -5, "condition-10": -10 };

/** Fixtures keep the figures that this system would work out from classes and feats in `flags.totals`. */
const swse = {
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

const governed = {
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

const starwarsffg = {
  init() {
    const statuses = ["defeated", "disoriented", "immobilized", "staggered", "heavy-cover"];
    const settings = { dPoolLight: 0, dPoolDark: 0, adversaryItemName: "Adversary" };
    setUp(
      settings,
      statuses.map((id) => `starwarsffg-${id}`),
      "bsaipcf",
    );
    const disoriented = CONFIG.statusEffects.find(({ id }) => id.endsWith("disoriented"));
    disoriented.changes = [{ key: "system.skills.*.setback", mode: 2, value: 1 }];
  },
  prepareActor({ type, system, items, statuses }) {
    for (const skill of statuses.has("starwarsffg-disoriented") ? Object.values(system.skills) : []) {
      skill.setback = (skill.setback ?? 0) + 1;
    }
    for (const { system: item } of items.filter((one) => one.type.endsWith("weapon"))) {
      const bonus = system.characteristics?.[item.characteristic?.value]?.value ?? 0;
      item.damage.adjusted = item.damage.value + bonus;
      item.crit.adjusted = item.crit.value;
      item.range.adjusted = item.range.value;
      item.adjusteditemmodifier = (item.itemmodifier ?? []).map(({ name, system: { rank } }) => ({
        name,
        system: { rank, rank_current: rank },
      }));
    }
    if (type !== "minion") return;
    const { quantity, unit_wounds: each, stats } = system;
    stats.wounds.max = each.value * quantity.max;
    const fallen = Math.floor((stats.wounds.value - 1) / each.value);
    quantity.value = Math.min(Math.max(quantity.max - fallen, 0), quantity.max);
    for (const skill of Object.values(system.skills)) {
      skill.rank = skill.groupskill ? Math.min(Math.max(quantity.value - 1, 0), 5) : 0;
    }
  },
};

export const systems = {
  od6s,
  "nonex-ist-od6s": od6s,
  swse,
  "foundryvtt-swse": governed,
  starwarsffg,
  worldbuilding: {},
};
