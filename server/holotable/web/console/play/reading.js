/** A pasted stat block or a file of characters, shown to check before anyone joins the table. */

import { fill, h } from "../../common/dom.js";
import { fold } from "../../kit/text.js";
import { button, dialog, field, folded, formDialog, listOf, once } from "../widgets.js";
import { ENTRY_KINDS } from "../words.js";
import { addDialog, replaceDialog } from "./editor.js";

/** @import {Session} from "../session.js" */

/** A pack can hold thousands, and the search finds the rest. */
const MOST_LISTED = 100;
const MOST_GROUPS = 50;
/** Well under the most that one request may have. */
const BATCH_BYTES = 200_000;

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 * @param {string} [own] The player's own character, whose sheet it is to replace.
 */
export function pasteDialog(session, added, own) {
  const text = h("textarea", { rows: 14, required: true, spellcheck: "false" });
  const hint = "From a PDF, a wiki or your notes. You can check the sheet before it is added.";
  formDialog("Paste a stat block", field("Stat block", text, hint), "Read it", async () => {
    const record = await session.call("statblock.parse", { text: text.value });
    if (own) replaceDialog(session, own, record, remarks(record));
    else addDialog(session, added, record, remarks(record));
  });
}

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 * @param {string} [own] The player's own character, whose sheet it is to replace.
 */
export function fileDialog(session, added, own) {
  dialog("Import a file", (close) => {
    const input = h("input", { type: "file", multiple: true });
    const progress = h("div", { role: "status" });
    const alert = h("div", { class: "refusal", role: "alert" });
    const read = async () => {
      const files = [...(input.files ?? [])];
      if (!files.length) return;
      alert.replaceChildren();
      const { records, refused } = await upload(session, "read", files, progress).finally(
        () => (input.value = ""),
      );
      if (!records.length) return fill(alert, list(refused.map(refusalText)));
      if (own && records.length > 1)
        return fill(alert, `That holds ${records.length} characters. Export just your own.`);
      const notes = [refusals(refused), remarks(records[0])];
      if (own) replaceDialog(session, own, records[0], notes);
      else if (records.length === 1) addDialog(session, added, records[0], notes);
      else packDialog(session, added, records, refusals(refused));
      close();
    };
    input.addEventListener("change", () => once(input, read));
    const hint = "Foundry actors, stat blocks and more. You can check it before it is saved.";
    return h("div", { class: "fields importing" }, field("File", input, hint), progress, alert);
  });
}

/**
 * Have the server read some files together.
 * @param {Session} session
 * @param {string} route
 * @param {File[]} files
 * @param {HTMLElement} progress
 */
export async function upload(session, route, files, progress) {
  const body = new FormData();
  for (const file of files) body.append("file", file, file.name);
  const text = `Reading ${files.length === 1 ? files[0].name : `${files.length} files`}…`;
  fill(progress, text, h("progress", { "aria-label": "Reading" }));
  try {
    return await (await session.fetch(route, body)).json();
  } finally {
    fill(progress);
  }
}

/**
 * Some records in runs that each fit one request.
 * @param {Json[]} records
 * @param {number} most
 */
export function* batches(records, most) {
  let [batch, size] = [/** @type {Json[]} */ ([]), 0];
  for (const record of records) {
    const length = new TextEncoder().encode(JSON.stringify(record)).length;
    if (batch.length === most || (batch.length && size + length > BATCH_BYTES)) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(record);
    size += length;
  }
  yield batch;
}

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 * @param {Json[]} records
 * @param {any} refused
 */
function packDialog(session, added, records, refused) {
  const hidden = h("input", { type: "checkbox" });
  const picks = pickList(records, [], field("Hidden from players", hidden));
  formDialog(
    "Choose who to add",
    h("div", { class: "fields" }, refused, picks.node),
    "Add to table",
    async () => {
      for (const batch of batches(picks.read(), MOST_GROUPS)) {
        const entries = batch.map(({ name, kind, sheet, status }) => ({
          name,
          kind,
          sheet,
          status,
          hidden: hidden.checked,
        }));
        added((await session.call("combatant.spawn", { entries })).outcome.added.at(-1));
        // After a refusal, only those who were not added stay ticked.
        picks.tick(batch, false);
      }
    },
  );
}

/**
 * A list to search and to tick, with what was left out or guessed in each record.
 * @param {Json[]} records
 * @param {Json[]} atFirst Those that start ticked.
 * @param {HTMLElement} [extra] One more field beside the search.
 */
export function pickList(records, atFirst, extra) {
  const ticked = new Set(atFirst);
  const search = h("input", { type: "search", autocomplete: "off" });
  const doubtful = h("input", { type: "checkbox" });
  const [rows, count] = [h("ul", { class: "pack" }), h("small", { role: "status" })];
  /** @param {Json} record */
  const doubts = ({ unread, estimates }) => unread.length + estimates.length;
  const found = () =>
    records.filter(
      (one) => fold(one.name).includes(fold(search.value)) && (!doubtful.checked || doubts(one)),
    );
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
    const notes = doubts(record) > 0 && folded(`Left out or guessed (${doubts(record)})`, remarks(record));
    return h("li", {}, field(record.name, box, ENTRY_KINDS[record.kind]), notes);
  };
  const draw = () => {
    fill(rows, found().slice(0, MOST_LISTED).map(row));
    recount();
  };
  for (const input of [search, doubtful]) input.addEventListener("input", draw);
  // Enter in a search box would add whoever is ticked so far.
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  draw();
  /**
   * @param {Json[]} some
   * @param {boolean} on
   */
  const tick = (some, on) => {
    for (const record of some) ticked[on ? "add" : "delete"](record);
    draw();
  };
  const read = () => {
    if (!ticked.size) throw new Error("Tick at least one.");
    return records.filter((one) => ticked.has(one));
  };
  const head = h(
    "div",
    { class: "grid sifting" },
    field("Search", search),
    field("Only those with remarks", doubtful),
    extra,
  );
  const tools = [
    button("Tick all found", () => tick(found(), true), { class: "small" }),
    button("Untick them", () => tick(found(), false), { class: "small" }),
  ];
  return {
    node: h("div", { class: "fields" }, head, h("div", { class: "buttons" }, tools, count), rows),
    read,
    tick,
  };
}

/** @param {Json} refused */
function refusalText({ name, reason }) {
  return `${name}: ${reason}`;
}

/** @param {Json[]} refused */
export function refusals(refused) {
  return warning("Refused", refused.map(refusalText));
}

/** @param {Json} record */
export function remarks({ unread, estimates }) {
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
