/** A control for any schema: objects, lists and maps, down to their scalars. */

import { h } from "../../common/dom.js";
import { resolved } from "../../kit/schema.js";
import { button, field, focusFirst, folded, select } from "../widgets.js";
import { isSet, prose, words } from "../words.js";
import { chips, help, optionsOf, scalarControl } from "./scalars.js";
import { isScalar } from "./schema.js";

/** @import {Context, Control, Spec} from "./schema.js" */

/**
 * @param {Spec} given
 * @param {Context} context
 * @returns {Control}
 */
export function control(given, context) {
  const spec = { ...given, schema: resolved(given.schema, context.root) };
  const { schema } = spec;
  if (isScalar(schema)) return scalarControl(spec, context);
  if (schema.branches) return eitherControl(spec, context);
  const build = schema.type === "array" ? listControl : schema.properties ? groupControl : mapControl;
  const { node, read } = build(spec, context);
  const mayOmit = spec.value === undefined && !spec.required && !schema.nullable;
  return { node, read: () => (mayOmit && !isSet(read()) ? undefined : read()) };
}

/**
 * The fields of an object.
 * @param {Json} schema A resolved one.
 * @param {Json} value
 * @param {Context} context
 * @param {object} [layout]
 * @param {string[]} [layout.omit]
 * @param {string[]} [layout.upFront] These come first, and optional others are folded away.
 * @param {Record<string, Control>} [layout.own] Controls to use in place of the usual ones.
 * @returns {Control}
 */
export function fields(
  schema,
  value,
  context,
  { omit = [], upFront = Object.keys(schema.properties), own = {} } = {},
) {
  const isOpen = (/** @type {Json} */ one) => one && !one.readOnly && (context.isGm || !one["x-gm-only"]);
  const names = [...new Set([...upFront, ...Object.keys(schema.properties)])].filter(
    (name) => !omit.includes(name) && isOpen(schema.properties[name]),
  );
  const parts = names.map((name) => {
    const required = Boolean(schema.required?.includes(name));
    const spec = { label: words(name), schema: schema.properties[name], value: value[name], required };
    return { name, shown: required || upFront.includes(name), ...(own[name] ?? control(spec, context)) };
  });
  /** @param {boolean} shown */
  const grid = (shown) => {
    const nodes = parts.filter((part) => part.shown === shown).map((part) => part.node);
    // Tick boxes are shorter than other fields, and look tidier together.
    nodes.sort(
      (one, other) => Number(one.matches(".tick, .toggle")) - Number(other.matches(".tick, .toggle")),
    );
    return nodes.length ? h("div", { class: "grid" }, nodes) : null;
  };
  const more = grid(false);
  return {
    node: h("div", { class: "fields" }, grid(true), more && folded("More options", more)),
    read: () =>
      Object.fromEntries(parts.map((part) => [part.name, part.read()]).filter(([, one]) => one != null)),
  };
}

/**
 * Rows that can be added and removed.
 * @param {Pick<Spec, "label"> & {schema?: Json}} spec
 * @param {any[]} values
 * @param {(value: any, index: number) => Control} makeRow
 * @returns {Control} It reads as a list.
 */
export function rows(spec, values, makeRow) {
  /** @type {Set<Control>} */
  const present = new Set();
  const list = h("div", { class: "rows" });
  /** @param {any} [value] */
  const add = (value) => {
    const row = makeRow(value, present.size);
    const remove = () => {
      present.delete(row);
      node.remove();
      adder.focus();
      list.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const remover = button("×", remove, { class: "quiet", "aria-label": `Remove from ${spec.label}` });
    const node = h("div", { class: "row" }, row.node, remover);
    present.add(row);
    list.append(node);
    return node;
  };
  const adder = button("+ Add", () => focusFirst(add(), "input, select"), {
    class: "small",
    "aria-label": `Add to ${spec.label}`,
  });
  for (const value of values) add(value);
  return {
    node: fieldset(spec, list, adder),
    read: () => [...present].map((row) => row.read()).filter((value) => value !== undefined),
  };
}

/**
 * @param {Pick<Spec, "label"> & {schema?: Json}} spec
 * @param {...any} content
 */
function fieldset({ label, schema }, ...content) {
  return h("fieldset", { class: "group wide" }, h("legend", {}, label), help(schema), content);
}

/**
 * An object. One that may be absent has a tick box that opens it.
 * @param {Spec} spec
 * @param {Context} context
 * @returns {Control}
 */
function groupControl(spec, context) {
  const inner = fields(spec.schema, spec.value ?? spec.schema.default ?? {}, context);
  const group = fieldset(spec, inner.node);
  if (!spec.schema.nullable) return { node: group, read: inner.read };
  const present = h("input", { type: "checkbox", checked: spec.value != null });
  const show = () => (group.hidden = group.disabled = !present.checked);
  present.addEventListener("input", show);
  show();
  const node = h("div", { class: "wide optional" }, field(spec.label, present), group);
  return { node, read: () => (present.checked ? inner.read() : undefined) };
}

/**
 * @param {Spec} spec
 * @param {Context} context
 * @returns {Control}
 */
function listControl(spec, context) {
  const { label, schema } = spec;
  const values = spec.value ?? schema.default ?? [];
  const item = resolved(schema.items ?? schema.prefixItems[0], context.root);
  const options = optionsOf(item, context);
  const list = options
    ? chips(label, options, values, { hint: prose(schema.description) })
    : rows(spec, spec.required && !values.length ? [undefined] : values, (value, index) =>
        item.properties
          ? fields(item, value ?? {}, context, { upFront: item["x-usual"] })
          : control({ label: `${label} ${index + 1}`, schema: item, value }, context),
      );
  return emptyAsAbsent(spec, list);
}

/**
 * @param {Spec} spec
 * @param {Context} context
 * @returns {Control}
 */
function mapControl(spec, context) {
  const { schema } = spec;
  const item = resolved(
    Object.values(schema.patternProperties ?? {})[0] ?? schema.additionalProperties,
    context.root,
  );
  const key = resolved({ type: "string", ...schema.propertyNames }, context.root);
  if (key.enum) {
    const optional = item.properties ? { ...item, nullable: true } : item;
    const properties = Object.fromEntries(key.enum.map((/** @type {string} */ name) => [name, optional]));
    return groupControl({ ...spec, schema: { ...schema, properties } }, context);
  }
  const list = rows(spec, Object.entries(spec.value ?? schema.default ?? {}), ([name, value] = []) => {
    const parts = [
      control({ label: words(key.format ?? "name"), schema: key, value: name, required: true }, context),
      control({ label: "Value", schema: item, value, required: true }, context),
    ];
    const node = h(
      "div",
      { class: "grid pair" },
      parts.map((part) => part.node),
    );
    return {
      node,
      read: () => (parts[0].read() === undefined ? undefined : parts.map((part) => part.read())),
    };
  });
  return emptyAsAbsent(spec, { node: list.node, read: () => Object.fromEntries(list.read()) });
}

/**
 * Where null is allowed, it is what an empty list or map means.
 * @param {Spec} spec
 * @param {Control} inner
 * @returns {Control}
 */
function emptyAsAbsent({ schema }, { node, read }) {
  return { node, read: () => (schema.nullable && !isSet(read()) ? undefined : read()) };
}

/**
 * A field that is either typed in short or spelt out in parts.
 * @param {Spec} spec
 * @param {Context} context
 * @returns {Control}
 */
function eitherControl(spec, context) {
  /** @type {Json} */
  const { branches, ...shared } = spec.schema;
  const scalars = branches.filter(isScalar);
  /** @type {Json[]} */
  const shapes = branches.filter((/** @type {Json} */ one) => !isScalar(one));
  if (scalars.length) shapes.unshift(scalars.length > 1 ? { branches: scalars } : scalars[0]);
  /** @param {Json} shape */
  const fits = (shape) =>
    typeof spec.value === "object"
      ? shape.type === (Array.isArray(spec.value) ? "array" : "object")
      : isScalar(shape);
  const start = Math.max(shapes.findIndex(fits), 0);
  /** @param {number} index */
  const build = (index) => {
    const schema = { ...shapes[index], description: shared.description };
    return control({ ...spec, schema, value: index === start ? spec.value : undefined }, context);
  };
  /** @param {Json} shape */
  const way = (shape) =>
    isScalar(shape) ? "In short" : shape.type === "array" ? "As a list" : "Part by part";
  const ways = select(
    shapes.map((shape, index) => [String(index), way(shape)]),
    String(start),
  );
  let chosen = build(start);
  ways.addEventListener("input", () => {
    const next = build(ways.selectedIndex);
    chosen.node.replaceWith(next.node);
    chosen = next;
  });
  const node = h(
    "div",
    { class: "grid wide" },
    chosen.node,
    field(`How to enter ${spec.label.toLowerCase()}`, ways),
  );
  return { node, read: () => chosen.read() };
}
