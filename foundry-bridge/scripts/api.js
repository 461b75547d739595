/** The macro API, `game.holotable`. A call resolves to its result, or shows why not and resolves to null. */

import { callFromMap, use } from "./requests.js";
import { idOf, selectedTokens } from "./roster.js";
import { MODULE } from "./settings.js";
import { reporting, t } from "./text.js";
import { openPanel } from "./windows/panel.js";

/**
 * @param {string} [group]
 * @returns {(name?: string, options?: Json) => Promise<Json | null>}
 */
function action(group) {
  return (name, options = {}) => reporting(() => use(name, options, selectedTokens(), group));
}

export const api = {
  use: action(),
  attack: action("attack"),
  check: action("check"),
  move: (/** @type {Json} */ options = {}) => action("move")(undefined, options),
  call: (/** @type {string} */ method, /** @type {Json} */ params = {}) =>
    reporting(() => callFromMap(method, params)),
  undo: () => reporting(() => callFromMap("undo")),
  panel: () => reporting(openPanel),
  idOf: (/** @type {any} */ token) => idOf(token.document ?? token),
};

const MACROS = {
  panel: ["panel()", "book"],
  attack: ["attack()", "target"],
  move: ["move()", "wingfoot"],
  nextTurn: ['call("turn.next")', "clockwork"],
  nextRound: ['call("round.next")', "circle"],
  undo: ["undo()", "cancel"],
};

/** Add the ready macros that the world lacks. Players may run them, with their own rights. */
export async function createMacros() {
  const OBSERVER = 2;
  for (const [key, [code, picture]] of Object.entries(MACROS)) {
    if (game.macros.some((macro) => /** @type {Json} */ (macro.flags)[MODULE]?.macro === key)) continue;
    await CONFIG.Macro.documentClass.create(
      /** @type {any} */ ({
        name: t(`macro.${key}`),
        type: "script",
        command: `game.holotable.${code};`,
        img: `icons/svg/${picture}.svg`,
        ownership: { default: OBSERVER },
        flags: { [MODULE]: { macro: key } },
      }),
    );
  }
}
