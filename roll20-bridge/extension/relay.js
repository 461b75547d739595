/** Finds the Mod through the open Roll20 tabs, and keeps a link to the server for as long as it answers. */

import { Link } from "./link.js";
import { toJsonBytes } from "./wire/base32.js";
import { ANYONE, Channel, RELAY_COMMAND } from "./wire/channel.js";

// A tab's chat box is on the page some time before Roll20 has connected it.
const KNOCK_AFTER_MS = [0, 3_000, 10_000, 25_000];
const RESEND_MS = 3_000;
const RESENDS = 7;

/** @param {Json} message */
async function deflated(message) {
  const plain = new Blob([Uint8Array.from(toJsonBytes(message))]).stream();
  const packed = await new Response(plain.pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return [...new Uint8Array(packed)];
}

export class Relay {
  /** @type {Set<Tab>} */
  #tabs = new Set();
  /** @type {Channel | null} There is none until pairing has brought the secret. */
  #channel = null;
  /** @type {Promise<unknown>} Messages are typed in order, however long each takes to deflate. */
  #typing = Promise.resolve();
  /** @type {{id: string, campaign: string, tab: Tab} | null} */
  #mod = null;
  /** @type {Pairing | null} */
  #pairing = null;
  /** @type {Link | null} */
  #link = null;
  /** @type {Set<string>} The ids of the Mod's calls that are under way. */
  #working = new Set();
  /** @type {{seq: number, confirm: (done: boolean) => void} | null} */
  #delivery = null;
  #onChange;

  /** @param {() => void} onChange Called when `report` may have changed. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @returns {RelayReport} */
  report() {
    return {
      pairing: this.#pairing && { address: this.#pairing.address, table: this.#pairing.table },
      tabs: this.#tabs.size,
      mod: this.#mod ? "found" : this.#channel?.mismatched ? "mismatched" : "silent",
      server: this.#link?.state ?? (this.#pairing ? "idle" : "unpaired"),
    };
  }

  /** @param {Pairing | null} pairing */
  pair(pairing) {
    this.#pairing = pairing;
    this.#startOver();
  }

  /** @param {Tab} tab */
  addTab(tab) {
    if (this.#tabs.has(tab)) return;
    this.#tabs.add(tab);
    this.#knock(tab);
    this.#onChange();
  }

  /** @param {Tab} tab */
  removeTab(tab) {
    this.#tabs.delete(tab);
    if (this.#mod?.tab === tab) this.#startOver();
    this.#onChange();
  }

  /**
   * @param {Tab} tab
   * @param {string} frame
   */
  hear(tab, frame) {
    const { from, message } = (this.#tabs.has(tab) && this.#channel?.receive(frame)) || {};
    if (!from || !message) return this.#onChange();
    if (message.type === "here") this.#meet({ id: from, campaign: message.campaign, tab });
    else if (from !== this.#mod?.id) this.#type(tab, from, { type: "knock" });
    else if (message.type === "knock") this.#announce();
    else if (message.type === "call") this.#answer(message);
    else if (message.seq === this.#delivery?.seq) this.#delivery?.confirm(true);
  }

  /** @param {Tab} tab */
  #knock(tab) {
    const knock = () => !this.#mod && this.#type(tab, ANYONE, { type: "knock" });
    for (const wait of KNOCK_AFTER_MS) setTimeout(knock, wait);
  }

  /** @param {{id: string, campaign: string, tab: Tab}} mod */
  #meet(mod) {
    const known = this.#mod;
    if (known && known.campaign !== mod.campaign && known.tab !== mod.tab) {
      return this.#type(mod.tab, mod.id, { type: "status", state: "elsewhere" });
    }
    this.#mod = mod;
    if (!this.#link) return this.#relink();
    this.#announce();
    // What was on its way to the sandbox before it restarted is sent again at once.
    if (known?.id !== mod.id) this.#delivery?.confirm(false);
  }

  /** Gives up the lease, so that another GM's relay can take over, and looks for the Mod afresh. */
  #startOver() {
    this.#mod = null;
    this.#channel = this.#pairing && new Channel(this.#pairing.secret, "R");
    this.#relink();
    this.#tabs.forEach((tab) => this.#knock(tab));
  }

  #relink() {
    const old = this.#link;
    this.#link = null;
    old?.close();
    this.#delivery?.confirm(false);
    if (this.#pairing && this.#mod) {
      /** @type {Link} */
      const link = new Link(this.#pairing, {
        onChange: () => link === this.#link && this.#announce(),
        deliver: (message) => this.#deliver(link, message),
        onFault: () => link === this.#link && this.#startOver(),
      });
      this.#link = link;
    }
    this.#announce();
  }

  #announce() {
    this.#send({ type: "status", state: this.report().server, ...this.#link?.place });
    this.#onChange();
  }

  /** @param {Json} call */
  async #answer(call) {
    const { id } = call;
    if (this.#working.has(id)) return this.#send({ type: "working", id });
    if (this.#link?.state !== "linked") return this.#announce();
    this.#working.add(id);
    const reply = await this.#link.answer(call);
    this.#working.delete(id);
    // If none reaches it, the Mod asks again, under the same key, through whichever relay is then linked.
    if (reply) this.#send({ type: "news", results: [], replies: [reply] });
  }

  /**
   * Resolves only once the Mod has confirmed, since the server is then told that it was applied.
   * @param {Link} link
   * @param {Json} message
   */
  async #deliver(link, message) {
    for (let tries = 0; tries < RESENDS && link === this.#link; tries++) {
      if (tries) this.#announce();
      const confirmed = await new Promise((confirm) => {
        this.#delivery = { seq: message.seq, confirm };
        setTimeout(confirm, RESEND_MS, false);
        this.#send(message);
      });
      if (confirmed) return;
    }
    throw new Error("The Mod has stopped answering.");
  }

  /** @param {Json} message */
  #send(message) {
    if (this.#mod) this.#type(this.#mod.tab, this.#mod.id, message);
  }

  /**
   * @param {Tab} tab
   * @param {string} to
   * @param {Json} message
   */
  #type(tab, to, message) {
    const channel = this.#channel;
    if (!channel) return;
    const type = async () => {
      const frames = channel.framesOfBytes(to, await deflated(message));
      if (this.#tabs.has(tab)) for (const frame of frames) tab.type(`${RELAY_COMMAND} ${frame}`);
    };
    this.#typing = this.#typing.then(type).catch((error) => console.error("Holotable:", error));
  }
}
