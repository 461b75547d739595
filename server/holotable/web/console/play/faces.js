/** Real dice, typed in. */

import { drawDie } from "../../common/die.js";
import { fill, h } from "../../common/dom.js";
import { rows } from "../forms/controls.js";
import { drawPool } from "../pools.js";
import { button, field, folded, select } from "../widgets.js";
import { asOptions, words } from "../words.js";

/**
 * @import {Die} from "../../common/die.js"
 * @import {Control} from "../forms/schema.js"
 * @import {Session} from "../session.js"
 *
 * @typedef {Record<string, number>} Pool How many dice there are of each kind.
 */

/**
 * @param {Session} session
 * @param {string[]} rolls The names of the rolls that can come up.
 * @returns {(Control & {showPool: (pool?: Pool) => void}) | null} Null where no dice may be typed. It
 *   reads as the `faces` param. `showPool` takes the dice of the first roll, where the odds give them.
 */
export function facesControl(session, rolls) {
  if (!rolls.length || !(session.isGm || session.table.rules.player_faces)) return null;
  /** @type {Pool | undefined} */
  let pool;
  /** @type {(() => void) | undefined} */
  let drawFirst;
  const list = rows({ label: "Rolls" }, [undefined], (_, index) => {
    const roll = select(
      rolls.map((name) => [name, words(name)]),
      rolls[index % rolls.length],
    );
    const faces = h("input", { placeholder: "3 5 6 2", autocomplete: "off" });
    const whose = select([["", "Only one rolls it"], ...asOptions(session.combatants)]);
    const isFirstRoll = () => index === 0 && roll.value === rolls[0];
    const picker = symbolPicker(session.game.dice, faces, () => (isFirstRoll() ? pool : undefined));
    if (index === 0) drawFirst = picker?.draw;
    roll.addEventListener("input", () => picker?.draw());
    const node = h(
      "div",
      { class: "grid" },
      field("Roll", roll),
      field("Faces", faces),
      field("Whose", whose),
      picker?.node,
    );
    const name = () => (whose.value ? `${roll.value}.${whose.value}` : roll.value);
    return { node, read: () => (faces.value.trim() ? [name(), facesIn(faces.value)] : undefined) };
  });
  const help = h(
    "small",
    {},
    `${session.game.faces_order} Holotable rolls whatever you leave empty. `,
    "Say whose only where several make the same roll, as with initiative.",
  );
  return {
    node: folded("Type in real dice", help, list.node),
    read: () => byName(list.read()),
    showPool(dice) {
      if (JSON.stringify(dice) === JSON.stringify(pool)) return;
      pool = dice;
      drawFirst?.();
    },
  };
}

/** @param {string} text */
function piecesOf(text) {
  return text.toLowerCase().match(/[^\s,;+]+/g) ?? [];
}

/** @param {string} text Numbers, each with or without its kind of die: "difficulty:3". */
function facesIn(text) {
  return piecesOf(text).map((piece) => {
    if (!/^([a-z_]+:)?\d+$/.test(piece))
      throw new Error("Type the faces as numbers with spaces between, like 3 5 6 2.");
    return piece.includes(":") ? piece : Number(piece);
  });
}

/** @param {[string, (number | string)[]][]} typed A name's second row is that roll's second use. */
function byName(typed) {
  const entries = typed.map(([name, faces], index) => {
    const use = typed.slice(0, index + 1).filter(([other]) => other === name).length;
    return [use > 1 ? `${name}#${use}` : name, faces];
  });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/**
 * Dice with symbols carry no numbers to type, so their faces are pressed, in any order. Each is written
 * with its kind, or the server would read it as a face of whichever die comes next.
 * @param {Record<string, string[][]>} dice The symbols on each face, by kind in typing order.
 * @param {HTMLInputElement} faces
 * @param {() => Pool | undefined} poolNow
 */
function symbolPicker(dice, faces, poolNow) {
  const kinds = Object.keys(dice);
  if (!kinds.length) return null;
  /** @type {Die[]} */
  const all = kinds.flatMap((kind) =>
    dice[kind].map((symbols, index) => ({
      kind,
      sides: dice[kind].length,
      face: index + 1,
      counted: true,
      symbols,
    })),
  );
  const written = (/** @type {Die} */ die) => `${die.kind}:${die.face}`;
  const picked = () => piecesOf(faces.value).flatMap((piece) => all.filter((die) => written(die) === piece));
  /** @param {Die[]} chosen */
  const write = (chosen) => {
    chosen.sort((one, other) => kinds.indexOf(one.kind) - kinds.indexOf(other.kind));
    faces.value = chosen.map(written).join(" ");
    draw();
  };
  const clear = () => {
    write([]);
    faces.focus();
  };
  const lines = kinds.map((kind) => {
    const own = all.filter((die) => die.kind === kind);
    const distinct = new Map(own.map((die) => [die.symbols?.join(), die]));
    // Two dice often show the same face, so a double click counts twice here.
    const buttons = [...distinct.values()].map((die) =>
      h("button", { type: "button", class: "quiet", onclick: () => write([...picked(), die]) }, drawDie(die)),
    );
    const caption = h("small");
    const node = h("div", { class: "buttons", role: "group", "aria-label": words(kind) }, caption, buttons);
    return { kind, node, caption, buttons };
  });
  const lead = h("small");
  const tray = h("div", { class: "buttons tray" });
  const strays = h("p", { role: "status" });

  function draw() {
    const [pool, chosen] = [poolNow(), picked()];
    /** @type {Pool} Pressed before the pool changed. */
    const extra = {};
    for (const { kind, node, caption, buttons } of lines) {
      const count = chosen.filter((die) => die.kind === kind).length;
      const most = pool ? (pool[kind] ?? 0) : Infinity;
      node.hidden = most === 0;
      fill(caption, words(kind), pool && `: ${count} of ${most}`);
      for (const one of buttons) one.toggleAttribute("disabled", count >= most);
      extra[kind] = count - most;
    }
    fill(
      lead,
      pool && ["The pool is ", drawPool(pool, { dice }), ". "],
      "You can press each face that you rolled.",
    );
    fill(strays, inWords(extra) && `Not in this pool: ${inWords(extra)}. Start again.`);
    fill(
      tray,
      chosen.map((die) => drawDie(die)),
      chosen.length > 0 && button("Start again", clear, { class: "quiet small" }),
    );
  }

  faces.addEventListener("input", draw);
  draw();
  const offered = lines.map(({ node }) => node);
  return {
    node: h("div", { class: "wide picker" }, lead, h("div", { class: "kinds" }, offered), tray, strays),
    draw,
  };
}

/** @param {Pool} pool */
function inWords(pool) {
  const present = Object.entries(pool).filter(([, count]) => count > 0);
  return present.map(([kind, count]) => `${count} ${kind}`).join(" + ");
}
