/** A pasted stat block or a file of characters, shown to check before anyone joins the table. */

import { newRequestKey } from "../../client.js";
import { fill, h } from "../../common/dom.js";
import { fold } from "../../kit/text.js";
import { button, dialog, field, folded, formDialog, listOf, once } from "../widgets.js";
import { KINDS } from "../words.js";
import { addDialog, squadNames } from "./editor.js";

/** @import {Session} from "../session.js" */

/** A pack can hold thousands, and the search finds the rest. */
const MOST_LISTED = 100;

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 */
export function pasteDialog(session, added) {
  const text = h("textarea", { rows: 14, required: true, spellcheck: "false" });
  const hint = "From a PDF, a wiki or your notes. You can check the sheet before it is added.";
  formDialog("Paste a stat block", field("Stat block", text, hint), "Read it", async () => {
    const record = await session.call("statblock.parse", { text: text.value });
    addDialog(session, added, record, remarks(record));
  });
}

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 */
export function fileDialog(session, added) {
  dialog("Import a file", (close) => {
    const input = h("input", { type: "file" });
    const progress = h("p", { role: "status" });
    const alert = h("div", { class: "refusal", role: "alert" });
    const read = async () => {
      const [file] = input.files ?? [];
      if (!file) return;
      alert.replaceChildren();
      progress.textContent = `Reading ${file.name}…`;
      const reply = await session.fetch("read", file, { name: file.name }).finally(() => {
        progress.textContent = input.value = "";
      });
      const { records, refused } = await reply.json();
      if (!records.length) return fill(alert, list(refused.map(refusalText)));
      close();
      const left = warning("Refused", refused.map(refusalText));
      if (records.length === 1) addDialog(session, added, records[0], [left, remarks(records[0])]);
      else packDialog(session, added, records, left);
    };
    input.addEventListener("change", () => once(input, read));
    const hint = "An actor exported from Foundry (.json) or a pack of them (.db). You choose who is added.";
    return h("div", { class: "fields importing" }, field("File", input, hint), progress, alert);
  });
}

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 * @param {Json[]} records
 * @param {any} refused
 */
function packDialog(session, added, records, refused) {
  /** @type {Set<Json>} */
  const ticked = new Set();
  const search = h("input", { type: "search", autocomplete: "off" });
  const hidden = h("input", { type: "checkbox" });
  const [rows, count] = [h("ul", { class: "pack" }), h("small", { role: "status" })];
  const found = () => records.filter(({ name }) => fold(name).includes(fold(search.value)));
  const recount = () => {
    const unlisted = found().length - MOST_LISTED;
    const rest = unlisted > 0 ? ` Search to see the ${unlisted} that are not listed.` : "";
    count.textContent = `${ticked.size} of ${records.length} ticked.${rest}`;
  };
  /** @param {Json} record */
  const row = (record) => {
    const box = h("input", { type: "checkbox", checked: ticked.has(record) });
    box.addEventListener("input", () => {
      if (box.checked) ticked.add(record);
      else ticked.delete(record);
      recount();
    });
    const doubts = record.unread.length + record.estimates.length;
    const notes = doubts > 0 && folded(`Left out or guessed (${doubts})`, remarks(record));
    return h("li", {}, field(record.name, box, KINDS[record.kind]), notes);
  };
  const draw = () => {
    fill(rows, found().slice(0, MOST_LISTED).map(row));
    recount();
  };
  search.addEventListener("input", draw);
  // Enter in a search box would add whoever is ticked so far.
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  draw();
  const tickAll = () => {
    for (const record of found()) ticked.add(record);
    draw();
  };
  const head = h("div", { class: "grid" }, field("Search", search), field("Hidden from players", hidden));
  const tools = h("div", { class: "buttons" }, button("Tick all found", tickAll, { class: "small" }), count);
  const batch = newRequestKey().slice(0, 6);
  formDialog(
    "Choose who to add",
    h("div", { class: "fields" }, refused, head, tools, rows),
    "Add to table",
    add,
  );

  async function add() {
    if (!ticked.size) throw new Error("Tick at least one.");
    try {
      for (const record of records.filter((one) => ticked.has(one))) {
        const { kind, sheet, status } = record;
        const id = `${batch}-${records.indexOf(record)}.`;
        const [name] = squadNames(session, record.name, 1, id);
        await session.call("combatant.put", { id, name, kind, sheet, status, hidden: hidden.checked });
        ticked.delete(record);
        if (!ticked.size) added(id);
      }
    } finally {
      // After a refusal, only those who were not added stay ticked.
      draw();
    }
  }
}

/** @param {Json} refused */
function refusalText({ name, reason }) {
  return `${name}: ${reason}`;
}

/** @param {Json} record */
function remarks({ unread, estimates }) {
  return [warning("Not applied", unread), warning("Estimated", estimates)];
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function warning(title, lines) {
  return lines.length > 0 && h("div", { class: "notice" }, h("strong", {}, title), list(lines));
}

/** @param {string[]} lines */
function list(lines) {
  const more = lines.length - MOST_LISTED;
  const shown = more > 0 ? [...lines.slice(0, MOST_LISTED), `and ${more} more`] : lines;
  return listOf("ul", {}, shown);
}
