/** Seeing and changing a vehicle's crew. */

import { h } from "../../common/dom.js";
import { chips } from "../forms/scalars.js";
import { button } from "../widgets.js";
import { posts } from "./aboard.js";
import { requestDialog } from "./request.js";

/**
 * @import {Json} from "../../client.js"
 * @import {Session} from "../session.js"
 */

/**
 * @param {Session} session
 * @param {Json} who
 */
export function crewTags(session, who) {
  const tags = posts(session, who).map(({ id, name, text }) => {
    const leave = () => session.play("d6.disembark", { actor: id });
    const about = { class: "quiet", "aria-label": `${name} gets out` };
    return h("li", { class: "tag" }, text, session.controls(id) && button("×", leave, about));
  });
  return tags.length > 0 && h("ul", { class: "tags", "aria-label": "Crew" }, tags);
}

/**
 * @param {Session} session
 * @param {Json} craft
 */
export function crewDialog(session, craft) {
  const role = Object.values(craft.status.crew).includes("pilot") ? "gunner" : "pilot";
  const able = session.combatants.filter((who) => who.kind !== "vehicle");
  const { node, read } = chips(
    "Who",
    able.map((who) => [who.id, who.name]),
    [],
    { type: "radio", required: true },
  );
  requestDialog(session, `Crew for ${craft.name}`, {
    method: "d6.board",
    fixed: { vehicle: craft.id },
    start: { role },
    own: { actor: { node, read: () => read()[0] } },
    verb: "Add crew",
  });
}
