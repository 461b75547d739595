/** Sheets that are edited, and tokens that are placed, hidden, renamed or deleted. */

import { keepAbilities } from "../board/abilities.js";
import { paint } from "../board/paint.js";
import { characterOf, combatantOf, tokensOf } from "../board/tokens.js";
import { ask } from "../requests.js";
import { isLinked } from "../link.js";
import { ignoreFault, soon } from "../sandbox.js";
import { store } from "../store.js";
import { table } from "../table.js";
import { post } from "./outbox.js";

/**
 * Sends what has changed about the table's combatants. A faulty sheet is reported when it is next used.
 * @param {(token: Roll20Object) => boolean} [wanted]
 */
export async function keepUp(wanted = () => true) {
  for (const id of [...table.combatants.keys()]) {
    const [token] = tokensOf(id);
    if (token && wanted(token) && isLinked()) await ask({ tokens: [token] }).catch(ignoreFault);
  }
}

/** @param {string} character */
export function sheetEdited(character) {
  keepAbilities(character);
  soon(character, () => keepUp((token) => characterOf(token)?.id === character));
}

/** @param {Roll20Object} token */
export function tokenRecast(token) {
  const id = combatantOf(token);
  return keepUp((one) => combatantOf(one) === id);
}

/** @param {Roll20Object} token */
export function tokenPlaced(token) {
  keepAbilities(token.get("represents"));
  soon(token.id, () => paint(combatantOf(token)));
}

/**
 * A mook goes with its token. A character, or someone a token was only bound to, stays at the table.
 * @param {Roll20Object} token
 */
export function tokenDeleted({ id }) {
  const removing = post("combatant.remove", { id });
  delete store().bindings[id];
  return removing;
}
