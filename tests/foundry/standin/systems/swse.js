// Saga Edition, the `swse` system. Version 13 here has its older layout and 14 the fork's data models.
/* global game, CONFIG, foundry */
import { Hooks } from "../core.js";
import { classes } from "../documents.js";
import { setUp } from "./setup.js";
import { Attack, makeAttack } from "./swse-attack.js";
import { changesOf, conditionOf, isOlder, sumOf, workOut } from "./swse-totals.js";
import { Sheet, rollVariable } from "./swse-sheet.js";

const STEPS = { "-1": "-1", "-2": "-2", "-5": "-5", "-10": "-10", Helpless: "OUT" };
const isStep = (effect) => effect.statuses.some((id) => id.startsWith("condition"));

class SwseActor extends classes.Actor {
  /** Foundry fills this as it applies effects, which the system turns off. */
  get statuses() {
    return new Set();
  }
  get condition() {
    return conditionOf(this);
  }
  get characterLevel() {
    return this.classLevels(() => true);
  }
  get heroicLevel() {
    return this.classLevels((item) => changesOf([item], "isHeroic").length);
  }
  classLevels(counts) {
    const taken = this.items.filter((item) => item.type === "class" && counts(item));
    return taken.flatMap((item) => item.system.levelsTaken).length;
  }
  get isHeroic() {
    return this.heroicLevel > 0;
  }
  get isDroid() {
    return changesOf(this.items.contents, "isDroid").length > 0;
  }
  get takesFullDamageFromIon() {
    return this.isDroid;
  }
  get baseAttackBonus() {
    return sumOf(this, "baseAttackBonus");
  }
  get size() {
    return { name: changesOf(this.items.contents, "size")[0]?.value ?? "Medium" };
  }
  get attributes() {
    return this.totals.abilities;
  }
  get defense() {
    return this.totals.defense;
  }
  get health() {
    return this.totals.health;
  }
  get shields() {
    return { value: this.system.shields.value || 0, max: sumOf(this, "shieldRating") };
  }
  get skills() {
    return Object.values(this.totals.skills);
  }
  get totals() {
    return (this.cache ??= workOut(this));
  }
  /** Reading it turns the live number into an object. */
  get forcePoints() {
    const { forcePoints } = this.system;
    return (this.system.forcePoints = { quantity: forcePoints?.quantity ?? forcePoints ?? 0 });
  }
  async clearGroupedEffect() {
    const ids = this.effects.filter(isStep).map((effect) => effect.id);
    await this.deleteEmbeddedDocuments("ActiveEffect", ids);
  }
}

class SwseItem extends classes.Item {
  get finalName() {
    const choices = this.system.selectedChoices?.join(", ");
    return choices ? `${this.name} (${choices})` : this.name;
  }
}

function fromUuidSync(uuid) {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [...game.actors, ...tokens.map((token) => token.actor)].find((one) => one?.uuid === uuid) ?? null;
}

export default {
  Sheet,
  init() {
    setUp({ homebrewRanges: "default" });
    for (const [suffix, value] of Object.entries(STEPS)) {
      CONFIG.statusEffects.push({ id: `condition${suffix}`, changes: [{ key: "condition", value }] });
    }
    CONFIG.statusEffects.push({ id: "shield" });
    CONFIG.Actor.documentClass = SwseActor;
    CONFIG.Item.documentClass = SwseItem;
    globalThis.fromUuidSync = foundry.utils.fromUuidSync = fromUuidSync;
    Object.defineProperty(game, "combat", { get: () => game.combats.find((one) => one.active) });
    game.swse = { makeAttack, rollVariable };
    // Whoever makes a step removes the one before, and nothing waits for that.
    Hooks.on("createActiveEffect", (effect, _, userId) => {
      if (!isStep(effect) || userId !== game.user.id) return;
      const stale = effect.parent.effects.filter((one) => one !== effect && isStep(one));
      for (const one of stale) one.delete().catch(console.warn);
    });
  },
  defaults(documentName) {
    if (documentName === "Item") return { changes: [], quantity: 1 };
    if (documentName !== "Actor") return undefined;
    const health = { value: 10, max: 10 };
    return isOlder()
      ? {
          health,
          shields: { value: 0, max: 0 },
          skills: {},
          forcePoints: { quantity: 0 },
          destinyPoints: null,
        }
      : {
          health,
          shields: { max: null },
          skills: {},
          overrides: {},
          actorLinks: [],
          forcePoints: 0,
          destinyPoints: 0,
        };
  },
  prepareActor(actor) {
    actor.cache = undefined;
    actor.attack = {
      get attacks() {
        return Attack.allOf(actor);
      },
    };
    // The older layout works nothing out until a getter is called.
    if (!isOlder()) Object.assign(actor.system, actor.totals);
  },
};
