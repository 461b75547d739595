/** Draws a result. It knows no game: every word comes from the result itself. */

import { link } from "../link.js";
import { roster } from "../roster.js";
import { whoseRoll, words } from "../kit/text.js";
import { folded, h, t } from "../text.js";

/** @type {Record<string, string>} */
const GLYPHS = {
  success: "✸",
  advantage: "▲",
  triumph: "✪",
  failure: "✖",
  threat: "▼",
  despair: "⊗",
  light: "○",
  dark: "●",
};
/** A volley's rolls would fill the sidebar, so those past this many are folded away. */
const ROLLS_SHOWN = 4;

/**
 * @param {Json} result
 * @param {string[]} [notes] What Foundry has to add.
 */
export function drawCard(result, notes = []) {
  const members = roster();
  const nameOf = (/** @type {string} */ id) =>
    link.table.combatants[id]?.name ?? members.get(id)?.tokens[0]?.name;
  const rolls = Object.values(result.rolls ?? {}).map((roll) => drawRoll(roll, result, nameOf));
  const steps = (result.steps ?? []).map((/** @type {Json} */ step) => h("li", {}, step.text));
  const more = rolls.splice(ROLLS_SHOWN);
  return h(
    "div",
    { className: `holotable-card ${result.tone}` },
    h("p", { className: "ht-summary" }, result.summary),
    rolls,
    more.length > 0 && folded(t("card.moreRolls", { count: more.length }), more),
    [...(result.override ? [t("card.override")] : []), ...notes].map((note) =>
      h("p", { className: "ht-note" }, note),
    ),
    steps.length > 0 && folded(t("card.why"), h("ul", {}, steps), { className: "ht-steps" }),
  );
}

/**
 * @param {Json} roll
 * @param {Json} result
 * @param {(id: string) => string | undefined} nameOf
 */
function drawRoll(roll, result, nameOf) {
  const whose = whoseRoll(roll, result.actor);
  const caption = [whose && nameOf(whose), roll.pool, roll.manual && t("card.typed")]
    .filter(Boolean)
    .join(" · ");
  const net = Object.entries(roll.symbols ?? {}).map(([symbol, count]) =>
    h("span", {}, `${GLYPHS[symbol] ?? ""} ${count} ${words(symbol)}`),
  );
  return h(
    "div",
    { className: "ht-roll" },
    h("div", { className: "ht-caption" }, h("b", {}, roll.label), ` ${caption}`),
    h("div", { className: "ht-dice" }, roll.dice.map(drawDie)),
    roll.symbols
      ? h("div", { className: "ht-net" }, net.length ? net : t("card.nothingLeft"))
      : h("div", { className: `ht-total ${roll.complication ? "complication" : ""}` }, String(roll.total)),
  );
}

/** @param {Json} die */
function drawDie({ kind, sides, face, counted, exploded, symbols }) {
  const shown = symbols
    ? symbols.map((/** @type {string} */ symbol) => GLYPHS[symbol]).join("")
    : String(face);
  const title = `${words(kind)} (d${sides}): ${symbols ? symbols.join(", ") || t("card.blank") : face}`;
  const className = `ht-die ht-${kind.replace(/\W/g, "_")} ${counted ? "" : "dropped"} ${exploded ? "exploded" : ""}`;
  return h("span", { className, title }, shown);
}

/**
 * A card as a message's content. Foundry would roll a name such as `[[1d6]]` and make a link of
 * `@UUID[…]` or a web address. It looks within one text node at a time, so those marks get their own.
 * @param {HTMLElement} card
 */
export function inertHtml(card) {
  for (const element of card.querySelectorAll("*")) {
    if (element.hasAttribute("title"))
      element.setAttribute("title", `${element.getAttribute("title")}`.replaceAll("[", "("));
    for (const text of [...element.childNodes].filter((node) => node instanceof Text)) {
      text.replaceWith(
        ...text.data.split(/(\[|:\/\/)/).map((part, index) => (index % 2 ? h("span", {}, part) : part)),
      );
    }
  }
  return card.outerHTML;
}
