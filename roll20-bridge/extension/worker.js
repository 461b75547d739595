/** The extension's background, which alone may reach a server on the GM's computer from a public site. */

import { Relay } from "./relay.js";

// Browsers stop a background that has not used an extension API for 30 seconds.
const STAY_AWAKE_MS = 20_000;

/** @type {Set<chrome.runtime.Port>} */
const popups = new Set();
/** @type {Map<Tab, Obstacle>} The tabs that cannot send. The relay has only the others. */
const hindered = new Map();
const relay = new Relay(showReport);

function showReport() {
  for (const popup of popups) popup.postMessage({ ...relay.report(), obstacles: [...hindered.values()] });
}

async function loadPairing() {
  const pairing = /** @type {Pairing | undefined} */ ((await chrome.storage.local.get("pairing")).pairing);
  // One that release 0.1.0 made has no secret, and has to be made again.
  relay.pair(pairing?.secret ? pairing : null);
}

/** @param {chrome.runtime.Port} port */
function serveTab(port) {
  /** @type {Tab} */
  const tab = { type: (line) => port.postMessage(line) };
  /** @param {{frame?: string, obstacle?: Obstacle | null}} message */
  const hear = ({ frame, obstacle }) => {
    if (frame) return relay.hear(tab, frame);
    if (obstacle) hindered.set(tab, obstacle);
    else hindered.delete(tab);
    return obstacle ? relay.removeTab(tab) : relay.addTab(tab);
  };
  const leave = () => {
    hindered.delete(tab);
    relay.removeTab(tab);
  };
  port.onMessage.addListener((message) => loaded.then(() => hear(message)));
  port.onDisconnect.addListener(() => loaded.then(leave));
}

/** @param {chrome.runtime.Port} port */
function servePopup(port) {
  popups.add(port);
  port.onDisconnect.addListener(() => popups.delete(port));
  loaded.then(showReport);
}

const loaded = loadPairing();
chrome.storage.local.onChanged.addListener(loadPairing);
chrome.runtime.onConnect.addListener((port) => (port.name === "popup" ? servePopup(port) : serveTab(port)));
// Each new start types knocks into chat. In Firefox an open socket does not count as use.
setInterval(() => relay.report().mod !== "silent" && chrome.runtime.getPlatformInfo(), STAY_AWAKE_MS);
