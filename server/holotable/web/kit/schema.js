/** Reading the JSON Schemas of `game.describe`, and typed text by them. */

/**
 * Follow references, and turn "or null" into a `nullable` flag.
 * @param {Json} schema
 * @param {Json} root
 * @returns {Json}
 */
export function resolved(schema, root) {
  const { $ref, anyOf, oneOf, ...rest } = schema;
  if ($ref) return resolved({ ...root.$defs[$ref.split("/").pop()], description: undefined, ...rest }, root);
  if ("const" in rest) return { ...rest, enum: [rest.const] };
  /** @type {Json[] | undefined} */
  const all = anyOf ?? oneOf;
  if (!all) return rest;
  const branches = all.filter((one) => one.type !== "null").map((one) => resolved(one, root));
  const nullable = branches.length < all.length;
  if (branches.length === 1) return { ...branches[0], ...rest, nullable };
  return { ...rest, nullable, branches: branches.flatMap((one) => one.branches ?? one) };
}

/**
 * The forms that a value may take.
 * @param {Json} root
 * @param {Json} [schema]
 * @returns {Json[]}
 */
function forms(root, schema = {}) {
  const whole = resolved(schema, root);
  return whole.branches ?? [whole];
}

/**
 * Typed text as the value that a param takes. What fits no form stays text, for the server to refuse.
 * @param {Json} root
 * @param {Json | undefined} schema Undefined where it is not known.
 * @param {string} text
 * @returns {unknown}
 */
function readValue(root, schema, text) {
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
