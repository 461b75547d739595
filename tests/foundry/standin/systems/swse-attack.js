// The `swse` system's attacks: rolls that are built term by term, and not yet rolled.
/* global fromUuidSync, ChatMessage */
import { changesOf, isOlder, penaltyOf } from "./swse-totals.js";

const UNARMED = "Unarmed Attack";
const CREW_QUALITY = { Normal: 0, Skilled: 2 };

/** A value such as "1:range:point-blank" stays in the roll, marked. The older layout leaves it out. */
function added(value, flavor) {
  const [amount, type, requirement] = String(value).split(":");
  if (!Number(amount) || (type && isOlder())) return [];
  const options = { flavor, prerequisites: type ? [{ type: type.toUpperCase(), requirement }] : [] };
  return [{ operator: amount < 0 ? "-" : "+" }, { number: Math.abs(amount), options }];
}

function dice(text) {
  const [number, faces, times] = text.split(/[dx]/).map(Number);
  const multiplier = times ? [{ operator: "*" }, { number: times, options: { flavor: "multiplier" } }] : [];
  return [{ number, faces, options: {} }, ...multiplier];
}

function rollOf(terms) {
  const written = ({ operator, number, faces, options }) =>
    operator ?? `${number}${faces ? `d${faces}` : ""}${options.flavor ? `[${options.flavor}]` : ""}`;
  const roll = { terms, formula: terms.map(written).join(" ") };
  return isOlder() ? { roll } : roll;
}

export class Attack {
  /** Only what is equipped or installed. */
  static allOf(actor) {
    const armed = ["weapon", "vehicleSystem"];
    const items = actor.items.filter((item) => armed.includes(item.type) && item.system.equipped);
    const changes = [
      { key: "damage", value: "1d4" },
      { key: "damageType", value: "Bludgeoning" },
    ];
    const fists = {
      name: UNARMED,
      type: "weapon",
      system: { subtype: "Simple Melee Weapons", changes },
      effects: [],
    };
    return [...items, ...(actor.type === "vehicle" ? [] : [fists])].map((item) => new Attack(actor, item));
  }
  constructor(parent, item) {
    Object.assign(this, { parent, item, name: item.name, critical: 2, notes: [] });
    this.attackKey = item.uuid ?? `${parent.uuid}.${UNARMED}`;
  }
  /** Whoever is at the weapon's post, or else a nameless member of the crew. */
  get operator() {
    const { type, system } = this.parent;
    if (type !== "vehicle") return this.parent;
    const position = this.item.system.equipped === "pilotInstalled" ? "Pilot" : "Gunner";
    const link = system.actorLinks.find((one) => one.position === position);
    const nameless = { baseAttackBonus: CREW_QUALITY[system.crewQuality], items: [] };
    return (link && fromUuidSync(link.uuid)) ?? nameless;
  }
  /** A mode's change overrides the weapon's own. */
  own(key) {
    return changesOf([this.item], key).at(-1)?.value;
  }
  get type() {
    return this.own("damageType") ?? "Energy";
  }
  get range() {
    return /Melee|Lightsabers/.test(this.item.system.subtype) ? "Melee Weapons" : this.item.system.subtype;
  }
  inherited(key) {
    const feats = this.operator.items.filter((item) => item.type === "feat");
    const fits = ({ value }) => this.range !== "Melee Weapons" || !String(value).includes(":range:");
    const changes = changesOf([this.item, ...feats], key).filter(fits);
    return changes.flatMap(({ value, source }) => added(value, source));
  }
  get attackRoll() {
    const { operator, parent } = this;
    const { str, dex, int } = parent.attributes;
    const mounted = operator !== parent;
    return rollOf([
      ...dice("1d20"),
      ...added(operator.baseAttackBonus, "Base Attack Bonus"),
      ...added(operator.effects ? penaltyOf(operator) : 0, "Condition Modifier"),
      ...added(mounted ? penaltyOf(parent) : 0, "Vehicle Condition Modifier"),
      ...(mounted
        ? added(int.mod, "Vehicle Computer Bonus")
        : added((this.range === "Melee Weapons" ? str : dex).mod, "Attribute Modifier")),
      ...this.inherited("toHitModifier"),
    ]);
  }
  get damageRoll() {
    return rollOf([
      ...dice(this.own("damage")),
      ...added(Math.floor(this.parent.heroicLevel / 2), "Half Heroic Level"),
      ...this.inherited("bonusDamage"),
      ...added(this.range === "Melee Weapons" ? this.parent.attributes.str.mod : 0, "Attribute Modifier"),
    ]);
  }
  async reduceAmmunition() {
    const { shots } = this.item.system;
    if (shots) await this.item.update({ "system.shots": shots - 1 });
  }
}

export async function makeAttack({ actorUUID, attackKeys }) {
  const { attacks } = fromUuidSync(actorUUID).attack;
  const made = attacks.filter((attack) => attackKeys.includes(attack.attackKey));
  for (const attack of made) await attack.reduceAmmunition();
  const names = made.map((attack) => attack.name).join(" and ") || "a choice of weapons";
  return ChatMessage.create({ content: `The system attacks with ${names}.` });
}
