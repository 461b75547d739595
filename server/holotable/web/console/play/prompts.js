/** The choices that wait for this key, and then what came of them. It is on every screen. */

import { fill, h } from "../../common/dom.js";
import { percent } from "../../kit/text.js";
import { withDice } from "../pools.js";
import { button, field, focusFirst, messageOf } from "../widgets.js";
import { nameOf } from "../words.js";
import { facesControl } from "./faces.js";
import { cardList } from "./result.js";

/** @import {Session} from "../session.js" */

/** A press this soon after a prompt appears was meant for whatever was there before. */
const SETTLE_MS = 700;
const BUZZ_MS = [150, 80, 150];
/** @type {Set<string>} Each screen builds its own tray, and must not buzz for the same thing again. */
const announced = new Set();

/**
 * What this key is wanted for, if anything, with an id that lasts as long as that does.
 * @param {Session} session
 * @returns {{id: string, text: string} | undefined}
 */
export function summons(session) {
  const { prompts = [], combatants, turn, round } = session.table;
  // A player character's choice is the player's, although the GM can make it for them.
  const own = prompts.filter(
    (/** @type {Json} */ { owner }) => !session.isGm || combatants[owner]?.kind !== "pc",
  );
  if (own.length) return { id: own.at(-1).id, text: "Your decision" };
  return turn && !session.isGm && session.controls(turn)
    ? { id: `${round} ${turn}`, text: "Your turn" }
    : undefined;
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function showPrompts(session, signal) {
  const prompts = h("div", { class: "prompts", "aria-live": "assertive" });
  const tray = h(
    "aside",
    { class: "prompt-tray", "aria-label": "Decisions" },
    prompts,
    outcome(session, signal),
  );
  // An open dialog makes the rest of the page inert, so the tray goes inside it.
  const place = () => {
    const host =
      [...document.querySelectorAll("dialog[open]")].at(-1) ??
      document.querySelector(".dock") ??
      document.body;
    if (tray.parentNode !== host) host.append(tray);
  };
  const observer = new MutationObserver(place);
  observer.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    tray.remove();
  });
  place();
  /** @type {Map<string, HTMLElement>} */
  const cards = new Map();
  session.watch(signal, () => {
    /** @type {Json[]} */
    const open = session.table.prompts;
    const hadFocus = prompts.contains(document.activeElement);
    for (const [id, card] of cards) {
      if (open.some((prompt) => prompt.id === id)) continue;
      card.remove();
      cards.delete(id);
    }
    for (const prompt of open.filter(({ id }) => !cards.has(id))) {
      cards.set(prompt.id, prompts.appendChild(promptCard(session, prompt, signal)));
      session.followed = prompt.seq;
    }
    if (hadFocus && !prompts.contains(document.activeElement))
      focusFirst(document.body, ".prompt", ".action");
    const wanted = summons(session);
    if (!wanted || announced.has(wanted.id)) return;
    announced.add(wanted.id);
    // Their own actions matter more now than what happened before.
    if (!open.length) session.follow(undefined);
    navigator.vibrate?.(BUZZ_MS);
  });
}

/**
 * The result that this key has last had a hand in, for when the list of results is out of sight.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
function outcome(session, signal) {
  const list = h("ol", { class: "cards" });
  const show = cardList(session, list);
  const close = button("×", () => session.follow(undefined), {
    class: "quiet",
    "aria-label": "Close the outcome",
  });
  const node = h("div", { class: "outcome" }, list, close);
  /** @param {Event} event Whoever turns to something else has seen it. */
  const movedOn = ({ target }) => {
    const isElsewhere =
      target instanceof Element && target.closest("button, a") && !target.closest(".prompt-tray");
    if (isElsewhere && !node.hidden) session.follow(undefined);
  };
  document.addEventListener("click", movedOn, { capture: true, signal });
  session.watch(signal, () => {
    let seq = session.followed;
    for (const event of session.recent) if (seq && event.continues === seq) seq = event.seq;
    const event = session.recent.find((one) => one.seq === seq && !one.undone);
    node.hidden = !event || session.table.prompts.length > 0;
    show(session.recent, event && !node.hidden ? [event] : []);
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
  const [state, refusal] = [h("small", { role: "status" }), h("div", { class: "refusal", role: "alert" })];
  let isLocked = true;
  /** @param {boolean} locked */
  const lock = (locked) => {
    isLocked = locked;
    for (const one of buttons) one.setAttribute("aria-disabled", String(locked));
  };
  /** @param {number} index */
  const answer = async (index) => {
    if (isLocked) return;
    lock(true);
    fill(refusal);
    fill(state, `Sending “${prompt.labels[index]}”…`);
    try {
      const value = prompt.options[index];
      await session.call("prompt.answer", {
        prompt: prompt.id,
        value,
        remember: remember.checked,
        faces: faces?.read(),
      });
    } catch (error) {
      fill(refusal, messageOf(error));
      fill(state);
      lock(false);
    }
  };
  /** @type {HTMLElement[]} */
  const buttons = prompt.labels.map((/** @type {string} */ label, /** @type {number} */ index) =>
    button(h("span", {}, withDice(label, session.game)), () => answer(index), {
      class: prompt.options[index] === prompt.default && "primary",
    }),
  );
  lock(true);
  setTimeout(lock, SETTLE_MS, false);
  /** @param {Json} odds */
  const showOdds = ({ goal, chances }) => {
    for (const [index, one] of buttons.entries())
      if (chances[index] != null) one.append(" ", h("small", {}, `${percent(chances[index])} ${goal}`));
  };
  // The choice can be made without its odds, and the prompt may be gone by the time they are asked for.
  session.call("prompt.odds", { prompt: prompt.id }).then(showOdds, () => {});
  return h(
    "section",
    { class: "prompt", tabindex: -1, "aria-label": `${owner} decides` },
    h("h2", {}, session.isGm ? `${owner} decides` : `Your decision, ${owner}`),
    h("p", {}, withDice(prompt.text, session.game)),
    h("div", { class: "answers" }, buttons),
    refusal,
    state,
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
