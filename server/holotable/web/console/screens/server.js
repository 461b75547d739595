/** The admin's screen for the server itself: who can reach it, where its data is, and stopping it. */

import { fill, h } from "../../common/dom.js";
import { button, copyField, facts, field, form, formDialog, listOf, panel, toast } from "../widgets.js";
import { networkSwitch } from "./network.js";

/** @import {Session} from "../session.js" */

/** @param {Session} session */
export async function serverScreen(session) {
  const server = await session.call("server.get");
  const reach = h("div", { class: "fields", role: "status" });
  const showReach = (/** @type {Json} */ latest) => fill(reach, localAddresses(latest));
  showReach(server);
  return h(
    "div",
    { class: "page medium" },
    panel("Players in the room", networkSwitch(session, server, showReach), reach),
    panel("Players at home", publicAddress(session, server)),
    panel(
      "This server",
      facts([["Version", server.version]]),
      copyField("Data folder", server.data),
      h("small", {}, "It holds your tables, your library and their backups."),
      h("div", { class: "buttons" }, stopButton(session)),
    ),
  );
}

/** @param {Json} server */
function localAddresses({ network, addresses }) {
  const local = addresses.filter((/** @type {Json} */ { card }) => card);
  if (!network) return h("p", {}, "Other devices on your network cannot connect.");
  if (!local.length) return h("p", { class: "notice" }, "This computer is on no network. Join the Wi-Fi.");
  const row = (/** @type {Json} */ { url, card }) => h("div", {}, h("strong", {}, url), h("small", {}, card));
  return [
    h("p", {}, "Phones on the same Wi-Fi can connect. Invite them from a table’s Players screen."),
    listOf("ul", { class: "list" }, local.map(row)),
    h("small", {}, "If this computer’s firewall asks about Holotable, allow it on private networks."),
  ];
}

/**
 * @param {Session} session
 * @param {Json} server
 */
function publicAddress(session, { public_url: url, fixed }) {
  const input = h("input", { value: url, inputmode: "url", autocomplete: "off", spellcheck: "false" });
  if (fixed.public_url) {
    input.readOnly = true;
    const hint = "Holotable was started with --public-url or HOLOTABLE_PUBLIC_URL, which wins over this box.";
    return field("Public address", input, hint);
  }
  const save = async () => {
    input.value = (await session.call("server.configure", { public_url: input.value })).public_url ?? "";
    const isPlain = input.value.startsWith("http:");
    const saved = `Saved. Invitations now carry this address${isPlain ? ", which is not encrypted" : ""}.`;
    toast(input.value ? saved : "Invitations no longer carry a public address.");
  };
  const hint =
    "Start a tunnel, as the manual’s Joining page shows, and paste its address here. " +
    "A tunnel works with the switch above off. Empty this box when the tunnel has ended.";
  return form(field("Public address", input, hint), "Save address", save);
}

/** @param {Session} session */
function stopButton(session) {
  const stop = async () => {
    await session.call("server.stop");
    session.close();
    document.title = "Holotable has stopped";
    const page = panel(
      "Holotable has stopped",
      h("p", {}, "Everything is saved, and you can close this tab. To play again, start Holotable."),
    );
    document.querySelector("header.top")?.replaceChildren(h("h1", {}, "Holotable"));
    document.querySelector("main")?.replaceChildren(h("div", { class: "page narrow", role: "alert" }, page));
    addEventListener("hashchange", () => location.reload());
  };
  const warning = () =>
    h(
      "p",
      {},
      "Everyone at every table is disconnected, and nothing is lost. This page cannot start it again.",
    );
  return button("Stop the server", () => formDialog("Stop the server?", warning(), "Stop it", stop));
}
