/** A pasted stat block, shown as a sheet to check before it joins the table. */

import { h } from "../../common/dom.js";
import { field, formDialog } from "../widgets.js";
import { addDialog } from "./editor.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {(id: string) => void} added
 */
export function pasteDialog(session, added) {
  const text = h("textarea", { rows: 14, required: true, spellcheck: "false" });
  const hint = "From a PDF, a wiki or your notes. You can check the sheet before it is added.";
  formDialog("Paste a stat block", field("Stat block", text, hint), "Read it", async () => {
    const draft = await session.call("statblock.parse", { text: text.value });
    /**
     * @param {string} title
     * @param {string[]} lines
     */
    const warning = (title, lines) =>
      lines.length > 0 &&
      h(
        "div",
        { class: "notice" },
        h("strong", {}, title),
        h(
          "ul",
          {},
          lines.map((line) => h("li", {}, line)),
        ),
      );
    const notes = [warning("Not applied", draft.unread), warning("Estimated", draft.estimates)];
    addDialog(session, added, draft, notes);
  });
}
