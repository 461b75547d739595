/** Real dice, typed in. */

import { drawDie } from "../../common/die.js";
import { fill, h } from "../../common/dom.js";
import { rows } from "../forms/controls.js";
import { button, field, folded, select } from "../widgets.js";
import { asOptions, words } from "../words.js";

/**
 * @import {Die} from "../../common/die.js"
 * @import {Control} from "../forms/schema.js"
 * @import {Session} from "../session.js"
 */

/**
 * @param {Session} session
 * @param {string[]} rolls The names of the rolls that can come up.
 * @returns {Control | null} Null where no dice may be typed. It reads as the `faces` param.
 */
export function facesControl(session, rolls) {
  if (!rolls.length || !(session.isGm || session.table.rules.player_faces)) return null;
  const list = rows({ label: "Rolls" }, [undefined], (_, index) => {
    const roll = select(
      rolls.map((name) => [name, words(name)]),
      rolls[index % rolls.length],
    );
    const faces = h("input", { placeholder: "3 5 6 2", autocomplete: "off" });
    const whose = select([["", "Only one rolls it"], ...asOptions(session.combatants)]);
    const node = h(
      "div",
      { class: "grid" },
      field("Roll", roll),
      field("Faces", faces),
      field("Whose", whose),
      symbolPicker(session.game.dice, faces),
    );
    const name = () => (whose.value ? `${roll.value}.${whose.value}` : roll.value);
    return { node, read: () => (faces.value.trim() ? [name(), numbersIn(faces.value)] : undefined) };
  });
  const help = h(
    "small",
    {},
    `${session.game.faces_order} Holotable rolls whatever you leave empty. `,
    "Say whose only where several make the same roll, as with initiative.",
  );
  return { node: folded("Type in real dice", help, list.node), read: () => byName(list.read()) };
}

/** @param {string} text */
function numbersIn(text) {
  if (/[^\d\s,;+]/.test(text))
    throw new Error("Type the faces as numbers with spaces between, like 3 5 6 2.");
  return (text.match(/\d+/g) ?? []).map(Number);
}

/** @param {[string, number[]][]} typed A name's second row is that roll's second use. */
function byName(typed) {
  const entries = typed.map(([name, faces], index) => {
    const use = typed.slice(0, index + 1).filter(([other]) => other === name).length;
    return [use > 1 ? `${name}#${use}` : name, faces];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/**
 * Dice with symbols carry no numbers to type, so their faces are pressed, in any order.
 * @param {Record<string, string[][]>} dice The symbols on each face, by kind in typing order.
 * @param {HTMLInputElement} faces
 */
function symbolPicker(dice, faces) {
  const kinds = Object.keys(dice);
  if (!kinds.length) return null;
  /** @type {Die[]} */
  let picked = [];
  const tray = h("div", { class: "buttons tray" });
  /** @param {Die[]} chosen */
  const show = (chosen) => {
    picked = chosen.sort((one, other) => kinds.indexOf(one.kind) - kinds.indexOf(other.kind));
    faces.value = picked.map((die) => die.face).join(" ");
    fill(
      tray,
      picked.map((die) => drawDie(die)),
      picked.length > 0 && button("Start again", clear, { class: "quiet small" }),
    );
  };
  const clear = () => {
    show([]);
    faces.focus();
  };
  /** @param {string} kind */
  const line = (kind) => {
    const all = dice[kind].map((symbols, index) => ({
      kind,
      sides: dice[kind].length,
      face: index + 1,
      counted: true,
      symbols,
    }));
    const distinct = new Map(all.map((die) => [die.symbols.join(), die]));
    // Two dice often show the same face, so a double click counts twice here.
    const buttons = [...distinct.values()].map((die) =>
      h("button", { type: "button", class: "quiet", onclick: () => show([...picked, die]) }, drawDie(die)),
    );
    return h(
      "div",
      { class: "buttons", role: "group", "aria-label": words(kind) },
      h("small", {}, words(kind)),
      buttons,
    );
  };
  return h(
    "div",
    { class: "wide picker" },
    h("small", {}, "Or press each face that you rolled."),
    h("div", { class: "kinds" }, kinds.map(line)),
    tray,
  );
}
