/** The controls for one request's params. */

import { aimOf } from "../../kit/actions.js";
import { resolved } from "../../kit/schema.js";
import { fields } from "../forms/controls.js";
import { quickControl } from "../forms/quick.js";
import { chips } from "../forms/scalars.js";
import { asOptions, isSet, nameOf, partyFirst, words } from "../words.js";
import { distanceControl, distanceFor, targetControl } from "./aim.js";
import { featureBoxes } from "./features.js";
import { distanceKey, keptKey } from "./memory.js";

/**
 * @import {Control} from "../forms/schema.js"
 * @import {Session} from "../session.js"
 *
 * @typedef {object} Request
 * @property {string} method
 * @property {Json} [fixed] Params that are settled, and get no control.
 * @property {Json} [start] Starting values for the others.
 * @property {string[]} [upFront] The params to show unfolded, if not all.
 * @property {Json} [action] The ready action that it comes from.
 * @property {string} [actor] Who acts, where no fixed param says.
 * @property {boolean} [asGiven] `start` is a request that was made, so nothing remembered is filled in.
 * @property {Record<string, Control>} [own] Controls to use in place of the usual ones.
 * @property {string} [verb]
 */

/** Params with controls of their own. Choices come up as prompts. */
export const SET_APART = ["faces", "choices", "ask", "override"];
/** A form with more params than this keeps the plain controls, which take less room. */
const MOST_QUICK = 10;

/**
 * @param {Json} action One that the server lists.
 * @returns {Request}
 */
export function readyRequest(action) {
  const { method, params, distance, needs, options } = action;
  // A heading means nothing without a map, so it stays folded away.
  const asked = [aimOf(action), distance, ...needs.map((/** @type {Json} */ { name }) => name), ...options];
  const upFront = asked.filter(Boolean);
  const fixed = Object.fromEntries(Object.entries(params).filter(([name]) => !upFront.includes(name)));
  const usual = Object.fromEntries(needs.map((/** @type {Json} */ one) => [one.name, one.default]));
  return { method, fixed, start: { ...usual, ...params }, upFront, action };
}

/** @param {Json} action */
export function keyOf({ group, label }) {
  return `${group} ${label}`;
}

/**
 * @param {Session} session
 * @param {Request} request
 * @returns {Control & {remember: (seq: number, visibility: string) => void}}
 */
export function paramsControl(session, request) {
  const { method, fixed = {}, start = {}, action = {} } = request;
  const { params, actor: actorParam, kept: keeps } = session.game.methods[method];
  /** @type {Json[]} */
  const described = [...(action.needs ?? []), ...(action.controls ?? [])];
  const schema = narrowed(params, described);
  const actor = request.actor ?? fixed[actorParam];
  const context = session.formContext(schema, actor);
  const hasNoFeatures = action.features?.length === 0 && schema.properties.use?.type === "object";
  const omit = [...SET_APART, ...Object.keys(fixed), ...(hasNoFeatures ? ["use"] : [])];
  const first = (request.upFront ?? schema["x-usual"] ?? subjectsFirst(schema)).filter(
    (/** @type {string} */ name) => schema.properties[name] && !omit.includes(name),
  );
  const own = { ...request.own };
  const quick = request.action || new Set(first).size <= MOST_QUICK ? first : [];
  for (const name of quick) {
    const required =
      schema.required?.includes(name) || action.needs?.some((/** @type {Json} */ one) => one.name === name);
    const spec = { label: words(name), schema: schema.properties[name], value: start[name], required };
    const isParty = name === "combatants" && !required;
    const suggested = described.find((one) => one.name === name)?.values;
    own[name] ??= isParty ? partyControl(session, start[name]) : quickControl(spec, context, suggested);
  }
  if (action.features?.length) own.use = featureBoxes(action.features, start.use);
  /** @type {Json[]} */
  const kept = described
    .filter(({ name }) => keeps[name] && own[name])
    .map((one) => ({ ...one, kept: keeps[one.name] }));
  const aim = aimControls(session, { ...request, actor }, own, kept);
  const order = [action.target, action.distance, ...kept.map(({ name }) => name), own.use && "use", ...first];
  const inputs = fields(schema, start, context, {
    omit: [...omit, ...aim.replaces],
    upFront: order.filter(Boolean),
    own,
  });
  inputs.node.classList.toggle("quick", quick.length > 0);
  const read = () => ({ ...fixed, ...inputs.read(), ...aim.distance() });
  return { node: inputs.node, read, remember: (seq, visibility) => aim.remember(seq, read(), visibility) };
}

/**
 * Put the target and the range among `own`, and have them and the `kept` controls follow the memory.
 * @param {Session} session
 * @param {Request} request
 * @param {Record<string, Control>} own
 * @param {Json[]} kept
 */
function aimControls(session, { method, action = {}, actor = "", start = {}, asGiven }, own, kept) {
  const { memory, overview, table } = session;
  const isAttack = action.group === "attack";
  const range = action.bands?.length ? distanceControl(action) : undefined;
  /** @type {string[]} */
  const shooters = method === action.volley ? [actor, ...action.squad.usual] : [actor];
  /** @type {(one: Json, target?: string) => unknown} */
  const recalled = (one, target) =>
    memory.get(...keptKey(one.kept, one.name, actor, { ...action.params, target }));
  /** @param {string} id */
  const inChase = (id) => [actor, id].every((one) => overview.off_map.includes(one));
  /** @param {string} id */
  const distances = (id) =>
    range && !inChase(id) ? shooters.flatMap((one) => memory.distance(one, id) ?? []) : [];
  const ofPair = kept.filter((one) => one.kept === "pair");
  /** @param {string} id */
  const note = (id) => {
    const apart = [...new Set(distances(id).map(({ text }) => text))].join(" or ");
    return [apart, ...ofPair.map((one) => settingText(one, recalled(one, id)))].filter(Boolean).join(", ");
  };
  if (action.target) {
    const last = isAttack && !asGiven ? memory.get("target", actor) : undefined;
    const isStanding = nameOf(table, last) && !table.combatants[last].status.defeated;
    own[action.target] = targetControl(session, actor, action, {
      required: !asGiven || action.target in start,
      chosen: start[action.target] ?? (isStanding ? last : undefined),
      note: asGiven ? () => "" : note,
    });
  }
  const target = () => own[action.target]?.read() ?? "";
  let isRangeSet = false;
  range?.node.addEventListener("input", () => (isRangeSet = true));
  const recall = () => {
    const [known] = distances(target());
    // A range that was picked ahead of the target gives way only to one that is known.
    if (known || inChase(target()) || !isRangeSet) range?.show(distanceFor(action, known), inChase(target()));
    for (const one of ofPair) own[one.name].write?.(recalled(one, target()));
  };
  if (asGiven) {
    const isMeasured = action.ranges?.some((/** @type {string} */ name) => name in start);
    range?.show(isMeasured ? start : undefined, inChase(target()));
  } else {
    for (const one of kept) own[one.name].write?.(recalled(one, target()));
    own[action.target]?.node.addEventListener("input", recall);
    recall();
  }
  // The band and the distance are one control, which reads as either param.
  if (range) own[action.distance] = { node: range.node, read: () => undefined };
  /** @type {(seq: number, params: Json, visibility: string) => void} */
  const remember = (seq, { attackers, use, modifier }, visibility) => {
    if (!isAttack) return;
    const again = { action: keyOf(action), params: { use, modifier }, attackers, visibility };
    const known = target() && range?.known();
    /** @type {string[]} */
    const fired = attackers?.map((/** @type {Json} */ { id }) => id) ?? [actor];
    /** @type {import("./memory.js").Fact[]} */
    const apart = known ? fired.map((one) => [distanceKey(one, target()), known]) : [];
    memory.add(seq, [...apart, [["target", actor], target()], [["again", actor], again]]);
  };
  return {
    replaces: range ? action.ranges.filter((/** @type {string} */ name) => name !== action.distance) : [],
    distance: () => range?.read(),
    remember,
  };
}

/**
 * Such as "half cover" or "stun". Nothing for a param that is as it usually is.
 * @param {Json} control
 * @param {unknown} value
 */
export function settingText({ name, default: usual }, value) {
  if (!isSet(value) || value === usual) return "";
  const label = words(name).toLowerCase();
  if (value === true) return label;
  return /^[a-z_]+$/.test(String(value)) ? `${words(value).toLowerCase()} ${label}` : `${label} ${value}`;
}

/**
 * A list that the server would take to mean every player character, shown as such.
 * @param {Session} session
 * @param {string[]} [given]
 * @returns {Control}
 */
function partyControl({ combatants }, given) {
  const party = combatants.filter((who) => who.kind === "pc" && !who.hidden).map((who) => who.id);
  const people = combatants.filter((who) => who.kind !== "vehicle" || given?.includes(who.id));
  const { node, read } = chips("Who", asOptions(people.sort(partyFirst)), given ?? party);
  const first = node.querySelector("input");
  node.addEventListener("input", () => first?.setCustomValidity(read().length ? "" : "Tick at least one."));
  return { node, read };
}

/**
 * A schema with the choices and the bounds that an action gives.
 * @param {Json} schema
 * @param {Json[]} described
 * @returns {Json}
 */
function narrowed(schema, described) {
  const properties = { ...schema.properties };
  for (const { name, type, values, minimum, maximum } of described) {
    const limits = type === "choice" ? { enum: values } : type === "number" ? { minimum, maximum } : {};
    if (properties[name]) properties[name] = { ...properties[name], ...limits };
  }
  return { ...schema, properties };
}

/**
 * Every param, led by who does what to whom.
 * @param {Json} schema
 */
export function subjectsFirst(schema) {
  const names = Object.keys(schema.properties);
  const subjects = names.filter((name) => resolved(schema.properties[name], schema).format);
  return [...subjects, ...(schema.required ?? []), ...names];
}
