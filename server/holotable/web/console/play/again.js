/** One press that repeats a combatant's last attack. Points that were spent on it are not spent again. */

import { h } from "../../common/dom.js";
import { button } from "../widgets.js";
import { nameOf, words } from "../words.js";
import { keyOf, paramsControl, settingText } from "./params.js";

/**
 * @import {Session} from "../session.js"
 * @import {Request} from "./params.js"
 */

/**
 * @param {Session} session
 * @param {string} actor
 * @param {Json[]} actions
 * @param {(action: Json) => Request} requestOf
 * @returns {HTMLElement | undefined} It names all that it will send.
 */
export function againButton(session, actor, actions, requestOf) {
  const last = session.memory.get("again", actor);
  const action = actions.find((one) => keyOf(one) === last?.action && one.target && !one.unavailable);
  const target = session.memory.get("target", actor);
  if (!action || !nameOf(session.table, target) || session.table.combatants[target].status.defeated)
    return undefined;
  const request = requestOf(action);
  const params = paramsControl(session, { ...request, start: { ...request.start, ...last.params } }).read();
  const ticked = action.features.filter((/** @type {Json} */ { name }) => params.use?.[name]);
  const settings = [
    params.range
      ? `${words(params.range).toLowerCase()} range`
      : params[action.distance] && `${params[action.distance]} ${action.distance}`,
    ...action.controls.map((/** @type {Json} */ one) => settingText(one, params[one.name])),
    ...ticked.map((/** @type {Json} */ { label }) => label),
    last.visibility !== "public" && last.visibility,
  ];
  const repeat = async () =>
    session.follow((await session.play(request.method, { ...params, visibility: last.visibility })).seq);
  const label = h("span", {}, `Again: ${action.label} at ${nameOf(session.table, target)}`);
  return button([label, " ", h("small", {}, settings.filter(Boolean).join(", "))], repeat, {
    class: "action attack",
  });
}
