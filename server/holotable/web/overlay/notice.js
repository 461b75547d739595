/** Messages for whoever sets the overlay up. Most leave by themselves, since the audience sees them too. */

import { fill, h } from "../common/dom.js";

const NOTICE_MS = 15_000;
const element = /** @type {HTMLElement} */ (document.querySelector(".notice"));
/** @type {Map<string, {text: string, timer?: number}>} */
const notices = new Map();

/**
 * Replace the notice on one topic. Empty text removes it.
 * @param {string} topic
 * @param {string} text
 * @param {{stay?: boolean}} [options]
 */
export function notify(topic, text, { stay = false } = {}) {
  clearTimeout(notices.get(topic)?.timer);
  if (!text) notices.delete(topic);
  else notices.set(topic, { text, timer: stay ? undefined : setTimeout(notify, NOTICE_MS, topic, "") });
  fill(element, [...notices.values()].map((notice) => h("span", null, notice.text)));
  element.hidden = !notices.size;
}
