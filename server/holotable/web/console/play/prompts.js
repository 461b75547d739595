/** The choices that are waiting for this key. */

import { fill, h } from "../../common/dom.js";
import { button, field, focusFirst } from "../widgets.js";
import { nameOf } from "../words.js";
import { facesControl } from "./faces.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function promptList(session, signal) {
  const node = h("div", { class: "prompts", "aria-live": "polite" });
  /** @type {Map<string, HTMLElement>} */
  const cards = new Map();
  session.watch(signal, () => {
    /** @type {Json[]} */
    const open = session.table.prompts;
    const hadFocus = node.contains(document.activeElement);
    for (const [id, card] of cards) {
      if (open.some((prompt) => prompt.id === id)) continue;
      card.remove();
      cards.delete(id);
    }
    for (const prompt of open.filter(({ id }) => !cards.has(id))) {
      const card = node.appendChild(promptCard(session, prompt, signal));
      cards.set(prompt.id, card);
      card.scrollIntoView({ block: "nearest" });
    }
    if (hadFocus && !node.contains(document.activeElement))
      focusFirst(document.body, ".prompts .primary", ".action");
  });
  return node;
}

/**
 * @param {Session} session
 * @param {Json} prompt
 * @param {AbortSignal} signal
 */
function promptCard(session, prompt, signal) {
  const owner = prompt.owner ? (nameOf(session.table, prompt.owner) ?? "Someone") : "The GM";
  const remember = h("input", { type: "checkbox" });
  const waiting = session.recent.find((event) => event.seq === prompt.seq);
  const faces = facesControl(session, session.game.methods[waiting?.method]?.rolls ?? []);
  /** @param {unknown} value */
  const answer = (value) =>
    session.call("prompt.answer", {
      prompt: prompt.id,
      value,
      remember: remember.checked,
      faces: faces?.read(),
    });
  const buttons = prompt.options.map((/** @type {unknown} */ value, /** @type {number} */ index) =>
    button(prompt.labels[index], () => answer(value), { class: value === prompt.default && "primary" }),
  );
  return h(
    "section",
    { class: "prompt", "aria-label": `${owner} decides` },
    h("h2", {}, `${owner} decides`),
    h("p", {}, prompt.text),
    h("div", { class: "buttons" }, buttons),
    prompt.owner && field("Always answer this way", remember),
    faces?.node,
    countdown(prompt, signal),
  );
}

/**
 * @param {Json} prompt
 * @param {AbortSignal} signal
 */
function countdown({ expires, options, labels, default: fallback }, signal) {
  const node = h("small", { "aria-live": "off" });
  const tick = () => {
    const seconds = Math.max(Math.round(expires - Date.now() / 1000), 0);
    fill(node, `With no answer in ${seconds} s: ${labels[options.indexOf(fallback)]}`);
    setTimeout(() => node.isConnected && !signal.aborted && tick(), 1_000);
  };
  tick();
  return node;
}
