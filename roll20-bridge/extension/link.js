/** The relay's connection to the server: it makes the Mod's calls, and hands on the table's events. */

import { Client, HolotableError } from "./client.js";
import { completed } from "./forms.js";
import { news, receipt, slimActions, slimEvent, slimTable } from "./slim.js";
import { inParts } from "./wire/menu.js";

const BYSTANDER = { user: "roll20", combatants: [] };
const RESULTS_AT_ONCE = 20;

/**
 * @typedef {(method: string, params: Json) => Promise<Json>} Ask
 *
 * @typedef {object} LinkOptions
 * @property {() => void} onChange
 * @property {(message: Json) => Promise<void>} deliver Rejects unless the Mod has applied the message.
 * @property {() => void} onFault Must close the link, so that nothing unapplied is acknowledged.
 */

export class Link {
  /** @type {{table: Json, seq: number} | undefined} The table, and the latest result known to exist. */
  place;
  #client;
  #options;
  /** @type {Json | undefined} */
  #game;
  /** @type {Promise<unknown>} Calls are made in the order of the clicks. */
  #calls = Promise.resolve();
  /** @type {Map<Json, number>} Replies that wait to go with their results, and the last one's `seq`. */
  #waiting = new Map();
  /** The latest result that was handed on, perhaps ahead of its event. */
  #handed = 0;

  /**
   * @param {Pairing} pairing
   * @param {LinkOptions} options
   */
  constructor({ address, key }, options) {
    this.#options = options;
    let state = "connecting";
    const changed = () => {
      if (state !== this.state) options.onChange();
      state = this.state;
    };
    this.#client = new Client({
      address,
      key,
      apply: true,
      onState: (now) => {
        const { hello } = this.#client;
        if (now === "open" && hello) this.place = { table: hello.table, seq: hello.seq };
        if (now === "open") this.#handed = 0;
        else changed();
      },
      onHello: changed,
      onLease: changed,
      onEvent: (event, applying) => this.#handOn("event", event, applying),
      onSnapshot: (table, applying) => this.#handOn("snapshot", table, applying),
    });
  }

  /** @returns {ServerState} */
  get state() {
    const { state, applying } = this.#client;
    if (state === "open") return applying ? "linked" : "standby";
    return state === "closed" ? "offline" : state;
  }

  close() {
    this.#client.close();
  }

  /**
   * @param {Json} call
   * @returns {Promise<Json | null>} Its `id`, with a `result` or an `error`. Null if the server could not
   *   be asked, or if the reply has gone with its results.
   */
  async answer(call) {
    const playing = this.#calls.then(() => this.#reply(call));
    this.#calls = playing;
    const { reply, logged } = await playing;
    if (!reply || !logged) return reply;
    // Results reach the Mod first. By the time of the reply, its tokens show them.
    await this.#client.idle();
    return this.#waiting.delete(reply) ? reply : null;
  }

  /**
   * @param {Json} call
   * @returns {Promise<{reply: Json | null, logged: number}>} With the `seq` of its last result, if any.
   */
  async #reply(call) {
    let logged = 0;
    /** @type {Ask} */
    const ask = async (method, params) => {
      const result = await this.#client.call(method, params);
      if (result.changes) logged = Math.max(logged, result.seq);
      return result;
    };
    const reply = await this.#play(call, ask).then(
      (result) => ({ id: call.id, result }),
      ({ kind = "internal", message, rule, combatant }) =>
        kind === "offline" ? null : { id: call.id, error: { kind, message, rule, combatant } },
    );
    if (reply && logged) this.#waiting.set(reply, logged);
    return { reply, logged };
  }

  /**
   * @param {Json} call
   * @param {Ask} ask
   * @returns {Promise<Json>}
   */
  async #play(call, ask) {
    if (this.state !== "linked") throw new HolotableError("offline", "The link has gone.");
    const game = (this.#game ??= await ask("game.describe", {}));
    for (const upkeep of call.upkeep) {
      await ask(upkeep.sheet ? "combatant.put" : "combatant.update", upkeep).catch((error) => {
        throw Object.assign(error, { combatant: upkeep.id });
      });
    }
    const { method } = call;
    if (!method) return {};
    // Nothing that makes or lists keys is relayed, so none of that can be called through chat.
    if (!Object.hasOwn(game.methods, method) && !Object.hasOwn(game.relayed, method)) {
      throw new HolotableError("unknown_method", `Roll20 has no "${method}" in this game. Try !ht help.`);
    }
    const { commands } = game;
    const params = completed(game, method, call.params, call.actor);
    const result = await ask(method, { ...params, request_key: call.key, as: call.as });
    if (result.changes) return call.whole ? slimEvent(result) : receipt(result);
    if (method === "table.get") return { ...(await this.#withShownSlots(slimTable(result))), commands };
    if (method === "combatant.actions") return inParts(slimActions(result), params.id, call.held);
    if (method === "table.actions" && !call.whole) return { off_map: result.off_map };
    if (method === "log.get") return { ...result, events: result.events.map(slimEvent) };
    return method === "odds" && !call.whole ? { chances: result.chances } : result;
  }

  /**
   * Waits for the calls under way, so that all that one click causes is one message.
   * @param {"event" | "snapshot"} type
   * @param {Json} body
   * @param {boolean} applying
   */
  async #handOn(type, body, applying) {
    this.#note(body.seq);
    if (!applying || (type === "event" && body.seq <= this.#handed)) return;
    try {
      await this.#calls;
      const events = [...(type === "event" ? [body] : []), ...(await this.#eventsAfter(body.seq))];
      const { seq } = events.at(-1) ?? body;
      this.#handed = seq;
      this.#note(seq);
      const worthTelling = events.filter(({ changes, summary }) => changes.length || summary).map(news);
      for (const change of worthTelling.flatMap(({ changes }) => changes)) {
        change.table &&= await this.#withShownSlots(change.table);
      }
      const results = worthTelling.map((event) => ({ type: "event", body: event }));
      if (type === "snapshot") results.unshift({ type, body: await this.#withShownSlots(slimTable(body)) });
      if (!results.length) return;
      const replies = [...this.#waiting].flatMap(([reply, logged]) => (logged <= seq ? [reply] : []));
      for (const reply of replies) this.#waiting.delete(reply);
      await this.#options.deliver({ type: "news", seq, results, replies });
    } catch {
      this.#options.onFault();
    }
  }

  /** @param {number} seq Of a result that exists. */
  #note(seq) {
    if (this.place) this.place.seq = Math.max(this.place.seq, seq);
  }

  /**
   * The client gives out no event until the one before it is applied, so a call's later ones are fetched.
   * @param {number} after
   * @returns {Promise<Json[]>}
   */
  async #eventsAfter(after) {
    const last = Math.max(...this.#waiting.values());
    if (last <= after) return [];
    return (await this.#client.call("log.get", { after, before: last + 1, limit: RESULTS_AT_ONCE })).events;
  }

  /**
   * Everyone reads the tracker, and the GM's count of slots would give away who is hidden.
   * @param {Json} table
   */
  async #withShownSlots(table) {
    if (!table.slots?.length) return table;
    const { slots } = await this.#client.call("table.get", { as: BYSTANDER });
    return { ...table, slots };
  }
}
