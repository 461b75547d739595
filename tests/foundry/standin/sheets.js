// The two kinds of actor sheet. A system's own gives `html()` and `activateListeners(element)`.
import { Hooks } from "./core.js";

class Sheet {
  root = null;

  constructor(actor) {
    this.document = this.actor = actor;
  }
  get token() {
    return this.actor.token;
  }
  /** The frame stays from one drawing to the next, and the content is made anew. */
  async render() {
    if (!this.root) {
      this.root = Object.assign(document.createElement("div"), { className: "application sheet actor" });
      this.root.innerHTML = '<header class="window-header"><button class="close"></button></header><form>';
      this.root.firstChild.prepend(this.actor.name);
      this.root.querySelector(".close").onclick = () => this.close();
      document.body.append(this.root);
    }
    const content = Object.assign(document.createElement("form"), { innerHTML: await this.html() });
    content.className = "window-content";
    this.root.lastChild.replaceWith(content);
    this.activateListeners(content);
    this.announce();
  }
  close() {
    this.root?.remove();
    this.root = null;
  }
}

export class ActorSheet extends Sheet {
  get element() {
    return { jquery: "3", length: Number(Boolean(this.root)), 0: this.root };
  }
  announce() {
    Hooks.callAll("renderActorSheet", this, this.element, {});
  }
}

export class ActorSheetV2 extends Sheet {
  get element() {
    return this.root;
  }
  announce() {
    Hooks.callAll("renderActorSheetV2", this, this.root, {}, {});
  }
}
