/** Splits what follows `/ht` into plain words and `name=value` pairs. */

const QUOTED = String.raw`"[^"]*"|“[^”]*”`;
const PART = new RegExp(
  String.raw`([^\s="“]+)\s*=\s*(${QUOTED}|\{.*\}|\[.*?\](?=\s|$)|(?:[^\s,]|,\s*)+)|${QUOTED}|\S+`,
  "gs",
);

/** @param {string} text */
function unquoted(text) {
  return /^("|“).*("|”)$/s.test(text) ? text.slice(1, -1) : text;
}

/**
 * @param {string} line
 * @returns {{words: string[], pairs: [string, string][]} | null} Null if it is not a `/ht` command.
 */
export function parseCommand(line) {
  const command = /^\s*\/ht(?:\s+(.*))?$/is.exec(line);
  if (!command) return null;
  const parts = [...(command[1] ?? "").matchAll(PART)];
  return {
    words: parts.filter(([, name]) => !name).map(([word]) => unquoted(word)),
    pairs: parts.filter(([, name]) => name).map(([, name, value]) => [name, unquoted(value)]),
  };
}
