/** Guided steps for Foundry, Roll20 and OBS. */

import { fill, h } from "../../common/dom.js";
import { ADDRESS } from "../signin.js";
import { button, copyField, listOf, panel } from "../widgets.js";
import { guidedTabletop } from "./first-shot.js";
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
      listOf("ol", { class: "guide" }, steps.map(paragraphs)),
      keys.list(isOurs, "Not set up yet."),
    );
  };
  const guides = Object.entries({
    Foundry: guide(
      "Foundry VTT",
      "Foundry",
      "Only the GM sets it up. Players need nothing.",
      foundrySteps(session),
    ),
    Roll20: guide(
      "Roll20",
      "Roll20",
      "Needs a Pro game, and Chrome, Edge or Firefox for the GM.",
      roll20Steps(session),
    ),
    OBS: guide("OBS", "Overlay", "Shows public rolls on your stream.", overlaySteps(session, keys)),
  });
  const chosen = guidedTabletop(session);
  guides.sort(([one], [other]) => Number(other === chosen) - Number(one === chosen));
  return h(
    "div",
    { class: "page columns thirds" },
    guides.map(([, node]) => node),
  );
}

/** @param {any} step Its sentences and its controls. */
function paragraphs(step) {
  return [step].flat().map((part) => (typeof part === "string" ? h("p", {}, part) : part));
}

/** @param {Session} session */
function foundrySteps(session) {
  return [
    [
      "On Foundry’s Setup screen, open Add-on Modules, press Install Module and paste this.",
      copyField("Manifest URL", `${session.publicUrl}/bridge/foundry/module.json`),
      "If Foundry is hosted or runs in Docker, unzip this into its Data/modules/holotable folder.",
      download("Download the module", "bridge/foundry.zip"),
    ],
    "In your world, open Game Settings, then Manage Modules, and tick Holotable.",
    [
      "Click “Holotable: click to pair” at the top of Foundry. Enter these, and press Pair.",
      pairing(session, "Foundry"),
    ],
    "Target a token, right-click your own, press its dice button and pick a weapon.",
  ];
}

/** @param {Session} session */
function roll20Steps(session) {
  return [
    [
      "Download this, and unzip it somewhere it can stay.",
      download("Download the bridge", "bridge/roll20.zip"),
    ],
    [
      "Load the extension. In Chrome or Edge, open chrome://extensions, turn on Developer mode, press Load " +
        "unpacked and pick the “extension” folder.",
      "In Firefox, open about:debugging, press This Firefox and Load Temporary Add-on, and pick " +
        "manifest.json in that folder. It lasts until Firefox closes.",
    ],
    [
      "Click “Holotable relay” under the browser’s puzzle piece. Enter these, and press Pair.",
      pairing(session, "Roll20"),
    ],
    "Press Copy the Mod in the same popup. That copy holds the table’s secret, so keep it from your players.",
    "On your game’s page, open Settings, Mod (API) Scripts, New Script. Paste, and press Save Script.",
    h(
      "p",
      {},
      "Open the game as its GM, with chat docked. Type ",
      h("code", {}, "!ht setup"),
      ", then ",
      h("code", {}, "!ht check"),
      ".",
    ),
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
