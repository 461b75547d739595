/** Where invitations lead, and the cards of those made on this screen: a QR code, a code and a link. */

import { fill, h } from "../../common/dom.js";
import { ADDRESS } from "../signin.js";
import { copyField, field, focusFirst, region, select } from "../widgets.js";
import { networkSwitch } from "./network.js";

/**
 * @import {Session} from "../session.js"
 * @import {Keys} from "./keys.js"
 */

export class Invitations {
  /** Says where they lead, and offers the switch while the network is off. */
  reach = h("div", { class: "fields" });
  cards = h("div", { class: "fields" });
  #where = h("div");
  #session;
  /** @type {Json} What `invitation.addresses` returns. */
  #known = { addresses: [] };
  /** @type {string | undefined} */
  #chosen;
  /** @type {Map<string, Json>} By the id of their key, oldest first. */
  #made = new Map();
  /** @type {Map<string, string>} QR codes, by link. */
  #images = new Map();
  #regions;

  /**
   * @param {Session} session
   * @param {Keys} keys
   */
  constructor(session, keys) {
    this.#session = session;
    const cards = () =>
      [...this.#made.values()].reverse().flatMap((one) => {
        const key = keys.all.find(({ id }) => id === one.id);
        const link = this.#link(one);
        const [image, isOver] = [this.#images.get(link), Date.now() > one.ends];
        return key ? { ...one, name: key.name, isIn: key.connections > 0, link, image, isOver } : [];
      });
    this.#regions = [
      region(
        this.#where,
        () => this.#known,
        () => this.#destination(),
      ),
      region(this.cards, cards, (all) => all.map((one) => this.#card(one))),
    ];
    // The header already says when the server is away.
    keys.addEventListener("change", () => this.refresh().catch(() => {}));
  }

  async load() {
    const server = this.#session.isAdmin && (await this.#session.call("server.get"));
    const offer = server && !server.network && networkSwitch(this.#session, server, () => this.refresh());
    fill(this.reach, this.#where, offer);
    await this.refresh();
  }

  /** @param {Json} invitation As the server gave it. */
  async add(invitation) {
    this.#made.delete(invitation.id);
    this.#made.set(invitation.id, { ...invitation, ends: Date.now() + invitation.seconds * 1000 });
    await this.refresh();
    focusFirst(this.cards, "button");
    this.cards.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  async refresh() {
    this.#known = await this.#session.call("invitation.addresses");
    for (const link of this.#address ? [...this.#made.values()].map((one) => this.#link(one)) : [])
      if (!this.#images.has(link))
        this.#images.set(link, (await this.#session.call("invitation.qr", { link })).image);
    for (const draw of this.#regions) draw();
  }

  /** @returns {Json[]} */
  get #addresses() {
    const { addresses } = this.#known;
    // A proxy that the server has not been told of, or a container's host, is known only to this page.
    const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
    const isListed = addresses.some((/** @type {Json} */ { url }) => url === ADDRESS);
    return isLocal || isListed ? addresses : [...addresses, { url: ADDRESS, card: "This page" }];
  }

  /** @returns {string | undefined} None, if no other device can connect. */
  get #address() {
    return (this.#addresses.find(({ url }) => url === this.#chosen) ?? this.#addresses[0])?.url;
  }

  /** @param {Json} invitation */
  #link({ key }) {
    return `${this.#address ?? ADDRESS}/#${new URLSearchParams({ key })}`;
  }

  #destination() {
    const [addresses, { network }] = [this.#addresses, this.#known];
    const ask = this.#session.isAdmin ? "" : " Whoever runs the server can let it in, on the Server screen.";
    if (!addresses.length) {
      const why = network ? "This computer is on no network" : "The local network is off";
      const text = `${why}, so invitations open only on this computer.${network ? "" : ask}`;
      return h("p", { class: "notice" }, text);
    }
    const off = !network && h("p", {}, `The local network is off.${ask}`);
    if (addresses.length === 1) return [h("p", {}, `Invitations lead to ${addresses[0].url}.`), off];
    const choice = select(
      addresses.map(({ url, card }) => [url, `${url} (${card ?? "public"})`]),
      this.#address,
    );
    choice.addEventListener("input", () => {
      this.#chosen = choice.value;
      this.refresh().catch(() => {});
    });
    return [field("Address", choice, "If a phone cannot open its invitation, try another."), off];
  }

  /** @param {Json} invitation */
  #card({ name, code, seconds, link, image, isIn, isOver }) {
    const typed = isOver
      ? h("p", {}, "The short code has run out. The link still works.")
      : [
          h(
            "p",
            {},
            image ? "Scan this, or open " : "Open ",
            h("strong", {}, link.split("/#")[0]),
            " and type:",
          ),
          h("p", { class: "short-code" }, code),
          h("small", {}, `The short code works once, within ${seconds / 60} minutes.`),
        ];
    return h(
      "div",
      { class: "made", role: "group", "aria-label": `Invitation for ${name}` },
      h("strong", {}, isIn ? `${name} has joined` : `For ${name}`),
      h(
        "div",
        { class: "invitation" },
        image && h("img", { src: image, alt: `QR code for ${name}` }),
        h("div", {}, typed),
      ),
      copyField(`Link for ${name}`, link),
      h("small", {}, "Pass it on before you leave this screen. Whoever has it can sign in with it."),
    );
  }
}
