/**
 * What the module stores. Players can read world settings but only a GM can write them, whereas a
 * player can write the flags of their own actor. So whatever decides rights or positions is here.
 */

export const MODULE = "holotable";

/**
 * - `table`: `{id, name, game, since, conditions, ladders, paired}` of the table in play here.
 * - `attachments`: for a token's own id, the combatant that the GM attached to it.
 * - `baselines`: by combatant, the values on which Foundry and the server last agreed.
 * - `ranks`: by combatant, the skills that the server held when it last took the sheet.
 * - `moves`: `{recent}`, where tokens stood before the latest moves.
 * - `tracker`: `{id, members, running}` of the combat that follows the server's encounter.
 * - `scene`: `{id}` of the scene of the latest request, where that is not the active one.
 * - `told`: by actor, the reader's remarks that the GM has been told of.
 */
const WORLD = /** @type {const} */ ([
  "table",
  "attachments",
  "baselines",
  "ranks",
  "moves",
  "tracker",
  "scene",
  "told",
]);

/** @typedef {typeof WORLD[number] | "keys"} Stored */

export function registerSettings() {
  const hidden = { config: false, type: Object, default: {} };
  for (const key of WORLD) game.settings.register(MODULE, key, { ...hidden, scope: "world" });
  // `{address, key}` by table, since one browser may serve several worlds.
  game.settings.register(MODULE, "keys", { ...hidden, scope: "client" });
  game.settings.register(MODULE, "sheetRolls", {
    name: "HOLOTABLE.settings.sheetRolls",
    hint: "HOLOTABLE.settings.sheetRollsHint",
    scope: "world",
    config: true,
    type: Boolean,
    default: true,
  });
  game.settings.register(MODULE, "fullArmor", {
    name: "HOLOTABLE.settings.fullArmor",
    hint: "HOLOTABLE.settings.fullArmorHint",
    scope: "world",
    config: game.system.id.endsWith("od6s"),
    type: String,
    default: "stormtrooper",
  });
}

/**
 * The value is Foundry's own copy: do not change it.
 * @param {Stored} key
 * @returns {Json}
 */
export function stored(key) {
  return game.settings.get(MODULE, key);
}

/**
 * @param {Stored} key
 * @param {Json} value
 */
export async function store(key, value) {
  if (JSON.stringify(stored(key)) !== JSON.stringify(value)) await game.settings.set(MODULE, key, value);
}

/** Drop all that belongs to the table that this world played at before. */
export async function forgetTable() {
  for (const key of WORLD) await store(key, {});
}

/**
 * A setting of the core or the game system, or undefined if this version has none of that name.
 * @param {string} scope
 * @param {string} key
 * @returns {any}
 */
export function foreignSetting(scope, key) {
  const settings = /** @type {any} */ (game.settings);
  return settings.settings.has(`${scope}.${key}`) ? settings.get(scope, key) : undefined;
}
