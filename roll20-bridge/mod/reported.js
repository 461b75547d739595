/** Public rolls that Roll20 made itself, as from a sheet's buttons, reported for the overlay. */

import { playersOfCombatant } from "./board/tokens.js";
import { isLinked } from "./link.js";
import { ask, hasGmRights } from "./requests.js";
import { ignoreFault } from "./sandbox.js";
import { shortened } from "./sheets/fields.js";
import { table } from "./table.js";

const PUBLIC = ["general", "emote", "desc"];
const MAX_DICE = 200;

/**
 * @param {any} roll Any part of Roll20's tree of results.
 * @returns {Json[]}
 */
function diceIn(roll) {
  if (roll?.type !== "R" || roll.table) return [roll?.rolls ?? []].flat(2).flatMap(diceIn);
  /** @param {Json} die */
  const reported = ({ v, d }) => ({ sides: roll.sides, face: v, counted: !d });
  return (roll.results ?? []).map(reported);
}

/**
 * @param {ChatMessage} message
 * @returns {{formula: string, roll: Json} | undefined} The first that was shown and had dice.
 */
function rollIn({ type, content, origRoll = "", inlinerolls = [] }) {
  if (type === "rollresult") return { formula: origRoll, roll: JSON.parse(content) };
  const shown = PUBLIC.includes(type) ? [...content.matchAll(/\$\[\[(\d+)\]\]/g)] : [];
  return shown
    .map(([, index]) => inlinerolls[Number(index)] ?? {})
    .map(({ expression, results }) => ({ formula: expression, roll: results }))
    .find(({ roll }) => diceIn(roll).length);
}

/** @param {ChatMessage} message */
export async function report(message) {
  const { formula, roll } = (isLinked() && rollIn(message)) || {};
  if (!roll || !Number.isFinite(roll.total)) return;
  const { playerid: player, rolledByCharacterId: character, content } = message;
  // This is whoever the player is speaking as, who need not be the owner of the sheet.
  const who = message.who.replace(/ \(GM\)$/, "");
  const actors = [...table.combatants.values()].filter(({ id, name, hidden }) => {
    const isRoller = character ? id === character : name === who;
    return isRoller && !hidden && (hasGmRights(player) || playersOfCombatant(id).includes(player));
  });
  const params = {
    ...(actors.length === 1 ? { actor: actors[0].id } : { speaker: shortened(who) || undefined }),
    label: shortened(/\{\{name=([^}]*)\}\}/i.exec(content)?.[1] ?? "") || undefined,
    pool: shortened(String(formula).replace(/\[[^\]]*\]|&\{\w+\}|c[sf][<>]?\d+|\s/g, "")) || "dice",
    dice: diceIn(roll).slice(0, MAX_DICE),
    total: Math.floor(roll.total),
  };
  await ask({ player, method: "roll.report", params }).catch(ignoreFault);
}
