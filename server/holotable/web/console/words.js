/** The protocol's ids and figures, in a GM's words. */

import { whoseRoll, words as sentenceCase } from "../kit/text.js";

/** @type {Record<string, string>} */
export const KINDS = { pc: "Player character", key_npc: "Key NPC", npc: "NPC", vehicle: "Vehicle" };

/** @type {Record<string, string>} */
export const ENTRY_KINDS = { ...KINDS, encounter: "Encounter" };

/** @param {unknown} id `very_easy` becomes "Very easy". */
export function words(id) {
  const text = sentenceCase(id === "id" ? "who" : String(id));
  return text.replace(/\b(n?pc|gm|dc)(?=s?\b)/gi, (initials) => initials.toUpperCase());
}

/** @param {string} [text] A description from the server, which may quote ids. */
export function prose(text = "") {
  return text.replaceAll("`", "").replace(/(?<=[a-z\d])_(?=[a-z\d])/g, " ");
}

/** @param {string} message An error, with its fields and methods called what the forms call them. */
export function errorText(message) {
  /** @param {string} part */
  const label = (part) => (/^\d+$/.test(part) ? String(Number(part) + 1) : words(part));
  const paths = /"([a-z][\w ]*(?:\.[\w ]+)*)"(?=:| is required)/g;
  return message
    .replace(paths, (_, path) => path.split(".").map(label).join(" › "))
    .replace(/(?<= )[a-z][a-z\d]+\.([a-z_]{3,})\b/g, (_, method) => `“${words(method)}”`)
    .replace(/(?<= )[a-z]+(_[a-z]+)+\b/g, (id) => `“${words(id)}”`);
}

/**
 * @param {string} method The game's own lose its name ("Force push"). Others keep theirs ("Turn: next").
 * @param {string} game
 */
export function methodTitle(method, game) {
  const [family, name] = method.split(".");
  return family === game ? words(name) : `${words(family)}: ${prose(name)}`;
}

/**
 * @param {Json} table
 * @param {string} id
 * @returns {string | undefined}
 */
export function nameOf(table, id) {
  return Object.hasOwn(table.combatants, id) ? table.combatants[id].name : undefined;
}

/**
 * @param {Json[]} combatants
 * @returns {[string, string][]} Their ids and names, to choose from.
 */
export function asOptions(combatants) {
  return combatants.map((who) => [who.id, who.name]);
}

/** @type {(one: Json, other: Json) => number} Sorts the player characters ahead of the rest. */
export function partyFirst(one, other) {
  return Number(other.kind === "pc") - Number(one.kind === "pc");
}

/**
 * Such as "Resist (Thug)".
 * @param {Json} labelled A roll, or one of the labels of some odds.
 * @param {Json} table
 * @param {string} [actor] Whose rolls need no name.
 */
export function rollTitle(labelled, table, actor) {
  const who = nameOf(table, whoseRoll(labelled, actor) ?? "");
  return who ? `${labelled.label} (${who})` : labelled.label;
}

/** @param {unknown} value Whether it is worth a line on the page. */
export function isSet(value) {
  return value && typeof value === "object" ? Object.keys(value).length > 0 : Boolean(value);
}

/**
 * Any value as a phrase, with names in place of combatants' ids.
 * @param {any} value
 * @param {Json} table
 * @returns {string}
 */
export function phrase(value, table) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(Math.round(value * 100) / 100);
  if (typeof value === "string") return nameOf(table, value) ?? prose(value);
  if (Array.isArray(value)) return value.map((item) => phrase(item, table)).join("; ");
  const { name, ...parts } = value ?? {};
  const entries = Object.entries(parts).filter(([, item]) => item === 0 || isSet(item));
  const listed = entries
    .map(([key, item]) => (item === true ? [key] : [key, item]).map((part) => phrase(part, table)).join(" "))
    .join(", ");
  return name && listed ? `${name} (${listed})` : (name ?? listed);
}
