/** A result as a chat card, from the fields that every game shares. */

import { whoseRoll, words } from "../../extension/kit/text.js";
import { table } from "../table.js";
import { COLORS, button, line, panel, pressing, quiet, section, strong, tag } from "./html.js";

/** @type {Record<string, [sign: string, color: string]>} */
const TONES = { success: ["✓ ", "#6fe3a1"], failure: ["✕ ", "#ff9a8f"], neutral: ["", COLORS.accent] };
/** @type {Record<string, [fill: string, ink: string]>} */
const DICE = {
  plain: ["#e8eef7", "#0e1726"],
  wild: ["#c62f2f", "#ffffff"],
  character_point: ["#7fd8ff", "#0e1726"],
  proficiency: ["#f5d547", "#0e1726"],
  ability: ["#56c271", "#0e1726"],
  boost: ["#a5dcf5", "#0e1726"],
  challenge: ["#c62f2f", "#ffffff"],
  difficulty: ["#6d3fb3", "#ffffff"],
  setback: ["#000000", "#ffffff"],
};
/** @type {Record<string, string>} */
const SYMBOLS = {
  success: "S",
  failure: "F",
  advantage: "A",
  threat: "T",
  triumph: "Tri",
  despair: "Des",
  light: "○",
  dark: "●",
};
const SHOWN_DICE = 40;

/** @param {Json} die */
function dieChip({ kind, face, symbols, counted, exploded }) {
  const [fill, ink] = DICE[kind] ?? DICE.plain;
  const marks = symbols?.map((/** @type {string} */ symbol) => SYMBOLS[symbol] ?? symbol).join("");
  const style =
    "display:inline-block;min-width:13px;margin:2px 2px 0 0;padding:1px 3px;border:1px solid #55698a;" +
    `border-radius:${kind === "wild" ? 10 : 4}px;text-align:center;font-weight:bold;` +
    (counted ? `background-color:${fill};color:${ink}` : "text-decoration:line-through");
  return tag("span", style, symbols ? marks || "–" : face, exploded && "!");
}

/**
 * @param {Json} roll
 * @param {string | undefined} actor
 */
function rollLines(roll, actor) {
  const { label, pool, dice, total, symbols, manual, complication } = roll;
  const who = table.combatants.get(whoseRoll(roll, actor) ?? "")?.name;
  const notes = [pool, manual && "typed in", complication && "complication"].filter(Boolean).join(", ");
  const left = Object.entries(symbols ?? {}).filter(([, count]) => count);
  const net = left.map(([symbol, count]) => `${count} ${words(symbol)}`).join(", ") || "Nothing left";
  return [
    line(label, who && [": ", who], " ", quiet(notes)),
    dice.slice(0, SHOWN_DICE).map(dieChip),
    dice.length > SHOWN_DICE && quiet(`and ${dice.length - SHOWN_DICE} more`),
    symbols ? line(strong(net)) : strong(" = ", total),
  ];
}

/**
 * @param {Json} result
 * @param {unknown} [footer]
 */
export function card({ headline, summary, tone, rolls = {}, steps = [], actor }, footer) {
  const [sign, color] = TONES[tone] ?? TONES.neutral;
  const rolled = Object.values(rolls).map((roll) => rollLines(roll, actor));
  const reasons = steps.map((/** @type {Json} */ step) => tag("div", "margin-top:2px", quiet(step.text)));
  const parts = [rolled, reasons].map((part) => part.length > 0 && section(part));
  const lead = headline && headline !== summary && line(summary);
  return panel([sign, headline || summary], [lead, parts, footer], color);
}

/**
 * @param {Json} result
 * @param {(owner: string | undefined) => boolean} [wanted]
 */
export function offerButtons({ offers = [], seq }, wanted = () => true) {
  /** @type {(offer: Json, index: number) => unknown} */
  const offered = ({ label, method, params, owner }, index) =>
    wanted(owner) && button(label, pressing({ method, params, once: `${seq}-${index}` }));
  const buttons = offers.map(offered).filter(Boolean);
  return buttons.length > 0 && section(buttons);
}

/** @param {Json} prompt */
export function promptCard({ id, owner, text, options, labels, default: usual }) {
  /** @type {(value: unknown, index: number) => unknown} */
  const answer = (value, index) =>
    button(labels[index], pressing({ method: "prompt.answer", params: { prompt: id, value } }));
  const fallback = quiet("If nobody answers: ", labels[options.indexOf(usual)]);
  const title = [table.combatants.get(owner)?.name ?? "The GM", " chooses"];
  return panel(title, [line(text), options.map(answer), line(fallback)], COLORS.warning);
}

/** @param {Json} odds */
export function oddsCard({ chances }) {
  const rows = Object.entries(chances).map(([name, chance]) => {
    return line(strong((100 * chance).toFixed(1), "%"), " ", words(name));
  });
  return panel("Odds", rows.length ? rows : line("Give a difficulty to get the chance of beating it."));
}
