/** Markup for Roll20's chat, in which text stays text. Chat allows only inline styles. */

import { pack } from "../../extension/wire/base32.js";

export const COLORS = {
  panel: "#0e1726",
  ink: "#e8eef7",
  quiet: "#a9b8cc",
  line: "#27364d",
  accent: "#7fd8ff",
  warning: "#ffcf6b",
};

export class Markup {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }
}

/**
 * Chat acts on brackets, braces, stars and more, and a malformed roll stops the sandbox. So every
 * sign but the plainest becomes an entity.
 * @param {unknown} part
 * @returns {string}
 */
function render(part) {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join("");
  const text = part === false ? "" : String(part ?? "");
  const oneLine = text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ");
  return oneLine.replace(/[!-*/:-@[-`{-~]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * @param {string} name
 * @param {string} style
 * @param {...unknown} parts Text, markup, or lists of them.
 */
export const tag = (name, style, ...parts) =>
  new Markup(`<${name} style="${style}">${render(parts)}</${name}>`);

/** @param {...unknown} parts */
export const line = (...parts) => tag("div", "margin-top:4px", ...parts);
/** @param {...unknown} parts */
export const quiet = (...parts) => tag("span", `color:${COLORS.quiet};font-size:11px`, ...parts);
/** @param {...unknown} parts */
export const strong = (...parts) => tag("b", "font-weight:bold", ...parts);
/** @param {...unknown} parts */
export const section = (...parts) =>
  tag("div", `margin-top:6px;padding-top:2px;border-top:1px solid ${COLORS.line}`, ...parts);

/**
 * @param {unknown} title
 * @param {unknown} body
 * @param {string} [color]
 */
export function panel(title, body, color = COLORS.accent) {
  const style =
    `padding:7px 9px;border-left:4px solid ${color};border-radius:5px;background-color:${COLORS.panel};` +
    `color:${COLORS.ink};font-size:12px;line-height:1.35;word-wrap:break-word`;
  return tag("div", style, tag("div", `color:${color};font-size:14px;font-weight:bold`, title), body);
}

/**
 * @param {unknown} label
 * @param {string} command What follows `!ht`. A target or a query in it is asked for on the click.
 */
export function button(label, command) {
  const style =
    "display:inline-block;margin:3px 3px 0 0;padding:3px 7px;border:1px solid #55698a;border-radius:4px;" +
    `background-color:#1b2c49;color:${COLORS.ink};text-decoration:none`;
  return new Markup(`<a href="!ht ${render(command)}" style="${style}">${render(label)}</a>`);
}

/**
 * The command that makes a ready request, with the rights of whoever presses it.
 * @param {Json} request
 */
export const pressing = (request) => `press ${pack(request)}`;

/**
 * In a button's command, has whoever presses it click a token.
 * @param {string} label
 */
export const pick = (label) => `@{target|${label}|token_id}`;
