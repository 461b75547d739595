/** Interface text, and building elements so that users' text stays text. */

import { HolotableError } from "./client.js";

/**
 * @param {string} key
 * @param {Json} [values]
 */
export function t(key, values = {}) {
  return game.i18n.format(`HOLOTABLE.${key}`, values);
}

/**
 * An error of the module's own, with a sentence from the language file.
 * @param {string} key
 * @param {Json} [values]
 */
export function refusal(key, values) {
  return new HolotableError("bridge", t(`refusal.${key}`, values));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Json} properties
 * @param {any[]} children Nodes, text and lists of them. `false`, null and undefined are left out.
 */
export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/**
 * A button that is disabled while its work runs, so that a double click acts once.
 * @param {any} label
 * @param {() => unknown} work
 * @param {Json} [properties]
 */
export function button(label, work, properties = {}) {
  const element = h("button", { type: "button", ...properties }, label);
  element.addEventListener("click", async () => {
    element.disabled = true;
    await reporting(work);
    element.disabled = false;
  });
  return element;
}

/** @param {any[]} buttons */
export function buttonRow(...buttons) {
  return h("div", { className: "ht-buttons" }, buttons);
}

/**
 * @param {string} summary
 * @param {any} content
 * @param {Json} [properties]
 */
export function folded(summary, content, properties = {}) {
  return h("details", properties, h("summary", {}, summary), content);
}

/**
 * Foundry reads a notice as HTML.
 * @param {"info" | "warn" | "error"} level
 * @param {string} message
 * @param {{permanent?: boolean}} [options]
 */
export function notify(level, message, options = {}) {
  ui.notifications?.[level](h("span", {}, message).innerHTML, options);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Run some work, and show the user any failure. Resolves to null after one.
 * @template T
 * @param {() => T} work
 * @returns {Promise<Awaited<T> | null>}
 */
export async function reporting(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof HolotableError)) console.error("Holotable:", error);
    notify("warn", messageOf(error));
    return null;
  }
}
