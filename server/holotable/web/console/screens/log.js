/** The whole log, a page at a time, and its exports. */

import { h } from "../../common/dom.js";
import { cardList } from "../play/result.js";
import { isTold, markUndone } from "../session.js";
import { button, panel, save } from "../widgets.js";

/** @import {Session} from "../session.js" */

const PAGE = 50;

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function logScreen(session, signal) {
  const list = h("ol", { class: "cards" });
  const show = cardList(session, list, { reasons: true });
  /** @type {Json[]} */
  let events = [];
  /** @type {number | undefined} */
  let before;
  const turnPage = async () => {
    const page = await session.call("log.get", { before, limit: PAGE });
    events = [...page.events.filter(isTold), ...events];
    before = page.next;
    earlier.hidden = before == null;
    show(events);
  };
  const earlier = button("Show earlier results", turnPage);
  await turnPage();
  session.watch(signal, () => {
    const newer = session.recent.filter((event) => event.seq > (events.at(-1)?.seq ?? 0));
    for (const event of newer) events = [...markUndone(events, event), event];
    show(events);
  });
  return h("div", { class: "page medium" }, panel("Log", exportButtons(session), list, earlier));
}

/** @param {Session} session */
function exportButtons(session) {
  /**
   * @param {string} label
   * @param {string} path
   */
  const download = (label, path) =>
    button(label, async () => save(await session.fetch(path), `${session.table.name} ${path}`), {
      class: "small",
    });
  return h(
    "div",
    { class: "buttons" },
    download("Save as spreadsheet (CSV)", "log.csv"),
    download("Save as text (Markdown)", "log.md"),
    session.isGm && download("Export the whole table", "table.jsonl"),
  );
}
