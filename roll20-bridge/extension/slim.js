/** Cuts what the Mod has no use for, since chat is slow and not private. */

import { byHand, featureControls, withoutUpkeep } from "./kit/actions.js";

const NEWS_FOR_SECONDS = 3_600;
const UNUSED = { rules: undefined, slot_details: undefined, runners: undefined };
/** What the Mod's buttons need of an action, besides its controls. */
const OF_AN_ACTION = [
  ...["group", "label", "detail", "method", "params", "target", "targets", "measured_targets"],
  ...["bystanders", "distance", "origin", "heading", "away_from", "volley"],
];

/** @param {Json} holder A combatant or a change. The mappings read a status's own fields. */
function slimStatus({ status, ...rest }) {
  return status ? { ...rest, status: { ...status, tracks: undefined, resources: undefined } } : rest;
}

/**
 * Keeps a sheet's single figures, among which are the lengths of the token's bars.
 * @param {Json} combatant
 * @returns {Json}
 */
function slimCombatant({ sheet, ...rest }) {
  const kept = Object.entries(sheet ?? {}).filter(([key, item]) => key !== "skills" && !Array.isArray(item));
  return { ...slimStatus(rest), sheet: Object.fromEntries(kept) };
}

/**
 * @param {Json} table
 * @returns {Json}
 */
export function slimTable(table) {
  const combatants = Object.entries(table.combatants).map(([id, one]) => [id, slimCombatant(one)]);
  return { ...table, ...UNUSED, combatants: Object.fromEntries(combatants) };
}

/**
 * A sheet stays whole only where play changed it, and the Mod has to write it back.
 * @param {Json} event
 * @returns {Json}
 */
export function slimEvent(event) {
  const changes = event.changes.map((/** @type {Json} */ change) => {
    if (change.table) return { ...change, table: { ...change.table, ...UNUSED } };
    const fromPlay = change.type === "sheet" && event.method !== "combatant.put";
    return change.sheet && !fromPlay ? slimCombatant(change) : slimStatus(change);
  });
  return { ...event, params: undefined, changes };
}

/**
 * What was played elsewhere long ago still changes the tokens, but would flood chat with cards.
 * @param {Json} event
 * @returns {Json}
 */
export function withoutOldNews(event) {
  return Date.now() / 1_000 - event.time > NEWS_FOR_SECONDS ? withoutCard(event) : event;
}

/** @param {Json} event */
function withoutCard({ seq, changes, method, outcome, undoes }) {
  return { seq, changes, method, outcome, undoes };
}

/**
 * An event for the Mod to apply and show. Other Mods that ask for a result get more of it.
 * @param {Json} event
 * @returns {Json}
 */
export function news(event) {
  const slim = withoutOldNews(slimEvent(event));
  if (event.bookkeeping) return withoutCard(slim);
  const steps = slim.steps?.map((/** @type {Json} */ { text }) => ({ text }));
  // The lists in an outcome say again what its offers and steps say.
  const figures = Object.entries(slim.outcome ?? {}).filter(([, item]) => typeof item !== "object");
  return { ...slim, time: undefined, steps, outcome: Object.fromEntries(figures) };
}

/**
 * The reply to a call whose result also comes as an event.
 * @param {Json} result
 */
export function receipt({ seq, bookkeeping, summary }) {
  return { seq, logged: true, bookkeeping, summary: bookkeeping && summary };
}

/**
 * Most actions share their controls, and a long skill list would repeat them in every entry.
 * @param {Json} listed What `combatant.actions` returns.
 */
export function slimActions(listed) {
  const actions = withoutUpkeep(listed.actions);
  /** @param {Json[]} controls Chat can ask for no heading, and has no room for suggestions. */
  const asked = (controls) =>
    controls
      .filter(({ type }) => type !== "heading")
      .map(({ name, label, type, values, default: usual }) => {
        return { name, label, type, values: type === "choice" ? values : undefined, default: usual };
      });
  const texts = actions.map((one) => JSON.stringify(asked([...featureControls(one), ...one.controls])));
  const sets = [...new Set(texts)];
  const slim = actions.map((action, at) => ({
    ...Object.fromEntries(OF_AN_ACTION.map((name) => [name, action[name]])),
    ranges: action.distance && action.ranges,
    unavailable: action.unavailable && true,
    needs: asked(action.needs),
    controls: sets.indexOf(texts[at]),
  }));
  return { controls: sets.map((set) => JSON.parse(set)), actions: slim, byHand: byHand(listed.features) };
}
