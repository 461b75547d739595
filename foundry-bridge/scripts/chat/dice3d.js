/** Dice So Nice. Each browser shows the dice that it is entitled to by itself, so none are broadcast. */

import { isRefusal } from "../kit/results.js";
import { ask } from "../relay.js";
import { adapter } from "../systems/index.js";

const MOST_SHOWN = 40;

/**
 * A result's dice, without those that were shown while it waited for a choice. A refusal has none,
 * since a request that still waits will show the same dice again.
 * @param {Json} result
 * @returns {Promise<Json[]>}
 */
export async function freshDice(result) {
  if (isRefusal(result)) return [];
  const { rolls = {}, continues } = result;
  const log = continues && (await ask("log.get", { seq: continues }).catch(() => null));
  const earlier = log?.events[0]?.rolls ?? {};
  return Object.entries(rolls)
    .flatMap(([name, roll]) => roll.dice.slice(earlier[name]?.dice.length ?? 0))
    .filter((die) => !die.fixed)
    .slice(0, MOST_SHOWN)
    .map(({ kind, sides, face, symbols }) => ({ kind, sides, face, symbols }));
}

/**
 * An evaluated Roll with the server's faces. Symbol dice are left out where the system has none.
 * @param {Json[]} dice
 */
export function rollOf(dice) {
  const terms = dice.flatMap(({ kind, sides, face, symbols }) => {
    const own = /** @type {Json} */ (CONFIG.Dice.terms)[adapter()?.dice?.[kind] ?? ""];
    const results = [{ result: face, active: true }];
    const term = {
      class: own?.name ?? "Die",
      number: 1,
      faces: sides,
      results,
      evaluated: true,
      options: {},
    };
    return symbols && !own ? [] : [term];
  });
  if (!terms.length) return null;
  const plus = { class: "OperatorTerm", operator: "+", evaluated: true, options: {} };
  return foundry.dice.Roll.fromData(
    /** @type {any} */ ({
      class: "Roll",
      formula: terms.map((term) => `1d${term.faces}`).join(" + "),
      total: terms.reduce((sum, term) => sum + term.results[0].result, 0),
      evaluated: true,
      terms: terms.flatMap((term) => [plus, term]).slice(1),
    }),
  );
}

/**
 * @param {() => Json[] | Promise<Json[]>} dice
 * @param {ChatMessage} message A system that listens to Dice So Nice looks this up.
 */
export async function showDice(dice, message) {
  const { dice3d } = /** @type {Json} */ (game);
  const roll = dice3d && rollOf(await dice());
  if (roll && game.messages.has(message.id ?? ""))
    await dice3d.showForRoll(roll, game.user, false, null, false, message.id);
}
