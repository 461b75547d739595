/** What this browser remembers of a fight: who is how far from whom, and how each last attacked. */

import { same } from "../forms/schema.js";
import { words } from "../words.js";

/**
 * @import {Session} from "../session.js"
 *
 * @typedef {object} Distance
 * @property {Json} params As they were sent.
 * @property {string} text
 * @property {string} [bands] The bands of which it is one, since those of another weapon can differ.
 * @property {number} [about] How far that is, for such another weapon.
 * @property {string} [unit] The param that `about` is counted in.
 */

export class Memory {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get #name() {
    return `holotable.aims.${this.#session.table.id}`;
  }

  /** @returns {Record<string, any>} */
  get #all() {
    return JSON.parse(localStorage.getItem(this.#name) ?? "{}");
  }

  /** @param {...string} key */
  get(...key) {
    return this.#all[JSON.stringify(key)];
  }

  /** @param {[string[], unknown][]} entries Those about anyone who has left the table go. */
  set(entries) {
    const { combatants } = this.#session.table;
    const isPresent = (/** @type {string} */ key) =>
      JSON.parse(key).length < 2 || Object.hasOwn(combatants, JSON.parse(key)[1]);
    const kept = Object.entries(this.#all).filter(([key]) => isPresent(key));
    const fresh = entries.map(([key, value]) => [JSON.stringify(key), value]);
    localStorage.setItem(this.#name, JSON.stringify(Object.fromEntries([...kept, ...fresh])));
  }

  /**
   * Learn from a result, whoever asked for it. A fight's end starts everything afresh.
   * @param {Json} event
   */
  hear(event) {
    if (event.seq <= this.get("heard") || event.pending || event.undone) return;
    if (event.method === "encounter.end") localStorage.removeItem(this.#name);
    const learnt = event.outcome.added ? this.#arrivals(event) : this.#aims(event);
    this.set([...learnt, [["heard"], event.seq]]);
  }

  /**
   * @param {Json} event
   * @returns {[string[], unknown][]}
   */
  #arrivals({ outcome: { added, meters } }) {
    const keys = Object.keys(this.#all).map((key) => JSON.parse(key));
    // A newcomer can have the id of one who was cleared away.
    const older = keys.filter((key) => key.some((/** @type {string} */ id) => added.includes(id)));
    const distance = meters == null ? undefined : measured("meters", meters);
    return [
      ...older.map((key) => [key, undefined]),
      ...added.map((/** @type {string} */ id) => [["arrival", id], distance]),
    ];
  }

  /**
   * @param {Json} event
   * @returns {[string[], unknown][]}
   */
  #aims({ method, actor, outcome, params, aim = params }) {
    const { roles = {}, kept_for_pair: kept } = this.#session.game.methods[method] ?? {};
    const unit = Object.keys(roles).find((name) => roles[name].role === "distance" && aim?.[name] != null);
    if (!unit || !aim.target) return [];
    const band = {
      params: { [unit]: aim[unit] },
      text: [words(aim[unit]).toLowerCase(), aim.weapon].filter(Boolean).join(" for "),
    };
    const distance = typeof aim[unit] === "number" ? measured(unit, aim[unit]) : band;
    return (actor ? [actor] : Object.keys(outcome.attackers ?? {})).flatMap((one) => {
      const isKnown = same(this.get(...distanceKey(one, aim.target))?.params, distance.params);
      const pair = kept.map((/** @type {string} */ name) => [[name, one, aim.target], aim[name]]);
      return isKnown ? pair : [...pair, [distanceKey(one, aim.target), distance]];
    });
  }

  /**
   * @param {string} one
   * @param {string} other
   * @returns {Distance | undefined}
   */
  distance(one, other) {
    const [first, second] = [one, other].map((id) => this.get("arrival", id));
    // Two who arrived together are not that far from each other.
    return this.get(...distanceKey(one, other)) ?? (first && second ? undefined : (first ?? second));
  }
}

/**
 * @param {string} one
 * @param {string} other
 */
export function distanceKey(one, other) {
  return ["distance", ...[one, other].sort()];
}

/**
 * @param {string} unit The param that it is counted in.
 * @param {number} amount
 * @returns {Distance}
 */
export function measured(unit, amount) {
  return {
    params: { [unit]: amount },
    text: `${amount.toLocaleString("en")} ${unitName(unit)}`,
  };
}

/** @param {string} unit */
export function unitName(unit) {
  return unit === "meters" ? "m" : unit;
}
