/** A chase: setting it up, who leads, the gaps, and the GM's tools for it. */

import { fill, h } from "../../common/dom.js";
import { gapWords, runnersOf } from "../../kit/status.js";
import { quickControl } from "../forms/quick.js";
import { chips } from "../forms/scalars.js";
import { button, field, formDialog, listOf, region } from "../widgets.js";
import { asOptions } from "../words.js";
import { remover } from "./crew.js";
import { tableAction } from "./request.js";

/**
 * @import {Control} from "../forms/schema.js"
 * @import {Session} from "../session.js"
 */

const LEADS = [25, 50, 100, 250, 500, 1000];
const USUAL_LEAD = 100;

/**
 * @param {Session} session
 * @param {Json} action Its `members` are the quarry and the pursuer that the server expects.
 */
export function chaseDialog(session, { label, method, params }) {
  const { params: schema } = session.game.methods[method];
  const { posts } = session.overview;
  const context = session.formContext(schema);
  const able = session.combatants.filter((who) => !who.status.defeated);
  const people = able.filter((who) => who.kind !== "vehicle");
  const afoot = people.filter(({ id }) => !posts.some((/** @type {Json} */ one) => one.who === id));
  const runners = [...able.filter((who) => who.kind === "vehicle"), ...afoot];
  const [first, second] = params.members.map((/** @type {Json} */ { id }) => id);
  const quarry = chips("Quarry", asOptions(runners), [first], { type: "radio", required: true });
  const pursuers = chips("Pursuers", asOptions(runners), [second]);
  const meters = {
    label: "Head start, in meters",
    schema: { type: "number", minimum: 0 },
    value: USUAL_LEAD,
    required: true,
  };
  const lead = quickControl(meters, context, LEADS);
  const terrain = quickControl({ label: "Terrain", schema: schema.properties.difficulty }, context);
  const running = () => [...new Set([...quarry.read(), ...pursuers.read()])];
  /** @type {Map<string, Control>} */
  const pilots = new Map();
  for (const { id, name } of runners.filter((who) => who.kind === "vehicle")) {
    const now = posts.find((/** @type {Json} */ one) => one.vehicle === id && one.role === "pilot")?.who;
    /** @type {[any, string][]} */
    const nobody = now ? [] : [[undefined, "Its own crew"]];
    pilots.set(id, chips(`Pilot of ${name}`, [...nobody, ...asOptions(people)], [now], { type: "radio" }));
  }
  const seats = h("div", { class: "fields" });
  const showSeats = () =>
    fill(
      seats,
      running().map((id) => pilots.get(id)?.node),
    );
  for (const { node } of [quarry, pursuers]) node.addEventListener("input", showSeats);
  showSeats();
  const content = h(
    "div",
    { class: "fields quick" },
    quarry.node,
    pursuers.node,
    seats,
    h("div", { class: "grid" }, lead.node, terrain.node),
  );
  formDialog(label, content, label, () => {
    if (running().length < 2) throw new Error("Tick a pursuer, other than the quarry.");
    const members = running().map((id, at) => ({
      id,
      meters: at ? 0 : lead.read(),
      pilot: pilots.get(id)?.read()[0],
    }));
    return session.play(method, { members, difficulty: terrain.read() });
  });
}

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
