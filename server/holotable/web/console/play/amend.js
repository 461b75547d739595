/** Correcting a result in the form that made it, keeping its dice. */

import { h } from "../../common/dom.js";
import { fold } from "../../kit/text.js";
import { changed } from "../forms/schema.js";
import { dialog } from "../widgets.js";
import { methodTitle, nameOf } from "../words.js";
import { readyRequest, SET_APART, subjectsFirst } from "./params.js";
import { requestForm } from "./request.js";
import { volleyRequest } from "./volley.js";

/**
 * @import {Session} from "../session.js"
 * @import {Request} from "./params.js"
 */

const CHANGES_TURN = /^(turn\.(next|claim)|round\.next)$/;

/**
 * The results that can be amended: each back to the last that changed anything, past changes of turn.
 * @param {Json[]} events Newest first.
 * @param {Json} game
 * @returns {Set<Json>}
 */
export function amendable(events, { methods }) {
  const found = new Set();
  for (const event of events.filter((one) => one.params && !one.undone && !one.reported)) {
    const hasDice = Object.keys(event.rolls).length > 0;
    const isTurn = CHANGES_TURN.test(event.method);
    if (hasDice || !(isTurn || methods[event.method].bookkeeping)) found.add(event);
    if (event.changes.length && !isTurn) break;
  }
  return found;
}

/**
 * @param {Session} session
 * @param {Json} event
 */
export async function amendDialog(session, event) {
  const { seq, method, summary, visibility } = event;
  const request = await requestOf(session, event);
  const title = [
    nameOf(session.table, request.actor ?? ""),
    request.action?.label ?? methodTitle(method, session.game.id),
  ];
  /** @param {Json} before */
  const sender = (before) => ({
    /** @type {(params: Json, extra: Json) => Promise<Json>} */
    send: (params, { visibility, ...extra }) =>
      session.call("amend", {
        seq,
        past_turns: true,
        visibility,
        params: { ...changed(before, params), ...extra },
      }),
    odds: { amending: seq },
    visibility,
  });
  dialog(`Amend: ${title.filter(Boolean).join(", ")}`, (close) => [
    h("p", { class: "lead" }, `“${summary}” is played again with the same dice.`),
    requestForm(
      session,
      { ...request, verb: "Amend", asGiven: true },
      { done: close, cancel: close },
      sender,
    ),
  ]);
}

/**
 * @param {Session} session
 * @param {Json} event
 * @returns {Promise<Request>}
 */
async function requestOf(session, { method, params, actor: acted }) {
  const { params: schema } = session.game.methods[method];
  const actor = acted ?? params.attackers?.[0]?.id;
  const given = Object.keys(params).filter((name) => !SET_APART.includes(name));
  /** @type {Json[]} */
  const listed = nameOf(session.table, actor)
    ? (await session.call("combatant.actions", { id: actor })).actions
    : session.overview.actions;
  const start = { ...params, ...idsOf(session, params, schema) };
  const action = closest(listed, method, start);
  if (!action) {
    const isSubject = (/** @type {string} */ name) => given.includes(name) || schema.required?.includes(name);
    const usual = schema["x-usual"] ?? [];
    return { method, actor, start, upFront: [...subjectsFirst(schema).filter(isSubject), ...usual] };
  }
  const shot = readyRequest(action);
  const ready = action.volley === method ? volleyRequest(session, action, shot, start.attackers) : shot;
  const upFront = [...(ready.upFront ?? []), ...given];
  return { ...ready, actor, start: { ...ready.start, ...start }, upFront };
}

/**
 * The ready action that a request was made from, if any: it has nothing that the request lacks.
 * @param {Json[]} actions
 * @param {string} method
 * @param {Json} params
 */
function closest(actions, method, params) {
  /** @param {Json} action */
  const fits = ({ params: own, options, volley, distance, ranges }) =>
    Object.entries(own).every(
      ([name, value]) =>
        options.includes(name) ||
        (volley === method && !(name in params)) ||
        fold(value) === fold(params[name]),
    ) &&
    ranges.every((/** @type {string} */ name) => !(typeof params[name] === "number") || name === distance);
  const fitting = actions.filter((one) => [one.method, one.volley].includes(method) && fits(one));
  return fitting.sort((one, other) => Object.keys(other.params).length - Object.keys(one.params).length)[0];
}

/**
 * A bridge or a command may have named combatants, where a form picks them by id.
 * @param {Session} session
 * @param {Json} params
 * @param {Json} schema
 */
function idsOf({ combatants }, params, schema) {
  const named = subjectsFirst(schema).filter((name) => typeof params[name] === "string");
  const pairs = named.flatMap((name) => {
    const who =
      combatants.find(({ id }) => id === params[name]) ??
      combatants.find((one) => fold(one.name) === fold(params[name]));
    return who && JSON.stringify(schema.properties[name]).includes('"combatant"') ? [[name, who.id]] : [];
  });
  return Object.fromEntries(pairs);
}
