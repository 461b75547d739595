/** The state of the fight: everyone at the table, by side and by squad. */

import { h } from "../../common/dom.js";
import { fold } from "../../kit/text.js";
import { button, listOf, panel, region } from "../widgets.js";
import { KINDS, words } from "../words.js";
import { addDialog } from "./editor.js";
import { grouped } from "./offers.js";
import { fileDialog, pasteDialog } from "./reading.js";
import { gauge, stateOf } from "./state.js";

/**
 * @import {Session} from "../session.js"
 * @import {Selection} from "./screen.js"
 */

/** From this many the roster has a search, and from that many each takes less room. */
const [SEARCHED, CROWDED] = [9, 17];

/**
 * @param {Session} session
 * @param {Selection} selection
 * @param {AbortSignal} signal
 */
export function roster(session, selection, signal) {
  const list = h("div", { class: "sides" });
  const search = h("input", {
    type: "search",
    class: "roster-search",
    "aria-label": "Find a combatant",
    placeholder: "Find by name or state",
  });
  /** @param {Json} line */
  const isFound = ({ name, kind, health, conditions, notes, posts, marks }) => {
    const texts = [
      name,
      KINDS[kind],
      health,
      ...conditions.map((/** @type {Json} */ one) => one.text),
      ...marks,
      ...notes,
      ...posts,
    ];
    return search.value.split(/\s+/).every((word) => texts.some((text) => fold(text).includes(fold(word))));
  };
  const read = () => ({
    lines: linesOf(session, selection.id).filter(isFound),
    nobody: search.value ? "Nobody matches." : "Nobody is at the table yet.",
  });
  const hasVolleys = Object.values(session.game.methods).some((one) => one.params.properties.attackers);
  /** @param {Json[]} members */
  const squad = (members) => {
    const entries = members.map((who) => rosterButton(who, () => selection.choose(who.id)));
    if (members.length === 1) return entries;
    const standing = members.filter((who) => !who.defeated);
    const ready = standing.filter((who) => who.turn !== "Acted");
    const leader = ready.find((who) => who.turn === "Acting") ?? ready[0];
    const label = `Squad’s turn: ${members[0].squad}`;
    const fire = () => selection.choose(leader.id, { volley: true });
    return h(
      "div",
      { class: "squad", role: "group", "aria-label": members[0].squad },
      h(
        "div",
        { class: "group-head" },
        h("small", {}, `${standing.length} of ${members.length} standing`),
        session.isGm &&
          hasVolleys &&
          ready.length > 1 &&
          button("Squad’s turn", fire, { class: "small", "aria-label": label, "data-key": label }),
      ),
      entries,
    );
  };
  /** @param {Json[]} members */
  const side = (members) => [
    h("h3", {}, members[0].side),
    listOf(
      "ul",
      { class: "roster", "aria-label": members[0].side },
      grouped(members, (who) => who.squad ?? who).map(squad),
    ),
  ];
  const draw = region(list, read, ({ lines, nobody }) =>
    lines.length ? grouped(lines, (who) => who.side).map(side) : h("p", { class: "empty" }, nobody),
  );
  /** @type {string | undefined} */
  let inView;
  const update = () => {
    search.hidden = session.combatants.length < SEARCHED && !search.value;
    list.classList.toggle("crowded", session.combatants.length >= CROWDED);
    draw();
    const chosen = /** @type {HTMLElement | null} */ (list.querySelector("[aria-pressed=true]"));
    if (!chosen || inView === selection.id) return;
    inView = selection.id;
    // On a phone the GM's roster is a strip, and on a wide screen a column of its own.
    list.scrollTo(chosen.offsetLeft - chosen.offsetWidth / 2, 0);
    const column = list.closest(".cast");
    if (column && column.scrollHeight > column.clientHeight) chosen.scrollIntoView({ block: "nearest" });
  };
  search.addEventListener("input", update);
  session.watch(signal, update);
  selection.addEventListener("change", update, { signal });

  /** @param {string} id */
  const added = (id) => selection.choose(id);
  const adders = [
    button("Add combatant", () => addDialog(session, added), { class: "small" }),
    "statblock.parse" in session.game.methods &&
      button("Paste stat block", () => pasteDialog(session, added), { class: "small" }),
    button("Import a file", () => fileDialog(session, added), { class: "small" }),
  ];
  return panel("Combatants", search, list, session.isGm && h("div", { class: "buttons adders" }, adders));
}

/**
 * The party comes first. Within a side they are in turn order, and those out of the encounter last.
 * @param {Session} session
 * @param {string} [chosen]
 * @returns {Json[]}
 */
function linesOf(session, chosen) {
  const { order, turn, acted, encounter } = session.table;
  const { party, combatants: standings } = session.roster;
  const lines = session.combatants.map((who) => {
    const { id, name, kind, hidden, status } = who;
    const state = stateOf(session, who);
    const place = order.indexOf(id);
    const isAside = encounter && place < 0 && !state.posts.length;
    return {
      ...state,
      // The sides follow the table a moment later, so a newcomer's is taken to be the usual one.
      side:
        state.side ??
        (kind === "pc"
          ? party
          : (Object.values(standings).find((one) => one.side !== party)?.side ?? "Others")),
      ...{ id, name, kind, health: status.health, defeated: status.defeated, place },
      marks: [hidden && "Hidden", !session.isGm && session.controls(id) && "You"].filter(Boolean),
      turn: id === turn ? "Acting" : acted.includes(id) ? "Acted" : isAside ? "Not in the fight" : "",
      chosen: id === chosen,
    };
  });
  const rank = (/** @type {Json} */ one) =>
    Number(one.side !== party) * 2e3 + (one.place < 0 ? 1e3 : one.place);
  return lines.sort((one, other) => rank(one) - rank(other));
}

/**
 * @param {Json} who
 * @param {() => void} choose
 */
function rosterButton(who, choose) {
  const { id, name, kind, health, defeated, meters, points, conditions, turn, chosen, actionsLeft } = who;
  const figures = [
    ...meters.flatMap((/** @type {Json} */ one) =>
      one.isLadder ? [] : `${one.label} ${one.text.replaceAll(" ", "")}`,
    ),
    ...points.map((/** @type {Json} */ one) =>
      h("abbr", { title: one.label }, `${one.label.replace(/[^A-Z]/g, "")} ${one.count}`),
    ),
  ];
  const tags = [
    ...conditions.map((/** @type {Json} */ one) =>
      h("span", { class: "tag" }, one.text, one.time && h("small", {}, one.time)),
    ),
    ...[...who.marks, ...who.posts, ...who.notes].map((text) => h("span", { class: "tag note" }, text)),
  ];
  const content = [
    h("span", { class: "name" }, name),
    h("small", {}, words(health)),
    turn && h("span", { class: "turn" }, turn),
    figures.length > 0 &&
      h(
        "small",
        { class: "figures" },
        figures.map((one) => h("span", {}, one, " ")),
      ),
    gauge(meters[0]?.left),
    actionsLeft && turn !== "Acted" && h("small", { class: "left" }, actionsLeft),
    tags.length > 0 && h("span", { class: "tags" }, tags),
  ];
  const classes = ["entry", kind, defeated && "defeated", turn === "Acting" && "acting"];
  return button(content, choose, { class: classes, "aria-pressed": chosen, "data-key": id });
}
