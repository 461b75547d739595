/** Sends Foundry's sheets and hand edits to the server, and writes the server's status back. */

import { isReadable } from "../actors.js";
import { call, isApplying, link, refresh } from "../link.js";
import { tellRemarks } from "../remarks.js";
import { actorOf, isHidden, isOnStage, isOwnId, roster } from "../roster.js";
import { adapter } from "../systems/index.js";
import { messageOf, notify, t } from "../text.js";
import { crewFields, ridesOf, withCrews } from "./crews.js";
import { patchOf, read, writeAll } from "./fields.js";
import { iconFields } from "./icons.js";
import { sendSheet, storeRanks } from "./sheets.js";

/** @import { Member } from "../roster.js" */
/** @import { Field } from "./fields.js" */

/** The id under which the table's own values, such as the Destiny pool, are kept in step. */
export const SHARED = "(table)";

/** @type {Map<string, string>} Why a combatant's sheet was not taken. */
export const problems = new Map();

/** Everyone at the table or on the active scene. Other scenes wait until a request names their tokens. */
export function everyone() {
  const onStage = [...roster().values()].filter(isOnStage);
  return [SHARED, ...Object.keys(link.table.combatants), ...onStage.map((member) => member.id)];
}

/**
 * A tab without the lease only adds those who are missing.
 * @param {string[]} ids
 */
export async function syncCombatants(ids) {
  const members = roster();
  let changed = false;
  /** @type {typeof call} */
  const send = (method, params) => {
    changed = true;
    return call(method, params);
  };
  const readings = [];
  const rides = ridesOf(ids, members);
  for (const id of withCrews(ids, rides)) {
    const member = members.get(id);
    if (!isApplying() && (!member || link.table.combatants[id])) continue;
    const aboard = member ? crewFields(member, members, rides) : [];
    // Only those who have reached the table can be seated.
    if (changed && aboard.some(({ name }) => name === "crew")) await refresh();
    if (id === SHARED) readings.push(await sendShared(send));
    else if (member) readings.push(await sendMember(member, aboard, send));
    else if (isDeleted(id))
      await tolerating(link.table.combatants[id].name, send("combatant.remove", { id }));
  }
  if (changed) await refresh();
  await storeRanks();
  await tellRemarks();
  await writeAll(
    readings.filter((one) => one !== null),
    { ...link.table.combatants, [SHARED]: link.table },
  );
}

/**
 * A PC stays at the table, with its history, when its actor goes.
 * @param {string} id
 */
function isDeleted(id) {
  const known = link.table.combatants[id];
  return known && isOwnId(id) && (known.kind !== "pc" || id.startsWith("token-"));
}

/**
 * Tell the GM of a refusal and go on. Losing the connection ends the pass, so that no edit is forgotten.
 * @param {string} name
 * @param {Promise<unknown>} request
 */
async function tolerating(name, request) {
  await request.catch((error) => {
    if (isPassing(error)) throw error;
    notify("warn", t("notice.editRefused", { name, problem: messageOf(error) }));
  });
}

/** @param {any} error */
function isPassing(error) {
  return ["offline", "unavailable", "unauthorized"].includes(error.kind);
}

/** @param {typeof call} send */
async function sendShared(send) {
  const shared = adapter()?.shared;
  if (!shared) return null;
  // A pool that is in play when the world is paired is kept.
  const leads = shared.fields().some((field) => field.read());
  const reading = read(
    SHARED,
    link.table.name,
    shared.fields().map((field) => ({ ...field, leads })),
  );
  const patch = patchOf(reading, link.table);
  if (patch) await tolerating(reading.label, send(...shared.request(patch, link.table)));
  return reading;
}

/**
 * @param {Member} member
 * @returns {Field[]}
 */
function hiddenField(member) {
  const here = member.tokens.filter((token) => token.parent === member.tokens[0].parent);
  if (!here.length) return [];
  return [
    {
      name: "hidden",
      read: () => isHidden(member),
      want: ({ hidden }) => hidden,
      write: (hidden) => Promise.all(here.map((token) => token.update({ hidden }))),
      patch: (hidden) => ({ hidden }),
      leads: true,
    },
  ];
}

/**
 * @param {Member} member
 * @param {Field[]} aboard
 * @param {typeof call} send
 */
async function sendMember(member, aboard, send) {
  const { id } = member;
  const known = link.table.combatants[id];
  const actor = actorOf(member);
  const readable = actor && isReadable(actor, link.game);
  const system = readable && !member.attached ? adapter() : undefined;
  const name = member.tokens[0]?.name ?? known?.name ?? actor?.name;
  // Icons come first: a system that swaps them after a wound then finds ours in place.
  const fields = actor ? [...iconFields(actor), ...(system?.fields(actor) ?? [])] : [];
  const reading = read(id, name, [...hiddenField(member), ...aboard, ...fields]);
  const edits = patchOf(reading, known);
  const { hidden, crew = {}, ...status } = edits ?? {};
  const reported = problems.get(id);
  problems.delete(id);
  try {
    if (system && actor) await sendSheet(system, actor, { id, name }, { status, hidden }, send);
  } catch (error) {
    if (isPassing(error)) throw error;
    const problem = messageOf(error);
    problems.set(id, problem);
    if (problem !== reported) notify("warn", t("refusal.badSheet", { name, problem }));
  }
  // Apart, so that a status which the server refuses cannot leave a hidden token in view.
  if (known && hidden !== undefined) await send("combatant.update", { id, hidden });
  if (known && Object.keys(status).length) await tolerating(name, send("combatant.update", { id, status }));
  if (Object.keys(crew).length && !problems.has(id))
    await tolerating(name, send("combatant.update", { id, crew }));
  return reading;
}
