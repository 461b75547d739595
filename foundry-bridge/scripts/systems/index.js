/** What only the browser can do for each game system: keep status in step, and catch clicks. */

import { foreignSetting, stored } from "../settings.js";
import { foundryvttSwse } from "./foundryvtt-swse.js";
import { od6s } from "./od6s.js";
import { starwarsffg } from "./starwarsffg.js";
import { swse } from "./swse.js";

/** @import { Seam } from "../clicks/seams.js" */
/** @import { Post } from "../sync/crews.js" */
/** @import { SlotTracker } from "../sync/slots.js" */
/** @import { Field } from "../sync/fields.js" */

/**
 * @typedef {object} Adapter An actor is `any` here, since systems declare no types.
 * @property {string} game The server's game that the system is for.
 * @property {(actor: any) => Field[]} fields The status that both sides can change.
 * @property {(actor: any) => {uuid: string, post?: Post}[] | undefined} [crew] Those aboard a vehicle.
 * @property {boolean} [leavesShip] Its crews are on foot once their ship is on another map than they are.
 * @property {Record<string, string>} [statuses] Status ids by condition, where the two differ.
 * @property {string[]} [discounted] Statuses whose changes to an actor the reader takes out again.
 * @property {SlotTracker} [tracker] For a system whose tracker shows the sides' slots.
 * @property {Record<string, string>} [dice] The letters of the system's dice, by kind.
 * @property {(sheet: Json) => Json} [ranks] What advancement can raise, by key.
 * @property {(actor: any, key: string, rank?: string) => Promise<boolean>} [writeRank]
 * @property {{fields: () => Field[], request: (patch: Json, table: Json) => [string, Json]}} [shared]
 *   Values of the whole table.
 * @property {Seam[]} [seams] Where its sheets' rolls can be caught.
 * @property {Record<string, unknown>} [automatic] Its settings that work against Holotable, each with the
 *   value that turns it off.
 * @property {string[]} [needs] What else the adapter relies on, as paths from `game`, for the self-check.
 */

/** @type {Record<string, Adapter | undefined>} */
export const ADAPTERS = {
  od6s,
  "nonex-ist-od6s": od6s,
  swse,
  "foundryvtt-swse": foundryvttSwse,
  starwarsffg,
};

/** @returns {[string, unknown][]} The system's automatic settings that are on, with what turns each off. */
export function automaticSettings() {
  const isOn = (/** @type {[string, unknown]} */ [key, off]) =>
    (foreignSetting(game.system.id, key) ?? off) !== off;
  return Object.entries(adapter()?.automatic ?? {}).filter(isOn);
}

/** This world's adapter, if its system is for the game that the table plays. */
export function adapter() {
  const own = ADAPTERS[game.system.id];
  return own?.game === stored("table").game ? own : undefined;
}
