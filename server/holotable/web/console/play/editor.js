/** Adding combatants, and editing their sheets and status by hand. */

import { fill, h } from "../../common/dom.js";
import { fields } from "../forms/controls.js";
import { quickControl } from "../forms/quick.js";
import { changed, filledFields, mergePatch } from "../forms/schema.js";
import { field, formDialog, select } from "../widgets.js";
import { isSet, KINDS, words } from "../words.js";

/**
 * @import {Control} from "../forms/schema.js"
 * @import {Session} from "../session.js"
 */

export const LARGEST_SQUAD = 50;

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 * @param {Json} [draft] A name, kind, sheet and status to start from.
 * @param {any} [notes] Shown above the form.
 */
export function addDialog(session, added, draft = {}, notes = null) {
  const count = h("input", { type: "number", min: 1, max: LARGEST_SQUAD, value: 1, required: true });
  const extra = field("How many", count, "A squad is numbered.");
  const inputs = combatantControl(session, draft, { extra, points: true });
  formDialog("Add a combatant", [notes, inputs.node], "Add to table", async () => {
    const group = { ...inputs.read(), count: Number(count.value) };
    added((await session.call("combatant.spawn", { entries: [group] })).outcome.added[0]);
  });
}

/**
 * Only what was edited is sent, so an advance that is made meanwhile stands.
 * @param {Session} session
 * @param {string} id
 */
export function editDialog(session, id) {
  const who = session.table.combatants[id];
  const inputs = combatantControl(session, who, { hiding: session.isGm, kinds: session.isGm });
  const before = inputs.read();
  formDialog(`Sheet: ${who.name}`, inputs.node, "Save", async () => {
    const after = inputs.read();
    const { kind, name, hidden } = changed(before, after);
    const isSameShape = session.game.sheets[after.kind].title === session.game.sheets[who.kind].title;
    if (!isSameShape) return session.call("combatant.put", { id, ...after });
    const sheet = mergePatch(before.sheet, after.sheet);
    if (isSet(sheet) || name || hidden != null)
      await session.call("combatant.update", { id, sheet, name, hidden });
    return kind && session.call("combatant.put", { id, kind, sheet: session.table.combatants[id].sheet });
  });
}

/**
 * A player's import takes the place of their character's sheet, and brings its points.
 * @param {Session} session
 * @param {string} id
 * @param {Json} record
 * @param {any} notes
 */
export function replaceDialog(session, id, record, notes) {
  const { name, kind, status } = session.table.combatants[id];
  if ((kind === "vehicle") !== (record.kind === "vehicle"))
    throw new Error(
      `${record.name} is ${kind === "vehicle" ? "no" : "a"} vehicle, and cannot take the place of ${name}.`,
    );
  const draft = { ...record, kind, status: { ...status, ...record.status } };
  const inputs = combatantControl(session, draft, { hiding: false, kinds: false, points: true });
  const lead = h("p", { class: "lead" }, "Wounds and conditions stay as they are at the table.");
  formDialog(`A new sheet for ${name}`, [lead, notes, inputs.node], "Replace my sheet", async () => {
    const typed = inputs.read();
    await session.call("combatant.put", { id, name: typed.name, sheet: typed.sheet });
    const points = pointFields(session, kind).filter((one) => (typed.status[one] ?? 0) !== status[one]);
    const patch = Object.fromEntries(points.map((one) => [one, typed.status[one] ?? 0]));
    if (points.length) await session.call("combatant.update", { id, status: patch });
  });
}

/**
 * Only what was edited is sent, so a hit that lands meanwhile stands.
 * @param {Session} session
 * @param {string} id
 * @param {string} [only] The one field to show.
 */
export function statusDialog(session, id, only) {
  const { name, kind, status } = session.table.combatants[id];
  const schema = session.game.statuses[kind];
  const context = session.formContext(schema, id);
  const figures = [
    ...session.game.tracks.map((/** @type {Json} */ one) => one.field),
    ...pointFields(session, kind),
  ];
  const upFront = only ? [only] : figures.filter((one) => schema.properties[one]);
  const quick = upFront.map((one) => [
    one,
    quickControl({ label: words(one), schema: schema.properties[one], value: status[one] }, context),
  ]);
  const omit = only
    ? Object.keys(schema.properties).filter((one) => one !== only)
    : ["conditions", "standing"];
  const inputs = fields(schema, status, context, {
    omit,
    upFront: [...upFront, "side"],
    own: Object.fromEntries(quick),
  });
  inputs.node.classList.add("quick");
  const before = inputs.read();
  const save = () => session.call("combatant.update", { id, status: mergePatch(before, inputs.read()) });
  formDialog(`${only ? words(only) : "Status"}: ${name}`, inputs.node, "Save", save);
}

/**
 * @param {Session} session
 * @param {string} kind
 * @returns {string[]}
 */
function pointFields({ game }, kind) {
  const held = game.resources.map((/** @type {Json} */ one) => one.field);
  return held.filter((/** @type {string} */ one) => game.statuses[kind].properties[one]);
}

/**
 * @param {Session} session
 * @param {Json} who
 * @param {object} [options]
 * @param {HTMLElement} [options.extra] One more field beside the name.
 * @param {boolean} [options.hiding] It can be hidden from the players.
 * @param {boolean} [options.kinds] Its kind can be changed.
 * @param {boolean} [options.points] It reads with a status, whose points can be set.
 */
export function combatantControl(session, who, { extra, hiding = true, kinds = true, points = false } = {}) {
  const name = h("input", { required: true, value: who.name, autocomplete: "off" });
  const kind = select(Object.entries(KINDS), who.kind ?? "npc");
  const hidden = h("input", { type: "checkbox", checked: who.hidden });
  /** @type {Map<string, Control>} By shape of sheet, so that trying another kind loses nothing. */
  const built = new Map();
  /** @param {Json} values */
  const build = (values) => {
    const schema = session.game.sheets[kind.value];
    const made = built.get(schema.title) ?? sheetControl(session, kind.value, values, points);
    built.set(schema.title, made);
    return made;
  };
  let sheet = build({ sheet: who.sheet ?? {}, status: who.status });
  const holder = h("div", {}, sheet.node);
  kind.addEventListener("input", () => {
    sheet = build({ sheet: sheet.read().sheet });
    fill(holder, sheet.node);
  });
  const head = [
    field("Name", name),
    kinds && field("Kind", kind),
    extra,
    hiding && field("Hidden from players", hidden),
  ];
  return {
    node: h("div", { class: "fields sheet-form" }, h("div", { class: "grid" }, head), holder),
    read: () => ({
      name: name.value.trim(),
      kind: kind.value,
      hidden: hiding ? hidden.checked : undefined,
      ...sheet.read(),
    }),
  };
}

/**
 * A sheet's fields, with all that are filled in unfolded.
 * @param {Session} session
 * @param {string} kind
 * @param {Json} values Its `sheet`, and any `status`.
 * @param {boolean} withPoints
 * @returns {Control}
 */
function sheetControl(session, kind, { sheet, status = {} }, withPoints) {
  const [schema, statuses] = [session.game.sheets[kind], session.game.statuses[kind]];
  const inputs = fields(schema, sheet, session.formContext(schema), { upFront: filledFields(schema, sheet) });
  if (!withPoints) return { node: inputs.node, read: () => ({ sheet: inputs.read() }) };
  const upFront = pointFields(session, kind);
  const omit = Object.keys(statuses.properties).filter((one) => !upFront.includes(one));
  const points = fields(statuses, status, session.formContext(statuses), { omit, upFront });
  const others = Object.fromEntries(Object.entries(status).filter(([one]) => omit.includes(one)));
  return {
    node: h("div", { class: "fields" }, points.node, inputs.node),
    read: () => ({ sheet: inputs.read(), status: { ...others, ...points.read() } }),
  };
}

/**
 * Where a sheet keeps its number of members, if it is of a group: an object, and the field in it.
 * @param {Session} session
 * @param {Json} sheet
 * @returns {[Json, string] | undefined}
 */
export function groupSize(session, sheet) {
  const path = /** @type {string[]} */ (session.game.group_size?.split(".") ?? []);
  const name = path.pop();
  const holder = path.reduce((part, key) => part?.[key], sheet);
  return name && holder ? [holder, name] : undefined;
}
