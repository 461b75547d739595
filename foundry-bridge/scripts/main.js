/** Holotable for Foundry VTT: sends sheets, measures, asks the server, and shows and applies its answers. */

import { api } from "./api.js";
import { watchCommands } from "./chat/commands.js";
import { watchChat } from "./chat/live.js";
import { watchSheetRolls } from "./chat/reported.js";
import { installSeams } from "./clicks/seams.js";
import { watchInput } from "./clicks/take-over.js";
import { connect } from "./link.js";
import { registerRelay } from "./relay.js";
import { MODULE, registerSettings } from "./settings.js";
import { apply, catchUp, watchFoundry } from "./sync/applier.js";
import { registerIcons } from "./sync/icons.js";
import { ADAPTERS } from "./systems/index.js";
import { ConnectionWindow, showState } from "./windows/connection.js";
import { addPanelButtons } from "./windows/panel.js";

function joinTable() {
  registerIcons();
  connect({ apply, catchUp, onState: showState });
}

/** @param {{key: string}} setting */
function onSetting({ key }) {
  if (key === `${MODULE}.table`) joinTable();
}

Hooks.once("init", () => {
  registerSettings();
  game.settings.registerMenu(MODULE, "connection", {
    name: "HOLOTABLE.connection.title",
    label: "HOLOTABLE.connection.open",
    hint: "HOLOTABLE.connection.hint",
    icon: "fa-solid fa-plug",
    type: ConnectionWindow,
    restricted: true,
  });
  registerRelay();
  watchChat();
  watchCommands();
  addPanelButtons();
});

Hooks.once("ready", () => {
  Object.assign(game, { holotable: api });
  Object.assign(game.modules.get(MODULE) ?? {}, { api });
  watchFoundry();
  watchSheetRolls();
  watchInput();
  installSeams(ADAPTERS[game.system.id]?.seams ?? []);
  Hooks.on("createSetting", onSetting);
  Hooks.on("updateSetting", onSetting);
  joinTable();
});
