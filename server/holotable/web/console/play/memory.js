/** What this browser remembers of a fight: who is how far from whom, and how each last attacked. */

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
    const isPresent = (/** @type {string} */ key) => Object.hasOwn(combatants, JSON.parse(key)[1]);
    const kept = Object.entries(this.#all).filter(([key]) => isPresent(key));
    const fresh = entries.map(([key, value]) => [JSON.stringify(key), value]);
    localStorage.setItem(this.#name, JSON.stringify(Object.fromEntries([...kept, ...fresh])));
  }

  /**
   * Start afresh when a fight ends, and take up the distance at which newcomers arrive.
   * @param {Json} event
   */
  hear({ method, params, outcome }) {
    if (method === "encounter.end") localStorage.removeItem(this.#name);
    if (!outcome?.added) return;
    const { meters } = params ?? {};
    const distance = meters == null ? undefined : { params: { meters }, text: `${meters} m` };
    const isNew = (/** @type {string} */ key) =>
      JSON.parse(key).some((/** @type {string} */ id) => outcome.added.includes(id));
    const older = Object.keys(this.#all).filter(isNew);
    this.set([
      ...older.map((key) => [JSON.parse(key), undefined]),
      ...outcome.added.map((/** @type {string} */ id) => [["arrival", id], distance]),
    ]);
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
