// What foundryvtt-swse fills in, derives, registers and does by itself.
/* global game, CONFIG */
import { Hooks } from "../core.js";
import { classes } from "../documents.js";
import { SWSEV2CharacterSheet } from "./foundryvtt-swse-sheet.js";
import { setUp } from "./setup.js";

const TRACK = [0, -1, -2, -5, -10, 0];
const DEFENSES = ["reflex", "fortitude", "will", "flatFooted"];
const SKILLS = { initiative: "dex", perception: "wis", stealth: "dex", useTheForce: "cha" };
const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));

const CREATURE = {
  hp: { value: 10, max: 10, temp: 0 },
  defenses: each(DEFENSES, () => ({ total: 10 })),
  attributes: each(["str", "dex", "con", "int", "wis", "cha"], () => ({ base: 10, racial: 0 })),
  level: 1,
  size: "medium",
  conditionTrack: { current: 0, persistent: false },
  forcePoints: { value: 0, max: 0 },
  destinyPoints: { value: 1, max: 1 },
  shields: { value: 0, max: 0, rating: 0 },
  damageReduction: 0,
  skills: each(Object.keys(SKILLS), () => ({
    trained: false,
    miscMod: 0,
    focused: false,
    selectedAbility: "",
  })),
  attackPenalty: 0,
};
const DEFAULTS = {
  character: CREATURE,
  npc: CREATURE,
  droid: CREATURE,
  vehicle: { hp: { value: 100, max: 100 }, crew: [] },
  weapon: {
    weaponCategory: "simple",
    proficiency: "simple",
    damage: "1d6",
    damageBonus: "",
    attackAttribute: "str",
    critRange: 20,
    critMultiplier: 2,
    damageType: "energy",
    meleeOrRanged: "melee",
    range: "melee",
    proficient: true,
  },
};

/** A character's formulas, which the system also runs on a pack's droids and vehicles. */
function calculated({ system, items }) {
  const conditionPenalty = TRACK[system.conditionTrack?.current ?? 0];
  const [own] = items.filter((item) => item.type === "class").map((item) => item.system);
  const ability = (key) => Math.floor(system.attributes[key].base / 2) - 5;
  const total = (sum) => ({ total: sum + conditionPenalty, conditionPenalty });
  const defense = (name, bonus) => total(10 + (own?.level ?? 0) + (own?.defenses[name] ?? 0) + bonus);
  const skill = (key) =>
    total(Math.floor((system.level ?? 1) / 2) + ability(SKILLS[key]) + 5 * !!system.skills?.[key].trained);
  return {
    defenses: {
      reflex: defense("reflex", ability("dex")),
      flatFooted: defense("reflex", 0),
      fortitude: defense("fortitude", ability("con")),
      will: defense("will", ability("wis")),
    },
    skills: each(Object.keys(SKILLS), skill),
    bab: own?.level ?? 0,
    damageThreshold: defense("fortitude", ability("con")).total,
  };
}

export default {
  Sheet: SWSEV2CharacterSheet,
  defaults: (_, type) => DEFAULTS[type],
  init() {
    setUp({ trackBlasterCharges: false });
    globalThis.foundry.utils.fromUuidSync = (uuid) =>
      game.actors.find((actor) => actor.uuid === uuid) ?? null;
    const updateActor = async (actor, changes, { isMigration } = {}) => {
      if ("system.hp.max" in changes && !isMigration) throw new Error("system.hp.max may not be written");
      return actor.update(changes, { engine: true });
    };
    const setConditionStep = (actor, step) => updateActor(actor, { "system.conditionTrack.current": step });
    const updateOwnedItems = (actor, updates) => actor.updateEmbeddedDocuments("Item", updates);
    game.swse = { ActorEngine: { updateActor, setConditionStep, updateOwnedItems } };
    Hooks.on("preUpdateActor", (_, changes, { engine }) => {
      if (engine || !changes.system) return true;
      reportError(new Error("This write must go through the ActorEngine"));
      return false;
    });
    CONFIG.Actor.documentClass = class extends classes.Actor {
      /** What a hotbar macro calls. For a weapon it does nothing. */
      async useItem() {
        return null;
      }
    };
    const sheets = () => ({ "swse.SWSEV2CharacterSheet": { cls: SWSEV2CharacterSheet } });
    CONFIG.Actor.sheetClasses = each(["character", "npc", "droid", "vehicle"], sheets);
  },
  prepareActor(actor) {
    const { system } = actor;
    system.derived = { defenses: each(DEFENSES, () => ({ base: 10, total: 10 })), skills: { list: [] } };
    // Nothing waits for the real figures, and a stat-block NPC never gets any.
    if (actor.type !== "npc") queueMicrotask(() => Object.assign(system.derived, calculated(actor)));
  },
};
