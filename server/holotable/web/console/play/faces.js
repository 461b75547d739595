/** Real dice, typed in. */

import { h } from "../../shared/dom.js";
import { rows } from "../forms/controls.js";
import { field, folded, select } from "../widgets.js";
import { words } from "../words.js";

/**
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
    const whose = select([["", "Only one rolls it"]]);
    whose.append(...session.combatants.map((who) => h("option", { value: who.id }, who.name)));
    const node = h(
      "div",
      { class: "grid" },
      field("Roll", roll),
      field("Faces", faces),
      field("Whose", whose),
    );
    const name = () => (whose.value ? `${roll.value}.${whose.value}` : roll.value);
    return { node, read: () => (faces.value.trim() ? [name(), numbersIn(faces.value)] : undefined) };
  });
  const help = h(
    "small",
    {},
    `${session.game.faces_order ?? ""} Holotable rolls whatever you leave empty. `,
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
