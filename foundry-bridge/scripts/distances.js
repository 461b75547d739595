/** Fills in a request's distances from the map. A GM may type their own; a player's are replaced. */

import { metersBetween } from "./geometry.js";
import { call, link } from "./link.js";
import { owns, roster } from "./roster.js";
import { fold, refusal } from "./text.js";

/** @import { Request } from "./relay.js" */

/**
 * @param {User} user
 * @param {Request} request
 * @returns {Promise<Json>} The request's params.
 */
export async function measured(user, request) {
  const params = { ...request.params };
  /** @type {(from: unknown, to: unknown, typed: unknown) => unknown} */
  const meters = (from, to, typed) =>
    user.isGM && typed != null ? typed : (distance(user, request, from, to) ?? typed);
  /** @type {(list: unknown, measure: (one: Json) => unknown) => unknown} */
  const each = (list, measure) =>
    Array.isArray(list)
      ? list.map((one) => (one?.id ? one : { id: one })).map((one) => ({ ...one, meters: measure(one) }))
      : list;

  if (params.attackers && params.target) {
    params.attackers = each(params.attackers, (one) => meters(one.id, params.target, one.meters));
  }
  const actor = params[link.game?.methods[request.method]?.actor];
  for (const action of await actionsOf(user, actor, request.method)) {
    const target = params[action.target] ?? [params[action.targets]].flat()[0];
    if (action.distance && target) params[action.distance] = meters(actor, target, params[action.distance]);
    if (action.measured_targets in params) {
      const typed = params[action.measured_targets];
      params[action.measured_targets] = each(typed, (one) => meters(actor, one.id, one.meters));
    }
  }
  return params;
}

/**
 * A combatant's ready requests say which params of a method are distances.
 * @param {User} user
 * @param {unknown} actor
 * @param {string} method
 * @returns {Promise<Json[]>}
 */
async function actionsOf(user, actor, method) {
  const { query, bookkeeping } = link.game?.methods[method] ?? {};
  const id = actor && !query && !bookkeeping && combatantId(user, actor);
  const { actions } = id ? await call("combatant.actions", { id }) : { actions: [] };
  return actions.filter((/** @type {Json} */ action) => action.method === method);
}

/**
 * @param {User} user
 * @param {unknown} typed An id, or a name that only one combatant has.
 */
function combatantId(user, typed) {
  const members = roster();
  const seen = Object.values(link.table.combatants).filter(
    (one) => !one.hidden || owns(user, members.get(one.id)),
  );
  const exact = seen.filter((one) => one.id === typed);
  const found = exact.length ? exact : seen.filter((one) => fold(one.name) === fold(typed));
  if (found.length === 1) return /** @type {string} */ (found[0].id);
  if (!user.isGM) throw refusal("unknownName", { name: typed });
  return undefined;
}

/**
 * Undefined if either is not on any map.
 * @param {User} user
 * @param {Request} request
 * @param {unknown} from
 * @param {unknown} to
 */
function distance(user, request, from, to) {
  const members = roster();
  const picked = (/** @type {TokenDocument} */ token) => Number(request.tokens?.includes(token.id) ?? false);
  const [starts, ends] = [from, to].map((typed) =>
    (members.get(combatantId(user, typed) ?? "")?.tokens ?? []).toSorted((a, b) => picked(b) - picked(a)),
  );
  if (!starts.length || !ends.length) return undefined;
  const viewed = game.scenes.get(request.scene ?? "");
  // A player cannot pick an old map on which the two stand closer.
  const trusted = viewed?.testUserPermission(user, "LIMITED") ? viewed : null;
  for (const scene of [trusted, game.scenes.active, viewed]) {
    const [start, end] = [starts, ends].map((tokens) => tokens.find((token) => token.parent === scene));
    if (start && end) return metersBetween(start, end);
  }
  throw refusal("apart", { from: starts[0].name, to: ends[0].name });
}
