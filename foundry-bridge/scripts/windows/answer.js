/** A window for text to read: help on commands, the answer to a query, the self-check's report. */

import { describe, findMethod } from "../requests.js";
import { h, refusal, t } from "../text.js";
import { Window } from "./window.js";

class AnswerWindow extends Window {
  /** @type {any[]} */
  contents = [];

  /** @override */
  draw() {
    return this.contents;
  }
}

/** @type {AnswerWindow | undefined} */
let shown;

/** @param {any[]} contents */
function show(...contents) {
  shown ??= new AnswerWindow();
  shown.contents = contents;
  return shown.render({ force: true });
}

/** @param {Json | string} answer */
export function showAnswer(answer) {
  const value = typeof answer === "string" ? answer : JSON.stringify(answer, null, 2);
  return show(
    h("textarea", { value, readOnly: true, rows: 24, ariaLabel: t("answer"), className: "ht-report" }),
  );
}

/** @param {[string, Json][]} entries */
function glossary(entries) {
  return h(
    "dl",
    {},
    entries.map(([name, { description }]) => [h("dt", {}, name), h("dd", {}, description)]),
  );
}

/** @param {string | undefined} typed A method's name. */
export async function showHelp(typed) {
  if (!typed) {
    const methods = Object.entries((await describe()).methods);
    return show(h("p", {}, t("help")), glossary(methods.filter(([, one]) => game.user.isGM || !one.gm_only)));
  }
  const method = await findMethod(typed);
  if (!method) throw refusal("noMethod", { method: typed });
  return show(
    h("h3", {}, method.name),
    h("p", {}, method.description),
    glossary(Object.entries(method.params.properties)),
  );
}
