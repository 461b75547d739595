// What starwarsffg derives, registers and does by itself.
/* global game, CONFIG */
import { Hooks, getProperty, merge } from "../core.js";
import { setUp } from "./setup.js";
import { listenForClaims, useSlots } from "./starwarsffg-combat.js";
import { DiceHelpers, Sheet, hud } from "./starwarsffg-dice.js";

const SKILLS = {
  Brawn: ["Brawl", "Melee", "Lightsaber", "Athletics"],
  Agility: ["Ranged: Light", "Ranged: Heavy", "Gunnery", "Piloting: Planetary", "Stealth"],
  Intellect: ["Mechanics", "Knowledge: Lore"],
  Cunning: ["Perception"],
  Willpower: ["Vigilance"],
  Presence: ["Cool"],
};
const SKILL_NAMES = Object.values(SKILLS).flat();
const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));
const track = (max = 0) => ({ value: 0, min: 0, max });

function template(documentName, type) {
  const parts = { attributes: {}, itemmodifier: [], itemattachment: [], equippable: { equipped: false } };
  if (documentName === "Item" && type.endsWith("weapon")) {
    const figures = each(["damage", "crit"], () => ({ value: 0, adjusted: 0 }));
    const own = type === "weapon" && { skill: { value: "Ranged: Light" }, ammo: { max: 0, value: 0 } };
    return { ...parts, ...figures, range: { value: "Short", adjusted: "Short" }, ...own };
  }
  if (documentName === "Item") return type === "talent" ? { ranks: { ranked: false, current: 1 } } : {};
  if (documentName !== "Actor") return undefined;
  if (type === "vehicle")
    return { stats: { speed: track(), hullTrauma: track(10), systemStrain: track(10) } };
  const skill = (name) => {
    const characteristic = Object.keys(SKILLS).find((key) => SKILLS[key].includes(name));
    return { rank: 0, characteristic, groupskill: false };
  };
  const stats = { wounds: track(), soak: { value: 0 }, defence: { melee: 0, ranged: 0 }, forcePool: track() };
  return {
    characteristics: each(Object.keys(SKILLS), () => ({ value: 0 })),
    skills: each(SKILL_NAMES, skill),
    stats: { ...stats, ...(type !== "rival" && { strain: track() }) },
  };
}

function statuses() {
  const add = (key, value) => ({ key: `system.${key}`, mode: 2, value });
  const everySkill = (field) => SKILL_NAMES.map((name) => add(`skills.${name}.${field}`, "1"));
  const dice = { boost: "boost", setback: "setback", upgrade: "upgrades", success: "success" };
  return [
    ...["defeated", "immobilized", "staggered"].map((id) => ({ id, changes: [] })),
    { id: "disoriented", changes: everySkill("setback") },
    { id: "heavy-cover", changes: ["melee", "ranged"].map((zone) => add(`stats.defence.${zone}`, "2")) },
    ...["once", "combat"].flatMap((duration) =>
      Object.entries(dice).map(([name, field]) => {
        return { id: `${name}-${duration}`, changes: everySkill(field), system: { duration } };
      }),
    ),
  ].map(({ id, ...rest }) => ({ id: `starwarsffg-${id}`, name: id, img: `${id}.svg`, ...rest }));
}

function applyEffects(actor) {
  const effects = [actor, ...actor.items].flatMap((holder) => holder.effects.contents);
  for (const { key, value } of effects.filter((one) => !one.disabled).flatMap((one) => one.changes ?? [])) {
    const sum = value === "true" || (getProperty(actor, key) ?? 0) + Number(value);
    merge(actor.system, { [key.replace("system.", "")]: sum });
  }
}

/** The system awaits an item's description first, so `adjusted` comes late. */
async function prepareWeapon(item, system) {
  await new Promise((resolve) => setTimeout(resolve));
  const added = Object.values(item.attributes).filter(({ mod }) => mod === "damage");
  const bonus = system.characteristics?.[item.characteristic?.value]?.value ?? 0;
  item.damage.adjusted = added.reduce((sum, { value }) => sum + value, item.damage.value + bonus);
  item.crit.adjusted = item.crit.value;
  item.range.adjusted = item.range.value;
  item.adjusteditemmodifier = item.itemmodifier.map((one) => {
    return { ...one, system: { ...one.system, rank_current: one.system.rank } };
  });
}

function prepareMinions({ quantity, unit_wounds: member, stats, skills }) {
  stats.wounds.max = member.value * quantity.max;
  const fallen = Math.floor((stats.wounds.value - 1) / member.value);
  quantity.value = Math.min(Math.max(quantity.max - fallen, 0), quantity.max);
  for (const skill of Object.values(skills).filter((one) => one.groupskill)) {
    skill.rank = Math.min(Math.max(quantity.value - 1, 0), 5);
  }
}

/** Every message's content is read, enriched and assigned back, which loses its listeners. */
async function rewrite(_, html) {
  const content = html.querySelector(".message-content");
  content.innerHTML = await Promise.resolve(content.innerHTML);
}

export default {
  Sheet,
  defaults: template,
  init() {
    const settings = {
      dPoolLight: 0,
      dPoolDark: 0,
      adversaryItemName: "Adversary",
      useGenericSlots: true,
      removeCombatantAction: "combatant_only",
    };
    setUp(settings, undefined, "bsaipcf");
    CONFIG.statusEffects = statuses();
    game.ffg = { DiceHelpers };
    globalThis.tokenActionHud = hud;
    Hooks.on("renderChatMessageHTML", rewrite);
    if (game.settings.get("starwarsffg", "useGenericSlots")) useSlots();
  },
  ready: listenForClaims,
  prepareActor(actor) {
    const { type, system, items } = actor;
    applyEffects(actor);
    for (const item of items.filter((one) => one.type.endsWith("weapon"))) prepareWeapon(item.system, system);
    // As in another language, a skill's label is not its key.
    for (const [name, skill] of Object.entries(system.skills ?? {})) skill.label = `«${name}»`;
    if (type === "minion") prepareMinions(system);
  },
};
