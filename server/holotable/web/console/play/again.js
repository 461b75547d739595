/** One press that repeats a combatant's last attack. Points that were spent on it are not spent again. */

import { h } from "../../common/dom.js";
import { button } from "../widgets.js";
import { nameOf, words } from "../words.js";
import { measured } from "./memory.js";
import { keyOf, paramsControl, settingText } from "./params.js";

/**
 * @import {Session} from "../session.js"
 * @import {Request} from "./params.js"
 */

/**
 * @param {Session} session
 * @param {string} actor
 * @param {Json[]} actions
 * @param {(action: Json, firing?: Json[]) => Request} requestOf
 * @returns {HTMLElement | undefined} It names all that it will send.
 */
export function againButton(session, actor, actions, requestOf) {
  const last = session.memory.get("again", actor);
  const action = actions.find((one) => keyOf(one) === last?.action && one.target && !one.unavailable);
  const target = session.memory.get("target", actor);
  if (!action || !nameOf(session.table, target) || session.table.combatants[target].status.defeated)
    return undefined;
  const firing = last.attackers?.filter((/** @type {Json} */ { id }) => action.squad.able.includes(id));
  const request = requestOf(action, firing);
  const params = paramsControl(session, { ...request, start: { ...request.start, ...last.params } }).read();
  const ticked = action.features.flatMap((/** @type {Json} */ { name, label }) => {
    const amount = params.use?.[name];
    return amount ? (amount === true ? label : `${label}: ${amount}`) : [];
  });
  const controls = [{ name: "modifier" }, ...action.controls].filter(
    ({ name }) => !action.ranges.includes(name),
  );
  const settings = new Set([
    firing && `${firing.length} fire`,
    rangeText(session.memory.distance(actor, target), action, params),
    ...controls.map((one) => settingText(one, params[one.name])),
    ...ticked,
    last.visibility !== "public" && last.visibility,
  ]);
  const sent = { ...params, visibility: last.visibility };
  const repeat = async () => session.follow((await session.play(request.method, sent)).seq);
  const label = h("span", {}, `Again: ${action.label} at ${nameOf(session.table, target)}`);
  const attributes = { class: "action attack", "data-request": JSON.stringify([request.method, sent]) };
  return button([label, " ", h("small", {}, [...settings].filter(Boolean).join(", "))], repeat, attributes);
}

/**
 * @param {import("./memory.js").Distance | undefined} known
 * @param {Json} action
 * @param {Json} params
 */
function rangeText(known, { distance }, params) {
  if (!params.range) return params[distance] != null && measured(distance, params[distance]).text;
  const isBorrowed = known && !known.bands && "range" in known.params;
  return isBorrowed ? `range: ${known.text}` : `${words(params.range).toLowerCase()} range`;
}
