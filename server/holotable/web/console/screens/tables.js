/** The admin's list of tables, and the form for a new one. */

import { h } from "../../common/dom.js";
import { chips } from "../forms/scalars.js";
import { button, field, form, formDialog, listOf, once, panel, region } from "../widgets.js";
import { prose } from "../words.js";

/** @import {Session} from "../session.js" */

/** @param {Session} session */
export async function tablesScreen(session) {
  const { games } = await session.call("game.list");
  /** @type {Json[]} */
  let tables = [];
  const list = h("div");
  const row = (/** @type {Json} */ table) => tableRow(session, table, games, reload);
  const draw = region(
    list,
    () => tables,
    () =>
      tables.length
        ? listOf("ul", { class: "list" }, tables.map(row))
        : h("p", { class: "empty" }, "No tables yet. A table is one group’s campaign."),
  );
  const reload = async () => {
    ({ tables } = await session.call("table.list"));
    draw();
  };
  await reload();
  return h(
    "div",
    { class: "page columns" },
    panel("Your tables", list, importField(session)),
    panel("New table", newTableForm(session, games)),
  );
}

/** @param {string} table */
function linkTo(table) {
  return `#${new URLSearchParams({ table })}`;
}

/**
 * @param {Session} session
 * @param {Json} table
 * @param {Json[]} games
 * @param {() => Promise<void>} reload
 */
function tableRow(session, { id, name, game }, games, reload) {
  const warning = () =>
    h("p", {}, `“${name}” goes for good, with its combatants, log and keys. There is no undo.`);
  const remove = () => session.call("table.delete", { table: id }).then(reload);
  const confirm = () => formDialog("Delete this table?", warning(), "Delete table", remove);
  return [
    h(
      "div",
      {},
      h("a", { href: linkTo(id) }, name),
      h("small", {}, games.find((one) => one.id === game)?.title),
    ),
    button("Delete", confirm, { class: "quiet small", "aria-label": `Delete ${name}` }),
  ];
}

/** @param {Session} session */
function importField(session) {
  const input = h("input", { type: "file", accept: ".jsonl" });
  const send = async () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) location.hash = linkTo((await (await session.fetch("table.jsonl", file)).json()).id);
  };
  input.addEventListener("change", () => once(input, send));
  return field("Import a table", input, "A file saved from the Log screen of any Holotable.");
}

/**
 * @param {Session} session
 * @param {Json[]} games
 */
function newTableForm(session, games) {
  const name = h("input", { required: true, autocomplete: "off" });
  const game = chips(
    "Game",
    games.map((one) => [one, one.title]),
    [games[0]],
    { type: "radio" },
  );
  const samples = h("input", { type: "checkbox", checked: true });
  const packs = h("div", { class: "fields" });
  const drawPacks = region(
    packs,
    () => game.read()[0].packs,
    (all) =>
      all.map((/** @type {Json} */ { id, title, description, on }) =>
        field(title, h("input", { type: "checkbox", checked: on, value: id }), prose(description)),
      ),
  );
  game.node.addEventListener("input", drawPacks);
  drawPacks();
  const content = h(
    "div",
    { class: "fields" },
    field("Table name", name),
    game.node,
    h("h3", {}, "House rules"),
    packs,
    h("small", {}, "Every single rule can be switched later, on the Rules screen."),
    field("Start with sample characters", samples),
  );
  return form(content, "Create table", async () => {
    const chosen = [...packs.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    const settings = { name: name.value, game: game.read()[0].id, packs: chosen, samples: samples.checked };
    location.hash = linkTo((await session.call("table.create", settings)).id);
  });
}
