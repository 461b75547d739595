/** A chase: who leads, the gaps, and the GM's tools for it. */

import { gapWords, runners } from "../../common/chase.js";
import { h } from "../../common/dom.js";
import { button, field, formDialog, region } from "../widgets.js";
import { requestDialog } from "./request.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function chasePanel(session, signal) {
  const node = h("section", { class: "panel chase", "aria-label": "Chase" });
  const read = () => runners(session.table).map(({ who, gap }) => ({ id: who.id, name: who.name, gap }));
  /** @param {{id: string, name: string, gap: number | null}} runner */
  const line = ({ id, name, gap }) => {
    const drop = () => session.play("d6.end_chase", { member: id });
    const about = { class: "quiet small", "aria-label": `${name} drops out` };
    const place = [h("span", {}, name), " ", h("strong", {}, gapWords(gap))];
    return h("li", {}, place, session.isGm && button("×", drop, about));
  };
  /** @param {number} count */
  const tools = (count) => [
    count > 1 && button("Set gaps", () => gapsDialog(session), { class: "small" }),
    button("Add", () => joinDialog(session), { class: "small", "aria-label": "Add to the chase" }),
    button("End", () => session.play("d6.end_chase"), { class: "small", "aria-label": "End chase" }),
  ];
  const draw = region(node, read, (all) => [
    h("h2", {}, "Chase"),
    h("ol", {}, all.map(line)),
    session.isGm && h("div", { class: "buttons" }, tools(all.length)),
  ]);
  session.watch(signal, () => {
    draw();
    node.hidden = !session.table.chase;
  });
  return node;
}

/**
 * A chase is between the first two vehicles, unless the GM says otherwise.
 * @param {Session} session
 */
export function chaseDialog(session) {
  const crafts = session.combatants.filter((who) => who.kind === "vehicle" && !who.status.defeated);
  const members = [0, 1].map((at) => ({ id: crafts[at]?.id }));
  requestDialog(session, "Start a chase", { method: "d6.chase", start: { members }, verb: "Start" });
}

/** @param {Session} session */
function joinDialog(session) {
  const members = [{ meters: runners(session.table).at(-1)?.meters }];
  requestDialog(session, "Join the chase", { method: "d6.chase", start: { members }, verb: "Join" });
}

/**
 * The table keeps places along the course, but a GM thinks in gaps.
 * @param {Session} session
 */
function gapsDialog(session) {
  const all = runners(session.table);
  const number = { type: "number", step: "any", required: true };
  const inputs = all.slice(1).map(({ gap }) => h("input", { ...number, value: gap }));
  const gaps = inputs.map((input, at) => field(`${all[at + 1].who.name} behind ${all[at].who.name}`, input));
  const lead = h("p", { class: "lead" }, "In meters. Less than 0 puts the one behind in front.");
  formDialog("Set the gaps", [lead, gaps], "Set gaps", () => {
    let behind = 0;
    const lags = [0, ...inputs.map((input) => (behind += input.valueAsNumber))];
    const last = Math.max(...lags);
    const members = all.map(({ who }, at) => ({ id: who.id, meters: last - lags[at] }));
    return session.play("d6.chase", { members });
  });
}
