/** Guided steps for Foundry, Roll20 and OBS. */

import { fill, h } from "../../shared/dom.js";
import { ADDRESS } from "../signin.js";
import { button, copyField, panel } from "../widgets.js";
import { Keys, light } from "./keys.js";
import { overlaySteps } from "./obs.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function connectScreen(session, signal) {
  const keys = new Keys(session, signal);
  await keys.refresh();
  /**
   * @param {string} title
   * @param {string} keyName What its keys are called.
   * @param {string} lead
   * @param {any[]} steps
   */
  const guide = (title, keyName, lead, steps) => {
    /** @param {Record<string, any>} key */
    const isOurs = (key) => key.name.includes(keyName);
    return panel(
      title,
      h(
        "div",
        { class: "corner", role: "status" },
        keys.view(isOurs, (own) => light(own.some((key) => key.connections))),
      ),
      h("p", { class: "lead" }, lead),
      h(
        "ol",
        { class: "guide" },
        steps.map((step) => h("li", {}, step)),
      ),
      keys.list(isOurs, "Not set up yet."),
    );
  };
  return h(
    "div",
    { class: "page columns thirds" },
    guide("Foundry VTT", "Foundry", "Only the GM sets it up. Players need nothing.", foundrySteps(session)),
    guide("Roll20", "Roll20", "Needs a Pro game, and Chrome or Edge for the GM.", roll20Steps(session)),
    guide("OBS", "Overlay", "Shows public rolls on your stream.", overlaySteps(session, keys)),
  );
}

/** @param {Session} session */
function foundrySteps(session) {
  return [
    [
      h("p", {}, "On Foundry’s Setup screen, open Add-on Modules, press Install Module and paste this."),
      copyField("Manifest URL", `${session.publicUrl}/bridge/foundry/module.json`),
      h("p", {}, "If Foundry is hosted elsewhere, unzip this into its modules folder as “holotable”."),
      download("Download the module", "bridge/foundry.zip"),
    ],
    h("p", {}, "In your world, open Manage Modules and turn on Holotable."),
    [
      h("p", {}, "Open Holotable’s settings there, and enter the address and a code."),
      pairing(session, "Foundry"),
    ],
  ];
}

/** @param {Session} session */
function roll20Steps(session) {
  return [
    [
      h("p", {}, "Download the bridge and unzip it somewhere it can stay."),
      download("Download the bridge", "bridge/roll20.zip"),
    ],
    h(
      "p",
      {},
      "In your game’s Settings, open Mod Scripts, add a new script and paste in the Mod from that folder.",
    ),
    h(
      "p",
      {},
      "At chrome://extensions, turn on Developer mode, press Load unpacked and choose the extension folder.",
    ),
    [h("p", {}, "Open the extension, and enter the address and a code."), pairing(session, "Roll20")],
  ];
}

/**
 * @param {string} label
 * @param {string} path
 */
function download(label, path) {
  return h("a", { class: "button", href: `${ADDRESS}/${path}`, download: true }, label);
}

/**
 * @param {Session} session
 * @param {string} name
 */
function pairing(session, name) {
  const made = h("div", { class: "made code" });
  const pair = async () => {
    const { code, seconds } = await session.call("pair.create", { name });
    const note = h("small", {}, `It works once, within ${Math.round(seconds / 60)} minutes.`);
    fill(made, copyField(`${name} pairing code`, code), note);
    setTimeout(
      () => note.isConnected && fill(made, h("small", {}, "That code has run out.")),
      seconds * 1000,
    );
  };
  return [
    copyField("Server address", session.publicUrl),
    button("Make a pairing code", pair, { class: "primary" }),
    made,
  ];
}
