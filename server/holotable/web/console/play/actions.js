/** What the chosen combatant can do, and the form for the one that is picked. */

import { fill, h } from "../../common/dom.js";
import { actionDetail } from "../pools.js";
import { button, focusFirst, messageOf, region, toast } from "../widgets.js";
import { nameOf, prose } from "../words.js";
import { againButton } from "./again.js";
import { openTableAction } from "./encounter.js";
import { featureList } from "./features.js";
import { groupsOf } from "./menu.js";
import { keyOf, readyRequest } from "./params.js";
import { requestForm } from "./request.js";
import { volleyRequest, withVolley } from "./volley.js";

/**
 * @import {Session} from "../session.js"
 * @import {Request} from "./params.js"
 * @import {Selection} from "./screen.js"
 */

/** A long group shows this many until it is searched or unfolded. */
const FIRST_FEW = 12;
const NOTHING = { actions: [], features: [] };

export class ActionsPanel {
  #session;
  #selection;
  #again = h("div", { class: "again" });
  #list = h("div");
  #search = h("input", {
    type: "search",
    placeholder: "Find anything: heal, spot, raise…",
    "aria-label": "Find an action",
  });
  #menu = h("div", { class: "menu" }, this.#search, this.#again, this.#list);
  #composer = h("div", { class: "composer" });
  node = h("section", { class: "panel", "aria-label": "Actions" }, this.#menu, this.#composer);
  /** The chosen combatant's talents, feats and powers, for its card. */
  features = h("div", { class: "features" });
  /** @type {Json} What `combatant.actions` returns. */
  #listed = NOTHING;
  #basis = "";
  /** @type {Set<string>} */
  #unfolded = new Set();
  #regions;

  /**
   * @param {Session} session
   * @param {Selection} selection
   * @param {AbortSignal} signal
   */
  constructor(session, selection, signal) {
    this.#session = session;
    this.#selection = selection;
    const groups = () => {
      const found = groupsOf(session, this.#listed.actions, this.#search.value);
      return found.map((group) => ({
        ...group,
        isWhole: Boolean(this.#search.value) || this.#unfolded.has(group.id),
      }));
    };
    this.#regions = [
      region(this.features, () => this.#listed.features, featureList),
      region(this.#list, groups, (found) =>
        found.length
          ? found.map((group) => this.#group(group))
          : h("p", { class: "empty" }, "Nothing matches."),
      ),
    ];
    this.#search.addEventListener("input", () => this.#draw());
    this.#search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      // The same key would otherwise go on to press the form's own button.
      event.preventDefault();
      /** @type {HTMLElement | null} */ (this.#list.querySelector(".action"))?.click();
    });
    this.#composer.addEventListener("keydown", (event) => event.key === "Escape" && this.#close());
    this.#composer.addEventListener("input", (event) => (selection.pinned ||= "inputType" in event));
    selection.addEventListener("change", () => this.#switch(), { signal });
    session.watch(signal, () => this.#load());
  }

  #draw() {
    for (const draw of this.#regions) draw();
    const { id } = this.#selection;
    const again =
      id &&
      !this.#search.value &&
      againButton(this.#session, id, this.#listed.actions, (one) => this.#request(one));
    if ((again || {}).textContent === this.#again.firstChild?.textContent) return;
    const hadFocus = this.#again.contains(document.activeElement);
    fill(this.#again, again);
    if (hadFocus) focusFirst(this.#menu, ".action");
  }

  #switch() {
    this.#listed = NOTHING;
    this.#basis = "";
    this.#close();
    this.#load();
  }

  async #load() {
    const [session, selection] = [this.#session, this.#selection];
    const { id } = selection;
    const { combatants, rules, turn, round } = session.table;
    const basis = JSON.stringify([
      id && combatants[id],
      session.overview.seq,
      rules,
      turn,
      round,
      session.state,
    ]);
    if (basis === this.#basis) return;
    this.#basis = basis;
    this.node.hidden = !session.controls(id);
    this.#draw();
    if (!id || this.node.hidden || session.state !== "open") return;
    try {
      const { actions, features } = await session.call("combatant.actions", { id });
      if (basis !== this.#basis) return;
      this.#listed = { actions: rideFirst(actions).flatMap(withVolley), features };
      this.#draw();
      if (selection.takeWish()) this.#openVolley();
    } catch (error) {
      if (basis === this.#basis) toast(messageOf(error), "error");
    }
  }

  #openVolley() {
    const { actions } = this.#listed;
    const volleys = actions.filter((/** @type {Json} */ one) => one.method === one.volley);
    const last = this.#session.memory.get("again", this.#selection.id ?? "")?.action;
    if (volleys.length)
      this.#open(volleys.find((/** @type {Json} */ one) => keyOf(one) === last) ?? volleys[0]);
    else toast("Fewer than two of them can fire the same weapon now. Have each act in turn.");
  }

  /** @param {{id: string, title: string, actions: Json[], isWhole: boolean}} group */
  #group({ id, title, actions, isWhole }) {
    const few = id !== "request" ? FIRST_FEW : this.#selection.id ? 0 : Infinity;
    const buttons = (isWhole ? actions : actions.slice(0, few)).map((action) => {
      const detail = action.detail && h("small", {}, actionDetail(action, this.#session.game));
      return button([h("span", {}, action.label), " ", detail], () => this.#open(action), {
        class: ["action", id, action.unavailable && "unavailable"],
        title: action.unavailable ?? action.description,
        "data-key": keyOf(action),
      });
    });
    const unfold = () => {
      this.#unfolded.add(id);
      this.#draw();
    };
    const more =
      actions.length > buttons.length &&
      button(`Show all ${actions.length}`, unfold, {
        class: "quiet small",
        "aria-label": `${title}: show all ${actions.length}`,
      });
    return h(
      "div",
      { role: "group", "aria-label": title, class: "action-group" },
      h("div", { class: "group-head" }, h("h3", {}, title), more),
      h("div", { class: "actions" }, buttons),
    );
  }

  /** @param {Json} action */
  #open(action) {
    const session = this.#session;
    if (action.group === "table") return openTableAction(session, action);
    const close = () => this.#close(action);
    const done = () => {
      close();
      this.node.dispatchEvent(new Event("played", { bubbles: true }));
    };
    const isAnyones = action.group === "request" || action.isAnyones || action.method === action.volley;
    const who = isAnyones ? null : nameOf(session.table, this.#selection.id ?? "");
    const rest = action.detail?.slice(action.pool?.length ?? 0).replace(/^, /, "");
    fill(
      this.#composer,
      h("h2", {}, who && `${who}: `, h("span", {}, action.label), " ", rest && h("small", {}, rest)),
      action.group === "request" &&
        h("p", { class: "lead" }, prose(session.game.methods[action.method].description)),
      action.description && h("p", { class: "lead" }, action.description),
      action.unavailable && h("p", { class: "notice" }, action.unavailable),
      requestForm(session, this.#request(action), { done, cancel: close }),
    );
    this.#menu.hidden = true;
    focusFirst(this.#composer, "input:invalid, select:invalid", "input[type=radio]:checked", ".primary");
    this.node.scrollIntoView({ block: this.node.offsetHeight > innerHeight ? "start" : "nearest" });
  }

  /** @param {Json} [action] Its button gets the focus back. */
  #close(action) {
    const hadFocus = this.#composer.contains(document.activeElement);
    this.#composer.replaceChildren();
    this.#search.value = "";
    this.#draw();
    this.#menu.hidden = this.#selection.pinned = false;
    if (hadFocus) focusFirst(this.#list, `[data-key="${CSS.escape(keyOf(action ?? {}))}"]`, ".action");
  }

  /**
   * @param {Json} action
   * @returns {Request}
   */
  #request(action) {
    const { group, method, volley } = action;
    if (method === volley) return volleyRequest(this.#session, action, readyRequest(action));
    if (group !== "request") return readyRequest(action);
    const { actor } = this.#session.game.methods[method];
    return { method, start: actor ? { [actor]: this.#selection.id } : {} };
  }
}

/** @param {Json[]} actions Someone at a vehicle's controls seldom wants to walk. */
function rideFirst(actions) {
  return actions.sort((one, other) => Number("vehicle" in other.params) - Number("vehicle" in one.params));
}
