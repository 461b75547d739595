/** A Foundry window whose contents are elements, not a template, so that nothing in it is read as HTML. */

import { h } from "../text.js";

export class Window extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["holotable"],
    window: { title: "HOLOTABLE.title", resizable: true },
    position: { width: 480 },
  };

  /**
   * @abstract
   * @returns {any[] | Promise<any[]>}
   */
  draw() {
    throw new Error("A window must draw itself.");
  }

  /** @override */
  async _renderHTML() {
    return h("div", { className: "ht-window" }, await this.draw());
  }

  /**
   * @override
   * @param {any} drawn
   * @param {HTMLElement} content
   */
  _replaceHTML(drawn, content) {
    const scrolled = content.firstElementChild?.scrollTop ?? 0;
    content.replaceChildren(drawn);
    drawn.scrollTop = scrolled;
  }
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [title]
 */
export function labelled(label, control, title = "") {
  return h("label", { className: "ht-field", title }, h("span", {}, label), control);
}

/** @param {any[][]} choices Values with their labels. */
export function select(choices) {
  const options = choices.map(([value, label]) => h("option", { value }, label));
  return h("select", {}, options);
}
