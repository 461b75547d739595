// The slot tracker of starwarsffg: each row is a slot of its token's side, which any of that side may claim.
/* global game, canvas, CONFIG */
import { Hooks, clone, getProperty } from "../core.js";
import { classes } from "../documents.js";

const SYSTEM = "starwarsffg";

/** Foundry takes a key "-=name" for the removal of "name". */
function removeKeys(data) {
  for (const [key, value] of Object.entries(data)) {
    if (key.startsWith("-=")) for (const one of [key, key.slice(2)]) delete data[one];
    else if (value?.constructor === Object) removeKeys(value);
  }
}

/** Every removal is vetoed. The system then makes it itself, and leaves a slot with no token. */
function vetoRemoval(row) {
  row.parent.removeCombatantOnly(row);
  return false;
}

class Combat extends classes.Combat {
  receive(changes) {
    super.receive(changes);
    removeKeys(this._source.flags);
  }
  unsetFlag(scope, key) {
    return this.update({ [`flags.${scope}.${key.replace(/([^.]+)$/, "-=$1")}`]: null });
  }
  async claimSlot(round, slot, combatantId) {
    if (!game.user.isGM) return game.socket.emit(`system.${SYSTEM}`, [this.id, round, slot, combatantId]);
    const claims = clone(this.getFlag(SYSTEM, "combatClaims") ?? {});
    (claims[round] ??= {})[slot] = combatantId;
    await this.setFlag(SYSTEM, "combatClaims", claims);
  }
  unclaimSlot(round, slot) {
    return this.unsetFlag(SYSTEM, `combatClaims.${round}.${slot}`);
  }
  async removeCombatantOnly({ id, disposition, initiative }) {
    await this.unclaimSlot(this.round, id);
    Hooks.off("preDeleteCombatant", vetoRemoval);
    await this.combatants.get(id).delete();
    Hooks.on("preDeleteCombatant", vetoRemoval);
    if (!this.started) return;
    const data = { name: "__GENERIC_SLOT__", initiative, flags: { fake: true, disposition } };
    const [slot] = await this.createEmbeddedDocuments("Combatant", [data]);
    await slot.setFlag(SYSTEM, "fake", true);
    await slot.setFlag(SYSTEM, "disposition", disposition);
  }
  /** The Claim button. It finds the row by actor, so the first of several unlinked tokens. */
  pressClaim() {
    const { actorId } = canvas.tokens.controlled[0].document;
    const row = this.combatants.find((one) => one.actorId === actorId);
    if (row.disposition !== this.combatant.disposition) throw new Error("That is another side's slot");
    return this.claimSlot(this.round, this.combatant.id, row.id);
  }
  /** What the tracker draws: each slot's side, symbols and claimant. */
  get drawn() {
    return this.turns.map(({ id, disposition, initiative }) => {
      const [, successes, triumphs, advantages] = (initiative ?? 0).toFixed(2).match(/(\d+)\.(\d)(\d)/);
      const symbols = "s".repeat(successes) + "a".repeat(advantages) + "t".repeat(triumphs);
      const claim = getProperty(this.flags, `${SYSTEM}.combatClaims.${this.round}.${id}`);
      const claimant = claim ? (this.combatants.get(claim)?.token.name ?? "nobody") : "";
      return [disposition > 0 ? "Friendly" : "Enemy", symbols, claimant].filter(Boolean).join(" ");
    });
  }
}

class Combatant extends classes.Combatant {
  get disposition() {
    return this.getFlag(SYSTEM, "fake")
      ? this.getFlag(SYSTEM, "disposition")
      : (this.token?.disposition ?? -1);
  }
  /** Foundry skips the hook when it is told to. */
  delete(options = {}) {
    return options.noHook ? this.write("delete", {}, options) : super.delete(options);
  }
}

export function useSlots() {
  CONFIG.Combat.documentClass = Combat;
  CONFIG.Combatant.documentClass = Combatant;
  Hooks.on("preDeleteCombatant", vetoRemoval);
}

export function listenForClaims() {
  game.socket.on(`system.${SYSTEM}`, ([combat, ...claim]) => {
    if (game.user === game.users.activeGM) game.combats.get(combat).claimSlot(...claim);
  });
}
