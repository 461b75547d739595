/** A character's boxes, found whatever their letter case, with the sheet's starting values behind them. */
/* global createObj, findObjs, getAttrByName */

import { write } from "../sandbox.js";
import { newKey } from "../store.js";
import { evaluate, expanded } from "./formula.js";

/** Starts the id of a row that the Mod added, and so may take away again. */
const OWN_ROW = "-zHt";
const QUOTED = 60;
export const BLANK = /^[-–—]?$/;

/** Names that the game's sheet does not have. Roll20 logs an error each time one is asked for. */
const absent = new Set();

/** @param {unknown} value */
const tidy = (value) => String(value ?? "").trim();

/**
 * @param {Record<string, Record<string, string>>} sections Starting values, with "" for those in no row.
 * @returns {Boxes}
 */
export function boxesOf(sections) {
  const entries = Object.entries(sections).flatMap(([section, boxes]) =>
    Object.entries(boxes).map(([name, start]) => [`${section}:${name}`.toLowerCase(), start]),
  );
  return new Map(/** @type {[string, string][]} */ (entries));
}

/** @type {(start: string, names: string | string[]) => Record<string, string>} Boxes that start alike. */
export const starting = (start, names) =>
  Object.fromEntries([names].flat().flatMap((some) => some.split(/\s+/)).map((name) => [name, start]));

export class Reader {
  /**
   * @param {string} character
   * @param {Pick<Mapping, "boxes" | "zeroed">} mapping
   */
  constructor(character, { boxes, zeroed = [] }) {
    this.character = character;
    this.boxes = boxes;
    this.zeroed = new Set(zeroed.map((name) => name.toLowerCase()));
    const attributes = findObjs({ _type: "attribute", _characterid: character });
    this.stored = new Map(attributes.map((one) => [tidy(one.get("name")).toLowerCase(), one]));
    this.section = "";
    /** The start of the names in one row of that section. */
    this.row = "";
    /** @type {Set<string>} What has been left out so far, in words for the GM. */
    this.unread = new Set();
  }

  /**
   * @param {string} section
   * @returns {Reader[]} One for each row, as the sheet lists them. In it, the row's own boxes come first.
   */
  rows(section) {
    const start = `repeating_${section}_`.toLowerCase();
    const names = [...this.stored].filter(([key]) => key.startsWith(start)).map(([, one]) => one.get("name"));
    const rows = names.map(tidy).map((name) => name.slice(0, name.indexOf("_", start.length) + 1));
    const distinct = new Map(rows.filter(Boolean).map((row) => [row.toLowerCase(), row]));
    // Rows that someone has dragged into order come first, and the rest by age.
    const dragged = this.own(`_reporder_repeating_${section}`).toLowerCase().split(",");
    const arranged = dragged.flatMap((id) => distinct.get(`${start}${id}_`) ?? []);
    const ordered = new Set([...arranged, ...[...distinct.values()].sort()]);
    return [...ordered].map((row) => Object.assign(Object.create(this), { section, row }));
  }

  /**
   * @param {string} section
   * @returns {Reader}
   */
  newRow(section) {
    const row = `repeating_${section}_${OWN_ROW}${newKey().slice(0, 16)}_`;
    return Object.assign(Object.create(this), { section, row });
  }

  get isOwnRow() {
    return this.row.includes(OWN_ROW);
  }

  /**
   * What someone has entered.
   * @param {string} box As `name` or `name|max`.
   */
  own(box) {
    const [name, part] = box.toLowerCase().split("|");
    const inRow = this.stored.get(this.row.toLowerCase() + name);
    const isRows = this.boxes.has(`${this.section}:${box}`.toLowerCase());
    return tidy((isRows ? inRow : (inRow ?? this.stored.get(name)))?.get(part === "max" ? "max" : "current"));
  }

  /**
   * What the sheet shows.
   * @param {string} box
   */
  text(box) {
    const start = this.boxes.get(`${this.section}:${box}`.toLowerCase());
    return this.own(box) || (start ?? this.boxes.get(`:${box}`.toLowerCase()) ?? this.unmapped(box));
  }

  /**
   * Someone's own formula may name any box of the sheet.
   * @param {string} box
   */
  unmapped(box) {
    const [name, part] = box.split("|");
    if (!name || absent.has(box)) return "";
    const start = getAttrByName(this.character, name, part === "max" ? "max" : "current");
    if (start === undefined) absent.add(box);
    return tidy(start);
  }

  /**
   * The same, with the boxes that it names filled in.
   * @param {string} box
   */
  filledIn(box) {
    return expanded(this.text(box), (name) => this.text(name));
  }

  /**
   * @param {string} box
   * @param {string} [formula] Part of what the box holds.
   * @returns {number | undefined} Rounded down.
   */
  number(box, formula = this.text(box)) {
    if (BLANK.test(formula)) return undefined;
    /** @type {Set<string>} */
    const used = new Set();
    /** @param {string} name */
    const lookUp = (name) => (this.zeroed.has(name.toLowerCase()) ? "0" : used.add(name) && this.text(name));
    const value = evaluate(formula, lookUp);
    if (!Number.isNaN(value)) return Math.floor(value);
    // One slip spoils every total that draws on it, so the slip is what is named.
    const isOdd = (/** @type {string} */ name) => Number.isNaN(evaluate(this.own(name) || "0", lookUp));
    return this.skipBox([...used].reverse().find(isOdd) ?? box, "not a number");
  }

  /**
   * @param {string} what
   * @param {string} why
   * @returns {undefined}
   */
  skip(what, why) {
    this.unread.add(`${what} (${why})`);
  }

  /**
   * @param {string} box
   * @param {string} why
   */
  skipBox(box, why) {
    return this.skip(`${box}: ${Array.from(this.text(box)).slice(0, QUOTED).join("")}`, why);
  }

  /**
   * A box that shows the value already is left untouched.
   * @param {string} box
   * @param {string | number} value
   */
  write(box, value) {
    const name = this.row + box;
    const stored = this.stored.get(name.toLowerCase());
    if (!stored && this.text(box) === String(value)) return;
    const attribute = stored ?? createObj("attribute", { _characterid: this.character, name, current: "" });
    this.stored.set(name.toLowerCase(), attribute);
    write(attribute, { current: value });
  }

  removeRow() {
    for (const [name, attribute] of this.stored) {
      if (name.startsWith(this.row.toLowerCase()) && this.stored.delete(name)) attribute.remove();
    }
  }
}
