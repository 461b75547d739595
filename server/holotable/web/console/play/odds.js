/** The pool and the chances of the request being filled in. */

import { fill, h } from "../../common/dom.js";
import { percent } from "../../kit/text.js";
import { drawPool, stepList } from "../pools.js";
import { folded, messageOf } from "../widgets.js";
import { rollTitle } from "../words.js";
import { plot, symbolGrid } from "./plots.js";

/** @import {Session} from "../session.js" */

const TYPING_MS = 150;
/** These are in the grid of symbols, where there is one. */
const IN_THE_GRID = /^(advantage|threat|success_with_)/;

/**
 * @param {Session} session
 * @param {Json | undefined} action Its own pool stands in until there are odds.
 * @param {() => Json | null} read The params of `odds`, or null while some are missing.
 * @param {(odds?: Json) => void} onOdds Hears the odds that are shown, or that there are none.
 * @returns `brief` repeats the pool and the first chance, for a screen too narrow to keep the rest in view.
 */
export function oddsPanel(session, action, read, onOdds) {
  const node = h("section", { class: "odds", "aria-label": "Odds" });
  const brief = h("p", { class: "brief", "aria-hidden": true });
  /** @type {(pool: Json, ...rest: any[]) => void} */
  const show = ({ pool, dice }, ...rest) => {
    const shown = dice ? drawPool(dice, session.game) : pool && h("b", { class: "pool" }, pool);
    fill(node, shown && h("p", { class: "rolls" }, h("small", {}, "Rolls "), shown), ...rest);
    fill(
      brief,
      [...node.querySelectorAll(".rolls, .chance")].map((one) =>
        h("span", {}, [...one.cloneNode(true).childNodes]),
      ),
    );
  };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const ask = async () => {
    const [mine, params] = [timer, read()];
    /** @type {Json} */
    const { odds, error } = params
      ? await session.call("odds", params).then(
          (odds) => ({ odds }),
          (error) => ({ error }),
        )
      : {};
    if (mine !== timer) return;
    // Odds that a player may not see are no fault of theirs, and nothing that they can mend.
    const whyNot = error && error.kind !== "forbidden" && h("p", { class: "notice" }, messageOf(error));
    show(odds ?? action ?? {}, odds ? oddsView(odds, session) : whyNot);
    onOdds(odds);
  };
  const refresh = () => {
    clearTimeout(timer);
    timer = setTimeout(ask, TYPING_MS);
  };
  show(action ?? {});
  return { node, brief, refresh };
}

/**
 * @param {Json} odds
 * @param {Session} session
 */
function oddsView({ chances, totals, difficulty, labels, steps, joint, notices }, { table, game }) {
  const [first, ...others] = Object.entries(/** @type {Record<string, number>} */ (chances));
  const [plotted] = Object.entries(totals ?? {});
  const listed = others.filter(([name, chance]) => chance > 0 && !(joint && IN_THE_GRID.test(name)));
  /** @param {[string, number]} entry */
  const line = ([name, chance]) =>
    h(
      "li",
      { style: { "--chance": `${chance * 100}%` } },
      h("span", {}, rollTitle(labels[name], table)),
      percent(chance),
    );
  return [
    first &&
      h(
        "p",
        { class: "chance" },
        h("strong", {}, percent(first[1])),
        " ",
        rollTitle(labels[first[0]], table),
      ),
    notices.map((/** @type {string} */ text) => h("p", { class: "notice" }, text)),
    joint ? symbolGrid(joint) : plotted && plot(rollTitle(labels[plotted[0]], table), plotted[1], difficulty),
    h("ul", { class: "chances" }, listed.map(line)),
    steps?.length > 0 && folded("Why", stepList(steps, game)),
  ];
}
