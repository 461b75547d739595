/** The form for one request, with its odds beside it. */

import { h } from "../../common/dom.js";
import { isTold } from "../session.js";
import { button, dialog, field, form, select, toast } from "../widgets.js";
import { prose } from "../words.js";
import { facesControl } from "./faces.js";
import { oddsPanel } from "./odds.js";
import { paramsControl, readyRequest, SET_APART } from "./params.js";

/**
 * @import {Session} from "../session.js"
 * @import {Request} from "./params.js"
 *
 * @typedef {object} Sender
 * @property {(params: Json, extra: Json) => Promise<Json>} send
 * @property {Json} [odds] More params for `odds`.
 * @property {string} [visibility]
 */

/** @type {Map<string, string>} Who saw each method's last result, since secret rolls come in runs. */
const lastSeenBy = new Map();

/**
 * @param {Session} session
 * @param {Request} request
 * @param {{done: () => void, cancel: () => void}} ends
 * @param {(before: Json) => Sender} [sender] For a request that is not simply played.
 */
export function requestForm(session, request, { done, cancel }, sender) {
  const { method, action } = request;
  const about = session.game.methods[method];
  const inputs = paramsControl(session, request);
  const faces = about.params.properties.faces ? facesControl(session, about.rolls) : null;
  /** @type {Sender} */
  const {
    send,
    odds: asking,
    visibility,
  } = sender?.(inputs.read()) ?? {
    send: (params, extra) => session.play(method, { ...params, ...extra }),
    visibility: lastSeenBy.get(method),
  };
  /** @type {[string, string][]} */
  const audiences = [
    ["public", "Everyone"],
    ["private", "Me and the GM"],
    ["blind", "Only the GM (blind)"],
  ];
  const seenBy = select(
    audiences.filter(([value]) => value !== "private" || !session.isGm || visibility === value),
    visibility,
  );

  /** @param {Json} [extra] */
  const submit = async (extra) => {
    const result = await send(inputs.read(), { faces: faces?.read(), visibility: seenBy.value, ...extra });
    if (isTold(result)) session.follow(result.seq);
    else toast("Done. Only the GM sees the result.");
    if (!sender && action?.group !== "attack") lastSeenBy.set(method, seenBy.value);
    inputs.remember(seenBy.value);
    done();
  };
  /** @param {Json} error */
  const remedy = (error) =>
    error.kind === "not_allowed" &&
    session.isGm &&
    Boolean(about.params.properties.override) &&
    button("Go ahead anyway", () => submit({ override: true }));

  const verb = request.verb ?? (about.odds ? "Roll" : "Do it");
  const node = form([inputs.node, faces?.node], verb, submit, {
    buttons: [button("Cancel", cancel), h("div", { class: "seen-by" }, field("Seen by", seenBy))],
    remedy,
  });
  if (!about.odds) return h("div", { class: "request" }, node);
  const filledIn = () =>
    node.querySelector(":invalid") ? null : { method, params: inputs.read(), ...asking };
  const odds = oddsPanel(session, action, filledIn, (found) => faces?.showPool(found?.dice));
  node.querySelector(".form-end")?.prepend(odds.brief);
  node.addEventListener("input", odds.refresh);
  const whole = h("div", { class: "request with-odds" }, node, odds.node);
  const follow = () => (whole.isConnected ? odds.refresh() : session.removeEventListener("change", follow));
  session.addEventListener("change", follow);
  odds.refresh();
  return whole;
}

/**
 * @param {Session} session
 * @param {string} title
 * @param {Request} request
 */
export function requestDialog(session, title, request) {
  dialog(title, (close) => [
    h("p", { class: "lead" }, prose(session.game.methods[request.method].description)),
    requestForm(session, request, { done: close, cancel: close }),
  ]);
}

/**
 * Play one of the table's actions: at once, or through its form if its method has something to ask.
 * @param {Session} session
 * @param {Json} action
 */
export function tableAction(session, action) {
  const { label, method, params, needs, options, about, group } = action;
  const { properties } = session.game.methods[method].params;
  const open = Object.keys(properties).filter((name) => !SET_APART.includes(name) && !(name in params));
  const isBare = !needs.length && !options.length;
  if (isBare && (group !== "table" || !open.length)) return session.play(method, params);
  const title = about ? `${label}: ${session.table.combatants[about].name}` : label;
  const verb = options.includes("skill") ? undefined : label.replace(/:.*/, "");
  return requestDialog(session, title, {
    ...readyRequest(isBare ? { ...action, options: open } : action),
    verb,
  });
}
