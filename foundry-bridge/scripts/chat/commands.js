/** The `/ht` chat commands. */

import { withTyped } from "../kit/schema.js";
import {
  actionsOf,
  callFromMap,
  describe,
  findAction,
  findMethod,
  prepare,
  request,
  requireAction,
} from "../requests.js";
import { selectedTokens } from "../roster.js";
import { notify, refusal, reporting } from "../text.js";
import { showAnswer, showHelp } from "../windows/answer.js";
import { openPanel } from "../windows/panel.js";
import { parseCommand } from "./command-line.js";

export function watchCommands() {
  Hooks.on("chatMessage", (_, text) => {
    const isHtml = Number(game.release.generation) >= 14 && text.trimStart().startsWith("<");
    const html =
      isHtml && new DOMParser().parseFromString(text.replace(/<br\s*\/?>|<\/p>/g, " "), "text/html");
    const command = parseCommand(html ? (html.body.textContent ?? "") : text);
    if (command) reporting(() => run(command.words, command.pairs));
    return !command;
  });
}

/**
 * @param {string[]} words
 * @param {[string, string][]} pairs
 */
async function run([first, ...rest], pairs) {
  if (!first) return openPanel();
  if (first.toLowerCase() === "help") return showHelp(rest[0]);
  const result = await send(first, rest.join(" "), pairs);
  if (result.bookkeeping) notify("info", result.summary);
  else if (!("changes" in result)) showAnswer(result);
}

/**
 * @param {string} first
 * @param {string} rest
 * @param {[string, string][]} pairs
 * @returns {Promise<Json>}
 */
async function send(first, rest, pairs) {
  const name = first.toLowerCase();
  const method = await findMethod(name);
  if (!method && (Object.hasOwn((await describe()).relayed, name) || /^\w+\.\w+$/.test(name)))
    return callFromMap(name, typed({}, pairs));
  const tokens = selectedTokens();
  const actions = !method || (tokens.length && method.actor && !method.query) ? await actionsOf(tokens) : [];
  const own = actions.filter((action) => action.method === method?.name);
  const action = method
    ? rest
      ? findAction(own, rest)
      : own.length === 1 && own[0]
    : requireAction(actions, `${first} ${rest}`.trim(), tokens[0]);
  const schema = (method ?? (await findMethod(action ? action.method : "")))?.params;
  if (action) return request(...(await prepare(action, typed(schema, pairs), tokens)));
  const isOpen = (/** @type {string} */ param) => pairs.every(([path]) => path !== param);
  const main = rest && method?.positional.find(isOpen);
  if (rest && !main) throw refusal("stray", { words: rest, method: method?.name });
  return callFromMap(name, typed(schema, main ? [[main, rest], ...pairs] : pairs));
}

/**
 * @param {Json} schema
 * @param {[string, string][]} pairs
 */
function typed(schema, pairs) {
  return pairs.reduce((params, [path, text]) => withTyped(schema, params, path, text), {});
}
