// The one sheet of foundryvtt-swse, and the steps from a click on it to the system's own roll.
/* global ChatMessage */
import { Hooks } from "../core.js";
import { ActorSheetV2 } from "../sheets.js";

function button(label, action, data = {}) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  Object.assign(made.dataset, { action, ...data });
  return made.outerHTML;
}

/** Resolves with the player's choices. */
function modifierDialog() {
  const dialog = Object.assign(document.createElement("dialog"), { className: "swse-roll-config-dialog-v2" });
  dialog.innerHTML = "<button>Roll</button>";
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.firstChild.onclick = () => resolve(dialog.remove() ?? { cover: "none", customModifier: 0 });
  });
}

/** A row for each weapon item, and for each stretch of a printed line between two commas. */
function attackRows({ items, flags: { swse } }) {
  const { raw = {} } = swse?.import ?? {};
  const lines = [raw["Melee Weapons"], raw["Ranged Weapons"], swse?.beastData?.melee].join(",");
  const printed = lines.split(/[,;]\s*/).flatMap((line) => {
    const [, name, attack, marker, damage, rest] = line.match(/^(.+?)\s([+-]\d+)(\**)\s*\((.+?)\)(.*)/) ?? [];
    const notes = [marker && "Special attack marker", rest?.trim()].filter(Boolean).join(" · ");
    return name ? [{ name, attack, damage, notes, itemId: "" }] : [];
  });
  const owned = items.filter((item) => item.type === "weapon");
  return [
    ...owned.map(({ id, name, system }) => ({ name, attack: 0, damage: system.damage, itemId: id })),
    ...printed,
  ];
}

function npcAttack({ name, attack, damage, notes, itemId }) {
  return `<article class="swse-npc-attack-item">
    <div class="swse-npc-attack-head">
      <strong>${name}</strong><span>${itemId ? "Item" : "Statblock"}</span>
    </div>
    <div class="swse-npc-attack-meta"><span>Attack ${attack}</span><span>Damage ${damage}</span></div>
    ${notes ? `<p class="swse-npc-attack-notes">${notes}</p>` : ""}
    ${button("Roll", "roll-npc-statblock-attack", { itemId, attackBonus: attack, attackName: name })}
  </article>`;
}

export class SWSEV2CharacterSheet extends ActorSheetV2 {
  html() {
    const { type, system, items } = this.actor;
    if (type === "vehicle") {
      const fire = ({ name }, index) =>
        button(name, "vehicle-crew-skill", {
          station: "gunner",
          skill: "attack",
          weaponId: `system-weapons-${index}`,
        });
      return system.weapons.map(fire).join("");
    }
    const skills = Object.keys(system.skills).map((skill) => button(skill, "roll-skill", { skill }));
    if (type === "npc") return [...attackRows(this.actor).map(npcAttack), ...skills].join("");
    const weapons = items.filter((item) => item.type === "weapon");
    return [
      ...weapons.map(({ id, name }) => button(name, "roll-attack", { weaponId: id })),
      button("Unarmed Strike", "roll-unarmed-attack"),
      button("Full Attack", "swse-v2-use-action"),
      ...skills,
      ...(system.customSkills ?? []).map(({ id, label }) =>
        button(label, "roll-custom-skill", { customSkillId: id }),
      ),
    ].join("");
  }

  activateListeners(element) {
    for (const one of element.querySelectorAll("button")) one.onclick = () => this.#onClick(one);
  }

  async #onClick({ dataset: { action, weaponId, itemId, attackName, skill }, textContent }) {
    const weapon = this.actor.items.get(weaponId ?? itemId);
    if (weapon) return this._runCanonicalAttackWithPreroll(weapon);
    if (action === "roll-unarmed-attack") {
      return this._runCanonicalAttack(
        { id: "swse-virtual-unarmed", name: textContent },
        await modifierDialog(),
      );
    }
    // For a skill the dialog comes ahead of any method. Printed lines, guns and full attacks fire no hook.
    if (action === "roll-skill") return this._runCanonicalSkillCheck(skill, await modifierDialog());
    return this.#roll(attackName ?? textContent);
  }

  async _runCanonicalAttackWithPreroll(weapon) {
    return this._runCanonicalAttack(weapon, await modifierDialog());
  }

  async _runCanonicalAttack(weapon, modifiers) {
    await this.actor.setFlag("foundryvtt-swse", "standardActionSpent", true);
    const context = { actor: this.actor, weapon, modifiers };
    Hooks.callAll("swse.preRollAttack", context);
    if (!context._cancelled) await this.#roll(weapon.name);
  }

  _runCanonicalSkillCheck(skill) {
    return this.#roll(skill);
  }

  #roll(name) {
    return ChatMessage.create({ content: `The system rolls ${name}.` });
  }
}
