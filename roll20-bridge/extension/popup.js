/** Pairs the relay with a table, and shows the state of each leg of the link. */

import { SUGGESTED_ADDRESS } from "./address.js";
import { baseUrl, callOnce } from "./client.js";

/** @typedef {[mood: "good" | "bad" | "", text: string]} Line */

/** @type {Record<RelayReport["mod"], Line>} */
const MOD = {
  found: ["good", "The Mod is answering."],
  silent: ["bad", "The Mod has not answered. Is it saved and running, and did you join as the GM?"],
  mismatched: ["bad", "The Mod is from another download. Paste the holotable.js that came with this relay."],
};
/** @type {Record<ServerState, Line>} */
const SERVER = {
  linked: ["good", "Linked. Type !ht in Roll20's chat."],
  standby: ["", "Standing by: another bridge is serving this table."],
  connecting: ["", "Connecting."],
  offline: ["bad", "No answer. Check that Holotable is running."],
  refused: ["bad", "The server no longer accepts this relay. Pair it again."],
  idle: ["", "Connects once the Mod answers."],
  unpaired: ["", "Connects once paired."],
};

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const form = /** @type {HTMLFormElement} */ (element("form"));

/**
 * @param {string} id
 * @param {Line} line
 */
function showLine(id, [mood, text]) {
  element(`#${id}`).className = mood;
  element(`#${id} span`).textContent = text;
}

/** @param {RelayReport} report */
function show({ pairing, tabs, mod, server }) {
  showLine("table", pairing ? ["good", `${pairing.table} at ${pairing.address}`] : ["", "Not paired yet."]);
  showLine("mod", tabs ? MOD[mod] : ["", "Open your game, or reload it if it is open."]);
  showLine("server", SERVER[server]);
  form.hidden = Boolean(pairing) && server !== "refused";
  element("#unpair").hidden = !form.hidden;
}

function watch() {
  const port = chrome.runtime.connect({ name: "popup" });
  port.onMessage.addListener(show);
  port.onDisconnect.addListener(watch);
}

async function pair() {
  const address = baseUrl(form.address.value);
  const params = { code: form.code.value.trim(), name: "Roll20 relay" };
  const { key, role, table } = await callOnce(address, "pair.redeem", params);
  if (role !== "gm") throw new Error(`That code was for a ${role}. The relay needs a GM's code.`);
  await chrome.storage.local.set({ pairing: { address, key, table: table.name } });
  form.code.value = "";
}

form.address.value = SUGGESTED_ADDRESS;
form.addEventListener("submit", (event) => {
  event.preventDefault();
  element("#fault").textContent = "";
  pair().catch((error) => (element("#fault").textContent = error.message));
});
element("#unpair").addEventListener("click", () => chrome.storage.local.remove("pairing"));
watch();
