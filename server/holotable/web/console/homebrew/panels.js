/** The GM's own features and roll tables on the Rules screen, and the file that carries them. */

import { h } from "../../common/dom.js";
import { requestDialog } from "../play/request.js";
import { button, field, listOf, messageOf, once, panel, region, save, select, toast } from "../widgets.js";
import { prose, words } from "../words.js";
import { featureDialog } from "./builder.js";
import { tableDialog } from "./roll-table.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function ownRules(session, signal) {
  const node = h("div", { class: "contents" });
  const basis = () => JSON.stringify([session.rulesChanged, session.table.rules]);
  let asked = basis();
  let listed = await session.call("feature.list");
  const draw = region(
    node,
    () => listed,
    () => [featuresPanel(session, listed), tablesPanel(session, listed)],
  );
  draw();
  session.watch(signal, () => {
    if (asked === basis() || session.state !== "open") return;
    asked = basis();
    session.call("feature.list").then(
      (fresh) => {
        listed = fresh;
        draw();
      },
      (error) => toast(messageOf(error), "error"),
    );
  });
  return node;
}

/**
 * @param {string} name
 * @param {any} details
 * @param {Record<string, () => unknown>} tools
 */
function entry(name, details, tools) {
  const buttons = Object.entries(tools).map(([label, work]) =>
    button(label, work, {
      class: "small quiet",
      "aria-label": `${label} ${name}`,
      "data-key": `${label} ${name}`,
    }),
  );
  return [h("div", {}, h("b", {}, name), details), buttons];
}

/**
 * @param {Session} session
 * @param {string} method
 * @param {string} name
 */
async function remove(session, method, name) {
  await session.call(method, { name });
  toast(`${name} is removed. Undo, on the Play screen, brings it back.`);
}

/**
 * @param {Session} session
 * @param {Json} listed What `feature.list` returns.
 */
function featuresPanel(session, listed) {
  /** @type {Json[][]} */
  const [own, ours] = [true, false].map((is) =>
    listed.features.filter((/** @type {Json} */ one) => one.own === is),
  );
  /** @type {(feature: Json, was?: string) => void} */
  const open = (feature, was) => {
    const taken = own.map((one) => one.feature.name).filter((name) => name !== was);
    featureDialog(session, listed.words, feature, { was, taken });
  };
  const entries = own.map(({ feature, text, overrides }) =>
    entry(feature.name, h("small", {}, overrides && "It overrides the game's own. ", text), {
      Edit: () => open(feature, feature.name),
      Remove: () => remove(session, "feature.remove", feature.name),
    }),
  );
  const picker = select(ours.map(({ feature }) => [feature.name, feature.name]));
  const described = h("small", { class: "wide" });
  const picked = () => ours[picker.selectedIndex];
  const describe = () => (described.textContent = picked()?.text);
  picker.addEventListener("input", describe);
  describe();
  const copy = () => open({ ...picked().feature, name: `My ${picked().feature.name}`, also: undefined });
  return panel(
    "Your own features",
    h("p", { class: "lead" }, "Talents, species traits and house rules that only this table has."),
    listOf("ul", { class: "list" }, entries),
    h(
      "div",
      { class: "buttons" },
      button("New feature", () => open({}), { class: "primary" }),
      fileTools(session),
    ),
    h(
      "div",
      { class: "inline" },
      field("Start from one of the game's", picker),
      button("Copy", copy),
      button("Override", () => open(picked().feature)),
      described,
    ),
  );
}

/**
 * @param {Session} session
 * @param {Json} listed
 */
function tablesPanel(session, listed) {
  /** @type {Json[]} */
  const tables = listed.tables;
  /** @param {Json} table */
  const open = (table) => {
    const taken = tables.map((one) => one.table.name).filter((name) => name !== table.name);
    tableDialog(session, listed.words, table, taken);
  };
  const entries = tables.map(({ table, dice, idle }) => {
    const replacing = table.replaces ? `, in place of “${words(table.replaces)}”` : "";
    const details = [h("small", {}, dice, replacing), idle && h("p", { class: "notice" }, prose(idle))];
    return entry(table.name, details, {
      Roll: () =>
        requestDialog(session, table.name, {
          method: "roll_table.roll",
          fixed: { name: table.name },
          verb: "Roll",
        }),
      Edit: () => open(table),
      Remove: () => remove(session, "roll_table.remove", table.name),
    });
  });
  return panel(
    "Your own roll tables",
    h("p", { class: "lead" }, "Criticals, fumbles and complications, pasted from a spreadsheet."),
    listOf("ul", { class: "list" }, entries),
    h(
      "div",
      { class: "buttons" },
      button("New roll table", () => open({})),
    ),
  );
}

/** @param {Session} session */
function fileTools(session) {
  const download = async () => {
    const { text } = await session.call("feature.save");
    await save(new Response(text), `${session.table.name} rules.yaml`);
  };
  const input = h("input", { type: "file", accept: ".yaml,.yml,.txt", hidden: true });
  const load = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const { summary, outcome } = await session.call("feature.load", { text: await textOf(session, file) });
    const replaced = outcome.replaced ? ` That replaces ${outcome.replaced} of yours.` : "";
    toast(`${summary}.${replaced}`);
  };
  input.addEventListener("change", () => once(input, load).then(() => (input.value = "")));
  return [button("Save to a file", download), button("Load a file", () => input.click()), input];
}

/**
 * @param {Session} session
 * @param {File} file
 */
async function textOf(session, file) {
  if (file.size > session.game.methods["feature.load"].params.properties.text.maxLength)
    throw new Error(`${file.name} is too large to be a file of features.`);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it again with that encoding.`);
  }
}
