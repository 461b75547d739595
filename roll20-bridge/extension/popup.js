/** Pairs the relay with a table, hands out its Mod, and shows the state of each leg of the link. */

import { baseUrl, callOnce } from "./client.js";

/** @typedef {[mood: "good" | "bad" | "", text: string]} Line */

const USUAL_ADDRESS = "http://127.0.0.1:7770";
const PASTE_IT =
  "Copied. On your game's page, open Settings, then Mod (API) Scripts. Paste it into a new script, " +
  "or over the old one, and save. It holds this table's secret, so keep it from your players.";
/** @type {Record<RelayReport["mod"] | Obstacle | "no_tab" | "unpaired", Line>} */
const ROLL20 = {
  found: ["good", "The Mod is answering."],
  silent: [
    "bad",
    "The Mod has not answered. Is it pasted in and saved, did you join as the GM, and is /talktomyself off?",
  ],
  mismatched: ["bad", "The Mod is from another table or version. Copy the Mod, and paste it over that."],
  talking_to_myself: ["bad", "You are talking to yourself, so nothing is sent. Type /talktomyself to stop."],
  no_chat: ["bad", "The game has no chat box to send from. Let it load, or dock chat if it is popped out."],
  no_tab: ["", "Open your game, or reload it if it is open."],
  unpaired: ["", "Looks for the Mod once paired."],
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

/** @param {PopupReport} report */
function roll20State({ pairing, tabs, mod, obstacles }) {
  if (tabs) return pairing ? mod : "unpaired";
  // A sheet in a window of its own has no chat box either, and that is no fault.
  return obstacles.find((one) => one !== "no_chat") ?? obstacles[0] ?? "no_tab";
}

/** @param {PopupReport} report */
function show(report) {
  const { pairing, mod, server } = report;
  showLine("table", pairing ? ["good", `${pairing.table} at ${pairing.address}`] : ["", "Not paired yet."]);
  showLine("mod", ROLL20[roll20State(report)]);
  showLine("server", SERVER[server]);
  form.hidden = Boolean(pairing) && server !== "refused";
  element("#paired").hidden = !form.hidden;
  element("#copy").classList.toggle("main", mod !== "found" && !report.obstacles.length);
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
  const { secret } = await callOnce(address, "pair.secret", {}, key).catch((error) => {
    throw error.kind === "unknown_method" ? new Error("That server is too old. Update Holotable.") : error;
  });
  await chrome.storage.local.set({ pairing: { address, key, secret, table: table.name } });
  form.code.value = "";
}

async function copyMod() {
  const { secret } = /** @type {Pairing} */ ((await chrome.storage.local.get("pairing")).pairing);
  const script = await (await fetch("holotable.js")).text();
  await navigator.clipboard.writeText(script.replace('"$secret"', () => JSON.stringify(secret)));
  element("#copied").textContent = PASTE_IT;
}

/**
 * @param {() => Promise<unknown>} work
 * @returns {(event: Event) => void} A handler that shows what went wrong.
 */
const trying = (work) => (event) => {
  event.preventDefault();
  element("#fault").textContent = element("#copied").textContent = "";
  work().catch((error) => (element("#fault").textContent = error.message));
};

// A popup closes when the GM goes to fetch the code, and would forget a typed address.
form.address.value = localStorage.getItem("address") ?? USUAL_ADDRESS;
form.address.addEventListener("input", () => localStorage.setItem("address", form.address.value));
form.addEventListener("submit", trying(pair));
element("#copy").addEventListener("click", trying(copyMod));
element("#unpair").addEventListener("click", trying(() => chrome.storage.local.remove("pairing")));
watch();
