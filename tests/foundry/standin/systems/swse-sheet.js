// The `swse` system's sheet. It calls its own functions, and not those on `game.swse`.
/* global game, ChatMessage */
import { ActorSheet } from "../sheets.js";
import { makeAttack } from "./swse-attack.js";
import { isOlder } from "./swse-totals.js";

const rolled = (what) => ChatMessage.create({ content: `The system rolls ${what}.` });

export const rollVariable = (actorId, variable) => rolled(`${variable} for ${game.actors.get(actorId).name}`);

function weaponBlock({ name, attackKey }) {
  const key = `data-action="singleAttack" data-attack-key="${attackKey}"`;
  const button = isOlder()
    ? `<div><button class="attack" type="button" ${key}>Attack</button></div>`
    : `<div class="attack-button" ${key}><button class="attack" type="button">Attack</button></div>`;
  return `<div class="attack" data-attack-key="${attackKey}" data-type="attack" data-label="${name}">
    ${button}</div>`;
}

function skillRow({ label, variable, value }) {
  return `<tr data-variable="${variable}" data-label="${label}" data-type="skill"><th>
    <a class="rollable" data-label="${label}" data-roll="1d20 + ${value}" data-key="@${label}"><i>d20</i></a>
    <a>${label}</a></th></tr>`;
}

export class Sheet extends ActorSheet {
  html() {
    const { attack, skills, forcePoints } = this.actor;
    return `<output>${forcePoints.quantity}</output>
      <div class="rollable" data-label="STR" data-variable="@STRROLL" data-type="ability">STR</div>
      ${attack.attacks.map(weaponBlock).join("")}
      <button id="fullAttack" type="button">Full Attack</button>
      <table>${skills.map(skillRow).join("")}</table>`;
  }
  activateListeners(element) {
    const on = (selector, listener) =>
      element.querySelectorAll(selector).forEach((one) => one.addEventListener("click", () => listener(one)));
    const attack = (attackKeys) => makeAttack({ actorUUID: this.actor.uuid, attackKeys });
    on("button.attack", (button) => attack([button.closest("[data-attack-key]").dataset.attackKey]));
    on("#fullAttack", () => attack([]));
    on(".rollable", (one) => rolled(one.dataset.label));
  }
}
