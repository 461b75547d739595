/** Which actions are on offer to this key, and which of them a search finds. */

import { fold } from "../../kit/text.js";
import { methodTitle } from "../words.js";

/** @import {Session} from "../session.js" */

const GROUPS = {
  attack: "Attack",
  upkeep: "Heal, harm and reward",
  feature: "Talents and powers",
  check: "Check",
  move: "Move",
  other: "Other",
  table: "For the table",
  request: "Everything else",
};
/** An option can still get one of these through, so a player sees it with the reason. */
const ALWAYS_SHOWN = ["attack", "check", "feature"];

/**
 * @param {Session} session
 * @param {Json[]} own The chosen combatant's actions.
 * @param {string} search
 * @returns {{id: string, title: string, actions: Json[]}[]}
 */
export function groupsOf(session, own, search) {
  const wanted = search.split(/\s+/).map(fold).filter(Boolean);
  const usable = own.filter((one) => session.isGm || !one.unavailable || ALWAYS_SHOWN.includes(one.group));
  const ready = [...usable, plainRoll(session.game), ...(wanted.length ? session.tableActions("table") : [])];
  /** @param {Json} action */
  const closeness = ({ label, method, params }) => {
    const { search_words: words, methods } = session.game;
    const texts = [
      label,
      [words[method], words[params?.skill]].join(" "),
      params?.skill ? "" : methods[method].description,
    ];
    return texts.findIndex((_, last) =>
      wanted.every((word) => hasWord(texts.slice(0, last + 1).join(" "), word)),
    );
  };
  const found = ready.filter((one) => closeness(one) >= 0);
  const others = wanted.length || session.isGm ? everyRequest(session) : [];
  const isNew = (/** @type {Json} */ one) =>
    !wanted.length || found.every(({ method }) => method !== one.method);
  const all = [...found, ...others.filter((one) => closeness(one) >= 0 && isNew(one))];
  // A description is searched only when nothing is called that.
  const named = all.filter((one) => closeness(one) < 2);
  const shown = (named.length ? named : all).sort((one, other) => closeness(one) - closeness(other));
  const order = wanted.length ? shown.map(({ group }) => group) : Object.keys(GROUPS);
  const groups = [...new Set(order)].map((id) => ({
    id,
    title: id === "upkeep" && !session.isGm ? "Improve" : GROUPS[/** @type {keyof GROUPS} */ (id)],
    actions: shown.filter((action) => action.group === id),
  }));
  const isLate = (/** @type {{id: string}} */ { id }) => Number(id === "upkeep" && !session.isGm);
  return groups.filter(({ actions }) => actions.length).sort((one, other) => isLate(one) - isLate(other));
}

/**
 * @param {string} text
 * @param {string} word Folded. It can start any word of the text, or run on over several.
 */
function hasWord(text, word) {
  const words = text.split(/[^\p{L}\p{N}]+/u).map(fold);
  return words.some((_, at) => words.slice(at).join("").startsWith(word));
}

/** @param {Json} game */
function plainRoll({ commands }) {
  const { method, words } = commands.roll;
  return {
    group: "other",
    label: "Roll any dice",
    method,
    params: {},
    needs: [],
    options: words,
    isAnyones: true,
  };
}

/**
 * Every method that this key may play, as actions. Upkeep has forms of its own.
 * @param {Session} session
 * @returns {Json[]}
 */
function everyRequest({ game, isGm }) {
  const playable = Object.entries(/** @type {Record<string, Json>} */ (game.methods)).filter(
    ([, about]) => !about.query && !about.bookkeeping && (isGm || !about.gm_only),
  );
  return playable.map(([method]) => ({ group: "request", label: methodTitle(method, game.id), method }));
}
