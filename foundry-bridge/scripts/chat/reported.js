/** Public rolls that a game system made by itself are reported to the server, for the overlay. */

import { isApplying, link } from "../link.js";
import { perform } from "../perform.js";
import { idOf, owns, roster } from "../roster.js";
import { adapter } from "../systems/index.js";

const MAX_NAME = 200;
const MAX_DICE = 200;

export function watchSheetRolls() {
  Hooks.on("createChatMessage", (message) => {
    if (isApplying())
      report(message).catch((error) => console.warn("Holotable: a roll was not reported.", error));
  });
}

/** @param {ChatMessage} message */
async function report(message) {
  const { author, speaker, whisper, blind, rolls } = message;
  if (!author || whisper.length || blind || !rolls.length) return;
  const token = game.scenes.get(speaker.scene ?? "")?.tokens.get(speaker.token ?? "");
  const id = token ? idOf(token) : `actor-${speaker.actor}`;
  const known = link.table.combatants[id];
  if (token?.hidden || known?.hidden) return;
  const flavor = new DOMParser().parseFromString(message.flavor, "text/html").body.textContent;
  const clipped = (/** @type {string | null | undefined} */ text) =>
    text?.trim().slice(0, MAX_NAME) || undefined;
  const who =
    known && owns(author, roster().get(id))
      ? { actor: id }
      : { speaker: clipped(speaker.alias || author.name) };
  for (const [index, roll] of rolls.entries()) {
    const params = {
      ...who,
      label: clipped(flavor),
      pool: clipped(roll.formula),
      total: Math.trunc(roll.total ?? 0),
      dice: roll.dice.flatMap(reportedDice).slice(0, MAX_DICE),
      request_key: `message-${message.id}-${index}`,
    };
    await perform(author, { method: "roll.report", params });
  }
}

/** @param {any} term */
function reportedDice({ faces, results, constructor }) {
  const kinds = Object.entries(adapter()?.dice ?? {});
  const kind = kinds.find(([, letter]) => letter === constructor.DENOMINATION)?.[0];
  return results.map((/** @type {Json} */ { result, active }) => ({
    sides: faces,
    face: Math.max(result, 0),
    kind,
    counted: active !== false,
  }));
}
