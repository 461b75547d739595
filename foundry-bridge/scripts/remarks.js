/** Tells the GM what the server left out of an actor, or guessed. */

import { store, stored } from "./settings.js";
import { folded, h, notify, t } from "./text.js";

const NAMES_SHOWN = 5;

/** @type {Map<string, {name: string, digest: number}>} By world actor, which a whole squad shares. */
const found = new Map();

/**
 * @param {Json} record
 * @returns {string[]}
 */
export function remarksOf({ unread, estimates }) {
  return [
    ...unread.map((/** @type {string} */ text) => t("remarks.unread", { text })),
    ...estimates.map((/** @type {string} */ text) => t("remarks.estimate", { text })),
  ];
}

/** @param {Json | null} record */
export function drawRemarks(record) {
  const remarks = record ? remarksOf(record) : [];
  if (!remarks.length) return null;
  const list = remarks.map((text) => h("li", {}, text));
  return folded(t("remarks.title", { count: remarks.length }), h("ul", {}, list), {
    className: "ht-remarks",
  });
}

/**
 * Players can read world settings, so what has been told is kept as numbers.
 * @param {string} text
 */
function digestOf(text) {
  return [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
}

/**
 * @param {Actor} actor
 * @param {Json} record
 */
export function noteRemarks(actor, record) {
  const id = actor.token?.actorId ?? actor.id;
  for (const digest of remarksOf(record).map(digestOf)) {
    if (!stored("told")[id ?? ""]?.includes(digest))
      found.set(`${id} ${digest}`, { name: actor.name, digest });
  }
}

/** One notice for all that is new, since a whole map of actors can arrive at once. */
export async function tellRemarks() {
  if (!found.size) return;
  const told = Object.fromEntries(Object.entries(stored("told")).filter(([id]) => game.actors.has(id)));
  for (const [key, { digest }] of found) {
    const [id] = key.split(" ");
    told[id] = [...(told[id] ?? []), digest];
  }
  const all = [...new Set([...found.values()].map(({ name }) => name))];
  found.clear();
  // Packs name their actors with commas, as in "Guard, Veteran".
  const [names, more] = [all.slice(0, NAMES_SHOWN).join("; "), all.length - NAMES_SHOWN];
  const who = more > 0 ? t("panel.squad", { name: names, count: more }) : names;
  notify("warn", t("remarks.notice", { who }), { permanent: true });
  await store("told", told);
}
