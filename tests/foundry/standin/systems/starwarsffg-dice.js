// How starwarsffg gets from a click to its roll dialog: sheets, hotbar macros and Token Action HUD.
/* global game */
import { ActorSheet } from "../sheets.js";

function poolOf(skill, characteristic, more) {
  const { rank, boost = 0, setback = 0 } = skill;
  const [proficiency, ability] = [
    Math.min(characteristic.value, rank),
    Math.abs(characteristic.value - rank),
  ];
  return { proficiency, ability, boost, setback, challenge: 0, difficulty: 2, ...more };
}

function poolFor({ system }, name, more) {
  const skill = system.skills?.[name] ?? { rank: 0 };
  return poolOf(skill, system.characteristics?.[skill.characteristic] ?? { value: 0 }, more);
}

export class DiceHelpers {
  /** The dialogs that were opened, by what they were for. */
  static dialogs = [];

  static async displayRollDialog(data, pool, description, skillName, item) {
    DiceHelpers.dialogs.push(item?.name ?? skillName);
  }
  static async rollSkill(sheet, row) {
    const [data, name] = [await sheet.getData(), row.dataset.ability];
    const item = sheet.actor.items.get(row.dataset.itemId) ?? {};
    const label = sheet.actor.system.skills?.[name].label ?? name;
    await this.displayRollDialog(data, poolFor(sheet.actor, name), "Rolling", label, item);
  }
  /** Macros and the HUD come here, and get the world's actor even for an unlinked token. */
  static async rollItem(itemId, actorId) {
    const actor = game.actors.get(actorId);
    const [data, item] = [await actor.sheet.getData(), actor.items.get(itemId)];
    const name = item.system.skill.value;
    this.displayRollDialog(data, poolFor(actor, name), "Rolling", actor.system.skills[name].label, item);
  }
  static async rollSkillDirect(skill, characteristic, difficulty, sheet) {
    this.displayRollDialog(sheet, poolOf(skill, characteristic, { difficulty }), "Rolling", skill.label, {});
  }
}

export const hud = {
  weapon: (token, name) => DiceHelpers.rollItem(token.actor.items.getName(name).id, token.actor.id),
  async skill({ actor }, name, start) {
    const pool = poolFor(game.actors.get(actor.id), name, start);
    const label = actor.system.skills[name].label;
    await DiceHelpers.displayRollDialog(await actor.sheet.getData(), pool, "Rolling", label, null);
  },
};

export class Sheet extends ActorSheet {
  async getData() {
    return { document: this.actor, actor: this.actor.toObject(), token: this.token };
  }
  html() {
    const { items, system, type } = this.actor;
    const button = type === "vehicle" ? "roll-button-weapon" : "roll-button";
    const weapon = ({ id, name, system: { skill } }) =>
      `<li class="item" data-item-id="${id}" data-ability="${skill.value}">` +
      `<div class="${button}">${name}</div>`;
    const skill = (name) =>
      `<span class="skill" data-ability="${name}"><span class="roll-button">${name}</span></span> `;
    return `<ul>${items
      .filter((item) => item.type.endsWith("weapon"))
      .map(weapon)
      .join("")}</ul>${Object.keys(system.skills ?? {})
      .map(skill)
      .join("")}<span class="rollSkillDirect" data-skill="Cool" data-difficulty="2">Average check</span>`;
  }
  activateListeners(element) {
    const on = (selector, listener) =>
      element.querySelectorAll(selector).forEach((one) => (one.onclick = () => listener(one)));
    on(".roll-button", (button) => DiceHelpers.rollSkill(this, button.parentElement));
    on(".roll-button-weapon", (button) => this.fire(button.parentElement));
    on(".rollSkillDirect", async ({ dataset }) => {
      const { skills, characteristics } = structuredClone(this.actor.system);
      const skill = skills[dataset.skill];
      const based = characteristics[skill.characteristic];
      await DiceHelpers.rollSkillDirect(skill, based, dataset.difficulty, await this.getData());
    });
  }
  /** A gunner's roll is given the gunner's sheet itself, and the ship's weapon. */
  fire(row) {
    const gunner = this.actor.getFlag("starwarsffg", "crew")?.find(({ role }) => role === "Gunner");
    if (!gunner) return DiceHelpers.rollSkill(this, row);
    const [actor, item] = [game.actors.get(gunner.actor_id), this.actor.items.get(row.dataset.itemId)];
    return DiceHelpers.displayRollDialog(actor.sheet, poolFor(actor, "Gunnery"), "Rolling", "Gunnery", item);
  }
}
