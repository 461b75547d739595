/** Reading a method's JSON Schema, and typed text by it. */

/**
 * The forms that a value may take, with references followed and null left out.
 * @param {Json} root
 * @param {Json | undefined} schema
 * @returns {Json[]}
 */
export function forms(root, schema) {
  if (!schema || schema.type === "null") return [];
  if (schema.$ref) return forms(root, root.$defs[schema.$ref.split("/").at(-1)]);
  if (!schema.anyOf) return [schema];
  return schema.anyOf.flatMap((/** @type {Json} */ one) => forms(root, { format: schema.format, ...one }));
}

/**
 * Whether a param names one combatant, several, or neither.
 * @param {Json} root
 * @param {string} name
 */
export function combatantsIn(root, name) {
  const own = forms(root, root.properties[name]);
  if (own.some((form) => form.format === "combatant")) return "one";
  const items = own.flatMap((form) => forms(root, form.items));
  return items.some((item) => item.format === "combatant") || itemFields(root, name).id
    ? "several"
    : undefined;
}

/**
 * The fields of each entry, for a param that is a list of objects.
 * @param {Json} root
 * @param {string} name
 * @returns {Json}
 */
export function itemFields(root, name) {
  const items = forms(root, root.properties[name]).flatMap((form) => forms(root, form.items));
  return items.find((item) => item.properties)?.properties ?? {};
}

/**
 * Typed text as the value that a param takes. What fits no form stays text, for the server to refuse.
 * @param {Json} root
 * @param {Json | undefined} schema Undefined where it is not known.
 * @param {string} text
 * @returns {unknown}
 */
export function readValue(root, schema, text) {
  const own = forms(root, schema);
  const allows = (/** @type {string} */ type) =>
    own.every((form) => !form.type) || own.some((form) => form.type === type);
  if ((allows("integer") || allows("number")) && /^[+-]?\d*\.?\d+$/.test(text)) return Number(text);
  if (allows("boolean") && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (text === "null") return null;
  if ((allows("array") && text.startsWith("[")) || (allows("object") && text.startsWith("{"))) {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  }
  const list = own.find((form) => form.type === "array");
  if (!list || own.some((form) => form.type === "string")) return text;
  return text.split(",").map((item) => readValue(root, list.items, item.trim()));
}

/**
 * Set a param from typed text. `faces.attack` is the key `attack` of `faces`.
 * @param {Json} root
 * @param {Json} params
 * @param {string} path
 * @param {string} text
 * @param {Json} [schema]
 * @returns {Json}
 */
export function withTyped(root, params, path, text, schema = root) {
  const form = forms(root, schema).find((one) => one.type === "object") ?? {};
  const entries = typeof form.additionalProperties === "object" ? form.additionalProperties : undefined;
  // A key of a map, such as `resist.<id>`, may itself hold a dot.
  const [key, ...rest] = entries ? [path] : path.split(".");
  const inner = form.properties?.[key] ?? entries ?? {};
  const value = rest.length
    ? withTyped(root, params[key] ?? {}, rest.join("."), text, inner)
    : readValue(root, inner, text);
  return { ...params, [key]: value };
}
