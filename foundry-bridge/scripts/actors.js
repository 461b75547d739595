/** The server reads actors. It says which paths it needs, since a whole live actor is too large to send. */

import { ask } from "./relay.js";
import { MODULE, foreignSetting } from "./settings.js";

/** @typedef {{[key: string]: Tree}} Tree Paths, by their steps. The key "" marks where one ends. */

const MAX_DEPTH = 8;
const REMEMBERED = 200;

/** @type {Map<string, Json>} Records by what was sent, so that a squad is read once. */
const records = new Map();

/** The server may have been updated. */
export function forgetRecords() {
  records.clear();
}

/**
 * Whether the server reads actors of this system and type.
 * @param {Actor} actor
 * @param {Json | null} described `game.describe`
 */
export function isReadable(actor, described) {
  return Boolean(described?.foundry?.[game.system.id]?.types.includes(actor.type));
}

/**
 * @param {Actor} actor
 * @param {Json} described `game.describe`
 * @param {(method: string, params: Json) => Promise<Json>} [send]
 * @returns {Promise<Json>} `actor.read`
 */
export async function readActor(actor, described, send = ask) {
  const system = game.system.id;
  const { paths, settings } = described.foundry[system];
  const params = {
    system,
    actor: pluck(actor, treeOf(paths)),
    settings: Object.fromEntries(settings.map((/** @type {string} */ key) => [key, settingOf(key)])),
  };
  const sent = JSON.stringify(params);
  const record = records.get(sent) ?? (await send("actor.read", JSON.parse(sent)));
  records.delete(sent);
  records.set(sent, record);
  if (records.size > REMEMBERED) records.delete([...records.keys()][0]);
  return record;
}

/** @param {string} key */
function settingOf(key) {
  const own = key.startsWith(`${MODULE}.`);
  return own ? foreignSetting(MODULE, key.slice(MODULE.length + 1)) : foreignSetting(game.system.id, key);
}

/**
 * As a tree, each getter on the way runs once. Some work out a whole attack.
 * @param {string[]} paths
 */
function treeOf(paths) {
  /** @type {Tree} */
  const tree = {};
  for (const path of paths) [...path.split("."), ""].reduce((branch, step) => (branch[step] ??= {}), tree);
  return tree;
}

/**
 * Follows the live document and not `toObject()`, which has no derived figures.
 * @param {any} value
 * @param {Tree} tree
 * @param {number} [depth] How far below the end of a path this is.
 * @returns {any}
 */
function pluck(value, tree, depth = 0) {
  if (value === null || typeof value !== "object") return typeof value === "function" ? undefined : value;
  if (depth > MAX_DEPTH) return undefined;
  const { "": whole, "*": each = whole && tree, ...named } = tree;
  const deeper = whole ? depth + 1 : depth;
  if (Symbol.iterator in value) {
    const members = value.values ? [...value.values()] : [...value];
    if (each) return members.map((one) => pluck(one, each, deeper));
  }
  const keys = new Set([...(each ? Object.keys(value) : []), ...Object.keys(named)]);
  const fields = [...keys].map((key) => {
    const branch = whole ? { "": whole } : { ...each, ...named[key] };
    return [key, pluck(propertyOf(value, key), branch, deeper)];
  });
  return Object.fromEntries(fields.filter(([, one]) => one !== undefined));
}

/**
 * A system's getter can fail on one odd item. The reader then finds a gap, and says so.
 * @param {any} object
 * @param {string} key
 */
function propertyOf(object, key) {
  try {
    return object[key];
  } catch (error) {
    console.warn(`Holotable: the game system could not work out ${key}.`, error);
    return undefined;
  }
}
