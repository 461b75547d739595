/** From one of the server's ready actions, and who is selected and aimed at, to a request. */

import { fold } from "./text.js";

const USE = "use.";

/**
 * @typedef {object} Aim
 * @property {string[]} squad Who acts. Several who share a weapon fire it as a volley.
 * @property {string[]} targets
 * @property {Json} options What the user has set. It wins over all else.
 * @property {(from: string, to: string, unit?: string) => number | undefined} [measure]
 */

/**
 * The actions that a typed name could mean: those with that label, or else those that contain it.
 * @param {Json[]} actions
 * @param {string} name
 */
export function actionsNamed(actions, name) {
  const exact = actions.filter(({ label }) => fold(label) === fold(name));
  return exact.length ? exact : actions.filter(({ label }) => fold(label).includes(fold(name)));
}

/**
 * A bridge's menus leave out healing, damage and awards, so a typed name must not find them either.
 * @param {Json[]} actions
 */
export function withoutUpkeep(actions) {
  return actions.filter(({ group }) => group !== "upkeep");
}

/**
 * @param {Json} action
 * @returns {string | undefined} The param that takes its target or its targets.
 */
export function aimOf(action) {
  return action.target ?? action.targets ?? action.measured_targets;
}

/**
 * An action's tick boxes for features, named as options are.
 * @param {Json} action
 * @returns {Json[]}
 */
export function featureControls({ features = [] }) {
  return features.map((/** @type {Json} */ one) => ({ ...one, name: USE + one.name }));
}

/** @param {Json} options Those that `featureControls` names become keys of `use`. */
function withUse(options) {
  const entries = Object.entries(options);
  const ticked = entries.flatMap(([name, value]) =>
    name.startsWith(USE) ? [[name.slice(USE.length), value]] : [],
  );
  const others = Object.fromEntries(entries.filter(([name]) => !name.startsWith(USE)));
  return ticked.length ? { ...others, use: { ...others.use, ...Object.fromEntries(ticked) } } : others;
}

/**
 * The names of the features that the GM has to apply.
 * @param {Json[]} features Those of `combatant.actions`.
 * @returns {string[]}
 */
export function byHand(features) {
  return features.filter(({ state }) => ["unknown", "reminder"].includes(state)).map(({ name }) => name);
}

/**
 * @param {Json} action
 * @param {number} targets
 */
export function hasTooMany(action, targets) {
  return targets > 1 && Boolean(action.target) && !action.bystanders;
}

/**
 * @param {Json} action
 * @param {Aim} aim
 * @returns {{method: string, params: Json}}
 */
export function bind(action, { squad, targets, options: given, measure = () => undefined }) {
  const options = withUse(given);
  const [[actor], [target, ...others]] = [squad, targets];
  const isGiven = (action.ranges ?? []).some((/** @type {string} */ name) => name in options);
  const rangeFrom = (/** @type {string} */ from) =>
    target && !isGiven ? measure(from, target, action.distance) : undefined;
  /** @type {(from: string, ids: string[]) => Json[]} */
  const placed = (from, ids) => ids.map((id) => ({ id, meters: measure(from, id) }));
  if (action.volley && squad.length > 1) {
    const attackers = squad.map((id) => ({ id, meters: rangeFrom(id) }));
    return { method: action.volley, params: { attackers, target, weapon: action.params.weapon, ...options } };
  }
  const params = { ...action.params };
  if (target && action.target) params[action.target] = target;
  if (target && action.targets) params[action.targets] = targets;
  if (target && action.measured_targets) params[action.measured_targets] = placed(actor, targets);
  if (others.length && action.bystanders) params[action.bystanders] = placed(target, others);
  if (target && action.distance) params[action.distance] = rangeFrom(actor);
  if (target && action.heading) params.toward = target;
  return { method: action.method, params: { ...params, ...options } };
}
