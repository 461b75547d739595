/** Undo means the table's last move, and not the upkeep that the module has sent since. */

import { ask } from "./relay.js";
import { refusal } from "./text.js";

const NO_MOVES = ["undo", "roll.report"];

/** @param {Json} params With no `seq`, the latest move that stands. */
export async function undo(params) {
  if (!game.user.isGM) throw refusal("gmOnly", { method: "undo" });
  const { move, upkeep } = await latestMove();
  const seq = params.seq ?? move?.seq;
  if (seq === undefined) throw refusal("nothingToUndo");
  return ask("undo", { ...params, seq }).catch((error) => {
    // Upkeep has no card, and so no button to take it back with.
    const edit = error.rule === "undo" && upkeep.find((one) => error.message.includes(`"${one.summary}"`));
    throw edit ? refusal("undoEditFirst", { problem: error.message, seq: edit.seq }) : error;
  });
}

/** @returns {Promise<{move?: Json, upkeep: Json[]}>} With the upkeep that came after it, newest first. */
async function latestMove() {
  const upkeep = [];
  let before;
  do {
    const { events, next } = await ask("log.get", { before });
    for (const event of events.toReversed()) {
      if (event.undone || NO_MOVES.includes(event.method)) continue;
      if (!event.bookkeeping) return { move: event, upkeep };
      upkeep.push(event);
    }
    before = next;
  } while (before);
  return { upkeep };
}
