/** Controls for one word, number or choice. */

import { h } from "../../common/dom.js";
import { field, newId, select } from "../widgets.js";
import { asOptions, prose, words } from "../words.js";

/** @import {Context, Control, Spec} from "./schema.js" */

const LONG_TEXT = 1_000;

/**
 * @param {Spec} spec With a resolved schema.
 * @param {Context} context
 * @returns {Control}
 */
export function scalarControl(spec, context) {
  const { schema, value } = spec;
  const options = optionsOf(schema, context);
  const isTick = schema.type === "boolean" && !options;
  const { input, read, list } = options ? menu(spec, options) : isTick ? tick(spec) : box(spec, context);
  input.required = Boolean(spec.required) && !isTick;
  const node = field(spec.label, input);
  node.append(help(schema, input) || "", list ?? "");
  node.classList.toggle("named", schema.format === "combatant");
  return { node, read: () => (value === undefined && read() === schema.default ? undefined : read()) };
}

/**
 * A field's description. In a form it shows only once help is asked for.
 * @param {Json | undefined} schema
 * @param {HTMLElement} [input]
 */
export function help(schema, input) {
  if (!schema?.description) return null;
  const node = h("small", { class: "help", id: newId() }, prose(schema.description));
  input?.setAttribute("aria-describedby", node.id);
  return node;
}

/**
 * Every value that a field can take, with its label, if they can be listed.
 * @param {Json} schema
 * @param {Context} context
 * @returns {[any, string][] | undefined}
 */
export function optionsOf(schema, context) {
  if (schema.format === "combatant") return asOptions(context.combatants);
  if (schema.type === "boolean" && schema.nullable)
    return [
      [true, "Yes"],
      [false, "No"],
    ];
  /** @type {Json[]} */
  const branches = schema.branches ?? [schema];
  if (!branches.every((one) => one.enum)) return undefined;
  return branches.flatMap((one) => one.enum).map((value) => [value, words(value)]);
}

/**
 * A row of buttons of which one, or several, can be on.
 * @param {string} label
 * @param {[any, string, string?][]} options Each value with its label, and any note on it.
 * @param {any[]} chosen
 * @param {{type?: "checkbox" | "radio", required?: boolean, hint?: string}} [settings]
 * @returns {Control} It reads as a list.
 */
export function chips(label, options, chosen, { type = "checkbox", required = false, hint } = {}) {
  const name = newId();
  const inputs = options.map(([, text]) => h("input", { type, name, required, "aria-label": text }));
  const labels = options.map(([, text, note], index) => {
    const remark = note ? h("small", { id: newId() }, note) : null;
    if (remark) inputs[index].setAttribute("aria-describedby", remark.id);
    return h("label", { class: "chip" }, inputs[index], h("span", {}, text, remark && " ", remark));
  });
  const node = h(
    "fieldset",
    { class: "chips wide" },
    h("legend", {}, label),
    labels.length ? labels : h("small", {}, "Nobody to choose yet."),
    help({ description: hint }),
  );
  /** @param {any[]} values */
  const write = (values) =>
    options.forEach(([value], index) => (inputs[index].checked = values.includes(value)));
  write(chosen);
  return {
    node,
    write,
    read: () => options.filter((_, index) => inputs[index].checked).map(([value]) => value),
  };
}

/** @typedef {{input: HTMLElement & {required: boolean}, read: () => any, list?: HTMLElement}} Input */

/**
 * @param {Spec} spec
 * @param {[any, string][]} options
 * @returns {Input}
 */
function menu({ schema, value, required }, options) {
  const start = value ?? schema.default;
  /** @type {[any, string][]} */
  const all =
    schema.default == null ? [[undefined, required ? "Choose…" : "Not set"], ...options] : [...options];
  // Saving must not drop a value that this key cannot list, such as a combatant who has left.
  if (start != null && !all.some(([one]) => one === start)) all.push([start, words(start)]);
  const input = select(
    all.map(([one, label]) => [String(one ?? ""), label]),
    String(start ?? ""),
  );
  return { input, read: () => all[input.selectedIndex][0] };
}

/**
 * @param {Spec} spec
 * @returns {Input}
 */
function tick({ schema, value }) {
  const input = h("input", { type: "checkbox", checked: Boolean(value ?? schema.default) });
  return { input, read: () => input.checked };
}

/**
 * A box to type in. Where a field takes a word or a number, it suggests the words.
 * @param {Spec} spec
 * @param {Context} context
 * @returns {Input}
 */
function box({ schema, value }, context) {
  /** @type {Json[]} */
  const branches = schema.branches ?? [schema];
  const named = branches.flatMap((one) => one.enum ?? []);
  const numeric = branches.filter((one) => ["integer", "number"].includes(one.type));
  /** @param {any} one */
  const shown = (one) => (named.includes(one) ? words(one) : String(one ?? ""));
  const examples = schema.examples?.length > 2 ? schema.examples : [];
  const suggested = [
    ...named.map(words),
    ...examples,
    ...branches.flatMap((one) => context.suggestions(one.format)),
  ];
  const list = h(
    "datalist",
    { id: newId() },
    suggested.map((text) => h("option", { value: text })),
  );
  const isLong = schema.maxLength > LONG_TEXT;
  const input = h(isLong ? "textarea" : "input", {
    placeholder: shown(schema.default) || (schema.examples && `e.g. ${schema.examples[0]}`),
    autocomplete: "off",
    ...(suggested.length && { list: list.id }),
    ...(numeric.length === branches.length && numberLimits(numeric[0])),
  });
  input.value = shown(value);
  const read = () => {
    const text = input.value.trim();
    if (!text) return undefined;
    if (numeric.length && Number.isFinite(Number(text))) return Number(text);
    return named.find((one) => words(one).toLowerCase() === text.toLowerCase()) ?? text;
  };
  return { input, read, list: suggested.length ? list : undefined };
}

/** @param {Json} schema */
function numberLimits({ type, minimum, maximum }) {
  return { type: "number", step: type === "integer" ? 1 : "any", min: minimum, max: maximum };
}
