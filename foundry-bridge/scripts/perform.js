/** Runs in a paired GM tab: makes one user's request with that user's rights, and no more. */

import { measured } from "./distances.js";
import { call, greet, inTurn, link } from "./link.js";
import { actorOf, isHidden, owns, roster } from "./roster.js";
import { store } from "./settings.js";
import { problems, syncCombatants } from "./sync/combatants.js";
import { refusal } from "./text.js";

/** @import { Request } from "./relay.js" */

/**
 * @param {User} user
 * @param {Request} request
 * @returns {Promise<Json>}
 */
export async function perform(user, request) {
  if (!link.game) await greet();
  const { method } = request;
  const methods = link.game?.methods ?? {};
  // Methods that are not relayed, such as `hello`, would act on the GM's connection itself.
  const isRelayed = ["viewer", "player"].includes(link.game?.relayed[method]);
  if (!user.isGM && !Object.hasOwn(methods, method) && !isRelayed) {
    throw refusal("gmOnly", { method });
  }
  const params = { ...request.params };
  delete params.as;
  delete params.table;
  const plays = methods[method] && !methods[method].query && !methods[method].bookkeeping;
  if (plays) await noteScene(user, request);
  await seat(user, request);
  const rights = user.isGM ? {} : { as: { user: user.id, name: user.name, combatants: controlled(user) } };
  if (method !== "odds")
    return call(method, { ...(await measured(user, { ...request, params })), ...rights });
  const inner = await measured(user, { ...request, method: params.method, params: params.params ?? {} });
  return call(method, { ...params, params: inner, ...rights });
}

/** @param {User} user */
function controlled(user) {
  const members = roster();
  return Object.keys(link.table.combatants).filter((id) => owns(user, members.get(id)));
}

/**
 * @param {User} user
 * @param {Scene | undefined} scene
 */
function playsOn(user, scene) {
  return scene?.tokens.some((token) => user.isGM || Boolean(token.actor?.testUserPermission(user, "OWNER")));
}

/**
 * A linked actor has a token on many maps, and the one to move is on the map where the request was made.
 * @param {User} user
 * @param {Request} request
 */
async function noteScene(user, request) {
  const scene = game.scenes.get(request.scene ?? "");
  if (request.tokens?.length && playsOn(user, scene))
    await store("scene", scene?.active ? {} : { id: scene?.id });
}

/**
 * Put whoever a request names on the table, with the sheet that Foundry has now.
 * @param {User} user
 * @param {Request} request
 */
async function seat(user, request) {
  const members = roster();
  const scene = game.scenes.get(request.scene ?? "");
  const named = [...new Set(textsIn(request.params))].flatMap((text) => members.get(text) ?? []);
  const known = named.filter((member) => {
    const inSight = !isHidden(member) && member.tokens.some((token) => token.parent === scene);
    return owns(user, member) || (inSight && (scene?.active || playsOn(user, scene)));
  });
  if (!known.length || request.method === "combatant.put") return;
  await inTurn(() => syncCombatants(known.map((member) => member.id)));
  for (const member of known) {
    const name = member.tokens[0]?.name ?? actorOf(member)?.name;
    const problem = problems.get(member.id);
    // The server's complaint about a sheet can quote it.
    if (problem) throw refusal(owns(user, member) ? "badSheet" : "badOtherSheet", { name, problem });
    if (!link.table.combatants[member.id]) throw refusal("noSheet", { name });
  }
}

/**
 * @param {unknown} value
 * @returns {string[]}
 */
function textsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}
