/** What each browser adds to a card for its own user: a secret's contents, and the buttons. */

import { ask } from "../relay.js";
import { button, buttonRow, folded, h, t } from "../text.js";
import { callFromMap, request } from "../requests.js";
import { drawCard } from "./card.js";
import { freshDice, showDice } from "./dice3d.js";
import { cardOf, isFinal } from "./messages.js";

/** Cards farther back than this wait for a click, so that loading a world asks for few. */
const DRAWN_UNASKED = 20;
const OFFERS_SHOWN = 3;

/** @type {Map<string, Promise<Json | undefined>>} */
const fetched = new Map();

/**
 * The result as this user may see it.
 * @param {Json} card
 */
function resultOf({ table, seq }) {
  const key = `${table} ${seq}`;
  const result = fetched.get(key) ?? ask("log.get", { seq }).then(({ events }) => events[0]);
  fetched.set(key, result);
  result.catch(() => fetched.delete(key));
  return result;
}

export function watchChat() {
  Hooks.on("renderChatMessageHTML", (message, html) => void decorate(message, html));
  Hooks.on("createChatMessage", (message) => {
    const card = cardOf(message);
    if (!card || !message.visible) return;
    const dice = async () => (card.secret ? freshDice((await resultOf(card)) ?? {}) : card.dice);
    showDice(dice, message).catch((error) => console.warn("Holotable: no 3D dice.", error));
  });
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
async function decorate(message, html) {
  const card = cardOf(message);
  const content = html.querySelector(".message-content");
  if (!card || !content || !message.visible) return;
  // A system may rewrite a message's content, which would lose the listeners, so these go beside it.
  const element = h("div", { className: "holotable-live" });
  content.after(element);
  html.classList.toggle("ht-undone", Boolean(card.undone));
  if (!card.secret && (!card.asks || card.undone)) return element.append(buttons(card, {}));
  const draw = async () => {
    const result = (await resultOf(card)) ?? {};
    if (card.secret && result.summary) {
      element.append(drawCard(result));
      html.classList.add("ht-revealed");
    }
    show.remove();
    element.append(buttons({ ...card, final: isFinal(result) }, result));
  };
  const show = button(t("card.show"), draw);
  const recent = game.messages.contents.slice(-DRAWN_UNASKED).some((one) => one.id === message.id);
  if (recent) await draw().catch(() => element.append(show));
  else element.append(show);
}

/**
 * @param {Json} card
 * @param {Json} result
 */
function buttons({ seq, undone, final }, { prompts = [], offers = [] }) {
  if (undone) return h("p", { className: "ht-note" }, t("card.undone"));
  // The params of a secret roll's offer hold its visibility, which wins over the roll mode.
  const offered = offers.map((/** @type {Json} */ { label, method, params }) =>
    button(label, () => request(method, params)),
  );
  const many = offered.length > OFFERS_SHOWN ? offered.splice(0) : [];
  const takeBack = button(t("card.undo"), () => callFromMap("undo", { seq }), { className: "ht-undo" });
  return h(
    "div",
    { className: "ht-actions" },
    prompts.map(drawPrompt),
    many.length > 0 && folded(t("card.offers", { count: many.length }), buttonRow(many)),
    buttonRow(offered, game.user.isGM && !final && takeBack),
  );
}

/** @param {Json} prompt */
function drawPrompt({ id, text, options, labels, owner, default: fallback }) {
  const remember = h("input", { type: "checkbox" });
  const answers = options.map((/** @type {unknown} */ value, /** @type {number} */ index) =>
    button(labels[index], () => ask("prompt.answer", { prompt: id, value, remember: remember.checked }), {
      className: value === fallback ? "ht-default" : "",
    }),
  );
  return h(
    "div",
    { className: "ht-prompt" },
    h("p", {}, text),
    buttonRow(answers),
    Boolean(owner) && h("label", {}, remember, t("card.remember")),
  );
}
