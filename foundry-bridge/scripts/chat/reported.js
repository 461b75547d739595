/** Rolls made from a system's own sheet: taken over where it has a hook, and otherwise reported. */

import { isApplying, link } from "../link.js";
import { perform } from "../perform.js";
import { use } from "../requests.js";
import { idOf, idOfActor, owns, roster } from "../roster.js";
import { MODULE, stored } from "../settings.js";
import { adapter } from "../systems/index.js";
import { reporting } from "../text.js";

const MAX_NAME = 200;
const MAX_DICE = 200;

export function watchSheetRolls() {
  Hooks.on("createChatMessage", (message) => {
    if (isApplying())
      report(message).catch((error) => console.warn("Holotable: a roll was not reported.", error));
  });
}

/**
 * Make a sheet's click a Holotable request. False leaves the roll to the system.
 * @param {Actor} actor
 * @param {string} label The weapon or skill.
 */
export function takeOver(actor, label) {
  if (!stored("table").id || !adapter() || !game.settings.get(MODULE, "sheetRolls")) return false;
  const here =
    roster()
      .get(idOfActor(actor))
      ?.tokens.filter((token) => token.parent === canvas.scene) ?? [];
  if (here.length) reporting(() => use(label, {}, here.slice(0, 1)));
  return here.length > 0;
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
