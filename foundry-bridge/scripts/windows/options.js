/** Controls for a method's params, made from its schema. */

import { combatantsIn, forms, readValue } from "../schema.js";
import { h, words } from "../text.js";
import { labelled } from "./window.js";

const ARROWS = [..."↑↗→↘↓↙←↖"];

/**
 * @param {Json} root The method's params.
 * @param {string} name
 * @param {Json} values What the user has set, which the control keeps up to date.
 * @param {{table: Json, isHeading: boolean}} context
 */
export function optionControl(root, name, values, { table, isHeading }) {
  const schema = root.properties[name];
  const own = forms(root, schema);
  const listed = own.flatMap((form) => form.enum ?? form.const ?? []);
  /** @type {HTMLInputElement | HTMLSelectElement} */
  let control;
  if (isHeading) {
    control = select(ARROWS.map((arrow, index) => [index * 45, arrow]));
  } else if (combatantsIn(root, name) === "one") {
    control = select(Object.values(table.combatants).map((one) => [one.id, one.name]));
  } else if (own.every((form) => form.enum || "const" in form)) {
    control = select(listed.map((value) => [value, words(String(value))]));
  } else if (own.every((form) => form.type === "boolean")) {
    control = h("input", { type: "checkbox", checked: values[name] ?? schema.default === true });
  } else {
    const numeric = own.every((form) => ["integer", "number"].includes(form.type));
    const bounds = numeric && { min: own[0].minimum ?? "", max: own[0].maximum ?? "" };
    const placeholder = ["string", "number"].includes(typeof schema.default) ? schema.default : "";
    control = h("input", { type: numeric ? "number" : "text", placeholder, ...bounds });
  }
  if (control.type !== "checkbox") control.value = String(values[name] ?? "");
  control.addEventListener("input", () => {
    if ("checked" in control && control.type === "checkbox") values[name] = control.checked;
    else if (control.value.trim()) values[name] = readValue(root, schema, control.value.trim());
    else delete values[name];
  });
  const field = labelled(words(name), control, schema.description);
  const examples = [...listed, ...[schema, ...own].flatMap((form) => form.examples ?? [])];
  if (control.type === "text" && examples.length) {
    const id = `holotable-${foundry.utils.randomID()}`;
    field.append(
      h(
        "datalist",
        { id },
        [...new Set(examples)].map((value) => h("option", { value })),
      ),
    );
    control.setAttribute("list", id);
  }
  return field;
}

/** @param {[unknown, string][]} choices */
function select(choices) {
  return h(
    "select",
    {},
    [["", "–"], ...choices].map(([value, label]) => h("option", { value }, label)),
  );
}
