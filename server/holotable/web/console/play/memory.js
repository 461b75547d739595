/** What this browser remembers of a fight: who is how far from whom, and how each last attacked. */

import { fold } from "../../kit/text.js";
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

/**
 * @typedef {[string[], unknown]} Fact
 * @typedef {{seq: number, facts: Fact[], afresh?: boolean}} Lesson
 */

const MOST_RESULTS = 300;

/** It keeps what each result has taught, so that an undo takes that back too. */
export class Memory {
  #session;
  /** @type {{text: string | null, facts: Map<string, unknown>}} */
  #known = { text: null, facts: new Map() };

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get #name() {
    return `holotable.aims.${this.#session.table.id}`;
  }

  /** @returns {{heard: number, lessons: Lesson[]}} Newest first. */
  get #stored() {
    return JSON.parse(localStorage.getItem(this.#name) ?? '{"heard": 0, "lessons": []}');
  }

  /**
   * @param {...string} key
   * @returns {any}
   */
  get(...key) {
    const text = localStorage.getItem(this.#name);
    if (text !== this.#known.text) this.#known = { text, facts: latestFacts(this.#stored.lessons) };
    return this.#known.facts.get(JSON.stringify(key)) ?? undefined;
  }

  /**
   * Add what only the form that made a result knows.
   * @param {number} seq
   * @param {Fact[]} facts
   */
  add(seq, facts) {
    const { heard, lessons } = this.#stored;
    localStorage.setItem(this.#name, JSON.stringify({ heard, lessons: [{ seq, facts }, ...lessons] }));
  }

  /**
   * Learn from a result, whoever asked for it. A fight's end starts everything afresh.
   * @param {Json} event
   */
  hear(event) {
    const { seq, method, outcome, undoes = [], undone, pending } = event;
    const { heard, lessons } = this.#stored;
    if (seq <= heard || undone) return;
    const facts = pending ? [] : outcome.added ? arrivals(outcome) : this.#aims(event);
    const afresh = method === "encounter.end";
    const standing = lessons.filter((one) => !undoes.includes(one.seq)).slice(0, MOST_RESULTS);
    const learnt = facts.length || afresh ? [{ seq, facts, afresh }] : [];
    localStorage.setItem(this.#name, JSON.stringify({ heard: seq, lessons: [...learnt, ...standing] }));
  }

  /**
   * @param {Json} event
   * @returns {Fact[]}
   */
  #aims({ method, actor, outcome, params, aim = params }) {
    if (!aim?.target) return [];
    const { roles, kept } = this.#session.game.methods[method];
    const unit = Object.keys(roles).find((name) => roles[name].role === "distance" && aim[name] != null);
    /** @param {string} given */
    const distanceIn = (given) => {
      if (typeof aim[given] === "number") return measured(given, aim[given]);
      const text = [words(aim[given]).toLowerCase(), aim.weapon].filter(Boolean).join(" for ");
      return { params: { [given]: aim[given] }, text };
    };
    const distance = unit ? distanceIn(unit) : undefined;
    return (actor ? [actor] : Object.keys(outcome.attackers ?? {})).flatMap((one) => {
      /** @type {Fact[]} */
      const facts = Object.keys(kept).map((name) => [keptKey(kept[name], name, one, aim), aim[name]]);
      const key = distanceKey(one, aim.target);
      return distance && !same(this.get(...key)?.params, distance.params)
        ? [...facts, [key, distance]]
        : facts;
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

/** @param {Lesson[]} lessons */
function latestFacts(lessons) {
  const [latest, arrived] = [new Map(), new Set()];
  for (const { facts, afresh } of lessons) {
    for (const [key, value] of facts) {
      // A newcomer can have the id of one who was cleared away.
      const isStale = latest.has(JSON.stringify(key)) || key.slice(1).some((id) => arrived.has(id));
      if (!isStale) latest.set(JSON.stringify(key), value);
      if (key[0] === "arrival") arrived.add(key[1]);
    }
    if (afresh) break;
  }
  return latest;
}

/**
 * @param {Json} outcome
 * @returns {Fact[]}
 */
function arrivals({ added, meters }) {
  return added.map((/** @type {string} */ id) => [
    ["arrival", id],
    meters == null ? null : measured("meters", meters),
  ]);
}

/**
 * @param {string} kept Whether it goes with the pair or with the weapon.
 * @param {string} name
 * @param {string} actor
 * @param {{target?: string, weapon?: string}} aim
 */
export function keptKey(kept, name, actor, { target = "", weapon = "" }) {
  return [name, actor, kept === "pair" ? target : fold(weapon)];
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
