/** What the Mod keeps from one session to the next. */
/* global state */

/**
 * @typedef {object} Store
 * @property {string} campaign Tells this Roll20 game from another that has the same Mod.
 * @property {{id: string, name: string, game: string} | null} table
 * @property {Record<string, Json>} [commands] The game's, kept so that help needs no link.
 * @property {number} applied The latest result that the tokens and chat show.
 * @property {number} undone The latest undo.
 * @property {{offer: string, seq: number}[]} taken The offers that were pressed, and their results.
 * @property {number[]} written The results that were written back to a sheet.
 * @property {string[] | null} rows The names that it wrote in the tracker; null outside an encounter.
 * @property {Record<string, {layout: string, print: string}>} sheets What each combatant was last sent.
 * @property {Record<string, string[]>} [told] By character, what the GM knows to be left out.
 * @property {Record<string, true>} covered The combatants that are hidden because their token is.
 * @property {Record<string, {id: string, vehicle?: boolean}>} bindings Combatants by token.
 * @property {{seq: number, combatant: string, token: string, left: number, top: number}[]} origins
 * @property {{key: string, method: string, params: Json}[]} outbox Hand edits yet to reach the server.
 * @property {import("../extension/wire/menu.js").Part[]} [menus] Of recent menus, the latest first.
 */

export const newKey = () => Date.now().toString(36) + Math.random().toString(36).slice(2);

/** @returns {Omit<Store, "campaign">} */
const blank = () => ({
  table: null,
  commands: {},
  applied: 0,
  undone: 0,
  taken: [],
  written: [],
  rows: null,
  sheets: {},
  covered: {},
  bindings: {},
  origins: [],
  outbox: [],
});

/** @returns {Store} */
export function store() {
  if (!state.Holotable) state.Holotable = { campaign: newKey(), ...blank() };
  return state.Holotable;
}

/**
 * Starts afresh, with the results up to `seq` taken as history.
 * @param {NonNullable<Store["table"]>} table
 * @param {number} seq
 */
export function adopt(table, seq) {
  const { bindings } = table.id === store().table?.id ? store() : blank();
  Object.assign(store(), blank(), { table, applied: seq, bindings });
}
