/** Listens to Roll20. What this file exports is `Holotable`, for other Mods. */
/* global on, playerIsGM */

import { RELAY_COMMAND } from "../extension/wire/channel.js";
import { lastUsed } from "./board/tokens.js";
import { dispatch } from "./commands/dispatch.js";
import { trackerEdited } from "./edits/order.js";
import { flush } from "./edits/outbox.js";
import { keepUp, sheetEdited, tokenDeleted, tokenPlaced, tokenRecast } from "./edits/roster.js";
import { attributeEdited, tokenEdited } from "./edits/status.js";
import { knock, receive } from "./link.js";
import { report } from "./reported.js";
import { ask } from "./requests.js";
import { applyResult, loaded } from "./results.js";
import { guarded, ignoreFault } from "./sandbox.js";
import { adopt, store } from "./store.js";
import { table } from "./table.js";

/**
 * Calls a method with the GM's rights, or with those of `options.player`.
 * @param {string} method
 * @param {Json} params A token's id may stand wherever a combatant is wanted.
 * @param {(error: Error | null, result?: Json) => unknown} [callback] Called once the tokens show the result.
 * @param {{player?: string}} [options]
 */
export function request(method, params, callback = () => {}, { player } = {}) {
  loaded()
    .then(() => ask({ player, method, params, whole: true }))
    .then(guarded((result) => callback(null, result)), guarded((error) => callback(error)));
}

/**
 * @param {Json} status
 * @param {boolean} isNew
 */
async function onLink(status, isNew) {
  // A server that is behind the Mod has been restored from a backup.
  if (status.table.id !== store().table?.id || status.seq < store().applied) {
    adopt(status.table, status.seq);
    table.loaded = false;
  } else if (!isNew) return;
  await flush();
  await keepUp();
}

/** @param {ChatMessage} message */
function hear(message) {
  const { playerid, type, content } = message;
  if (playerid === "API") return undefined;
  if (type !== "api") return report(message);
  const [command, frame = ""] = content.trim().split(/\s+/, 2);
  if (["!ht", "!eed"].includes(command.toLowerCase())) return dispatch(message);
  const fromRelay = command === RELAY_COMMAND && playerIsGM(playerid);
  return fromRelay && receive(frame, { onLink, onResult: applyResult }).catch(ignoreFault);
}

/** @param {Roll20Object} attribute */
function attributeChanged(attribute) {
  sheetEdited(attribute.get("_characterid"));
  return attributeEdited(attribute);
}

/** @type {Record<string, (subject: Roll20Object, before: Json) => unknown>} */
const ONCE_THERE_IS_A_TABLE = {
  "add:attribute": attributeChanged,
  "change:attribute": attributeChanged,
  "destroy:attribute": (attribute) => sheetEdited(attribute.get("_characterid")),
  "change:character": (character) => sheetEdited(character.id),
  "add:graphic": tokenPlaced,
  "change:graphic": tokenEdited,
  "change:graphic:layer": tokenRecast,
  "change:graphic:name": tokenRecast,
  "change:graphic:represents": tokenPlaced,
  "destroy:graphic": tokenDeleted,
  "change:campaign:playerpageid": () => lastUsed.clear(),
  "change:campaign:turnorder": trackerEdited,
};

on("ready", guarded(() => {
  on("chat:message", guarded(hear));
  for (const [event, handler] of Object.entries(ONCE_THERE_IS_A_TABLE)) {
    on(event, guarded((subject, before) => store().table && handler(subject, before)));
  }
  knock();
}));
