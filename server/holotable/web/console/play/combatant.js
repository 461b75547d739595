/** The chosen combatant's card: its state, and the tools for it that this key may use. */

import { h } from "../../common/dom.js";
import { keepDialog } from "../library/shelves.js";
import { button, folded } from "../widgets.js";
import { KINDS, phrase, prose, words } from "../words.js";
import { crewTags } from "./crew.js";
import { addDialog, statusDialog } from "./editor.js";
import { fileDialog, pasteDialog } from "./reading.js";
import { requestDialog, tableAction } from "./request.js";
import { sheetDialog } from "./sheet.js";
import { gauge, stateOf } from "./state.js";

/**
 * @import {Session} from "../session.js"
 * @typedef {[string, () => unknown]} Tool
 */

/**
 * @param {Session} session
 * @param {Json} who
 * @param {(id: string) => void} choose
 */
export function combatantCard(session, who, choose) {
  const { id, name, status } = who;
  const { meters, points, conditions, notes, actionsLeft } = stateOf(session, who);
  const mayEdit = session.mayEdit(id);
  /** @type {(field: string, label: string, text: any, left?: number) => HTMLElement} */
  const figure = (field, label, text, left) => {
    const content = [h("small", {}, label), " ", h("b", {}, text), gauge(left)];
    const edit = () => statusDialog(session, id, field);
    return mayEdit
      ? button(content, edit, { class: "figure", "data-key": field })
      : h("div", { class: "figure" }, content);
  };
  const figures = [
    ...meters
      .filter((one) => mayEdit || !one.isLadder)
      .map((one) =>
        figure(one.field, one.label, one.isLadder ? words(status[one.field]) : one.text, one.left),
      ),
    ...points.map((one) => figure(one.field, one.label, one.count)),
  ];
  const tags = [
    ...conditions.map((tag) => conditionTag(session, who, tag)),
    ...notes.map((text) => h("li", { class: "tag note" }, text)),
    ...standingTags(session, who),
  ];
  const kind = session.isGm ? KINDS[who.kind] : session.controls(id) && "Your character";
  /** @param {Tool} tool */
  const tool = ([label, work]) => button(label, work, { class: "small quiet" });
  const [usual, rarer] = session.isGm ? gmTools(session, who, choose) : playerTools(session, who, choose);
  return [
    h(
      "header",
      { class: "who" },
      h("h2", {}, name),
      h("span", { class: ["health", status.defeated && "defeated"] }, words(status.health)),
      h("small", {}, kind, who.hidden && ", hidden from players"),
      actionsLeft && h("small", { class: "left" }, actionsLeft),
    ),
    figures.length > 0 && h("div", { class: "card-figures" }, figures),
    crewTags(session, id),
    tags.length > 0 && h("ul", { class: "tags", "aria-label": "Conditions" }, tags),
    h(
      "div",
      { class: "buttons tools" },
      usual.map(tool),
      rarer.length > 0 && folded("More", rarer.map(tool)),
    ),
  ];
}

/**
 * @param {Session} session
 * @param {Json} who
 * @param {import("./state.js").Tag} tag
 */
function conditionTag(session, who, { text, time, condition: id }) {
  if (!id) return h("li", { class: "tag" }, text);
  const end = () => session.play("condition.remove", { target: who.id, name: id });
  return h(
    "li",
    { class: "tag", title: who.status.conditions[id].note ?? prose(session.game.conditions[id]) },
    text,
    time && h("small", {}, time),
    session.mayEdit(who.id) && button("×", end, { class: "quiet", "aria-label": `End ${text}` }),
  );
}

/**
 * @param {Session} session
 * @param {Json} who
 */
function standingTags(session, who) {
  if (!session.controls(who.id)) return [];
  return Object.entries(who.status.standing ?? {}).map(([choice, value]) => {
    const forget = () => session.call("prompt.standing", { actor: who.id, choice });
    const again = button("×", forget, { class: "quiet", "aria-label": `Ask about ${prose(choice)} again` });
    return h("li", { class: "tag note" }, `${words(choice)}: always ${phrase(value, session.table)}`, again);
  });
}

/**
 * @param {Session} session
 * @param {Json} who
 * @returns {Tool[]}
 */
function sheetTools(session, { id, name, sheet }) {
  const upFront = ["name", "modifier", "rounds", "minutes", "until"];
  const condition = { method: "condition.add", fixed: { target: id }, upFront, verb: "Add condition" };
  /** @type {Tool[]} */
  const editing = [
    ["Add condition", () => requestDialog(session, `A condition for ${name}`, condition)],
    ["Edit status", () => statusDialog(session, id)],
  ];
  /** @type {Tool[]} */
  const reading = [["Sheet", () => sheetDialog(session, id)]];
  return [...(sheet ? reading : []), ...(session.mayEdit(id) ? editing : [])];
}

/**
 * @param {Session} session
 * @param {Json} who
 * @param {(id: string) => void} choose
 * @returns {Tool[][]} Those in view, and those that are folded away.
 */
function playerTools(session, who, choose) {
  const own = session.combatants.filter(({ id }) => session.controls(id) && id !== who.id);
  const verb = session.controls(who.id) ? "Play" : "Back to";
  /** @type {Tool[]} */
  const switches = own.map(({ id, name }) => [`${verb} ${name}`, () => choose(id)]);
  const [sheet, ...editing] = sheetTools(session, who);
  /** @type {Tool[]} */
  const importing = [
    ["Import a file", () => fileDialog(session, choose, who.id)],
    ["Paste stat block", () => pasteDialog(session, choose, who.id)],
  ];
  return [[...switches, ...(sheet ? [sheet] : [])], editing.length ? [...editing, ...importing] : []];
}

/**
 * @param {Session} session
 * @param {Json} who
 * @param {(id: string) => void} choose
 * @returns {Tool[][]}
 */
function gmTools(session, who, choose) {
  const { id, name, kind, sheet, status, hidden } = who;
  const { encounter, order } = session.table;
  const joining = { method: "encounter.join", fixed: { combatants: [id] }, verb: "Join" };
  const ahead = order[order.indexOf(id) - 1];
  const kept = Object.entries(status).filter(([field]) => [...session.game.copied, "side"].includes(field));
  const copy = { name: name.replace(/ \d+$/, ""), kind, sheet, status: Object.fromEntries(kept), hidden };
  /** @type {Tool[]} */
  const usual = (kind === "vehicle" ? session.tableActions("crew", id) : []).map((action) => [
    action.label,
    () => tableAction(session, action),
  ]);
  usual.push(...sheetTools(session, who), [
    hidden ? "Reveal" : "Hide",
    () => session.call("combatant.update", { id, hidden: !hidden }),
  ]);
  /** @type {Tool[]} */
  const rarer = [
    ["Duplicate", () => addDialog(session, choose, copy)],
    ["Save to library", () => keepDialog(session, who)],
    ["Remove", () => session.call("combatant.remove", { id })],
  ];
  if (order.includes(id))
    rarer.unshift(["Leave encounter", () => session.play("encounter.leave", { combatant: id })]);
  else if (encounter)
    usual.push(["Join encounter", () => requestDialog(session, `${name} joins the encounter`, joining)]);
  if (ahead) rarer.unshift(["Move up", () => session.call("encounter.arrange", { order: [id, ahead] })]);
  return [usual, rarer];
}
