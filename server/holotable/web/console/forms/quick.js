/** Controls that are set by pressing: chips for a choice, a toggle for yes or no, a stepper for a count. */

import { h } from "../../common/dom.js";
import { resolved } from "../../kit/schema.js";
import { newId } from "../widgets.js";
import { prose, words } from "../words.js";
import { control } from "./controls.js";
import { chips, help, optionsOf } from "./scalars.js";
import { same } from "./schema.js";

/** @import {Context, Control, Spec} from "./schema.js" */

const MOST_CHIPS = 11;
const FEW_NUMBERS = 5;
/** @type {Record<string, string>} */
const UNSET = { combatant: "Nobody", weapon: "None" };

/**
 * @param {Spec} given
 * @param {Context} context
 * @param {any[]} [suggested] Values that are worth a chip, where any can be typed.
 * @returns {Control} The usual control, where no quick one fits.
 */
export function quickControl(given, context, suggested = []) {
  const schema = resolved(given.schema, context.root);
  const spec = { ...given, schema };
  const options = optionsOf(schema, context) ?? fewNumbers(schema);
  const examples = schema.examples ?? [];
  const listed = suggested.length ? suggested : examples;
  // One or two examples only show how a value is written.
  const usual = examples.length <= 2 && same(listed, examples) ? [] : listed;
  let made;
  if (options && (options.length <= MOST_CHIPS || schema.format)) made = choice(spec, options);
  else if (schema.type === "boolean") made = toggle(spec);
  else if (schema.type === "integer") made = stepper(spec);
  else if (usual.length && !options && schema.type !== "array") made = suggestions(spec, usual, context);
  else return control(given, context);
  const { read } = made;
  return {
    ...made,
    read: () => (given.value === undefined && read() === schema.default ? undefined : read()),
  };
}

/**
 * @param {Json} schema
 * @returns {[number, string][] | undefined}
 */
function fewNumbers({ type, minimum, maximum }) {
  if (type !== "integer" || !(maximum - minimum < FEW_NUMBERS)) return undefined;
  return Array.from({ length: maximum - minimum + 1 }, (_, at) => [minimum + at, String(minimum + at)]);
}

/**
 * @param {Spec} spec
 * @param {[any, string][]} options
 * @returns {Control}
 */
function choice({ label, schema, value, required }, options) {
  /** @type {[any, string][]} */
  const unset = schema.default == null && !required ? [[undefined, UNSET[schema.format] ?? "Not set"]] : [];
  const settings = { type: /** @type {const} */ ("radio"), required, hint: prose(schema.description) };
  const { node, read, write } = chips(
    label,
    [...unset, ...options],
    [value ?? schema.default ?? undefined],
    settings,
  );
  return { node, read: () => read()[0], write: (one) => write?.([one ?? schema.default ?? undefined]) };
}

/**
 * @param {Spec} spec
 * @returns {Control}
 */
function toggle({ label, schema, value }) {
  const input = h("input", { type: "checkbox", checked: Boolean(value ?? schema.default) });
  const node = h(
    "div",
    { class: "toggle" },
    h("label", { class: "chip" }, input, label),
    help(schema, input),
  );
  return { node, read: () => input.checked, write: (one) => (input.checked = Boolean(one)) };
}

/**
 * @param {Spec} spec
 * @returns {Control}
 */
function stepper({ label, schema, value, required }) {
  const { minimum: min, maximum: max, default: usual } = schema;
  const limits = { min, max, step: 1, required, placeholder: usual ?? (min > 0 ? min : "") };
  const input = h("input", { type: "number", id: newId(), value, ...limits });
  const read = () => (input.value === "" ? (usual ?? undefined) : input.valueAsNumber);
  /** @type {(text: string, name: string, by: number) => HTMLElement} */
  const key = (text, name, by) => {
    const press = () => {
      const next = (read() ?? Math.max(min ?? 0, 0)) + by;
      input.value = String(Math.min(Math.max(next, min ?? next), max ?? next));
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return h(
      "button",
      { type: "button", onclick: press, tabindex: -1, "aria-label": `${label}: ${name}` },
      text,
    );
  };
  const keys = h("div", { class: "stepper" }, key("−", "less", -1), input, key("+", "more", 1));
  return {
    node: h("div", { class: "field" }, h("label", { for: input.id }, label), keys, help(schema, input)),
    read,
    write: (one) => (input.value = String(one ?? "")),
  };
}

/**
 * Chips for the usual values, and a box for any other. Setting one clears the other.
 * @param {Spec} spec
 * @param {any[]} usual
 * @param {Context} context
 * @returns {Control}
 */
function suggestions(spec, usual, context) {
  const { label, schema, value, required } = spec;
  const isUsual = usual.includes(value);
  /** @type {[any, string][]} */
  const options = usual.map((one) => [one, words(one)]);
  const picked = chips(label, options, [value], { type: "radio", hint: prose(schema.description) });
  const typed = control({ ...spec, value: isUsual ? undefined : value }, context);
  const box = /** @type {HTMLInputElement} */ (typed.node.querySelector("input"));
  Object.assign(box, { placeholder: "Other", ariaLabel: label, required: required && !isUsual });
  box.removeAttribute("aria-describedby");
  picked.node.querySelector(".chip:last-of-type")?.after(box, typed.node.querySelector("datalist") ?? "");
  picked.node.addEventListener("input", ({ target }) => {
    if (target === box) picked.write?.([]);
    else box.value = "";
    box.required = Boolean(required) && target === box;
  });
  return { node: picked.node, read: () => picked.read()[0] ?? typed.read() };
}
