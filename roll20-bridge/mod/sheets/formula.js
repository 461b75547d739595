/** Works out the arithmetic that a sheet's auto-calculated fields hold as text. */

const TOKENS = /\d+\.?\d*|\.\d+|[a-z]+|\S/gi;
const MAX_LENGTH = 5000;
const MAX_DEPTH = 50;
/** @type {Map<string, (value: number) => number>} */
const FUNCTIONS = new Map([
  ["floor", Math.floor],
  ["ceil", Math.ceil],
  ["round", Math.round],
  ["abs", Math.abs],
]);

/**
 * Puts the value of each `@{name}` in its place. An empty one counts as 0, as it does on a sheet.
 * @param {string} formula
 * @param {(name: string) => string} lookUp
 * @returns {string} Still holding references, if they go round in a circle.
 */
export function expanded(formula, lookUp) {
  let text = formula;
  for (let depth = 0; depth < MAX_DEPTH && text.includes("@{") && text.length < MAX_LENGTH; depth++) {
    text = text.replace(/@\{([^{}]*)\}/g, (_, name) => lookUp(name).slice(0, MAX_LENGTH) || "0");
  }
  return text;
}

/**
 * Drops `[labels]`, and turns `[[inline rolls]]` into parentheses.
 * @param {string} text
 */
function unbracketed(text) {
  return text.replace(/\[\[|\]\]|\[[^[\]]*\]/g, (found) => ({ "[[": "(", "]]": ")" })[found] ?? "");
}

/**
 * @param {string} formula
 * @param {(name: string) => string} lookUp
 * @returns {number} NaN for anything but arithmetic, such as dice or a query.
 */
export function evaluate(formula, lookUp) {
  const text = expanded(formula, lookUp);
  if (text.length >= MAX_LENGTH) return NaN;
  /** @type {string[]} */
  const tokens = unbracketed(text.replace(/[−–]/g, "-")).match(TOKENS) ?? [];
  let at = 0;
  /** @param {string} token */
  const take = (token) => tokens[at] === token && ++at;

  /** @type {(depth: number) => number} */
  const factor = (depth) => {
    if (depth > MAX_DEPTH) return NaN;
    if (take("+")) return factor(depth + 1);
    if (take("-")) return -factor(depth + 1);
    if (take("(")) {
      const inner = sum(depth + 1);
      return take(")") ? inner : NaN;
    }
    const token = tokens[at++] ?? "end";
    const apply = FUNCTIONS.get(token.toLowerCase());
    return apply ? apply(factor(depth + 1)) : Number(token);
  };
  /** @param {number} depth */
  const product = (depth) => {
    for (let value = factor(depth); ; ) {
      if (take("*")) value *= factor(depth);
      else if (take("/")) value /= factor(depth);
      else return value;
    }
  };
  /** @param {number} depth */
  const sum = (depth) => {
    let value = product(depth);
    // The sign is read as part of the next factor.
    while (tokens[at] === "+" || tokens[at] === "-") value += product(depth);
    return value;
  };

  const value = sum(0);
  return at === tokens.length && Number.isFinite(value) ? value : NaN;
}
