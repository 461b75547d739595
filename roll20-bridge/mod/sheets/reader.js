/** A character's attributes, found whatever their letter case, with the sheet's defaults behind them. */
/* global createObj, findObjs, getAttrByName */

import { write } from "../sandbox.js";
import { evaluate } from "./formula.js";

/** Names that the game's sheet does not have. Roll20 logs an error each time one is asked for. */
const absent = new Set();

/** @param {unknown} value */
const tidy = (value) => String(value ?? "").trim();

export class Reader {
  /**
   * @param {string} character
   * @param {Pick<Mapping, "defaults" | "zeroed">} mapping
   */
  constructor(character, mapping) {
    this.character = character;
    const defaults = Object.entries(mapping.defaults);
    this.defaults = new Map(defaults.map(([name, value]) => [name.toLowerCase(), value]));
    this.zeroed = new Set(mapping.zeroed.map((name) => name.toLowerCase()));
    const attributes = findObjs({ _type: "attribute", _characterid: character });
    this.stored = new Map(attributes.map((one) => [tidy(one.get("name")).toLowerCase(), one]));
    /** The start of the names in one row of a repeating section. */
    this.row = "";
    /** @type {Set<string>} The fields that had to be numbers and were not. */
    this.unreadable = new Set();
  }

  /**
   * @param {string} section
   * @returns {Reader[]} One for each row, as the sheet lists them. In it, the row's own fields come first.
   */
  rows(section) {
    const start = `repeating_${section}_`.toLowerCase();
    const names = [...this.stored.values()].map((one) => tidy(one.get("name")));
    const rows = names
      .filter((name) => name.toLowerCase().startsWith(start))
      .map((name) => name.slice(0, name.indexOf("_", start.length) + 1));
    const distinct = new Map(rows.filter(Boolean).map((row) => [row.toLowerCase(), row]));
    // Rows that someone has dragged into order come first, and the rest by age.
    const dragged = this.own(`_reporder_repeating_${section}`).toLowerCase().split(",");
    const arranged = dragged.flatMap((id) => distinct.get(`${start}${id}_`) ?? []);
    return [...new Set([...arranged, ...[...distinct.values()].sort()])].map((row) => this.inRow(row));
  }

  /**
   * @param {string} row
   * @returns {Reader}
   */
  inRow(row) {
    return Object.assign(Object.create(this), { row });
  }

  /**
   * @param {string | string[]} names
   * @returns {string} The first that the sheet has, or else the last.
   */
  choose(names) {
    const all = [names].flat();
    return all.find((name, index) => index === all.length - 1 || this.given(name)) ?? "";
  }

  /** @param {string | string[]} names As `name` or `name|max`. */
  text(names) {
    const name = this.choose(names);
    const [given, usual] = [this.given(name), this.defaults.get(name.toLowerCase()) ?? ""];
    // A total that Roll20 has worked out would hold penalties that the formula lets us leave out.
    const workedOut = usual.includes("@{") && !given.includes("@{") && !this.own(name);
    return workedOut ? usual : given || usual;
  }

  /**
   * @param {string | string[]} names
   * @returns {number | undefined} Rounded down.
   */
  number(names) {
    const text = this.text(names);
    if (/^[-–—]?$/.test(text)) return undefined;
    const value = evaluate(text, (name) => (this.zeroed.has(name.toLowerCase()) ? "0" : this.text(name)));
    if (Number.isNaN(value)) this.unreadable.add(this.choose(names));
    return Number.isNaN(value) ? undefined : Math.floor(value);
  }

  /**
   * What someone has entered.
   * @param {string} reference
   */
  own(reference) {
    const [name, part = "current"] = reference.toLowerCase().split("|");
    const attribute = this.stored.get(this.row.toLowerCase() + name) ?? this.stored.get(name);
    return tidy(attribute?.get(part === "max" ? "max" : "current"));
  }

  /**
   * What someone has entered, or else what Roll20 says the sheet starts with.
   * @param {string} reference
   */
  given(reference) {
    const own = this.own(reference);
    const [name, part] = reference.split("|");
    if (own || !name || absent.has(reference)) return own;
    const usual = getAttrByName(this.character, name, part === "max" ? "max" : "current");
    if (usual === undefined) absent.add(reference);
    return tidy(usual);
  }

  /**
   * @param {string | string[]} names
   * @param {string | number} value
   */
  write(names, value) {
    const name = this.row + this.choose(names);
    const attribute =
      this.stored.get(name.toLowerCase()) ??
      createObj("attribute", { _characterid: this.character, name, current: "" });
    this.stored.set(name.toLowerCase(), attribute);
    write(attribute, { current: value });
  }

  removeRow() {
    this.stored.forEach((attribute, name) => name.startsWith(this.row.toLowerCase()) && attribute.remove());
  }
}
