/** The parts that every screen is built from. */

import { fill, h } from "../common/dom.js";
import { errorText } from "./words.js";

const TOAST_MS = 6_000;
let lastId = 0;

export function newId() {
  return `part-${++lastId}`;
}

/** @param {unknown} error */
export function messageOf(error) {
  return errorText(error instanceof Error ? error.message : String(error));
}

/**
 * @param {string} text
 * @param {"note" | "error"} [kind]
 */
export function toast(text, kind = "note") {
  const node = h("p", { class: `toast ${kind}` }, text);
  // A dialog covers the rest of the page, so it holds its own errors.
  const inDialog =
    kind === "error" ? [...document.querySelectorAll("dialog[open] .dialog-body .refusal")].at(-1) : null;
  if (inDialog) return inDialog.replaceChildren(text);
  document.getElementById("toasts")?.replaceChildren(node);
  setTimeout(() => node.remove(), kind === "error" ? 2 * TOAST_MS : TOAST_MS);
}

/**
 * Run `work` unless the control is still busy with the last press. Disabling it would drop the focus.
 * @param {Element} control
 * @param {() => unknown} work
 * @param {(error: unknown) => void} [report]
 */
export async function once(control, work, report = (error) => toast(messageOf(error), "error")) {
  if (control.hasAttribute("data-busy")) return;
  control.setAttribute("data-busy", "");
  try {
    await work();
  } catch (error) {
    report(error);
  } finally {
    control.removeAttribute("data-busy");
  }
}

/**
 * A button whose failure is shown. The second click of a double click does nothing.
 * @param {any} label
 * @param {() => unknown} work
 * @param {Json} [attributes]
 */
export function button(label, work, attributes = {}) {
  const node = h("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", (event) => event.detail === 2 || once(node, work));
  return node;
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 * @param {string} [hint]
 */
export function field(label, input, hint) {
  input.id ||= newId();
  const note = hint ? h("small", { id: newId() }, hint) : null;
  if (note) input.setAttribute("aria-describedby", note.id);
  const caption = h("label", { for: input.id }, label);
  const isTick = input.getAttribute("type") === "checkbox";
  return h(
    "div",
    { class: isTick ? "field tick" : "field" },
    isTick ? [input, caption] : [caption, input],
    note,
  );
}

/**
 * @param {[string, string][]} options Values with their labels.
 * @param {string} [chosen]
 */
export function select(options, chosen) {
  return h(
    "select",
    {},
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * @param {string} summary
 * @param {...any} content
 */
export function folded(summary, ...content) {
  return h("details", {}, h("summary", {}, summary), content);
}

/**
 * @param {string} title
 * @param {...any} content
 */
export function panel(title, ...content) {
  return h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), content);
}

/**
 * @param {"ul" | "ol"} tag
 * @param {Json} attributes
 * @param {any[]} items The content of each.
 */
export function listOf(tag, attributes, items) {
  const entries = items.map((item) => h("li", {}, item));
  return h(tag, attributes, entries);
}

/** @param {any[][]} pairs Labels with their values. */
export function facts(pairs) {
  const items = pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return items.length ? h("dl", { class: "facts" }, items) : null;
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyField(label, text) {
  const input = h("input", { readonly: true, value: text, id: newId() });
  const copy = async () => {
    input.select();
    // Pages on plain http, as on a home network, have no `navigator.clipboard`.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else document.execCommand("copy");
    toast("Copied.");
  };
  const row = h("div", { class: "copy" }, input, button("Copy", copy, { "aria-label": `Copy ${label}` }));
  return h("div", { class: "field" }, h("label", { for: input.id }, label), row);
}

/**
 * A form that stays as typed when it is refused, and says why above its buttons.
 * @param {any} content
 * @param {string} verb
 * @param {() => unknown} submit
 * @param {{buttons?: any, remedy?: (error: any) => any}} [extras]
 */
export function form(content, verb, submit, { buttons, remedy } = {}) {
  const alert = h("div", { class: "refusal", role: "alert" });
  const footer = h("div", { class: "buttons" }, h("button", { class: "primary" }, verb), buttons);
  const node = h("form", { novalidate: true }, content, h("div", { class: "form-end" }, alert, footer));
  const explain = () => helper.setAttribute("aria-pressed", String(node.classList.toggle("helping")));
  const helper = h(
    "button",
    { type: "button", class: "quiet small helper", onclick: explain, "aria-pressed": false },
    "Help",
  );
  if (node.querySelector(".help")) node.prepend(helper);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    alert.replaceChildren();
    for (const details of node.querySelectorAll("details"))
      details.open ||= Boolean(details.querySelector(":invalid"));
    if (!node.reportValidity()) return;
    once(node, submit, (error) => fill(alert, h("p", {}, messageOf(error)), remedy?.(error)));
  });
  return node;
}

/**
 * @param {string} title
 * @param {(close: () => void, leave: () => void) => any} content `leave` asks first about unsaved work.
 */
export function dialog(title, content) {
  const node = h("dialog", { "aria-label": title });
  const close = () => node.close();
  const leave = () => (hasUnsavedWork(node) ? askToDiscard(close) : close());
  const header = h(
    "header",
    {},
    h("h2", {}, title),
    button("×", leave, { class: "quiet", "aria-label": "Close" }),
  );
  node.append(header, h("div", { class: "dialog-body" }, content(close, leave)));
  const opener = document.activeElement;
  // A browser lets a page refuse `cancel` only once, but the key itself every time.
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    leave();
  });
  node.addEventListener("cancel", (event) => {
    if (event.target !== node || !hasUnsavedWork(node)) return;
    event.preventDefault();
    leave();
  });
  node.addEventListener("close", () => {
    node.remove();
    if (opener && !opener.isConnected && !document.querySelector("dialog"))
      successor(opener, document)?.focus();
  });
  document.body.append(node);
  node.showModal();
  focusFirst(node, "input, select, textarea, .primary");
  node.scrollTop = 0;
}

/**
 * A dialog with one form, which closes when `submit` succeeds.
 * @param {string} title
 * @param {any} content
 * @param {string} verb
 * @param {() => unknown} submit
 */
export function formDialog(title, content, verb, submit) {
  dialog(title, (close, leave) => {
    const finish = async () => {
      await submit();
      close();
    };
    return guarded(form(content, verb, finish, { buttons: button("Cancel", leave) }));
  });
}

/**
 * Mark a form as unsaved work from its first edit on. Whoever saves it in place takes the mark off.
 * @param {HTMLFormElement} node
 */
export function guarded(node) {
  node.addEventListener("input", ({ target }) => {
    const isKept = target instanceof Element && target.matches("[type=search], [type=radio], [type=file]");
    if (!isKept) node.setAttribute("data-unsaved", "");
  });
  return node;
}

/** @param {ParentNode} within */
export function hasUnsavedWork(within) {
  return Boolean(within.querySelector("[data-unsaved]"));
}

/** @param {() => void} discard */
export function askToDiscard(discard) {
  dialog("Discard your changes?", (close) => {
    const agree = () => {
      close();
      discard();
    };
    const buttons = [button("Keep editing", close, { class: "primary" }), button("Discard", agree)];
    return [
      h("p", {}, "They have not been saved."),
      h("div", { class: "form-end" }, h("div", { class: "buttons" }, buttons)),
    ];
  });
}

/**
 * @param {Element} within
 * @param {...string} selectors The first that matches anything counts.
 */
export function focusFirst(within, ...selectors) {
  const found = selectors.map((selector) => within.querySelector(selector)).find(Boolean);
  /** @type {HTMLElement | undefined} */ (found)?.focus();
}

/**
 * What has taken the place of a control that was drawn again: the one with its `data-key` or its text.
 * @param {Element} gone
 * @param {ParentNode} within
 */
function successor(gone, within) {
  /** @param {Element} control */
  const keyOf = (control) => control.getAttribute("data-key") ?? control.textContent;
  const controls = /** @type {HTMLElement[]} */ ([...within.querySelectorAll("button, a, summary")]);
  return controls.find((control) => keyOf(control) === keyOf(gone));
}

/**
 * Keep a node's content up to date. It is drawn again only when `read` gives something new, and
 * it keeps its focus and its open folds.
 * @template T
 * @param {HTMLElement} node
 * @param {() => T} read
 * @param {(value: T) => any} draw
 */
export function region(node, read, draw) {
  /** @type {string | null} */
  let drawn = null;
  return () => {
    const value = read();
    if (JSON.stringify(value) === drawn) return;
    drawn = JSON.stringify(value);
    const focused = node.contains(document.activeElement) ? document.activeElement : null;
    const folds = [...node.querySelectorAll("details")].map((fold) => fold.open);
    fill(node, draw(value));
    node.querySelectorAll("details").forEach((fold, index) => (fold.open ||= Boolean(folds[index])));
    if (!focused) return;
    node.tabIndex = -1;
    (successor(focused, node) ?? node).focus({ preventScroll: true });
  };
}

/**
 * Hand a reply to the browser as a download. A plain link could not carry the key.
 * @param {Response} response
 * @param {string} name
 */
export async function save(response, name) {
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
