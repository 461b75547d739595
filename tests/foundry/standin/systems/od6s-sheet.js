// The parts of od6s's sheets that roll, and the functions behind them. A roll ends at its dialog.
/* global game */
import { ActorSheet, ActorSheetV2 } from "../sheets.js";
import { ATTRIBUTE_NAMES, isVehicle } from "./od6s-data.js";

const ACTIONS = { rangedattack: "Ranged", brawlattack: "Brawl", dodge: "Dodge", parry: "Parry" };
const VEHICLE_ACTIONS = {
  ram: "vehicleramattack",
  dodge: "vehicledodge",
  maneuver: "vehiclemaneuver",
  sensors: "vehiclesensors",
};

export function openDialog(name) {
  game.system.dialogs.push(name);
}

export const withRolls = {
  Item: (Base) =>
    class extends Base {
      async roll(parry = false) {
        const { subtype, itemId } = this.system;
        const isAttack = this.type === "action" && /^(ranged|melee)attack$/.test(subtype);
        if (isAttack && itemId) return this.actor.items.get(itemId).roll(parry);
        if (subtype === "Explosive" && !this.getFlag(game.system.id, "explosiveSet")) {
          return openDialog(`Place ${this.name}`);
        }
        return openDialog(parry ? `${this.name} Parry` : this.name);
      }
    },
  Actor: (Base) =>
    class extends Base {
      async rollAttribute(key) {
        openDialog(ATTRIBUTE_NAMES[key]);
      }
      async rollAction(id) {
        return this.items.has(id) ? this.items.get(id).roll() : openDialog(id);
      }
    },
};

/** What a hotbar macro calls. */
export function rollItemMacro(id) {
  return globalThis.canvas.tokens.controlled[0].document.actor.items.get(id).roll();
}

function cell(className, text, data) {
  const element = Object.assign(document.createElement("div"), { className, textContent: text });
  Object.assign(element.dataset, data);
  return element.outerHTML;
}

function scores(actor) {
  const attributes = Object.values(ATTRIBUTE_NAMES).map((label) =>
    cell("attribute rolldialog", label, { type: "attribute", label }),
  );
  const skills = actor.items
    .filter(({ type }) => ["skill", "specialization"].includes(type))
    .map(({ id, name, type }) => cell("rolldialog", name, { type, itemId: id, label: name }));
  const resistance = cell("rolldialog", "Resistance", { type: "resistance", label: "Resistance" });
  return [...attributes, ...skills, resistance];
}

function combat({ items, system: { vehicle } }) {
  const button = (className) => (name, type, id) => cell(className, name, { name, type, id, rollable: true });
  const [own, aboard] = [button("combat-action"), button("vehicle-action")];
  const weapons = items.filter(({ type, system }) => type === "weapon" && system.equipped.value);
  const melee = weapons.filter(({ system }) => system.subtype === "Melee");
  const crewed = vehicle.uuid && [
    ...Object.entries(VEHICLE_ACTIONS).map(([id, type]) => aboard(`Vehicle ${id}`, type, id)),
    ...vehicle.vehicle_weapons.map(({ name, _id }) => aboard(name, "vehiclerangedweaponattack", _id)),
  ];
  return [
    ...Object.entries(ATTRIBUTE_NAMES).map(([key, name]) => own(`Use ${name}`, "attribute", key)),
    ...Object.entries(ACTIONS).map(([type, name]) => own(`${name} action`, type, "")),
    ...weapons.map((one) => own(one.name, melee.includes(one) ? "meleeattack" : "rangedattack", one.id)),
    ...melee.map(({ name, id }) => own(`${name} (Parry)`, "parry", id)),
    ...(crewed || []),
  ];
}

const withMarkup = (Base) =>
  class extends Base {
    html() {
      const { actor } = this;
      const rows = actor.items
        .filter(({ type }) => type === "action" || type.endsWith("-weapon"))
        .map(({ id, name }) => cell("actionroll", name, { itemId: id }));
      return [...(isVehicle(actor) ? [] : [...scores(actor), ...combat(actor)]), ...rows].join("");
    }
    activateListeners(root) {
      const { items } = this.actor;
      const on = (selector, roll) =>
        root
          .querySelectorAll(selector)
          .forEach((element) => element.addEventListener("click", () => roll(element.dataset)));
      on(".rolldialog", ({ label }) => openDialog(label));
      on(".vehicle-action", ({ name }) => openDialog(name));
      on(".combat-action", ({ id, type, name }) =>
        items.has(id) ? items.get(id).roll(type === "parry") : openDialog(name),
      );
      on(".actionroll", ({ itemId }) => {
        const { type, system } = items.get(itemId);
        if (type !== "action" || !system.subtype.includes("vehicle")) return items.get(itemId).roll();
        return this.actor.rollAction(system.subtype.includes("weapon") ? system.itemId : system.subtype);
      });
    }
  };

/** The system took its new id after it had moved to the newer kind of window. */
export const sheetClass = () => withMarkup(game.system.id === "od6s" ? ActorSheet : ActorSheetV2);
