/** The bar that runs time: whose turn it is, who is next, and what is done for the whole table. */

import { h } from "../../common/dom.js";
import { SYMBOLS, symbolIcon } from "../../common/symbols.js";
import { clockText } from "../../kit/status.js";
import { forecastDialog } from "../forecast/panel.js";
import { button, facts, region } from "../widgets.js";
import { isSet, nameOf, phrase, words } from "../words.js";
import { chaseDialog } from "./chase.js";
import { requestDialog, tableAction } from "./request.js";

/** @import {Session} from "../session.js" */

/** The fields of `table.get` that need no figure, or have a place of their own. */
const SHOWN_APART = `id game name seq round clock encounter order turn acted slots slot_details rules
  packs prompts combatants chase chase_terrain runners`.split(/\s+/);
const MOST_IN_ORDER = 12;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function encounterBar(session, signal) {
  const node = h("section", { class: "encounter panel", "aria-label": "Encounter" });
  const read = () => {
    const { table, isGm } = session;
    const open = !table.turn && table.slots.find((/** @type {Json} */ slot) => slot.state === "current");
    const isOwn = !isGm && session.controls(table.turn);
    const claimants = session.combatants.filter(
      ({ id }) => open && session.controls(id) && session.roster.combatants[id]?.can_claim,
    );
    const whose = nameOf(table, table.turn);
    const turn = isOwn ? `Your turn, ${whose}` : whose && `${whose}’s turn`;
    return {
      running: table.encounter,
      round: table.round,
      now: turn || (open ? `${words(open.side)} slot: who goes?` : ""),
      isYours: isOwn || (!isGm && claimants.length > 0),
      isOpen: Boolean(open),
      claimants: claimants.map(({ id, name }) => ({ id, name })),
      order: orderOf(session),
      actions: session.tableActions("table"),
      clock: isGm || table.clock ? clockText(table.clock) : "",
      own: Object.entries(table).filter(([name, value]) => !SHOWN_APART.includes(name) && isSet(value)),
    };
  };
  const update = region(node, read, (bar) => [
    h(
      "div",
      { class: ["now", bar.isYours && "yours"] },
      h("small", {}, bar.running ? `Round ${bar.round}` : "No encounter"),
      h("strong", {}, bar.now),
    ),
    bar.claimants.length > 0 &&
      h(
        "div",
        { class: "buttons claims" },
        bar.claimants.map((who) => claimButton(session, who)),
      ),
    bar.order.length > 0 &&
      h(
        "ol",
        { class: "order", "aria-label": "Turn order" },
        bar.order.map(({ text, state }) =>
          h("li", { class: state, "aria-current": state === "current" ? "step" : null }, text),
        ),
      ),
    facts([
      ...bar.own.map(([name, value]) => [words(name), figure(value, session.table)]),
      ...(bar.clock ? [["Clock", bar.clock]] : []),
    ]),
    session.isGm && h("div", { class: "buttons turns" }, turnButtons(session, bar)),
    session.isGm && h("div", { class: "buttons evening" }, eveningButtons(session, bar)),
  ]);
  session.watch(signal, update);
  return node;
}

/**
 * The slots, or else the members of the encounter with each run of a squad as one.
 * @param {Session} session
 * @returns {{text: string, state: string}[]}
 */
function orderOf({ table, roster }) {
  if (table.slots.length)
    return table.slots.map((/** @type {Json} */ { side, state }) => ({ text: words(side), state }));
  /** @type {{name: string, squad?: string, state: string, count: number}[]} */
  const runs = [];
  for (const id of table.order.filter(
    (/** @type {string} */ one) => !table.combatants[one].status.defeated,
  )) {
    const state = id === table.turn ? "current" : table.acted.includes(id) ? "done" : "waiting";
    const [last, squad] = [runs.at(-1), roster.combatants[id]?.squad];
    if (last && squad && last.squad === squad && last.state === state) last.count += 1;
    else runs.push({ name: table.combatants[id].name, squad, state, count: 1 });
  }
  const from = Math.min(
    runs.findIndex(({ state }) => state === "current"),
    runs.length - MOST_IN_ORDER,
  );
  const shown = runs.slice(Math.max(from, 0)).slice(0, MOST_IN_ORDER);
  return shown.map(({ name, squad, state, count }) => ({
    text: count > 1 ? `${squad} ×${count}` : name,
    state,
  }));
}

/**
 * @param {any} value A pool of points, such as Destiny, has its symbols drawn.
 * @param {Json} table
 */
function figure(value, table) {
  const counts = Object.entries(value);
  if (!counts.every(([name]) => SYMBOLS.includes(name))) return phrase(value, table);
  return counts.map(([name, count]) =>
    h("span", { class: "roll-symbol" }, symbolIcon(name), `${count} ${name} `),
  );
}

/**
 * @param {Session} session
 * @param {{id: string, name: string}} who
 */
function claimButton(session, { id, name }) {
  const claim = () => session.play("turn.claim", { actor: id });
  return button(session.isGm ? name : `${name} goes`, claim, {
    class: "primary small",
    "aria-label": `${name} goes`,
  });
}

/**
 * @param {Session} session
 * @param {{running: boolean, isOpen: boolean}} bar
 */
function turnButtons(session, { running, isOpen }) {
  const lead = { class: !isOpen && "primary", "data-key": "lead" };
  if (!running) return button("Start encounter", () => start(session), lead);
  return [
    button(isOpen ? "Skip this slot" : "Next turn", () => session.play("turn.next"), lead),
    button("End encounter", () => session.play("encounter.end")),
  ];
}

/**
 * @param {Session} session
 * @param {{running: boolean, actions: Json[]}} bar
 */
function eveningButtons(session, { running, actions }) {
  const passTime = () => requestDialog(session, "Pass time", { method: "clock.advance", verb: "Pass time" });
  const small = { class: "small" };
  return [
    actions.map((action) => button(action.label, () => openTableAction(session, action), small)),
    button("Pass time", passTime, small),
    button("Next round", () => session.play("round.next"), small),
    running && button("Forecast", () => forecastDialog(session), small),
  ];
}

/**
 * @param {Session} session
 * @param {Json} action
 */
export async function openTableAction(session, { label }) {
  // Its starting values, such as the Destiny pool, must not be a moment old.
  await session.refresh();
  const action = session.tableActions("table").find((one) => one.label === label);
  if (!action) return undefined;
  const isChase = Object.values(session.game.methods[action.method].roles).some(
    (one) => one.role === "runners",
  );
  return (isChase ? chaseDialog : tableAction)(session, action);
}

/** @param {Session} session */
function start(session) {
  const ready = session.combatants.filter((who) => !who.status.defeated && who.kind !== "vehicle");
  requestDialog(session, "Start an encounter", {
    method: "encounter.start",
    start: { combatants: ready.map((who) => who.id) },
    verb: "Start",
  });
}
