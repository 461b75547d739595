// What the `swse` system works out from the changes on an actor's items and effects.
/* global game */

const SKILLS = { Initiative: "dex", Perception: "wis", Stealth: "dex", "Use Computer": "int" };

export const isOlder = () => game.release.generation < 14;

/** Those of some items, and of their effects that are switched on. */
export function changesOf(items, key) {
  return items.flatMap((item) => {
    const holders = [item.system, ...item.effects.filter((effect) => !effect.disabled)];
    const changes = holders.flatMap((holder) => holder.changes ?? []);
    return changes.filter((one) => one.key === key).map((one) => ({ ...one, source: item.name }));
  });
}

export function sumOf(actor, key) {
  const items = actor.items.filter((item) => item.type !== "weapon");
  return changesOf(items, key).reduce((sum, { value }) => sum + Number(value), 0);
}

export function conditionOf(actor) {
  const changes = actor.effects.contents.flatMap((effect) => effect.changes ?? []);
  return changes.find(({ key }) => key === "condition")?.value ?? 0;
}

export const penaltyOf = (actor) => Number(conditionOf(actor)) || 0;

export function workOut(actor) {
  const { system } = actor;
  const abilities = {};
  for (const key of ["str", "dex", "con", "int", "wis", "cha"]) {
    const base = (system.abilities ?? system.attributes)[key]?.base ?? 10;
    abilities[key] = { base, [isOlder() ? "total" : "value"]: base, mod: Math.floor(base / 2) - 5 };
  }
  const rolled = sumOf(actor, "rolledHp") + actor.characterLevel * abilities.con.mod;
  return {
    abilities,
    defense: defenses(actor, abilities),
    health: { ...system.health, max: system.health.override ?? rolled },
    skills: actor.type === "vehicle" ? {} : skills(actor, abilities),
  };
}

function defenses(actor, { str, dex, con, wis }) {
  const base = 10 + penaltyOf(actor);
  const level = actor.heroicLevel;
  const abilityBonus = isOlder() && conditionOf(actor) === "OUT" ? -5 : dex.mod;
  const armor = sumOf(actor, "armorReflexDefenseBonus") || level;
  const reflex = base + armor + abilityBonus + sumOf(actor, "classReflexDefenseBonus");
  const body = actor.isDroid || actor.type === "vehicle" ? str : con;
  const fortitude = base + level + body.mod + sumOf(actor, "classFortitudeDefenseBonus");
  return {
    reflex: {
      total: reflex,
      abilityBonus,
      defenseModifiers: [{ total: reflex - Math.max(abilityBonus, 0) }],
    },
    fortitude: { total: fortitude },
    will: { total: base + level + wis.mod },
    damageThreshold: { total: fortitude + sumOf(actor, "damageThresholdSizeModifier") },
    damageReduction: sumOf(actor, "damageReduction"),
    situationalBonuses: [],
  };
}

/** The data models look for the condition track in a field that nothing sets. */
function skills(actor, abilities) {
  const penalty = isOlder() ? penaltyOf(actor) : 0;
  const entries = Object.entries(SKILLS).map(([label, ability]) => {
    const { trained } = actor.system.skills[isOlder() ? label.toLowerCase() : label] ?? {};
    const value = Math.floor(actor.characterLevel / 2) + abilities[ability].mod + (trained ? 5 : 0) + penalty;
    const title = penalty ? `Condition Modifier: ${penalty}` : "";
    return [label, { label, trained, value, title, variable: `@${label.replace(" ", "")}` }];
  });
  return Object.fromEntries(entries);
}
