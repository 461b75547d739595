/** A table's keys: who is connected with each, changing whom they play, and revoking them. */

import { h } from "../../common/dom.js";
import { chips } from "../forms/scalars.js";
import { button, formDialog, listOf, region } from "../widgets.js";
import { asOptions, nameOf, partyFirst, words } from "../words.js";

/** @import {Session} from "../session.js" */

const POLL_MS = 2_000;

/** `key.list`, kept fresh. Fires `change` after each answer. */
export class Keys extends EventTarget {
  /** @type {Json[]} */
  all = [];
  #session;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    super();
    this.#session = session;
    // The header already says when the server is away.
    const timer = setInterval(() => session.state === "open" && this.refresh().catch(() => {}), POLL_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  async refresh() {
    this.all = (await this.#session.call("key.list")).keys;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * A node that shows some of the keys, and follows them.
   * @param {(key: Json) => boolean} wanted
   * @param {(keys: Json[]) => any} draw
   */
  view(wanted, draw) {
    const node = h("div");
    const update = region(node, () => this.all.filter(wanted), draw);
    this.addEventListener("change", update);
    update();
    return node;
  }

  /**
   * @param {(key: Json) => boolean} wanted
   * @param {string} none What to say when there are none.
   * @param {(key: Json) => any} [more] A further control for a key's row.
   */
  list(wanted, none, more) {
    const row = (/** @type {Json} */ key) => [...this.#row(key), more?.(key)];
    return this.view(wanted, (keys) =>
      keys.length ? listOf("ul", { class: "list keys" }, keys.map(row)) : h("p", { class: "empty" }, none),
    );
  }

  /** @param {Json} key */
  #row({ id, name, role, combatants, connections, applying }) {
    const names = (combatants ?? []).map((/** @type {string} */ one) => nameOf(this.#session.table, one));
    const about = [words(role), names.filter(Boolean).join(", "), applying && "updates the tokens"];
    const warning = () =>
      h("p", {}, `“${name}” is disconnected at once, and that link or key never works again.`);
    const revoke = () => this.#session.call("key.revoke", { id }).then(() => this.refresh());
    const confirm = () => formDialog("Revoke this key?", warning(), "Revoke key", revoke);
    return [
      h("div", {}, h("strong", {}, name), h("small", {}, about.filter(Boolean).join(" · "))),
      light(connections > 0),
      role === "player" &&
        button("Characters", () => this.#reassign(id, name, combatants), {
          class: "quiet small",
          "aria-label": `Characters of ${name}`,
          "data-key": `${id} characters`,
        }),
      button("Revoke", confirm, { class: "quiet small", "aria-label": `Revoke ${name}`, "data-key": id }),
    ];
  }

  /**
   * @param {string} id
   * @param {string} name
   * @param {string[]} present
   */
  #reassign(id, name, present) {
    const characters = charactersControl(this.#session, present);
    const content = [characters.node, h("small", {}, "Their link stays the same, and this applies at once.")];
    formDialog(`Characters of ${name}`, h("div", { class: "fields" }, content), "Save", async () => {
      await this.#session.call("key.update", { id, combatants: characters.read() });
      await this.refresh();
    });
  }
}

/**
 * Whom a player plays, with the player characters first.
 * @param {Session} session
 * @param {string[]} chosen
 */
export function charactersControl({ combatants, table }, chosen) {
  const everyone = combatants.sort(partyFirst);
  const away = chosen.filter((id) => !table.combatants[id]).map((id) => ({ id, name: `${id} (not here)` }));
  const { node, read } = chips("Plays", asOptions([...everyone, ...away]), chosen);
  return {
    node,
    read() {
      if (!read().length) throw new Error("Tick at least one character for this player.");
      return read();
    },
  };
}

/** @param {boolean} connected */
export function light(connected) {
  return h("span", { class: ["light", connected && "on"] }, connected ? "Connected" : "Not connected");
}
