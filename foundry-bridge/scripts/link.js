/** This GM tab's connection to the server, and its copy of the table. */

import { Client, applyEvent, baseUrl, callOnce } from "./client.js";
import { forgetTable, store, stored } from "./settings.js";
import { refusal } from "./text.js";

export const link = {
  /** @type {Client | null} Only a paired GM tab has one. */
  client: null,
  /** @type {Json} `table.get`, kept current by events. */
  table: { seq: -1, combatants: {}, prompts: [] },
  /** @type {Json | null} `game.describe`. */
  game: null,
  /** Why the connection is down, in the server's or the browser's words. */
  detail: "",
};

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Do work that reads and then writes Foundry's documents, after all such work asked for so far.
 * @template T
 * @param {() => Promise<T>} work
 */
export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

export function isApplying() {
  return Boolean(link.client?.applying && link.game);
}

/**
 * Call the server with the GM's rights.
 * @param {string} method
 * @param {Json} [params]
 */
export function call(method, params) {
  return link.client ? link.client.call(method, params) : Promise.reject(refusal("unpaired"));
}

/** Read the table again, so that it holds this tab's own latest requests. */
export async function refresh() {
  const table = await call("table.get");
  if (table.seq >= link.table.seq) link.table = table;
}

export async function greet() {
  [link.table, link.game] = await Promise.all([call("table.get"), call("game.describe")]);
  // The server may be newer than it was when this world was paired.
  await store("table", { ...stored("table"), ...iconsOf(/** @type {Json} */ (link.game)) });
}

/** @param {Json} described What needs an icon is stored, since players' tabs register those unlinked. */
function iconsOf({ conditions, tracks = [] }) {
  const ladders = tracks.filter((/** @type {Json} */ track) => track.icons);
  return { conditions: Object.keys(conditions), ladders };
}

/** @returns {{address: string, key: string} | undefined} */
export function pairing() {
  return game.user.isGM ? stored("keys")[stored("table").id] : undefined;
}

/**
 * Trade a one-time code for a key. The address is kept with the key, in this browser alone, so that
 * no change to the world can send the key elsewhere.
 * @param {string} typedAddress
 * @param {string} code
 */
export async function pair(typedAddress, code) {
  const address = baseUrl(typedAddress);
  const name = `Foundry (${game.user.name})`;
  const { key, role, table } = await callOnce(address, "pair.redeem", { code, name });
  if (role !== "gm") throw refusal("notGmCode", { role });
  await store("keys", { ...stored("keys"), [table.id]: { address, key } });
  if (stored("table").id !== table.id) await forgetTable();
  const [{ seq }, described] = await Promise.all(
    ["table.get", "game.describe"].map((method) => callOnce(address, method, {}, key)),
  );
  // What was played before this world came to the table gets no cards.
  const since = stored("table").since ?? seq;
  await store("table", { ...table, since, ...iconsOf(described), paired: Date.now() });
}

/**
 * Connect, or reconnect, if this browser holds a key to the world's table.
 * @param {object} handlers
 * @param {(event: Json) => unknown} handlers.apply
 * @param {() => unknown} handlers.catchUp Brings everything into line with the table.
 * @param {() => void} handlers.onState
 */
export function connect({ apply, catchUp, onState }) {
  link.client?.close();
  link.client = link.game = null;
  const paired = pairing();
  if (paired) {
    link.client = new Client({
      ...paired,
      apply: true,
      onHello: greet,
      onEvent(event, applying) {
        link.table = applyEvent(link.table, event);
        return applying && apply(event);
      },
      onSnapshot: (_, applying) => refresh().then(() => applying && catchUp()),
      onLease(applying) {
        onState();
        return applying && catchUp();
      },
      onState(_, detail) {
        link.detail = detail;
        onState();
      },
    });
  }
  onState();
}
