/** The two questions of a first start. */

import { h } from "../../common/dom.js";
import { chips } from "../forms/scalars.js";
import { field, form, panel } from "../widgets.js";
import { beginGuide, TABLETOPS } from "./first-shot.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {Json[]} games
 * @param {Json} starter The table that the server made by itself, which the new one replaces.
 */
export function firstStart(session, games, starter) {
  const required = /** @type {const} */ ({ type: "radio", required: true });
  const game = chips(
    "Which game do you play?",
    games.map(({ id, title }) => [id, title]),
    [],
    required,
  );
  const tabletop = chips("Where do you play it?", Object.entries(TABLETOPS), [], required);
  const name = h("input", { required: true, autocomplete: "off", value: starter.name });
  const begin = async () => {
    const { id } = await session.call("server.begin", {
      name: name.value,
      game: game.read()[0],
      samples: true,
    });
    location.hash = beginGuide(id, tabletop.read()[0]);
  };
  const hint = "It starts with a few sample characters and the usual house rules. You can change both later.";
  const content = h("div", { class: "fields" }, game.node, tabletop.node, field("Table name", name, hint));
  const skip = h("a", { class: "button quiet", href: "#screen=tables" }, "Skip, or import a table");
  return h(
    "div",
    { class: "page medium" },
    panel(
      "Welcome to Holotable",
      h("p", { class: "lead" }, "Answer two questions, and a short guide takes you to your first shot."),
      form(content, "Set up my table", begin, { buttons: skip }),
    ),
  );
}
