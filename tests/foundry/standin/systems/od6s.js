// What od6s registers and does by itself.
/* global game, CONFIG, ChatMessage */
import { Hooks } from "../core.js";
import { classes } from "../documents.js";
import { appliedEffects, defaults, isVehicle, prepareActor, setting } from "./od6s-data.js";
import { openDialog, rollItemMacro, sheetClass, withRolls } from "./od6s-sheet.js";
import { setUp } from "./setup.js";

const WOUNDS = ["stunned", "wounded", "severely_wounded", "incapacitated", "mortally_wounded", "dead"];
const SETTINGS = {
  deadliness: 3,
  "npc-deadliness": 4,
  "creature-deadliness": 4,
  bodypoints: 0,
  auto_status: true,
  auto_mortally_wounded: false,
  track_stuns: false,
  reroll_initiative: false,
  flat_skills: false,
  pip_per_dice: 3,
  custom_field_1: "",
};

/** Every tab runs the system's hooks, so its own writes can collide. That is not the module's fault. */
const ownWork =
  (work) =>
  (...args) =>
    work(...args).catch((error) => {
      if (!/does not exist/.test(error.message)) throw error;
    });

async function woundsChanged(actor, changes) {
  const index = changes.system?.wounds?.value;
  if (!index || !setting("auto_status")) return;
  const status = WOUNDS[actor.type === "character" ? index - 1 : index];
  if (game.user.isGM) {
    for (const id of WOUNDS) await actor.toggleStatusEffect(id, { active: false });
    await actor.toggleStatusEffect(status, { active: true });
  }
  if (status !== "incapacitated" || !actor.isOwner) return;
  if (!actor.hasPlayerOwner) return openDialog("Resist Incapacitated");
  await ChatMessage.create({ flavor: `${actor.name} is unconscious for 10d6 minutes` });
  await actor.toggleStatusEffect("unconscious", { active: true });
}

/** Each member of a crew keeps a copy of what the vehicle offers. */
async function tellCrew(craft) {
  if (!isVehicle(craft) || !game.user.isGM) return;
  const weapons = craft.items.filter(({ type }) => type.endsWith("-weapon")).map((one) => one.toObject());
  for (const { uuid } of craft.system.crewmembers) {
    const vehicle = { uuid: craft.uuid, name: craft.name, vehicle_weapons: weapons };
    await fromUuidSync(uuid)?.update({ "system.vehicle": vehicle });
  }
}

async function endRound(combat, changes) {
  if (changes.turn !== 0 || !game.user.isGM) return;
  const rerolls = setting("reroll_initiative") && changes.round > 1;
  const stunned = CONFIG.statusEffects.find(({ id }) => id === "stunned").name;
  for (const row of combat.combatants.contents) {
    const { actor } = row;
    if (rerolls) await row.update({ initiative: null });
    for (const action of actor.items.filter(({ type }) => type === "action")) await action.delete();
    // It knows its Stunned icon by name alone.
    if (actor.system.stuns?.rounds < 1) await actor.effects.getName(stunned)?.delete();
  }
}

function fromUuidSync(uuid) {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const all = [...game.actors, ...tokens, ...tokens.map((token) => token.actor)];
  return all.find((one) => one?.uuid === uuid) ?? null;
}

function installClasses() {
  CONFIG.Item.documentClass = withRolls.Item(classes.Item);
  CONFIG.Actor.documentClass = class extends withRolls.Actor(classes.Actor) {
    get appliedEffects() {
      return appliedEffects(this);
    }
  };
  CONFIG.Combatant.documentClass = class extends classes.Combatant {
    get actor() {
      return this.token?.actor;
    }
  };
  CONFIG.Combat.documentClass = class extends classes.Combat {
    update(changes, options = {}) {
      return options.noHook ? this.write("update", changes, options) : super.update(changes, options);
    }
  };
}

export default {
  defaults,
  prepareActor,
  dialogs: [],
  init() {
    setUp(SETTINGS, [...WOUNDS, "unconscious", "prone", "restrain", "paralysis", "blind", "fear"], "wb");
    CONFIG.statusEffects.find(({ id }) => id === "stunned").name = "Stunned";
    installClasses();
    this.Sheet = sheetClass();
    game[game.system.id] = { rollItemMacro };
    globalThis.foundry.utils.fromUuidSync = fromUuidSync;
    Hooks.on("updateActor", ownWork(woundsChanged));
    Hooks.on("updateActor", ownWork(tellCrew));
    Hooks.on("preUpdateCombat", ownWork(endRound));
    Hooks.on("preCreateCombatant", ({ actor }) => !isVehicle(actor) || actor.system.embedded_pilot.value);
    Hooks.on("diceSoNiceRollStart", (messageId, context) => {
      context.blind ||= Boolean(game.messages.get(messageId).getFlag(game.system.id, "isExplosive"));
      for (const { options } of context.roll.dice) if (options.flavor === "CP") options.colorset = "black";
    });
  },
};
