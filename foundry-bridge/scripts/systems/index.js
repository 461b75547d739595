/** How each game system's fields map to the server's. */

import { stored } from "../settings.js";
import { foundryvttSwse } from "./foundryvtt-swse.js";
import { od6s } from "./od6s.js";
import { starwarsffg } from "./starwarsffg.js";
import { swse } from "./swse.js";

/** @import { Field } from "../sync/fields.js" */

/**
 * @typedef {object} Adapter An actor is `any` here, since systems declare no types.
 * @property {string} game The server's game that the system is for.
 * @property {(actor: any) => string | undefined} kind Undefined for an actor that cannot fight.
 * @property {(actor: any) => Json} sheet From live values, without any penalty that the server applies.
 * @property {(actor: any) => Field[]} fields The status that both sides can change.
 * @property {(actor: any) => string[]} paths What must be there, for the self-check. `a|b` is either.
 * @property {(actor: any) => string[] | undefined} [crew] The UUIDs of those aboard a vehicle.
 * @property {Record<string, string>} [statuses] Status ids by condition, where the two differ.
 * @property {Record<string, string>} [dice] The letters of the system's dice, by kind.
 * @property {(sheet: Json) => Json} [ranks] What advancement can raise, by key.
 * @property {(actor: any, key: string, rank?: string) => Promise<boolean>} [writeRank]
 * @property {{fields: () => Field[], request: (patch: Json, table: Json) => [string, Json]}} [shared]
 *   Values of the whole table.
 * @property {(takeOver: (actor: Actor, label: string) => boolean) => void} [hookRolls]
 */

/** @type {Record<string, Adapter | undefined>} */
export const ADAPTERS = {
  od6s,
  "nonex-ist-od6s": od6s,
  swse,
  "foundryvtt-swse": foundryvttSwse,
  starwarsffg,
};

/** This world's adapter, if its system is for the game that the table plays. */
export function adapter() {
  const own = ADAPTERS[game.system.id];
  return own?.game === stored("table").game ? own : undefined;
}
