/** Follows a table on the server, with a viewer key only. */

import { Client } from "../client.js";
import { notify } from "./notice.js";

/** @typedef {import("./stage.js").Stage} Stage */

const LOG_PAGE = 100;
const LOG_PAGES = 5;
const WRONG_ROLE =
  "The overlay takes only a viewer key, since any other could show secrets on stream. " +
  "Copy the overlay's link from the console.";
const WRONG_KEY = "The server does not know this overlay's key. Copy a new link from the console.";

/**
 * @param {string} address
 * @param {string} key
 * @param {Stage} stage
 */
export function follow(address, key, stage) {
  /** @type {number | null} The latest result that the stage has had, once it has had a table. */
  let seen = null;
  let hidesFigures = false;

  /**
   * Results up to `seq` are history. Later ones arrive as events, and are played.
   * @param {number} seq
   */
  async function restore(seq) {
    seen = null;
    const table = await client.call("table.get");
    hidesFigures = table.rules.hide_npc_figures;
    stage.restore(table, await recentLog(client, seq, (log) => stage.fillsHistory(table, log)));
    seen = seq;
  }

  function isViewer() {
    return client.hello?.role === "viewer";
  }

  /** @param {string} text */
  function refuse(text) {
    seen = null;
    stage.clear();
    notify("link", text, { stay: true });
    document.body.dataset.link = "refused";
  }

  const client = new Client({
    address,
    key,
    async onHello({ seq }) {
      if (!isViewer()) {
        client.close();
        return refuse(WRONG_ROLE);
      }
      // A server that is behind us has been restored from a backup.
      if (seen === null || seq < seen) await restore(seq);
      notify("link", "");
      document.body.dataset.link = "open";
    },
    async onEvent(event) {
      // The server may have been too busy to send the table when we greeted it.
      if (seen === null && isViewer()) await restore(event.seq - 1);
      if (seen === null || event.seq <= seen) return;
      seen = event.seq;
      stage.play(event);
      // The results on the screen may hold figures that are now to be hidden.
      const rules = event.changes.find((/** @type {Json} */ change) => change.table?.rules)?.table.rules;
      if (rules && rules.hide_npc_figures !== hidesFigures) await restore(event.seq);
    },
    onSnapshot: ({ seq }) => restore(seq),
    onState(state) {
      if (state === "refused") refuse(WRONG_KEY);
      if (state !== "offline" || document.body.dataset.link === state) return;
      document.body.dataset.link = state;
      notify("link", "Waiting for Holotable…");
    },
  });
}

/**
 * Enough of the log to fill the history, oldest first. Turns and upkeep can fill whole pages.
 * @param {Client} client
 * @param {number} seq
 * @param {(log: Json[]) => boolean} enough
 */
async function recentLog(client, seq, enough) {
  /** @type {Json[]} */
  let log = [];
  let before = seq + 1;
  for (let page = 0; page < LOG_PAGES && before && !enough(log); page++) {
    const { events, next } = await client.call("log.get", { before, limit: LOG_PAGE });
    log = [...events, ...log];
    before = next;
  }
  return log;
}
