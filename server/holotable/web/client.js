/**
 * The Holotable client for the pages, Foundry and the Roll20 extension.
 * It imports nothing and touches no DOM, so each download can carry a copy.
 */

/**
 * @typedef {Record<string, any>} Json
 * @typedef {"connecting" | "open" | "offline" | "refused" | "closed"} LinkState
 *   `refused` means that the server answered and did not accept the key.
 * @typedef {object} ClientOptions
 * @property {string} address The server, as typed: `host:port`, or an http(s) or ws(s) URL.
 * @property {string} key
 * @property {string} [table] For an admin key: the table to act on as its GM.
 * @property {boolean} [apply] Ask to be the one bridge that applies the table's changes.
 * @property {(event: Json, applying: boolean) => unknown} [onEvent]
 *   Called in order, each awaited. While `applying`, the event is acknowledged afterwards.
 * @property {(table: Json, applying: boolean) => unknown} [onSnapshot]
 *   The whole table, in place of events that are too far back.
 * @property {(hello: Json) => unknown} [onHello] After each connection, ahead of its events.
 * @property {(applying: boolean) => unknown} [onLease]
 * @property {(state: LinkState, detail: string) => void} [onState]
 */

const DEFAULT_PORT = "7770";
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5_000;
const REFUSED_RETRY_MS = 30_000;
// Three missed heartbeats. It also leaves time to answer a browser's permission prompt.
const SILENCE_MS = 50_000;
const PATIENCE_MS = 15_000;
const MAX_FRAME_BYTES = 256 * 1024;
const TOO_LARGE = "The request is too large for the server.";

export class HolotableError extends Error {
  /**
   * @param {string} kind The server's `data.kind`, or `offline`.
   * @param {string} message
   * @param {string} [rule]
   */
  constructor(kind, message, rule) {
    super(message);
    this.name = "HolotableError";
    this.kind = kind;
    this.rule = rule;
  }
}

/**
 * Turn an address as people type it into the server's base URL, with no closing slash.
 * @param {string} address
 */
export function baseUrl(address) {
  const typed = address.trim().replace(/^ws/i, (start, _, all) => (/^wss?:\/\//i.test(all) ? "http" : start));
  const hasScheme = /^https?:\/\//i.test(typed);
  let url;
  try {
    url = new URL(hasScheme ? typed : `http://${typed}`);
  } catch {
    throw new HolotableError("invalid_params", `"${address}" is not an address like 127.0.0.1:7770.`);
  }
  if (!hasScheme && !/:\d+(\/|$)/.test(typed)) url.port = DEFAULT_PORT;
  return url.origin + url.pathname.replace(/\/(ws|rpc)?\/?$/, "");
}

/** A key for one click. `crypto.randomUUID` is missing on plain-http pages. */
export function newRequestKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Make one call over HTTP, such as `pair.redeem`, which needs no key.
 * @param {string} address
 * @param {string} method
 * @param {Json} params
 * @param {string} [key]
 * @returns {Promise<Json>}
 */
export async function callOnce(address, method, params, key) {
  const base = baseUrl(address);
  let reply;
  try {
    const response = await fetch(`${base}/rpc`, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });
    reply = await response.json();
  } catch {
    throw new HolotableError("offline", `No Holotable server answers at ${base}.`);
  }
  if (reply.error) throw refusal(reply.error);
  return reply.result;
}

/**
 * Bring a copy of `table.get` up to date with an event. Returns a new object.
 * @param {Json} table
 * @param {Json} event
 * @returns {Json}
 */
export function applyEvent(table, event) {
  if (event.seq <= table.seq) return table;
  const combatants = new Map(Object.entries(table.combatants));
  let fields = {};
  for (const { type, combatant: id, ...change } of event.changes) {
    if (type === "table") fields = { ...fields, ...change.table };
    else if (type === "removed") combatants.delete(id);
    else if (type === "combatant") combatants.set(id, { id, ...change });
    else if (["status", "sheet"].includes(type) && combatants.has(id)) {
      combatants.set(id, { ...combatants.get(id), [type]: change[type] });
    }
  }
  /** @type {Json[]} */
  const opened = event.prompts ?? [];
  const gone = new Set([...(event.closed_prompts ?? []), ...opened.map(({ id }) => id)]);
  const kept = table.prompts.filter((/** @type {Json} */ prompt) => !gone.has(prompt.id));
  const prompts = [...kept, ...opened];
  return { ...table, ...fields, seq: event.seq, combatants: Object.fromEntries(combatants), prompts };
}

/** A connection that never stops retrying, and that resumes where it left off. */
export class Client {
  /** @type {LinkState} */
  state = "connecting";
  /** Whether this connection holds the table's lease. */
  applying = false;
  /** @type {Json | null} The reply to the latest `hello`. */
  hello = null;

  #options;
  #url;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {number | undefined} */
  #seq;
  #lastId = 0;
  #retryMs = FIRST_RETRY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Map<number, {frame: string, settle: (reply: Json) => void, timer?: any}>} */
  #calls = new Map();
  /** @type {Promise<unknown>} */
  #handlers = Promise.resolve();
  /** The last event given to `onEvent` for applying, in case its acknowledgement was lost. */
  #applied = 0;

  /** @param {ClientOptions} options */
  constructor(options) {
    this.#options = options;
    this.#url = `${baseUrl(options.address).replace(/^http/, "ws")}/ws`;
    this.#connect();
  }

  /**
   * Call a method. A call that a reconnection interrupts is sent again under the same
   * `request_key`, so it happens once. It rejects as `offline` after 15 s without a connection.
   * @param {string} method
   * @param {Json} [params]
   * @returns {Promise<Json>}
   */
  call(method, params = {}) {
    const id = ++this.#lastId;
    const keyed = { ...params, request_key: params.request_key ?? newRequestKey() };
    const frame = JSON.stringify({ jsonrpc: "2.0", id, method, params: keyed });
    return new Promise((resolve, reject) => {
      /** @param {Json} reply */
      const settle = (reply) => (reply.error ? reject(refusal(reply.error)) : resolve(reply.result));
      this.#calls.set(id, { frame, settle });
      // The server hangs up on such a frame, and its reason can be lost while the rest is on its way.
      if (new TextEncoder().encode(frame).length > MAX_FRAME_BYTES) this.#fail(id, "limit", TOO_LARGE);
      else if (this.state === "open") this.#socket?.send(frame);
      else if (this.state === "closed") this.#fail(id, "offline", "The connection is closed.");
      else this.#loseHopeLater(id);
    });
  }

  /** Resolves once the handlers for everything received so far have finished. */
  async idle() {
    await this.#handlers;
  }

  close() {
    this.#hangUp("closed", "");
    for (const id of this.#calls.keys()) this.#fail(id, "offline", "The connection is closed.");
  }

  #connect() {
    this.#expectTraffic();
    let socket;
    try {
      socket = this.#socket = new WebSocket(this.#url);
    } catch (error) {
      // A secure page throws here for a plain ws:// address that it may not use.
      queueMicrotask(() => this.#retry("offline", String(error)));
      return;
    }
    const { key, table, apply } = this.#options;
    // An applying bridge's place is kept by the server.
    const params = { key, table, apply, since: apply ? undefined : this.#seq };
    socket.onopen = () => socket.send(JSON.stringify({ jsonrpc: "2.0", id: 0, method: "hello", params }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      if (code === 1009) this.#failLargest();
      this.#retry("offline", reason);
    };
  }

  /** @param {Json} frame */
  #receive(frame) {
    this.#expectTraffic();
    if (frame.id === 0 || (frame.id === null && this.state !== "open")) this.#greeted(frame);
    else if (frame.method === "event") this.#deliver(frame.params, this.#options.onEvent);
    else if (frame.method === "snapshot") this.#restore(frame.params);
    else if (frame.method === "lease") this.#setLease(frame.params.applying);
    // Calls are answered in order, so an error with no id is that of the oldest.
    else this.#settle(frame.id === null ? [...this.#calls.keys()][0] : frame.id, frame);
  }

  /** @param {Json} reply */
  #greeted({ result, error }) {
    if (error) {
      const refused = ["unauthorized", "forbidden", "not_found"].includes(error.data?.kind);
      return this.#retry(refused ? "refused" : "offline", error.message);
    }
    this.hello = result;
    this.#seq ??= result.seq;
    this.#applied = Math.min(this.#applied, result.seq ?? 0);
    this.#retryMs = FIRST_RETRY_MS;
    this.state = "open";
    for (const call of this.#calls.values()) {
      clearTimeout(call.timer);
      call.timer = undefined;
      this.#socket?.send(call.frame);
    }
    this.#options.onState?.("open", "");
    this.#enqueue(() => this.#options.onHello?.(result));
    this.#setLease(Boolean(result.applying));
  }

  /** @param {Json} table */
  #restore(table) {
    this.#applied = 0;
    this.#deliver(table, this.#options.onSnapshot);
  }

  /**
   * @param {Json} message
   * @param {((message: Json, applying: boolean) => unknown) | undefined} handler
   */
  #deliver(message, handler) {
    const { seq } = message;
    const [socket, applying] = [this.#socket, this.applying];
    this.#seq = seq;
    this.#enqueue(async () => {
      if (!applying) return handler?.(message, false);
      // With the connection went the lease, and the next holder is sent this event again.
      if (socket !== this.#socket) return;
      try {
        if (seq > this.#applied || !("changes" in message)) await handler?.(message, true);
      } finally {
        this.#applied = Math.max(this.#applied, seq);
        if (this.applying) {
          this.#socket?.send(JSON.stringify({ jsonrpc: "2.0", method: "bridge.ack", params: { seq } }));
        }
      }
    });
  }

  /** @param {() => unknown} handler */
  #enqueue(handler) {
    this.#handlers = this.#handlers.then(handler).catch((error) => console.error("Holotable:", error));
  }

  /** @param {boolean} applying */
  #setLease(applying) {
    if (applying === this.applying) return;
    this.applying = applying;
    this.#enqueue(() => this.#options.onLease?.(applying));
  }

  #expectTraffic() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry("offline", "The server has gone quiet."), SILENCE_MS);
  }

  /**
   * @param {LinkState} state
   * @param {string} detail
   */
  #retry(state, detail) {
    if (this.state === "closed") return;
    const wait = state === "refused" ? REFUSED_RETRY_MS : this.#retryMs;
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    for (const id of this.#calls.keys()) {
      if (state === "refused") this.#fail(id, "unauthorized", detail);
      else this.#loseHopeLater(id);
    }
    this.#hangUp(state, detail, wait);
  }

  /**
   * @param {LinkState} state
   * @param {string} detail
   * @param {number} [retryMs]
   */
  #hangUp(state, detail, retryMs) {
    clearTimeout(this.#timer);
    if (retryMs) this.#timer = setTimeout(() => this.#connect(), retryMs);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.state = state;
    this.#setLease(false);
    this.#options.onState?.(state, detail);
  }

  /** @param {number} id */
  #loseHopeLater(id) {
    const call = this.#calls.get(id);
    const message = "The Holotable server is not answering. Check that it is running.";
    if (call) call.timer ??= setTimeout(() => this.#fail(id, "offline", message), PATIENCE_MS);
  }

  /** A proxy may have a lower limit, and would close the next connection too. */
  #failLargest() {
    const [largest] = [...this.#calls].sort(([, a], [, b]) => b.frame.length - a.frame.length);
    if (largest) this.#fail(largest[0], "limit", TOO_LARGE);
  }

  /**
   * @param {number} id
   * @param {string} kind
   * @param {string} message
   */
  #fail(id, kind, message) {
    this.#settle(id, { error: { message, data: { kind } } });
  }

  /**
   * @param {number} id
   * @param {Json} reply
   */
  #settle(id, reply) {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    clearTimeout(call?.timer);
    call?.settle(reply);
  }
}

/** @param {Json} error */
function refusal(error) {
  return new HolotableError(error.data?.kind ?? "internal", error.message, error.data?.rule);
}
