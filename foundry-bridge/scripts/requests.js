/** Turns a click into a request: who acts and at whom comes from the selected and targeted tokens. */

import { link } from "./link.js";
import { ask } from "./relay.js";
import { idOf, selectedTokens, targetedTokens } from "./roster.js";
import { combatantsIn, itemFields } from "./schema.js";
import { foreignSetting, stored } from "./settings.js";
import { fold, notify, refusal, t } from "./text.js";
import { undo } from "./undo.js";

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
  if (!method) return name === "undo" ? undo(params) : ask(name, params);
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
function fromMap({ params: schema, actor }, selected, targeted, given) {
  const params = { ...given };
  const has = (/** @type {string} */ name) => name in schema.properties;
  const aimed = targeted.length > 1 && has("targets") ? "targets" : ["target", "targets"].find(has);
  for (const name of Object.keys(schema.properties).filter((one) => !(one in given))) {
    const [count, required] = [combatantsIn(schema, name), schema.required?.includes(name)];
    const aims = name === aimed && !("target" in given || "targets" in given);
    const acts = name === actor || name === "attackers" || (!actor && !aims && required);
    // With nothing targeted, the GM's tools work on the selection.
    const own = name === "members" ? [...selected, ...targeted] : selected;
    const ids = acts ? own : (aims || required) && (targeted.length || actor ? targeted : selected);
    if (!count || !ids) continue;
    if (ids.length) params[name] = count === "one" ? ids[0] : [...new Set(ids)];
    else if (required) throw refusal(acts ? "select" : "target");
  }
  return params;
}

/**
 * @param {TokenDocument[]} tokens
 * @returns {Promise<Json[]>} The first token's weapons, skills and moves.
 */
export async function actionsOf(tokens) {
  if (!tokens.length) throw refusal("select");
  return (await ask("combatant.actions", { id: idOf(tokens[0]) }, tokens)).actions;
}

/**
 * The request that an action makes now. Several tokens that share a weapon fire it as a volley.
 * @param {Json} action
 * @param {Json} options
 * @param {TokenDocument[]} tokens
 * @returns {Promise<[string, Json, TokenDocument[]]>}
 */
export async function prepare(action, options, tokens) {
  const targeted = targetedTokens();
  const targets = [...new Set(targeted.map(idOf))];
  const picked = [...tokens, ...targeted];
  const squad = [...new Set(tokens.map(idOf))];
  const params = { ...action.params };
  const list = action.measured_targets ?? action.targets;
  if (list && targets.length > (action.target ? 1 : 0)) params[list] = targets;
  else if (action.target && targets.length > 1) Object.assign(params, await aimedAtFirst(action, targets));
  else if (action.target && targets.length) params[action.target] = targets[0];
  else if (await headsFor(targets[0], action, options)) params.toward = targets[0];
  Object.assign(params, options);
  if (action.group === "attack" && (action.target || list) && !(action.target in params || list in params)) {
    throw refusal("target");
  }
  const unmeasured = action.distance && action.target in params && { [action.distance]: null };
  if (!action.volley || squad.length < 2) return [action.method, { ...unmeasured, ...params }, picked];
  const accepted = (await findMethod(action.volley))?.params.properties ?? {};
  const shared = Object.entries(params).filter(([name]) => name in accepted || name in options);
  return [action.volley, { ...Object.fromEntries(shared), attackers: squad.map((id) => ({ id })) }, picked];
}

/**
 * A move with no direction goes toward the target. Not in a chase, where the quarry would turn back.
 * @param {string | undefined} target
 * @param {Json} action
 * @param {Json} options
 */
async function headsFor(target, { heading, params }, options) {
  if (!target || !heading || heading in options || "away_from" in options) return false;
  const { chase } = await ask("table.get");
  return !chase || ![target, params.actor, options.vehicle ?? params.vehicle].some((id) => id in chase);
}

/**
 * A grenade is aimed at the first target, and may catch the others.
 * @param {Json} action
 * @param {string[]} targets
 */
async function aimedAtFirst(action, [first, ...others]) {
  const { params } = (await describe()).methods[action.method];
  if (!itemFields(params, "targets").meters) throw refusal("oneTarget");
  return { [action.target]: first, targets: others };
}

/**
 * The action whose label is a name, or is the only one to contain it.
 * @param {Json[]} actions
 * @param {string} name
 */
export function findAction(actions, name) {
  const exact = actions.find((action) => fold(action.label) === fold(name));
  const near = actions.filter((action) => fold(action.label).includes(fold(name)));
  return exact ?? (near.length === 1 ? near[0] : undefined);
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
