/** A combatant's talents, feats and powers: the list on its card, and tick boxes on a roll. */

import { h } from "../../common/dom.js";
import { byHand } from "../../kit/actions.js";
import { fold } from "../../kit/text.js";
import { folded, listOf } from "../widgets.js";

/** @import {Control} from "../forms/schema.js" */

/** @param {Json[]} features */
export function featureList(features) {
  if (!features.length) return null;
  const tags = byHand(features).map((name) => h("li", { class: "tag" }, name));
  const lines = features.map(({ name, text, uses_left: left }) => [
    h("b", {}, name),
    left != null && ` (uses left: ${left})`,
    " ",
    h("small", {}, text),
  ]);
  return [
    tags.length > 0 &&
      h("div", { class: "inline" }, h("small", {}, "By hand:"), h("ul", { class: "tags" }, tags)),
    folded(`Talents, feats and powers (${features.length})`, listOf("ul", {}, lines)),
  ];
}

/**
 * @param {Json[]} features An action's.
 * @param {Json} [use] Those that start ticked.
 * @returns {Control} It reads as the param `use`.
 */
export function featureBoxes(features, use = {}) {
  const inputs = features.map(({ name, type, maximum }) => {
    const [, value] = Object.entries(use).find(([typed]) => fold(typed) === fold(name)) ?? [];
    const amount = { type, min: 0, max: maximum, placeholder: 0, value: value && Number(value) };
    return h("input", type === "boolean" ? { type: "checkbox", checked: Boolean(value) } : amount);
  });
  const chips = features.map(({ label, description }, index) =>
    h("label", { class: "chip", title: description }, inputs[index], label),
  );
  const read = () => {
    const values = inputs.map((input) => (input.type === "checkbox" ? input.checked : input.valueAsNumber));
    const ticked = features.flatMap(({ name }, index) => (values[index] ? [[name, values[index]]] : []));
    return ticked.length ? Object.fromEntries(ticked) : undefined;
  };
  return { node: h("fieldset", { class: "chips wide" }, h("legend", {}, "Talents and powers"), chips), read };
}
