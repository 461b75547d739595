/** Who is aboard which vehicle. */

import { h } from "../../common/dom.js";
import { button } from "../widgets.js";
import { nameOf, words } from "../words.js";

/** @import {Session} from "../session.js" */

/**
 * A vehicle's crew, or a character's own posts.
 * @param {Session} session
 * @param {string} id
 * @returns {{who: string, vehicle: string, text: string}[]}
 */
export function posts({ overview, table }, id) {
  return overview.posts.flatMap((/** @type {Json} */ { who, vehicle, role }) => {
    const other = [who, vehicle].includes(id) && nameOf(table, id === who ? vehicle : who);
    return other ? { who, vehicle, text: `${words(role)}: ${other}` } : [];
  });
}

/**
 * @param {Session} session
 * @param {string} id
 */
export function crewTags(session, id) {
  const tags = posts(session, id).map(({ who, text }) =>
    h(
      "li",
      { class: "tag" },
      text,
      session.tableActions("crew", who).map((one) => remover(session, one)),
    ),
  );
  return tags.length > 0 && h("ul", { class: "tags", "aria-label": "Crew" }, tags);
}

/**
 * A small cross that plays one of the table's actions.
 * @param {Session} session
 * @param {Json} action
 */
export function remover(session, { label, method, params }) {
  return button("×", () => session.play(method, params), { class: "quiet small", "aria-label": label });
}
