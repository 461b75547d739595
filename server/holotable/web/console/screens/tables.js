/** The admin's list of tables, and the form for a new one. */

import { h } from "../../common/dom.js";
import { chips } from "../forms/scalars.js";
import { linkTo } from "../signin.js";
import { button, dialog, field, form, formDialog, listOf, once, panel, region, save } from "../widgets.js";
import { prose } from "../words.js";
import { firstStart } from "./first-start.js";

/** @import {Session} from "../session.js" */

/** @param {Session} session */
export async function tablesScreen(session) {
  const [{ games }, { starter }] = await Promise.all([session.call("game.list"), session.call("server.get")]);
  const isSkipped = new URLSearchParams(location.hash.slice(1)).get("screen") === "tables";
  if (starter && !isSkipped) return firstStart(session, games, starter);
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
    panel("Your tables", list, importField(session, reload)),
    panel("New table", newTableForm(session, games)),
  );
}

/**
 * @param {Session} session
 * @param {Json} table
 * @param {Json[]} games
 * @param {() => Promise<void>} reload
 */
function tableRow(session, { id, name, game }, games, reload) {
  const exportIt = async () =>
    save(await session.fetch("table.jsonl", undefined, { table: id }), `${name} table.jsonl`);
  const remove = () => session.call("table.delete", { table: id }).then(reload);
  const confirm = () => {
    const exportFirst = button("Export it first", exportIt);
    const warning = [
      h("p", {}, `“${name}” goes for good, with its combatants, log and keys. There is no undo.`),
      h("div", { class: "buttons" }, exportFirst),
    ];
    formDialog("Delete this table?", h("div", { class: "fields" }, warning), "Delete table", remove);
    // A stray Enter must not delete a campaign.
    exportFirst.focus();
  };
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

/**
 * @param {Session} session
 * @param {() => Promise<void>} reload
 */
function importField(session, reload) {
  const input = h("input", { type: "file", accept: ".jsonl" });
  const send = async () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    const { id } = await (await session.fetch("table.jsonl", file)).json();
    await reload();
    tellOfImport(id);
  };
  input.addEventListener("change", () => once(input, send));
  return field("Import a table", input, "A file saved from the Log screen of any Holotable.");
}

/** @param {string} id */
function tellOfImport(id) {
  const news =
    "Links and pairings do not come with a table. Your players need new links, and Foundry, Roll20 and " +
    "the overlay have to be connected again.";
  const invite = () => (location.hash = linkTo(id, "players"));
  const buttons = h("a", { class: "button", href: linkTo(id) }, "Open the table");
  dialog("Table imported", () => form(h("p", {}, news), "Make new links", invite, { buttons }));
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
