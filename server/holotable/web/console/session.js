/** One connection, and the console's copy of its table and recent log. */

import { applyEvent, Client, HolotableError } from "../client.js";
import { Memory } from "./play/memory.js";
import { ADDRESS } from "./signin.js";

/**
 * @import {LinkState} from "../client.js"
 * @import {Context} from "./forms/schema.js"
 */

const RECENT = 40;
/** A run of changes, such as an import, is asked about once. */
const OVERVIEW_MS = 100;
const CHANGES_RULES = /^(undo|(feature|roll_table)\.(define|remove|load))$/;

/** Fires `change` whenever anything in it is new, and `library` when it has changed the library. */
export class Session extends EventTarget {
  /** @type {LinkState} */
  state = "connecting";
  /** Why the server refused the key. */
  detail = "";
  loaded = false;
  /** @type {Json} */
  hello = {};
  /** @type {Json} What `table.get` returns. */
  table = {};
  /** @type {Json} What `game.describe` returns. */
  game = {};
  /** @type {Json} What `table.actions` returns. It follows the table a moment later. */
  overview = { actions: [], sides: {}, posts: [], off_map: [] };
  /** @type {Json} What `table.roster` returns. So does this. */
  roster = { combatants: {} };
  /** @type {number | undefined} The result that this key has last had a hand in. */
  followed;
  memory = new Memory(this);
  /** @type {Json[]} The latest results, oldest first. */
  recent = [];
  /** The last event that may have changed the GM's own rules, which are not sent with the table. */
  rulesChanged = 0;

  #key;
  #client;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #overviewTimer;

  /**
   * @param {string} key
   * @param {string} [tableId] The table that an admin key runs.
   */
  constructor(key, tableId) {
    super();
    this.#key = key;
    this.tableId = tableId;
    this.#client = new Client({
      address: ADDRESS,
      key,
      table: tableId,
      onHello: (hello) => this.#load(hello),
      onSnapshot: () => this.#load(this.hello),
      onEvent: (event) => this.#receive(event),
      onState: (state, detail) => this.#set({ state, detail }),
    });
  }

  get isAdmin() {
    return this.hello.role === "admin" || Boolean(this.tableId);
  }

  get isGm() {
    return ["admin", "gm"].includes(this.hello.role);
  }

  /** @returns {Json[]} */
  get combatants() {
    return Object.values(this.table.combatants ?? {});
  }

  /** The server's address as other computers know it. */
  get publicUrl() {
    return (this.hello.public_url || ADDRESS).replace(/\/$/, "");
  }

  /** @param {string | null | undefined} id With none, only the GM is in control. */
  controls(id) {
    return this.isGm || (this.hello.role === "player" && this.hello.combatants.includes(id));
  }

  /** @param {string} id */
  mayEdit(id) {
    return this.isGm || (this.controls(id) && this.table.rules.players_edit);
  }

  /** @param {number | undefined} seq A result to keep in view, or none. */
  follow(seq) {
    this.#set({ followed: seq });
  }

  /**
   * @param {string} group
   * @param {string} [about] The combatant whose they are. Left out, those of the table itself.
   * @returns {Json[]}
   */
  tableActions(group, about) {
    return this.overview.actions.filter(
      (/** @type {Json} */ one) => one.group === group && one.about === about,
    );
  }

  /**
   * Call a method. It resolves once the table here shows the result.
   * @param {string} method
   * @param {Json} [params]
   */
  async call(method, params) {
    const result = await this.#client.call(method, params);
    await this.#client.idle();
    return result;
  }

  /**
   * Make a roll or resolution, with a prompt at each open choice.
   * @param {string} method
   * @param {Json} [params]
   */
  play(method, params = {}) {
    const canAsk = this.game.methods[method]?.params.properties.ask;
    return this.call(method, canAsk ? { ask: true, ...params } : params);
  }

  /**
   * Call a method that changes the library.
   * @param {string} method
   * @param {Json} params
   */
  async shelve(method, params) {
    const result = await this.call(method, params);
    this.dispatchEvent(new Event("library"));
    return result;
  }

  /**
   * Fetch one of the server's routes with this key.
   * @param {string} path
   * @param {BodyInit} [body] To post.
   * @param {Record<string, string>} [params]
   */
  async fetch(path, body, params = {}) {
    const query = new URLSearchParams({ ...params, ...(this.tableId && { table: this.tableId }) });
    const request = {
      method: body ? "POST" : "GET",
      body,
      headers: { Authorization: `Bearer ${this.#key}` },
    };
    const response = await fetch(`${ADDRESS}/${path}?${query}`, request).catch(() => {
      throw new HolotableError("offline", "The Holotable server is not answering. Check that it is running.");
    });
    if (response.ok) return response;
    const reply = await response.json().catch(() => null);
    throw new Error(reply?.error?.message ?? `The server refused: ${response.statusText}.`);
  }

  /**
   * What forms need to know about this table.
   * @param {Json} root
   * @param {string} [actor] Whose weapons and skills to suggest first.
   * @returns {Context}
   */
  formContext(root, actor) {
    const sheets = this.combatants.filter((who) => !actor || who.id === actor).map((who) => who.sheet ?? {});
    /** @type {Record<string, string[]>} */
    const known = {
      skill: [...sheets.flatMap((sheet) => Object.keys(sheet.skills ?? {})), ...this.game.skills],
      weapon: sheets.flatMap((sheet) => sheet.weapons ?? []).map((weapon) => weapon.name),
      condition: Object.keys(this.game.conditions).map((id) => id.replaceAll("_", " ")),
    };
    const suggestions = (format = "") => [...new Set(known[format])];
    return { root, combatants: this.combatants, isGm: this.isGm, suggestions };
  }

  /**
   * Run `update` now and after every change, until the signal ends it.
   * @param {AbortSignal} signal
   * @param {() => void} update
   */
  watch(signal, update) {
    this.addEventListener("change", update, { signal });
    update();
  }

  close() {
    this.#client.close();
  }

  /** @param {Json} hello */
  async #load(hello) {
    if (!hello.table) return this.#set({ hello, loaded: true });
    const [game, table, overview, roster, log] = await Promise.all([
      this.#client.call("game.describe"),
      this.#client.call("table.get"),
      this.#client.call("table.actions"),
      this.#client.call("table.roster"),
      this.#client.call("log.get", { limit: RECENT }),
    ]);
    this.rulesChanged = table.seq;
    Object.assign(this, { hello, game, table, recent: log.events.filter(isTold) });
    for (const event of this.recent) this.memory.hear(event);
    this.#set({ overview, roster, loaded: true });
  }

  /** @param {Json} event */
  #receive(event) {
    if (!this.loaded) return;
    const isNew = isTold(event) && event.seq > (this.recent.at(-1)?.seq ?? 0);
    const recent = isNew ? [...markUndone(this.recent, event), event].slice(-RECENT) : this.recent;
    if (CHANGES_RULES.test(event.method)) this.rulesChanged = event.seq;
    const hidFigures = this.table.rules.hide_npc_figures;
    this.table = applyEvent(this.table, event);
    // What was said in earlier results is worded afresh.
    if (hidFigures !== this.table.rules.hide_npc_figures && !this.isGm) return this.#load(this.hello);
    if (isNew) this.memory.hear(event);
    this.#set({ recent });
    clearTimeout(this.#overviewTimer);
    this.#overviewTimer = setTimeout(() => this.refresh(), OVERVIEW_MS);
    return undefined;
  }

  /** Bring `overview` and `roster` up to date. */
  async refresh() {
    const { seq } = this.table;
    // Without a connection there is nothing new to show, and the next one loads it afresh.
    const calls = ["table.actions", "table.roster"].map((method) => this.#client.call(method));
    const [overview, roster] = await Promise.all(calls).catch(() => []);
    if (overview && !(seq < this.overview.seq)) this.#set({ overview: { ...overview, seq }, roster });
  }

  /** @param {Partial<Session>} fields */
  #set(fields) {
    Object.assign(this, fields);
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Json} event Whether this key was told more than its changes. */
export function isTold(event) {
  return "summary" in event;
}

/**
 * @param {Json[]} events
 * @param {Json} later
 */
export function markUndone(events, later) {
  return events.map((event) => (later.undoes?.includes(event.seq) ? { ...event, undone: true } : event));
}
