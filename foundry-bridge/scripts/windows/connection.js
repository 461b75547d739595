/** The GM's status light, and the window behind it: pairing, the self-check and the ready macros. */

import { createMacros } from "../api.js";
import { baseUrl } from "../client.js";
import { diagnoseThisPage } from "../diagnose.js";
import { link, pair, pairing } from "../link.js";
import { selfCheck } from "../self-check.js";
import { stored } from "../settings.js";
import { ADAPTERS, adapter, automaticSettings } from "../systems/index.js";
import { button, buttonRow, h, messageOf, notify, t } from "../text.js";
import { showAnswer } from "./answer.js";
import { Window, labelled } from "./window.js";

const DEFAULT_ADDRESS = "127.0.0.1:7770";
let latest = 0;

/** @param {string} address */
async function whyUnreachable(address) {
  return t(`unreachable.${await diagnoseThisPage(address)}`, { address });
}

/** @returns {Promise<{state: string, text: string}>} */
async function status() {
  const { client, detail } = link;
  const { id, name } = stored("table");
  const address = pairing()?.address ?? "";
  if (!client)
    return { state: "unpaired", text: t(id ? "state.browserUnpaired" : "state.unpaired", { name }) };
  if (client.state === "offline") return { state: "offline", text: await whyUnreachable(address) };
  if (client.state !== "open")
    return { state: client.state, text: t(`state.${client.state}`, { address, detail }) };
  const text = t(client.applying ? "state.applying" : "state.standby", { name });
  const mismatch = ADAPTERS[game.system.id] && !adapter();
  const fault = mismatch ? "otherGame" : link.game && !link.game.relayed && "olderServer";
  return { state: "open", text: fault ? `${text} ${t(`state.${fault}`)}` : text };
}

export async function showState() {
  if (!game.user.isGM) return;
  const turn = ++latest;
  const { state, text } = await status();
  if (turn !== latest) return;
  const light =
    document.getElementById("holotable-light") ??
    document.body.appendChild(button("", () => openConnection(), { id: "holotable-light" }));
  Object.assign(light, { className: state, title: text, textContent: t(`light.${state}`) });
  for (const line of document.querySelectorAll(".holotable .ht-state")) {
    Object.assign(line, { className: `ht-state ${state}`, textContent: text });
  }
}

/** @type {ConnectionWindow | undefined} */
let opened;

function openConnection() {
  opened ??= new ConnectionWindow();
  return opened.render({ force: true });
}

export class ConnectionWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...Window.DEFAULT_OPTIONS,
    window: { title: "HOLOTABLE.connection.title", resizable: true },
  };

  /** @override */
  async draw() {
    const { state, text } = await status();
    const macros = () => createMacros().then(() => notify("info", t("notice.macros")));
    const redraw = () => this.render();
    return [
      h("p", { className: `ht-state ${state}`, role: "status" }, text),
      automaticSettings().map(([key, off]) => offerToTurnOff(key, off, redraw)),
      pairingForm(redraw),
      buttonRow(
        button(t("connection.selfCheck"), async () => showAnswer(await selfCheck())),
        button(t("connection.macros"), macros),
      ),
    ];
  }
}

/**
 * @param {string} key
 * @param {unknown} off
 * @param {() => unknown} done
 */
function offerToTurnOff(key, off, done) {
  const turnOff = () => /** @type {any} */ (game.settings).set(game.system.id, key, off).then(done);
  const why = h("p", {}, t(`automatic.${key}`));
  return h("div", { className: "ht-automatic" }, why, button(t("connection.turnOff"), turnOff));
}

/** @param {() => unknown} paired */
function pairingForm(paired) {
  const address = h("input", { type: "text", required: true, value: pairing()?.address ?? DEFAULT_ADDRESS });
  const code = h("input", { type: "text", required: true, autocomplete: "off" });
  const problem = h("p", { className: "ht-problem", role: "alert" });
  const submit = h("button", { type: "submit" }, t("connection.pair"));
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    problem.textContent = "";
    try {
      await pair(address.value, code.value);
      await paired();
      // The link may have opened while the window was being drawn.
      await showState();
    } catch (error) {
      const offline = /** @type {Json} */ (error).kind === "offline";
      problem.textContent = offline ? await whyUnreachable(baseUrl(address.value)) : messageOf(error);
    }
    submit.disabled = false;
  }
  const fields = [labelled(t("connection.address"), address), labelled(t("connection.code"), code)];
  const help = h("p", { className: "ht-hint" }, t("connection.codeHint"));
  return h("form", { onsubmit }, h("div", { className: "ht-fields wide" }, fields), help, submit, problem);
}
