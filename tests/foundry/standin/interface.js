// Windows, notices, the chat log, the token HUD and dice.
/* global game, CONFIG */
import { Hooks, merge } from "./core.js";

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: [], window: { title: "" }, position: {} };
  #renders = Promise.resolve();
  element = null;

  constructor(options = {}) {
    const chain = [options];
    for (let at = this.constructor; at.DEFAULT_OPTIONS; at = Object.getPrototypeOf(at)) {
      chain.unshift(at.DEFAULT_OPTIONS);
    }
    this.options = chain.reduce(merge, {});
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get rendered() {
    return Boolean(this.element);
  }
  render(options = {}) {
    return (this.#renders = this.#renders.then(() => this.#render(options)));
  }
  async #render(options) {
    if (!this.rendered && !options.force) return this;
    const result = await this._renderHTML({}, options);
    if (!this.element) {
      this.element = element("div", ["application", ...this.options.classes].join(" "), document.body);
      this.element.style.width = `${this.options.position.width}px`;
      const header = element("header", "window-header", this.element);
      header.innerText = this.title;
      Object.assign(element("button", "close", header), { ariaLabel: "Close", onclick: () => this.close() });
      element("section", "window-content", this.element);
    }
    this._replaceHTML(result, this.element.lastChild, options);
    return this;
  }
  async close() {
    await this.#renders;
    this.element?.remove();
    this.element = null;
    return this;
  }
}

/** A notice is HTML. */
const notify = (level) => (message) => {
  element("li", level, document.querySelector("#notifications")).innerHTML = message;
};
export const notifications = { info: notify("info"), warn: notify("warning"), error: notify("error") };

/** Inline rolls and links are found in text nodes, so entities do not hide them. */
function enrich(content) {
  const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((one) => /\[\[.*]]|@\w+\[.*]/.test(one.data))) {
    text.replaceWith(Object.assign(document.createElement("a"), { className: "inline-roll", text: "4" }));
  }
}

export function renderMessage(message) {
  const html = document.createElement("li");
  html.className = `chat-message ${message.whisper.length ? "whisper" : ""}`;
  html.dataset.messageId = message.id;
  element("header", "message-header", html).textContent = message.speaker.alias ?? message.author.name;
  const content = element("div", "message-content", html);
  content.innerHTML = message.content;
  enrich(content);
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  return html;
}

export function drawMessage(message) {
  const old = document.querySelector(`[data-message-id="${message.id}"]`);
  if (!message.visible || !game.messages.has(message.id)) return old?.remove();
  const html = renderMessage(message);
  if (old) old.replaceWith(html);
  else document.querySelector("#chat-log").append(html);
}

/** Enter a line in the chat box. Version 14 hands it over as HTML. */
export function say(line) {
  const paragraph = Object.assign(document.createElement("p"), { textContent: line });
  const text = game.release.generation >= 14 ? paragraph.outerHTML : line;
  if (!Hooks.call("chatMessage", {}, text, { user: game.user.id, speaker: {} })) return;
  if (line.startsWith("/")) return notifications.error("That is not a valid chat command.");
  return CONFIG.ChatMessage.documentClass.create({ content: text });
}

export function openHud(token) {
  const hud = document.querySelector("#token-hud");
  hud.innerHTML = '<div class="col left"></div><div class="col right"></div>';
  Hooks.callAll("renderTokenHUD", { object: token.object }, hud, {}, {});
}

export function drawControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const tool of Object.values(controls.tokens.tools).filter((one) => one.visible !== false)) {
    const button = element("button", tool.icon, document.querySelector("#controls"));
    button.ariaLabel = game.i18n.localize(tool.title);
    button.onclick = (event) => tool.onChange(event, true);
  }
}

export class Die {
  static DENOMINATION = "d";
}

export class Roll {
  static fromData({ terms, total, evaluated }) {
    if (!evaluated || terms.some((term) => !term.evaluated)) throw new Error("Unevaluated terms");
    const dice = terms
      .filter((term) => term.class !== "OperatorTerm")
      .map((term) => {
        const type = Object.values(CONFIG.Dice.terms).find((one) => one.name === term.class);
        return Object.assign(new type(), term);
      });
    return Object.assign(new Roll(), { dice, total });
  }
}

/** Dice So Nice, reduced to a list of what it was asked to show. */
export const dice3d = {
  shown: [],
  async showForRoll(roll, user, synchronize, users = null, blind = false, messageId = null) {
    Hooks.callAll("diceSoNiceRollStart", messageId, { roll, user, users, blind });
    if (synchronize) game.socket.emit("module.dice-so-nice", roll);
    for (const die of roll.dice) {
      const name = die.constructor === Die ? die.faces : die.constructor.DENOMINATION;
      this.shown.push(...die.results.map(({ result }) => `d${name}:${result}`));
    }
    return true;
  },
};
