/** A sheet of any game, laid out to be read. */

import { h } from "../../common/dom.js";
import { resolved } from "../../kit/schema.js";
import { filledFields } from "../forms/schema.js";
import { withDice } from "../pools.js";
import { button, dialog, listOf } from "../widgets.js";
import { isSet, phrase, words } from "../words.js";
import { editDialog } from "./editor.js";

/** @import {Session} from "../session.js" */

/** A list whose texts are longer than this has a line for each. */
const SHORT_TEXT = 40;

/**
 * @param {Session} session
 * @param {string} id
 */
export function sheetDialog(session, id) {
  const { name, kind, sheet } = session.table.combatants[id];
  dialog(`Sheet: ${name}`, (close) => {
    const edit = () => {
      close();
      editDialog(session, id);
    };
    const tools = [session.mayEdit(id) && button("Edit", edit, { class: "primary" }), button("Done", close)];
    return [
      sheetView(session, session.game.sheets[kind], sheet),
      h("div", { class: "form-end" }, h("div", { class: "buttons" }, tools)),
    ];
  });
}

/**
 * Single figures come first, in boxes. Each other field has a section that suits its shape.
 * @param {Session} session
 * @param {Json} root
 * @param {Json} sheet
 */
function sheetView({ table, game }, root, sheet) {
  /** @param {unknown} value */
  const text = (value) => withDice(phrase(value, table), game);
  /** @type {(pairs: [string, any][], style: string) => HTMLElement} */
  const listed = (pairs, style) =>
    h(
      "dl",
      { class: style },
      pairs.map(([name, value]) => h("div", {}, h("dt", {}, words(name)), h("dd", {}, text(value)))),
    );
  /** @type {(schema: Json, value: Json) => [string, any][]} */
  const filled = (schema, value) =>
    filledFields(schema, value).flatMap((name) =>
      isSet(value[name]) || value[name] === 0 ? [[name, value[name]]] : [],
    );
  /** @type {(schema: Json, rows: Json[]) => HTMLElement} */
  const rowsOf = (schema, rows) => {
    /** @type {string[]} */
    const columns = (schema["x-usual"] ?? Object.keys(schema.properties)).filter(
      (/** @type {string} */ name) => rows.some((row) => row[name] != null),
    );
    /** @param {Json} row */
    const lines = (row) => {
      const rest = Object.fromEntries(filled(schema, row).filter(([name]) => !columns.includes(name)));
      const also =
        isSet(rest) && h("tr", { class: "also" }, h("td", { colspan: columns.length }, text(rest)));
      return [
        h(
          "tr",
          {},
          columns.map((name) => h("td", {}, text(row[name] ?? ""))),
        ),
        also,
      ];
    };
    const headings = columns.map((name) => h("th", { scope: "col" }, words(name)));
    return h("table", {}, h("tr", {}, headings), rows.map(lines));
  };
  /** @param {[string, any]} entry */
  const section = ([name, value]) => {
    const schema = resolved(root.properties[name], root);
    let content;
    if (!Array.isArray(value))
      content = schema.properties
        ? listed(filled(schema, value), "boxes")
        : listed(Object.entries(value), "columns");
    else if (typeof value[0] === "object") content = rowsOf(resolved(schema.items, root), value);
    else
      content = listOf(
        "ul",
        { class: value.every((one) => one.length < SHORT_TEXT) ? "names" : "texts" },
        value,
      );
    return h("section", {}, h("h3", {}, words(name)), content);
  };
  const entries = filled(root, sheet);
  const figures = entries.filter(([, value]) => typeof value !== "object");
  const sections = entries.filter(([, value]) => typeof value === "object").map(section);
  return h("div", { class: "sheet" }, figures.length > 0 && listed(figures, "boxes"), sections);
}
