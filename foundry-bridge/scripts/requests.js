/** Turns a click into a request: who acts and at whom comes from the selected and targeted tokens. */

import { actionsNamed, aimOf, bind, hasTooMany, withoutUpkeep } from "./kit/actions.js";
import { fold } from "./kit/text.js";
import { link } from "./link.js";
import { ask } from "./relay.js";
import { idOf, selectedTokens, targetedTokens } from "./roster.js";
import { foreignSetting, stored } from "./settings.js";
import { notify, refusal, t } from "./text.js";

/** @type {Record<string, string>} Version 13's roll modes and version 14's. The server has no `self`. */
const VISIBILITY = {
  publicroll: "public",
  public: "public",
  ic: "public",
  gmroll: "private",
  gm: "private",
  selfroll: "private",
  self: "private",
  blindroll: "blind",
  blind: "blind",
};

/** @type {{table?: string, game?: Json}} */
let described = {};

/** @returns {Promise<Json>} `game.describe` */
export async function describe() {
  const table = stored("table").id;
  if (!table || described.table !== table)
    described = { table, game: link.game ?? (await ask("game.describe")) };
  return /** @type {Json} */ (described.game);
}

/**
 * A method by its full name, or by its name without the game's.
 * @param {string} typed
 */
export async function findMethod(typed) {
  const { id, methods } = await describe();
  const name = [typed, `${id}.${typed}`].find((one) => Object.hasOwn(methods, one));
  return name ? { ...methods[name], name } : undefined;
}

export function rollMode() {
  return foreignSetting("core", Number(game.release.generation) >= 14 ? "messageMode" : "rollMode");
}

/**
 * Send params as they are, in this user's roll mode and with open choices asked.
 * @param {string} name
 * @param {Json} params
 * @param {TokenDocument[]} [tokens]
 */
export async function request(name, params, tokens) {
  const method = await findMethod(name);
  if (!method || method.query) return ask(method?.name ?? name, params, tokens);
  const asks = "ask" in method.params.properties ? { ask: true } : {};
  // A mode that another module adds may be a secret one.
  const mode = method.bookkeeping ? {} : { visibility: VISIBILITY[rollMode()] ?? "private" };
  const result = await ask(method.name, { ...asks, ...mode, ...params }, tokens);
  if (!result.summary && !method.bookkeeping) notify("info", t("notice.blind"));
  return result;
}

/**
 * Call any method, filling in from the map the combatants that `params` leave out.
 * @param {string} name
 * @param {Json} [params]
 */
export async function callFromMap(name, params = {}) {
  const method = await findMethod(name);
  // Undo means the table's last move, and not the upkeep that the module has sent since.
  if (!method) return ask(name, name === "undo" ? { skip_upkeep: true, ...params } : params);
  const [selected, targeted] = [selectedTokens(), targetedTokens()];
  const filled = fromMap(method, selected.map(idOf), targeted.map(idOf), params);
  return request(method.name, filled, [...selected, ...targeted]);
}

/**
 * @param {Json} method
 * @param {string[]} selected
 * @param {string[]} targeted
 * @param {Json} given
 */
function fromMap({ roles, actor }, selected, targeted, given) {
  const params = { ...given };
  const optional = Object.keys(roles).filter(
    (name) => roles[name].role === "target" && !roles[name].required,
  );
  const aimed = optional.find((name) => roles[name].several === targeted.length > 1) ?? optional[0];
  /** @type {Record<string, string[]>} With nothing targeted, the GM's tools work on the selection. */
  const sources = {
    actor: selected,
    runners: [...selected, ...targeted],
    target: targeted.length || actor ? targeted : selected,
  };
  for (const [name, { role, several, required }] of Object.entries(roles)) {
    const isPassed = optional.includes(name) && (name !== aimed || optional.some((one) => one in given));
    if (name in given || isPassed || !sources[role]) continue;
    if (sources[role].length) params[name] = several ? [...new Set(sources[role])] : sources[role][0];
    else if (required) throw refusal(role === "target" ? "target" : "select");
  }
  return params;
}

/**
 * @param {TokenDocument[]} tokens
 * @returns {Promise<Json>} The first token's `actions` and `features`.
 */
export async function listedFor(tokens) {
  if (!tokens.length) throw refusal("select");
  return ask("combatant.actions", { id: idOf(tokens[0]) }, tokens);
}

/**
 * @param {TokenDocument[]} tokens
 * @returns {Promise<Json[]>} The first token's weapons, skills and moves.
 */
export async function actionsOf(tokens) {
  return withoutUpkeep((await listedFor(tokens)).actions);
}

/**
 * The request that an action makes now. Several of a GM's tokens that share a weapon fire it as a volley.
 * @param {Json} action
 * @param {Json} options
 * @param {TokenDocument[]} tokens
 * @returns {Promise<[string, Json, TokenDocument[]]>}
 */
export async function prepare(action, options, tokens) {
  const targeted = targetedTokens();
  const squad = [...new Set(tokens.map(idOf))].slice(0, game.user.isGM ? undefined : 1);
  const aimed = [...new Set(targeted.map(idOf))];
  const targets = action.heading && !(await headsFor(aimed[0], action, options, squad[0])) ? [] : aimed;
  if (hasTooMany(action, targets.length)) throw refusal("oneTarget");
  const { method, params } = bind(action, { squad, targets, options });
  const aim = aimOf(action);
  if (action.group === "attack" && aim && !params[aim]) throw refusal("target");
  // The GM's tab measures. A gun with a button for each unit of distance is told by the one named.
  if (action.distance && params[action.target] && method === action.method) params[action.distance] ??= null;
  return [method, params, [...tokens, ...targeted]];
}

/**
 * A move with no direction goes toward the target. Not in a chase, where the quarry would turn back.
 * @param {string | undefined} target
 * @param {Json} action
 * @param {Json} options
 * @param {string} mover
 */
async function headsFor(target, { heading, away_from: away }, options, mover) {
  if (!target || heading in options || away in options) return false;
  const { off_map: offMap } = await ask("table.actions");
  return ![target, mover].some((id) => offMap.includes(id));
}

/**
 * The action whose label is a name, or is the only one to contain it.
 * @param {Json[]} actions
 * @param {string} name
 */
export function findAction(actions, name) {
  const [first, ...others] = actionsNamed(actions, name);
  return others.length && fold(first.label) !== fold(name) ? undefined : first;
}

/**
 * @param {Json[]} actions
 * @param {string} name
 * @param {TokenDocument} token
 */
export function requireAction(actions, name, token) {
  const action = findAction(actions, name);
  if (action) return action;
  throw refusal("noAction", {
    name: token.name,
    action: name,
    known: actions.map((one) => one.label).join(", "),
  });
}

/**
 * Use a weapon, skill or move by its name, or with no name the usual one of its group.
 * @param {string | undefined} name
 * @param {Json} options
 * @param {TokenDocument[]} tokens
 * @param {string} [group]
 */
export async function use(name, options, tokens, group) {
  const actions = (await actionsOf(tokens)).filter((action) => !group || action.group === group);
  const usual = (group === "move" && findAction(actions, group)) || actions[0];
  const action = (!name && usual) || requireAction(actions, name ?? group ?? "", tokens[0]);
  return request(...(await prepare(action, options, tokens)));
}
