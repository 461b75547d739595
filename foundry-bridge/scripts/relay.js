/**
 * Gets a request from any tab to the server. A paired GM tab sends its own; any other asks the applying tab.
 *
 * The module socket names its sender truly, but every browser hears it. A query reaches one user, but does
 * not say who sent it. So a reply travels by query under a random ticket, and the GM's tab then vouches
 * for that ticket on the socket.
 */

import { HolotableError, newRequestKey } from "./client.js";
import { isApplying, link } from "./link.js";
import { perform } from "./perform.js";
import { MODULE, stored } from "./settings.js";
import { messageOf, refusal } from "./text.js";

/**
 * @typedef {object} Request
 * @property {string} method
 * @property {Json} params
 * @property {string | null} [scene] The scene that the user is looking at.
 * @property {(string | null)[]} [tokens] The tokens that they picked, in case an actor has several there.
 */

const CHANNEL = `module.${MODULE}`;
export const REPLY_QUERY = `${MODULE}.reply`;
const RESEND_MS = 2_000;
const PATIENCE_MS = 20_000;

/** @type {Map<string, {parcels: Map<string, Json>, ticket?: string, settle: (reply: Json) => void}>} */
const awaited = new Map();
/** @type {Set<string>} */
const serving = new Set();
// A query may run in just one of a user's tabs, which then hands it on to the others.
const otherTabs = new BroadcastChannel(REPLY_QUERY);
const ready = new Promise((resolve) => Hooks.once("ready", () => resolve(undefined)));

export function registerRelay() {
  /** @type {Json} */ (CONFIG.queries)[REPLY_QUERY] = (/** @type {Json} */ parcel) => {
    otherTabs.postMessage(parcel);
    receiveParcel(parcel);
    return true;
  };
  otherTabs.onmessage = ({ data }) => receiveParcel(data);
  game.socket.on(CHANNEL, (/** @type {Json} */ message, /** @type {string} */ senderId) => {
    const sender = game.users?.get(senderId);
    if (message?.type === "request" && sender && isApplying()) serve(sender, message);
    if (message?.type === "reply" && sender?.isGM) receiveTicket(message);
  });
}

/**
 * Make a request with this user's rights.
 * @param {string} method
 * @param {Json} [params]
 * @param {TokenDocument[]} [tokens] Those that it was made from and aimed at.
 * @returns {Promise<Json>}
 */
export async function ask(method, params = {}, tokens = []) {
  await ready;
  const request = {
    method,
    params: { request_key: newRequestKey(), ...params },
    scene: (tokens[0]?.parent ?? canvas.scene)?.id,
    tokens: tokens.map((token) => token.id),
  };
  if (link.client) return perform(game.user, request);
  if (!stored("table").id) throw refusal(game.user.isGM ? "unpaired" : "worldUnpaired");
  if (!game.users.some((user) => user.isGM && user.active && user !== game.user)) {
    throw refusal(game.user.isGM ? "unpaired" : "noGm");
  }
  const { result, error } = await forward(request);
  if (error) throw new HolotableError(error.kind, error.message, error.rule);
  return result;
}

/**
 * Sends until some tab answers. The request's key makes it happen once.
 * @param {Request} request
 * @returns {Promise<Json>}
 */
function forward(request) {
  const id = newRequestKey();
  const send = () => game.socket.emit(CHANNEL, { type: "request", id, request });
  return new Promise((resolve) => {
    const resending = setInterval(send, RESEND_MS);
    const patience = setTimeout(() => settle({ error: refusal("noAnswer") }), PATIENCE_MS);
    /** @param {Json} reply */
    function settle(reply) {
      clearInterval(resending);
      clearTimeout(patience);
      awaited.delete(id);
      resolve(reply);
    }
    awaited.set(id, { parcels: new Map(), settle });
    send();
  });
}

/** @param {Json} parcel */
function receiveParcel({ id, ticket, reply }) {
  const wait = awaited.get(id);
  if (!wait || wait.parcels.has(ticket)) return;
  wait.parcels.set(ticket, reply);
  if (wait.ticket && wait.ticket === ticket) wait.settle(reply);
}

/** @param {Json} message */
function receiveTicket({ id, ticket, to }) {
  const wait = awaited.get(id);
  if (!wait || to !== game.user.id) return;
  wait.ticket = ticket;
  const reply = wait.parcels.get(ticket);
  if (reply) wait.settle(reply);
}

/**
 * @param {User} sender
 * @param {Json} message
 */
async function serve(sender, { id, request }) {
  const job = `${sender.id} ${id}`;
  if (serving.has(job)) return;
  serving.add(job);
  const reply = await perform(sender, request).then(
    (result) => ({ result }),
    (error) => ({ error: { kind: error.kind, rule: error.rule, message: messageOf(error) } }),
  );
  const ticket = newRequestKey();
  try {
    await /** @type {any} */ (sender).query(REPLY_QUERY, { id, ticket, reply }, { timeout: PATIENCE_MS });
    game.socket.emit(CHANNEL, { type: "reply", id, ticket, to: sender.id });
  } catch (error) {
    console.warn(`Holotable: ${sender.name} did not take a reply.`, error);
  } finally {
    serving.delete(job);
  }
}
