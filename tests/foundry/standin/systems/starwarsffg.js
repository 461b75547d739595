// What starwarsffg derives, registers and does by itself.
/* global CONFIG */
import { setUp } from "./setup.js";

export default {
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
