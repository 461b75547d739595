/** The service worker, which alone may reach a server on the GM's computer from a public site. */

import { Relay } from "./relay.js";

/** @type {Set<chrome.runtime.Port>} */
const popups = new Set();
const relay = new Relay(() => popups.forEach((popup) => popup.postMessage(relay.report())));

async function loadPairing() {
  const { pairing } = await chrome.storage.local.get("pairing");
  relay.pair(/** @type {Pairing | undefined} */ (pairing) ?? null);
}

const loaded = loadPairing();
chrome.storage.local.onChanged.addListener(loadPairing);

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === "popup") {
    popups.add(port);
    port.onDisconnect.addListener(() => popups.delete(port));
    loaded.then(() => popups.has(port) && port.postMessage(relay.report()));
    return;
  }
  /** @type {Tab} */
  const tab = { type: (line) => port.postMessage(line) };
  port.onMessage.addListener((frame) => loaded.then(() => relay.hear(tab, frame)));
  port.onDisconnect.addListener(() => loaded.then(() => relay.removeTab(tab)));
  loaded.then(() => relay.addTab(tab));
});
