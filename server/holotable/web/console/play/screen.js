/** The screen that a table is played on. */

import { h } from "../../common/dom.js";
import { button, focusFirst, region } from "../widgets.js";
import { ActionsPanel } from "./actions.js";
import { chasePanel } from "./chase.js";
import { combatantCard } from "./combatant.js";
import { encounterBar } from "./encounter.js";
import { cardList } from "./result.js";
import { roster } from "./roster.js";

/** @import {Session} from "../session.js" */

/** The combatant in the middle of the screen. It follows the turn. */
export class Selection extends EventTarget {
  /** @type {string | undefined} */
  id;
  /** Set while something typed into a request would be lost, which a new turn must not sweep away. */
  pinned = false;
  /** @type {string | null} */
  #turn = null;
  #wantsVolley = false;

  /**
   * @param {string | undefined} id
   * @param {{volley?: boolean}} [wish] Its squad's volley is to open as soon as its actions are known.
   */
  choose(id, { volley = false } = {}) {
    if (id === this.id && !volley) return;
    this.id = id;
    this.#wantsVolley = volley;
    this.dispatchEvent(new Event("change"));
  }

  takeWish() {
    const wish = this.#wantsVolley;
    this.#wantsVolley = false;
    return wish;
  }

  /** @param {Session} session */
  follow(session) {
    const { turn } = session.table;
    const everyone = session.combatants.map((who) => who.id);
    const own = session.combatants.filter(({ id }) => session.controls(id));
    if (turn && turn !== this.#turn && session.controls(turn) && !this.pinned) this.choose(turn);
    else if (!everyone.includes(this.id))
      this.choose((own.find(({ kind }) => kind === "pc") ?? own[0])?.id ?? everyone[0]);
    this.#turn = turn;
  }
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function playScreen(session, signal) {
  const selection = new Selection();
  session.watch(signal, () => selection.follow(session));
  const results = h("div", { class: "results" }, h("div", { class: "dock" }), feed(session, signal));
  const actions = new ActionsPanel(session, selection, signal);
  const card = chosenCard(session, selection, signal);
  const isPlayer = session.hello.role === "player";
  // A player knows their talents, and needs the room for their first action.
  (isPlayer ? actions.node : card).append(actions.features);
  const stage = h("div", { class: "stage" }, card, actions.node);
  stage.addEventListener("played", () => {
    // Not one of its answers, which a second Enter would press.
    focusFirst(results, ".prompt");
    stage.scrollTop = 0;
    scrollTo(0, 0);
  });
  const cast = h("div", { class: "cast" }, chasePanel(session, signal), roster(session, selection, signal));
  // On a player's phone the roster is the last thing on the page.
  cast.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".entry")) card.scrollIntoView({ block: "nearest" });
  });
  return h(
    "div",
    { class: ["play", isPlayer && "as-player"] },
    encounterBar(session, signal),
    cast,
    stage,
    results,
  );
}

/**
 * @param {Session} session
 * @param {Selection} selection
 * @param {AbortSignal} signal
 */
function chosenCard(session, selection, signal) {
  const node = h("section", { class: "panel chosen", "aria-label": "Chosen combatant" });
  const read = () => {
    const { order, turn, acted, clock, round, rules } = session.table;
    const { posts, actions } = session.overview;
    const who = session.combatants.find(({ id }) => id === selection.id);
    const standing = session.roster.combatants[selection.id ?? ""];
    return {
      who,
      standing,
      posts,
      actions,
      order,
      turn,
      acted,
      clock,
      round,
      rules,
      own: session.hello.combatants,
    };
  };
  const advice = session.isGm ? "Add a combatant to begin, or roll plain dice below." : "Waiting for the GM.";
  const card = h("div", { class: "contents" });
  node.append(card);
  const update = region(card, read, ({ who }) =>
    who ? combatantCard(session, who, (id) => selection.choose(id)) : h("p", { class: "empty" }, advice),
  );
  session.watch(signal, update);
  selection.addEventListener("change", update, { signal });
  return node;
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
function feed(session, signal) {
  const list = h("ol", { class: "cards" });
  const spoken = h("p", { class: "unseen", "aria-live": "polite" });
  const show = cardList(session, list);
  const scroller = h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": "Latest results" },
    list,
  );
  let newest = session.recent.at(-1)?.seq;
  session.watch(signal, () => {
    show(session.recent);
    const latest = session.recent.at(-1);
    if (latest?.seq === newest) return;
    newest = latest?.seq;
    spoken.textContent = latest?.summary;
    scroller.scrollTop = 0;
  });
  const undo = session.isGm && button("Undo", () => session.call("undo"), { class: "small" });
  return h(
    "section",
    { class: "panel feed", "aria-label": "Results" },
    h("div", { class: "group-head" }, h("h2", {}, "Results"), undo),
    spoken,
    scroller,
  );
}
