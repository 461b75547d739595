/** Star Wars FFG. */

import { foreignSetting } from "../settings.js";
import { fold } from "../kit/text.js";
import { counter, itemsOf, number } from "./reading.js";
import { seams } from "./starwarsffg-clicks.js";
import { tracker } from "./starwarsffg-tracker.js";

/** @import { Field } from "../sync/fields.js" */

const SYSTEM = "starwarsffg";
const DESTINY = { light: "dPoolLight", dark: "dPoolDark" };
const STATUSES = Object.fromEntries([
  ...["defeated", "disoriented", "immobilized", "staggered"].map((id) => [id, `${SYSTEM}-${id}`]),
  ...["boost", "setback", "upgrade", "success"].map((id) => [`${id}_next`, `${SYSTEM}-${id}-once`]),
]);
/** The system has no word for a weapon that is destroyed. */
const WEAR = ["None", "Minor", "Moderate", "Major"];
const LARGEST_MAGAZINE = 100;

/** @type {import("./index.js").Adapter} */
export const starwarsffg = {
  game: "ffg",
  fields: (actor) => [
    ...counter(actor, "wounds", ["stats.wounds.value"]),
    ...counter(actor, "strain", ["stats.strain.value"]),
    ...counter(actor, "committed", ["stats.forcePool.value"]),
    ...counter(actor, "hull_trauma", ["stats.hullTrauma.value"]),
    ...counter(actor, "system_strain", ["stats.systemStrain.value"]),
    ...counter(actor, "speed", actor.type === "vehicle" ? ["stats.speed.value"] : []),
    criticals(actor),
    weapons(actor),
  ],
  crew,
  // A ship that was left on another map must not lend its guns and handling to those on the ground.
  leavesShip: true,
  statuses: STATUSES,
  discounted: Object.values(STATUSES),
  tracker,
  seams: seams(),
  automatic: { removeCombatantAction: "combatant_only" },
  dice: {
    boost: "b",
    setback: "s",
    ability: "a",
    difficulty: "i",
    proficiency: "p",
    challenge: "c",
    force: "f",
  },
  shared: {
    fields: () =>
      Object.entries(DESTINY).map(([side, key]) => ({
        name: side,
        read: () => number(foreignSetting(SYSTEM, key)),
        want: ({ destiny }) => destiny[side],
        write: (value) => /** @type {any} */ (game.settings).set(SYSTEM, key, value),
        patch: (value) => ({ [side]: value }),
      })),
    request: (patch, { destiny }) => ["ffg.set_destiny", { ...destiny, ...patch }],
  },
};

/**
 * The sheet lists someone once for each role. Only the pilot's is the same word in every world.
 * @param {any} actor
 */
function crew(actor) {
  if (actor.type !== "vehicle") return undefined;
  /** @type {Json[]} */
  const roles = actor.getFlag(SYSTEM, "crew") ?? [];
  const pilot = roles.find(({ role }) => role === "Pilot")?.actor_id;
  return [...new Set(roles.map((one) => one.actor_id))].flatMap((id) => {
    const uuid = game.actors.get(id)?.uuid;
    return uuid
      ? [{ uuid, post: /** @type {"pilot" | "gunner"} */ (id === pilot ? "pilot" : "gunner") }]
      : [];
  });
}

/**
 * The shots that a weapon holds, or 0 if the sheet does not count them.
 * @param {any} item
 */
function magazine({ flags, system }) {
  const size = (flags[SYSTEM]?.config?.enableAmmo && number(system.ammo?.max)) || 0;
  return size <= LARGEST_MAGAZINE ? Math.max(size, 0) : 0;
}

/**
 * Each weapon's ammunition and damage.
 * @param {any} actor
 * @returns {Field}
 */
function weapons(actor) {
  const type = actor.type === "vehicle" ? "shipweapon" : "weapon";
  const items = () => itemsOf(actor, type);
  /** @type {(item: any, state: Json) => string} The reader numbers those that share a name. */
  const nameOf = (item, { sheet }) => {
    const place = items()
      .filter(({ name }) => fold(name) === fold(item.name))
      .indexOf(item);
    const name = place ? `${item.name} ${place + 1}` : item.name;
    return sheet.weapons.find((/** @type {Json} */ one) => fold(one.name) === fold(name))?.name ?? name;
  };
  /** @type {(item: any, shots: number, damage: number) => Json} */
  const entry = (item, shots, damage) => ({
    ...(magazine(item) && { shots: Math.min(Math.max(shots, 0), magazine(item)) }),
    damage: Math.min(Math.max(damage, 0), WEAR.length - 1),
  });
  const held = (/** @type {any} */ item) =>
    entry(item, magazine(item) - (number(item.system.ammo?.value) ?? 0), WEAR.indexOf(item.system.status));
  /** @param {(item: any) => Json} each */
  const all = (each) => JSON.stringify(Object.fromEntries(items().map((item) => [item.id, each(item)])));
  return {
    name: "weapons",
    read: () => all(held),
    want: (state) =>
      all((item) => {
        const { shots = 0, damage = 0 } = state.status.weapons?.[nameOf(item, state)] ?? {};
        return entry(item, shots, damage);
      }),
    patch(value, state, baseline = "{}") {
      // A newcomer's come with its sheet.
      if (!state) return {};
      const [now, before] = [JSON.parse(value), JSON.parse(baseline)];
      const edits = items().flatMap((item) => {
        const isEdit = (/** @type {[string, unknown]} */ [key, n]) => n !== (before[item.id]?.[key] ?? 0);
        const changed = Object.entries(now[item.id] ?? {}).filter(isEdit);
        return changed.length ? [[nameOf(item, state), Object.fromEntries(changed)]] : [];
      });
      return edits.length ? { weapons: Object.fromEntries(edits) } : {};
    },
    async write(value) {
      const wanted = JSON.parse(value);
      for (const item of items().filter(({ id }) => id in wanted)) {
        const [{ shots, damage }, now] = [wanted[item.id], held(item)];
        if (shots !== now.shots) await item.update({ "system.ammo.value": magazine(item) - shots });
        if (damage !== now.damage) await item.update({ "system.status": WEAR[damage] });
      }
    },
  };
}

/**
 * Criticals are items on the sheet.
 * @param {any} actor
 * @returns {Field}
 */
function criticals(actor) {
  const type = actor.type === "vehicle" ? "criticaldamage" : "criticalinjury";
  const names = (/** @type {Json[]} */ list) => JSON.stringify(list.map(({ name }) => name).sort());
  /** @type {(from: Json[], name: string) => Json | undefined} */
  const take = (from, name) => {
    const index = from.findIndex((one) => one.name === name);
    return index < 0 ? undefined : from.splice(index, 1)[0];
  };
  return {
    name: "criticals",
    read: () => names(itemsOf(actor, type)),
    want: ({ status }) => names(status.criticals),
    patch(_, state) {
      const known = [...(state?.status.criticals ?? [])];
      const severity = (/** @type {Json} */ item) => Math.min(number(item.system.severity) || 1, 5);
      return {
        criticals: itemsOf(actor, type).map(
          (item) => take(known, item.name) ?? { name: item.name, severity: severity(item) },
        ),
      };
    },
    async write(_, { status }) {
      const healed = itemsOf(actor, type);
      const added = status.criticals
        .filter((/** @type {Json} */ { name }) => !take(healed, name))
        .map((/** @type {Json} */ { name, severity }) => ({ name, type, system: { severity } }));
      if (added.length) await actor.createEmbeddedDocuments("Item", added);
      if (healed.length)
        await actor.deleteEmbeddedDocuments(
          "Item",
          healed.map((item) => item.id),
        );
    },
  };
}
