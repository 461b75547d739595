/** Conditions as status icons: the system's own where it has one, and otherwise the module's. */

import { MODULE, stored } from "../settings.js";
import { adapter } from "../systems/index.js";
import { words } from "../kit/text.js";
import { t } from "../text.js";

/** @import { Field } from "./fields.js" */

/** @type {[RegExp, string][]} Foundry's own pictures, by what a condition's id contains. */
const PICTURES = [
  [/dead|defeated|destroyed/, "skull"],
  [/unconscious|knocked|incapacitated/, "unconscious"],
  [/mortal/, "degen"],
  [/wounded/, "blood"],
  [/prone|control|fall/, "falling"],
  [/stun|daze|stagger|disorient/, "daze"],
  [/immobil|snare|grappl|helpless|pinned/, "net"],
  [/burn/, "fire"],
  [/cover|dodge|defen|guard/, "shield"],
  [/aim/, "target"],
  [/surprise|flat_footed/, "terror"],
  [/boost|upgrade|bonus/, "upgrade"],
  [/setback|penalty|disarm/, "downgrade"],
];
/** Any condition of the GM's own. */
const OTHER = "other_condition";

/**
 * The list is an array in version 13. In 14 it is keyed by id, unless a system has put an array there.
 * @param {string} id
 * @returns {Json | undefined}
 */
function listed(id) {
  return Object.values(CONFIG.statusEffects).find((status) => status.id === id);
}

function isKeyed() {
  return Number(game.release.generation) >= 14;
}

/**
 * Whether Foundry can switch a status on.
 * @param {string} id
 */
export function isUsable(id) {
  return Boolean(isKeyed() ? /** @type {Json} */ (CONFIG.statusEffects)[id] : listed(id));
}

/** @param {Json} status */
function list(status) {
  const all = /** @type {Json} */ (CONFIG.statusEffects);
  if (isKeyed()) all[status.id] = status;
  if (!Array.isArray(all)) return;
  // On a plain array the key must not show as a second entry.
  if (Object.keys(all).includes(status.id)) Object.defineProperty(all, status.id, { enumerable: false });
  if (!all.some(({ id }) => id === status.id)) all.push(status);
}

/**
 * A status that changes the actor's figures is passed over, or the condition would count twice, unless
 * the reader takes those changes out again.
 * @param {string} condition
 */
function statusId(condition) {
  const id = adapter()?.statuses?.[condition] ?? condition;
  const native = listed(id);
  const discounted = adapter()?.discounted?.includes(id);
  const counts = (native?.system?.changes ?? native?.changes)?.length && !discounted;
  return native && !counts ? id : `${MODULE}-${condition}`;
}

/** @returns {string[]} */
function conditions() {
  return stored("table").conditions ?? [];
}

/** @returns {{field: string, levels: string[]}[]} The tracks whose levels each have an icon. */
function ladders() {
  return stored("table").ladders ?? [];
}

/** Icons that follow from a status, and that cannot be switched by hand. */
function signs() {
  const levels = ladders().flatMap((ladder) => ladder.levels.slice(1));
  return [...levels, "defeated", OTHER].filter((sign) => !conditions().includes(sign));
}

/** Systems replace the list as they start, so this runs late. It can be repeated. */
export function registerIcons() {
  if (!stored("table").id) return;
  for (const condition of [...conditions(), ...signs()]) {
    const id = statusId(condition);
    const picture = PICTURES.find(([pattern]) => pattern.test(condition))?.[1] ?? "aura";
    const hud = conditions().includes(condition);
    // A system may find its own status by name, and would take ours for it.
    const rival = listed(adapter()?.statuses?.[condition] || condition);
    const name = rival ? `${words(condition)} (${t("title")})` : words(condition);
    if (!isUsable(id)) list(listed(id) ?? { id, name, img: `icons/svg/${picture}.svg`, hud });
  }
}

/**
 * @param {string} sign
 * @param {Json} status
 */
function shows(sign, status) {
  if (sign === OTHER) return Object.keys(status.conditions).some((id) => !conditions().includes(id));
  const levels = ladders().flatMap(({ field }) => status[field] ?? []);
  const saidAlready = levels.length || status.conditions.dead || status.conditions.unconscious;
  return sign === "defeated" ? status.defeated && !saidAlready : levels.includes(sign);
}

/**
 * A system that applies effects by its own means leaves `statuses` empty.
 * @param {Actor} actor
 * @param {string} id
 */
export function hasStatus(actor, id) {
  return (
    actor.statuses.has(id) || actor.effects.some((one) => !one.disabled && [...one.statuses].includes(id))
  );
}

/**
 * @param {Actor} actor
 * @returns {Field[]}
 */
export function iconFields(actor) {
  /** @param {string} condition */
  const icon = (condition) => {
    const id = statusId(condition);
    return {
      name: id,
      read: () => hasStatus(actor, id) || undefined,
      write: (/** @type {boolean | undefined} */ on) => actor.toggleStatusEffect(id, { active: Boolean(on) }),
    };
  };
  return [
    ...conditions().map((id) => ({
      ...icon(id),
      want: (/** @type {Json} */ { status }) =>
        (status.conditions[id] && !status.conditions[id].starts) || undefined,
      patch: (/** @type {boolean | undefined} */ on) => ({ conditions: { [id]: on ? {} : null } }),
    })),
    ...signs().map((sign) => ({
      ...icon(sign),
      want: (/** @type {Json} */ { status }) => shows(sign, status) || undefined,
      shown: true,
    })),
  ];
}
