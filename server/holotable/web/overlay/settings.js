/** Reads a link's options. A mistake is named, and that option keeps its default. */

import { OPTIONS } from "./options.js";

/**
 * @typedef {import("./options.js").Option} Option
 * @typedef {object} Settings
 * @property {string} key
 * @property {string[]} panels
 * @property {string} theme
 * @property {number} scale
 * @property {number} hold
 * @property {number} delay
 * @property {string} who
 * @property {string} character
 * @property {number} rows
 * @property {boolean} demo
 */

const YES = ["", "1", "true", "yes", "on"];
const NO = ["0", "false", "no", "off"];

/**
 * @param {string[]} queries Later ones win.
 * @returns {{settings: Settings, problems: string[]}}
 */
export function readSettings(...queries) {
  // People add "?hold=5" to the end of a link that already has a fragment.
  const pairs = queries.flatMap((query) => [...new URLSearchParams(query.replace(/[?#](?=\w+=)/g, "&"))]);
  const given = new Map(pairs.map(([name, value]) => [plain(name), value.trim()]));
  /** @type {Json} */
  const settings = { key: given.get("key") ?? "" };
  const problems = [];
  for (const option of OPTIONS) {
    const text = given.get(option.name);
    const value = text === undefined || (!text && option.type !== "flag") ? null : parse(option, text);
    if (value === undefined) problems.push(`The option "${option.name}" takes ${expected(option)}.`);
    settings[option.name] = value ?? parse(option, option.default);
  }
  // An unknown name is not repeated on screen: it may be a key pasted without "key=".
  if ([...given.keys()].some((name) => !Object.hasOwn(settings, name))) {
    problems.push(`The link has an unknown option. The options are ${Object.keys(settings).join(", ")}.`);
  }
  return { settings: /** @type {Settings} */ (settings), problems };
}

/**
 * Whether a list of names and ids, as an option gives it, takes in a combatant.
 * @param {string} list
 * @param {Json} combatant
 */
export function isListed(list, { id, name, kind }) {
  // Searching the list unsplit lets a name hold a comma.
  const wanted = `,${plain(list)},`;
  return [id, name, ...(kind === "pc" ? ["pcs"] : [])].some((one) => wanted.includes(`,${plain(one)},`));
}

/** @param {string} text */
function plain(text) {
  return text.normalize("NFKC").toLowerCase().replaceAll("’", "'").replace(/\s+/g, "");
}

/**
 * @param {Option} option
 * @param {string} text
 * @returns {unknown} Undefined if the text will not do.
 */
function parse({ type, values = [], min = 0, max = 0 }, text) {
  const word = plain(text);
  switch (type) {
    case "choice":
      return values.find((value) => value === word);
    case "choices": {
      const chosen = [...new Set(word.split(",").filter(Boolean))];
      return chosen.length && chosen.every((one) => values.includes(one)) ? chosen : undefined;
    }
    case "number": {
      const number = Number(word.replace(",", "."));
      return number >= min && number <= max ? number : undefined;
    }
    case "flag":
      return [...YES, ...NO].includes(word) ? YES.includes(word) : undefined;
    default:
      return text;
  }
}

/** @param {Option} option */
function expected({ type, values = [], min, max }) {
  if (type === "number") return `a number from ${min} to ${max}`;
  if (type === "flag") return "1 or 0";
  return `${type === "choice" ? "one" : "any"} of ${values.join(", ")}`;
}
