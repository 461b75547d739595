/** The Mod's end of the link: calls that are retried under one key, and events that are confirmed. */
/* global sendChat, setTimeout, clearTimeout */

import { ANYONE, Channel } from "../extension/wire/channel.js";
import { Fault, guarded } from "./sandbox.js";
import { HAS_SECRET, SECRET } from "./secret.js";
import { newKey, store } from "./store.js";

const RETRY_MS = 2500;
const TRIES = 3;
const COPY_THE_MOD =
  "The GM presses Copy the Mod in the extension's popup, and pastes it over this script. " +
  "If the popup has no such button, update the extension and pair it.";
/** @type {Record<string, string>} */
const TROUBLES = {
  silent: "The Holotable relay is not answering. Its popup in the GM's browser says why.",
  unsigned: `This copy of the Mod has no secret. ${COPY_THE_MOD}`,
  mismatched: `This Mod is from another table or version than the extension. ${COPY_THE_MOD}`,
  refused: "The Holotable server no longer accepts the relay. The GM must pair it again.",
  offline: "The Holotable server is not answering. The GM should check that it is running.",
  standby: "Another bridge is serving this table. The GM should close Foundry or the other Roll20 game.",
  elsewhere: "The Holotable relay is serving another Roll20 game. The GM should close that one.",
};

/**
 * @typedef {object} Call
 * @property {string} [method] Left out to send `upkeep` alone.
 * @property {Json} [params]
 * @property {Json[]} [upkeep] Combatants to put or update first.
 * @property {string} [actor] For the method's actor param, unless `params` has it.
 * @property {{user: string, combatants: string[]}} [as]
 * @property {string} [key]
 * @property {boolean} [whole] Reply with all of a result, though it also comes as an event.
 * @property {string[]} [held] The names of the menu parts that need not be sent.
 *
 * @typedef {object} Waiting
 * @property {Json} message
 * @property {(reply: Json) => void} settle
 * @property {number} tries Since the relay last showed that it had the call.
 * @property {number} [timer]
 * @property {string} [trouble]
 *
 * @typedef {object} Handlers
 * @property {(status: Json, isNew: boolean) => unknown} onLink
 * @property {(type: string, body: Json) => Promise<void>} onResult
 */

const channel = new Channel(SECRET, "M");
/** @type {string | null} The relay that holds the table's lease. */
let relay = null;
/** @type {Map<string, Waiting>} */
const waiting = new Map();

/**
 * @param {string} to
 * @param {Json} message
 */
function send(to, message) {
  for (const frame of channel.frames(to, message)) {
    sendChat("Holotable relay", `/w gm <div style="display:none">${frame}</div>`, null, { noarchive: true });
  }
}

export const knock = () => HAS_SECRET && send(ANYONE, { type: "knock" });
export const isLinked = () => relay !== null;

/**
 * Rejects with a `Fault`, of kind `offline` when no relay answers. It is not sent again after that.
 * @param {Call} request
 * @returns {Promise<Json>}
 */
export function call(request) {
  if (!HAS_SECRET) return Promise.reject(new Fault(TROUBLES.unsigned, { kind: "offline" }));
  const id = newKey();
  return new Promise((resolve, reject) => {
    /** @type {Waiting} */
    const entry = {
      message: { type: "call", id, upkeep: [], params: {}, ...request, key: request.key ?? id },
      tries: 0,
      settle({ result, error }) {
        clearTimeout(entry.timer);
        waiting.delete(id);
        if (error) reject(new Fault(error.message, error));
        else resolve(result);
      },
    };
    waiting.set(id, entry);
    attempt(entry);
  });
}

/** @param {Waiting} entry */
function attempt(entry) {
  if (entry.tries === TRIES) {
    relay = null;
    const message = TROUBLES[entry.trouble ?? (channel.mismatched ? "mismatched" : "silent")];
    return entry.settle({ error: { kind: "offline", message } });
  }
  entry.timer = setTimeout(guarded(() => attempt(entry)), RETRY_MS);
  if (entry.tries++ || !relay) knock();
  if (relay) send(relay, entry.message);
}

/**
 * @param {string} frame
 * @param {Handlers} handlers
 */
export async function receive(frame, handlers) {
  const { from, message } = (HAS_SECRET && channel.receive(frame)) || {};
  if (!from || !message) return;
  const entry = waiting.get(message.id);
  if (message.type === "knock") send(from, { type: "here", campaign: store().campaign });
  else if (message.type === "status") await heed(from, message, handlers);
  else if (message.type === "working" && entry) entry.tries = 0;
  else if (message.type === "news") await takeNews(from, message, handlers);
}

/**
 * @param {string} from
 * @param {Json} news Results to apply and confirm, and the replies that follow them.
 * @param {Handlers} handlers
 */
async function takeNews(from, { seq, results, replies }, { onResult }) {
  if (results.length) {
    if (from !== relay) return;
    for (const { type, body } of results) await onResult(type, body);
    send(from, { type: "done", seq });
  }
  for (const reply of replies) waiting.get(reply.id)?.settle(reply);
}

/**
 * @param {string} from
 * @param {Json} status
 * @param {Handlers} handlers
 */
function heed(from, status, { onLink }) {
  if (status.state !== "linked") {
    if (from === relay) relay = null;
    const trouble = status.state in TROUBLES ? status.state : "offline";
    waiting.forEach((entry) => (entry.trouble = trouble));
    return undefined;
  }
  const isNew = from !== relay;
  relay = from;
  for (const entry of isNew ? waiting.values() : []) {
    Object.assign(entry, { tries: 0, trouble: undefined });
    send(from, entry.message);
  }
  return onLink(status, isNew);
}
