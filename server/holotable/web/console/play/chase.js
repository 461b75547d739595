/** A chase: who leads, the gaps, and the GM's tools for it. */

import { h } from "../../common/dom.js";
import { gapWords, runnersOf } from "../../kit/status.js";
import { button, field, formDialog, listOf, region } from "../widgets.js";
import { remover } from "./crew.js";
import { tableAction } from "./request.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function chasePanel(session, signal) {
  const node = h("section", { class: "panel chase", "aria-label": "Chase" });
  const read = () => ({
    runners: runnersOf(session.table).map(({ who: { id, name }, gap }) => {
      return { name, gap, actions: session.tableActions("chase", id) };
    }),
    tools: session.tableActions("chase"),
  });
  /** @param {{name: string, gap: number | null, actions: Json[]}} runner */
  const line = ({ name, gap, actions }) => {
    const place = [h("span", {}, name), " ", h("strong", {}, gapWords(gap))];
    return [place, actions.map((action) => remover(session, action))];
  };
  /** @param {Json} action */
  const tool = (action) => {
    const open = action.params.meters_are === "gaps" ? gapsDialog : tableAction;
    return button(action.label, () => open(session, action), { class: "small" });
  };
  const draw = region(node, read, ({ runners, tools }) => [
    h("h2", {}, "Chase"),
    listOf("ol", {}, runners.map(line)),
    tools.length > 0 && h("div", { class: "buttons" }, tools.map(tool)),
  ]);
  session.watch(signal, () => {
    draw();
    node.hidden = !session.table.runners?.length;
  });
  return node;
}

/**
 * @param {Session} session
 * @param {Json} action
 */
function gapsDialog(session, { method, params, needs: [runners] }) {
  const all = runnersOf(session.table);
  const number = { type: "number", step: "any", required: true };
  const inputs = all.slice(1).map(({ gap }) => h("input", { ...number, value: gap }));
  const gaps = inputs.map((input, at) => field(`${all[at + 1].who.name} behind ${all[at].who.name}`, input));
  const lead = h("p", { class: "lead" }, "In meters. Less than 0 puts the one behind in front.");
  formDialog("Set the gaps", [lead, gaps], "Set gaps", () => {
    const typed = all.map(({ who }, at) => ({ id: who.id, meters: inputs[at - 1]?.valueAsNumber }));
    return session.play(method, { ...params, [runners.name]: typed });
  });
}
