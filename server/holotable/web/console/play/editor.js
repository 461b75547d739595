/** Adding combatants, and editing their sheets and status by hand. */

import { newRequestKey } from "../../client.js";
import { fill, h } from "../../common/dom.js";
import { fields, usualFields } from "../forms/controls.js";
import { mergePatch } from "../forms/schema.js";
import { field, formDialog, select } from "../widgets.js";
import { KINDS } from "../words.js";

/** @import {Session} from "../session.js" */

const LARGEST_SQUAD = 50;

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 * @param {Json} [draft] A name, kind, sheet and status to start from.
 * @param {any} [notes] Shown above the form.
 */
export function addDialog(session, added, draft = {}, notes = null) {
  const count = h("input", { type: "number", min: 1, max: LARGEST_SQUAD, value: 1, required: true });
  const inputs = combatantControl(session, draft, field("How many", count, "A squad is numbered."));
  // The ids outlast a refusal, so that trying again never adds anyone twice.
  const batch = newRequestKey().slice(0, 6);
  formDialog("Add a combatant", [notes, inputs.node], "Add to table", async () => {
    const who = inputs.read();
    const status = who.kind === draft.kind ? draft.status : undefined;
    const names = squadNames(session, who.name, Number(count.value), batch);
    for (const [index, name] of names.entries()) {
      await session.call("combatant.put", { ...who, id: `${batch}-${index + 1}`, name, status });
    }
    added(`${batch}-1`);
  });
}

/**
 * @param {Session} session
 * @param {Json} who
 */
export function sheetDialog(session, who) {
  const inputs = combatantControl(session, who);
  const save = () => session.call("combatant.put", { id: who.id, ...inputs.read() });
  formDialog(`Sheet: ${who.name}`, inputs.node, "Save", save);
}

/**
 * Only what was edited is sent, so a hit that lands meanwhile stands.
 * @param {Session} session
 * @param {Json} who
 */
export function statusDialog(session, who) {
  const schema = session.game.statuses[who.kind];
  const omit = ["conditions", "standing"];
  const inputs = fields(schema, who.status, session.formContext(schema, who.id), {
    omit,
    upFront: Object.keys(who.status).filter((name) => typeof who.status[name] !== "object"),
  });
  const before = inputs.read();
  const save = () =>
    session.call("combatant.update", { id: who.id, status: mergePatch(before, inputs.read()) });
  formDialog(`Status: ${who.name}`, inputs.node, "Save", save);
}

/**
 * @param {Session} session
 * @param {Json} who
 * @param {HTMLElement} [extra] One more field beside the name.
 */
function combatantControl(session, who, extra) {
  const name = h("input", { required: true, value: who.name, autocomplete: "off" });
  const kind = select(Object.entries(KINDS), who.kind ?? "npc");
  const hidden = h("input", { type: "checkbox", checked: who.hidden });
  /** @param {Json} sheet */
  const build = (sheet) => {
    const schema = session.game.sheets[kind.value];
    return usualFields(schema, sheet, session.formContext(schema));
  };
  let sheet = build(who.sheet ?? {});
  const holder = h("div", {}, sheet.node);
  kind.addEventListener("input", () => {
    sheet = build(sheet.read());
    fill(holder, sheet.node);
  });
  const head = [field("Name", name), field("Kind", kind), extra, field("Hidden from players", hidden)];
  return {
    node: h("div", { class: "fields" }, h("div", { class: "grid" }, head), h("h3", {}, "Sheet"), holder),
    read: () => ({ name: name.value.trim(), kind: kind.value, hidden: hidden.checked, sheet: sheet.read() }),
  };
}

/**
 * Names that nobody at the table has yet: "Trooper 3", "Trooper 4".
 * @param {Session} session
 * @param {string} name
 * @param {number} count
 * @param {string} batch
 */
export function squadNames(session, name, count, batch) {
  const taken = new Set(session.combatants.filter((who) => !who.id.startsWith(batch)).map((who) => who.name));
  if (count === 1 && !taken.has(name)) return [name];
  const first = taken.has(name) ? 2 : 1;
  const numbered = Array.from({ length: count + taken.size }, (_, index) => `${name} ${first + index}`);
  return numbered.filter((one) => !taken.has(one)).slice(0, count);
}
