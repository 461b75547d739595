/** The table's house rules: packs, and each switch with its description. */

import { h } from "../../common/dom.js";
import { ownRules } from "../homebrew/panels.js";
import { control } from "../forms/controls.js";
import { resolved } from "../../kit/schema.js";
import { isScalar, same } from "../forms/schema.js";
import { field, form, guarded, messageOf, panel, toast } from "../widgets.js";
import { prose, words } from "../words.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function rulesScreen(session, signal) {
  /** @type {Record<string, Json[]>} */
  const { switches, packs } = await session.call("rules.list");
  const groups = [
    ...packs.map(({ id, title }) => ({ title, members: switches.filter((one) => one.packs[0] === id) })),
    {
      title: packs.length ? "Other rules" : "House rules",
      members: switches.filter((one) => one.house_rule && !one.packs.length),
    },
    { title: "Table settings", members: switches.filter((one) => !one.house_rule) },
  ];
  /** @param {HTMLElement[]} rows */
  const list = (rows) => h("fieldset", { class: "switches", disabled: !session.isGm }, rows);
  const advice = session.isGm
    ? "A change applies at once, or with Save where there is one. Undo takes it back."
    : "Only the GM can change these.";
  return h(
    "div",
    { class: "page" },
    panel(
      session.game.title,
      h("p", { class: "lead" }, advice),
      session.isGm && nameForm(session),
      packs.length > 0 && h("h3", {}, "Packs of house rules"),
      list(packs.map((pack) => packRow(session, pack, signal))),
    ),
    session.isGm && (await ownRules(session, signal)),
    groups.map(
      ({ title, members }) =>
        members.length > 0 && panel(title, list(members.map((rule) => switchRow(session, rule, signal)))),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Json} settings
 */
async function configure(session, settings) {
  await session.call("table.configure", settings);
  toast("Saved.");
}

/** @param {Session} session */
function nameForm(session) {
  const name = h("input", { required: true, value: session.table.name });
  const rename = () => configure(session, { name: name.value });
  return h("div", { class: "inline-form" }, form(field("Table name", name), "Rename", rename));
}

/**
 * @param {Session} session
 * @param {Json} pack
 * @param {AbortSignal} signal
 */
function packRow(session, { id, title, description, switches }, signal) {
  const box = h("input", { type: "checkbox" });
  const show = () => {
    box.checked = session.table.packs.includes(id);
  };
  box.addEventListener("change", async () => {
    const others = session.table.packs.filter((/** @type {string} */ one) => one !== id);
    // Setting packs resets the switches of all of them, so those outside this one are sent as they are.
    const kept = Object.entries(session.table.rules).filter(([name]) => !(name in switches));
    const settings = box.checked ? { rules: switches } : { packs: others, rules: Object.fromEntries(kept) };
    await configure(session, settings).catch((error) => toast(messageOf(error), "error"));
    show();
  });
  session.watch(signal, show);
  return field(title, box, prose(description));
}

/**
 * @param {Session} session
 * @param {Json} rule
 * @param {AbortSignal} signal
 */
function switchRow(session, { id, description, schema, default: fallback }, signal) {
  const isTable = !isScalar(resolved(schema, schema));
  const node = h("div", { class: isTable && "wide" });
  /** @type {() => any} */
  let read;
  /** @type {unknown} */
  let shown;
  const save = async () => {
    await configure(session, { rules: { [id]: read() ?? fallback ?? null } });
    node.querySelector("form")?.removeAttribute("data-unsaved");
  };
  const draw = () => {
    const value = (shown = session.table.rules[id]);
    const input = control(
      { label: words(id), schema: { ...schema, description }, value },
      session.formContext(schema),
    );
    read = input.read;
    node.replaceChildren(isTable ? guarded(form(input.node, "Save", save)) : input.node);
  };
  const refuse = (/** @type {unknown} */ error) => {
    toast(messageOf(error), "error");
    draw();
  };
  if (!isTable) node.addEventListener("change", () => save().catch(refuse));
  draw();
  session.watch(signal, () => {
    const value = session.table.rules[id];
    // The control that made a change already shows it, and keeps the focus.
    if (!same(value, shown) && !same(value, read())) draw();
    shown = value;
  });
  return node;
}
