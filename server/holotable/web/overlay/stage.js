/** Plays results one at a time, so that no panel gives an outcome away before its dice land. */

import { applyEvent } from "../client.js";
import { fill } from "../common/dom.js";
import { chasePanel } from "./chase.js";
import { cardPanel, orderPanel } from "./combatants.js";
import { destinyPanel } from "./destiny.js";
import { historyPanel } from "./history.js";
import { Latest } from "./latest.js";
import { notify } from "./notice.js";
import { concerns, isNews, withNews, withUndone } from "./results.js";
import { isListed } from "./settings.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {object} View What the panels draw.
 * @property {Json} table
 * @property {Json} before The table as last drawn, for marking what has changed.
 * @property {Json[]} history Newest first.
 * @property {Settings} settings
 */

/** @type {Record<string, (view: View) => import("../common/dom.js").Child>} */
const PANELS = {
  history: historyPanel,
  order: orderPanel,
  destiny: destinyPanel,
  chase: chasePanel,
  card: cardPanel,
};
/** How long an outcome stays up when the next is waiting. */
const READING_MS = 2_500;
/** A roll that has waited this long in a burst goes straight to the history, if a newer one waits too. */
const STALE_MS = 30_000;

export class Stage {
  #settings;
  #latest;
  /** @type {{due: number, event?: Json, run: (late: boolean) => unknown}[]} */
  #queue = [];
  /** @type {Json | null} */
  #table = null;
  /** @type {Json[]} */
  #history = [];
  #readAt = 0;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    this.#latest = new Latest(panelElement("latest"), settings.hold * 1000);
  }

  /**
   * Show a table as it stands, replaying nothing.
   * @param {Json} table
   * @param {Json[]} log Oldest first.
   */
  restore(table, log) {
    this.#enqueue(() => {
      this.#table = table;
      this.#history = this.#historyOf(table, log);
      this.#draw(table);
      const [last] = this.#history;
      const held = last && !this.#settings.hold && this.#has("latest");
      if (held) this.#latest.show(last, table, { still: true });
      else this.#latest.hide();
      this.#checkNames(table);
    });
  }

  /** @param {Json} event */
  play(event) {
    this.#enqueue((late) => this.#perform(event, late), event);
  }

  clear() {
    for (const item of this.#queue) Object.assign(item, { due: 0, run() {} });
    this.#table = null;
    this.#latest.hide();
    for (const name of Object.keys(PANELS)) panelElement(name).hidden = true;
  }

  /**
   * @param {Json} table
   * @param {Json[]} log
   */
  fillsHistory(table, log) {
    return this.#historyOf(table, log).length > this.#settings.rows;
  }

  /**
   * @param {Json} table
   * @param {Json[]} log
   * @returns {Json[]}
   */
  #historyOf(table, log) {
    return log.filter((event) => this.#shows(event, table)).reduce(withNews, []);
  }

  /**
   * @param {(late: boolean) => unknown} run
   * @param {Json} [event]
   */
  #enqueue(run, event) {
    this.#queue.push({ due: performance.now() + this.#settings.delay * 1000, event, run });
    if (this.#queue.length === 1) this.#drain();
  }

  async #drain() {
    while (this.#queue.length) {
      const [item] = this.#queue;
      await until(item.due);
      try {
        await item.run(performance.now() - item.due > STALE_MS && this.#newerWaits());
      } catch (error) {
        // One result that cannot be drawn must not stop the rest of the evening's.
        reportError(error);
      }
      this.#queue.shift();
    }
  }

  #newerWaits() {
    const now = performance.now();
    return this.#queue.some(({ due, event }, at) => at > 0 && due <= now && event && this.#shows(event));
  }

  /**
   * @param {Json} event
   * @param {boolean} late
   */
  async #perform(event, late) {
    if (!this.#table) return;
    const table = applyEvent(this.#table, event);
    if (event.undoes) this.#takeBack(event.undoes, this.#table);
    const news = this.#shows(event, table);
    const history = news ? withNews(this.#history, event) : this.#history;
    if (news && !late && this.#has("latest")) await this.#present(history[0], table);
    if (!this.#table) return;
    const before = this.#table;
    this.#table = table;
    this.#history = history.slice(0, this.#settings.rows);
    this.#draw(before);
  }

  /**
   * @param {number[]} undoes
   * @param {Json} table
   */
  #takeBack(undoes, table) {
    const history = withUndone(this.#history, undoes);
    const touched = history.find((entry, at) => entry !== this.#history[at]);
    this.#history = history;
    if (!touched || !this.#has("latest")) return;
    this.#latest.show(touched, table, { still: true });
    this.#allowReading();
  }

  /**
   * @param {Json} entry
   * @param {Json} table
   */
  async #present(entry, table) {
    if (!this.#latest.carriesOn(entry)) await until(this.#readAt);
    if (!this.#table) return;
    await until(performance.now() + this.#latest.show(entry, table));
    this.#allowReading();
  }

  #allowReading() {
    this.#readAt = performance.now() + Math.min(READING_MS, this.#settings.hold * 1000 || READING_MS);
  }

  /** @param {Json} before */
  #draw(before) {
    const table = /** @type {Json} */ (this.#table);
    const view = { table, before, history: this.#history, settings: this.#settings };
    for (const [name, panel] of Object.entries(PANELS)) {
      const content = this.#has(name) && panel(view);
      fill(panelElement(name), content);
      panelElement(name).hidden = !content;
    }
  }

  /**
   * The name itself stays off the screen: it may be a hidden combatant's.
   * @param {Json} table
   */
  #checkNames({ combatants }) {
    for (const option of /** @type {const} */ (["who", "character"])) {
      const list = this.#settings[option];
      const nobody = list && !Object.values(combatants).some((one) => isListed(list, one));
      notify(option, nobody ? `The option "${option}" names nobody who can be seen at this table.` : "");
    }
  }

  /** @param {Json} event */
  #shows(event, table = this.#table) {
    return table !== null && isNews(event, table) && concerns(event, table, this.#settings.who);
  }

  /** @param {string} panel */
  #has(panel) {
    return this.#settings.panels.includes(panel);
  }
}

/** @param {string} name */
function panelElement(name) {
  return /** @type {HTMLElement} */ (document.querySelector(`.panel.${name}`));
}

/** @param {number} time On the clock of `performance.now`. */
async function until(time) {
  const wait = time - performance.now();
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
}
