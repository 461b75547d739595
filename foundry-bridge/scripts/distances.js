/** Fills in a request's distances from the map. A GM may type their own; a player's are replaced. */

import { headingTo, metersBetween } from "./geometry.js";
import { call, link } from "./link.js";
import { owns, roster } from "./roster.js";
import { fold } from "./kit/text.js";
import { refusal } from "./text.js";

/** @import { Request } from "./relay.js" */

/**
 * @param {User} user
 * @param {Request} request
 * @returns {Promise<Json>} The request's params.
 */
export async function measured(user, request) {
  const params = { ...request.params };
  const method = link.game?.methods[request.method];
  if (!method || method.query || method.bookkeeping) return params;
  const named = Object.entries(/** @type {Record<string, Json>} */ (method.roles)).filter(
    ([name]) => name in params,
  );
  const actor = params[named.find(([, { role, several }]) => role === "actor" && !several)?.[0] ?? ""];
  /** @type {(from: unknown, to: unknown, typed: unknown) => unknown} */
  const meters = (from, to, typed) => {
    const tokens = user.isGM && typed != null ? undefined : tokensOf(user, request, from, to);
    return tokens ? metersBetween(...tokens) : typed;
  };

  // A squad is measured to its target, and those in a blast from its center.
  for (const [name, { role, measures }] of named) {
    if (!measures.length || !Array.isArray(params[name])) continue;
    /** @type {Json[]} */
    const listed = params[name].map((/** @type {any} */ typed) => (typed?.id ? typed : { id: typed }));
    if (role === "runners") {
      params[name] = listed;
      // Unless some places are typed, they are the map's, and the last one named leads.
      if (listed.some((one) => one.meters !== undefined)) continue;
      const behind = (/** @type {unknown} */ id) => Math.round(Number(meters(listed.at(-1)?.id, id, null)));
      params[name] = listed.map((one) => ({ ...one, meters: behind(one.id) }));
      params.meters_are = "behind_leader";
      continue;
    }
    params[name] = listed.map((one) => {
      const bearing = measures.includes("bearing") ? bearingOf(user, request, actor, one.id) : undefined;
      return { bearing, ...one, meters: meters(params.target ?? actor, one.id, one.meters) };
    });
  }
  const actions = method.actor && actor ? await actionsOf(user, actor, request.method) : [];
  // A ship's gun has a button for units and one for meters, and the request names the one to measure.
  const same = actions.filter((one) => one.params.weapon === params.weapon && one.distance in params);
  const gun = actions.find((one) => fold(one.params.weapon) === fold(params.weapon));
  const origin = params.vehicle ?? gun?.origin ?? actor;
  for (const action of same.length ? same : actions) {
    const target = params[action.target] ?? [params[action.targets]].flat()[0];
    if (!action.distance || !target) continue;
    params[action.distance] = meters(origin, target, params[action.distance] ?? undefined);
  }
  return params;
}

/**
 * Where a bystander stands from the target, in degrees clockwise from the line of the throw.
 * @param {User} user
 * @param {Request} request
 * @param {unknown} actor
 * @param {unknown} bystander
 */
function bearingOf(user, request, actor, bystander) {
  const { target } = request.params;
  const [thrown, beside] = [
    [actor, target],
    [target, bystander],
  ].map(([from, to]) => target && tokensOf(user, request, from, to));
  if (!thrown || !beside) return undefined;
  return Math.round(headingTo(beside[0], beside[1]) - headingTo(thrown[0], thrown[1]));
}

/**
 * A combatant's ready requests say which params of a method are distances.
 * @param {User} user
 * @param {unknown} actor
 * @param {string} method
 * @returns {Promise<Json[]>}
 */
async function actionsOf(user, actor, method) {
  const id = combatantId(user, actor);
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
 * The tokens of two combatants on one map. Undefined if either is not on any.
 * @param {User} user
 * @param {Request} request
 * @param {unknown} from
 * @param {unknown} to
 * @returns {[TokenDocument, TokenDocument] | undefined}
 */
function tokensOf(user, request, from, to) {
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
    if (start && end) return [start, end];
  }
  throw refusal("apart", { from: starts[0].name, to: ends[0].name });
}
