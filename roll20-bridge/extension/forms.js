/** Uses the game's description to finish typed requests. */

import { resolved } from "./kit/schema.js";

/** The description has no params for `prompt.answer`, whose faces are lists like any others. */
const ANSWER = {
  type: "object",
  properties: { faces: { type: "object", additionalProperties: { type: "array" } } },
};

/**
 * Split "a,b" where a list is wanted. The server reads numbers and yes or no from text by itself.
 * @param {Json} root
 * @param {Json | undefined} schema
 * @param {unknown} value
 * @returns {any}
 */
function shaped(root, schema, value) {
  const { type, properties, additionalProperties } = resolved(schema ?? {}, root);
  if (type === "array" && typeof value === "string") return value.split(",").map((item) => item.trim());
  if (type !== "object" || !value || typeof value !== "object" || Array.isArray(value)) return value;
  const fields = Object.entries(value).map(([name, item]) => {
    return [name, shaped(root, properties?.[name] ?? (additionalProperties || undefined), item)];
  });
  return Object.fromEntries(fields);
}

/**
 * @param {Json} game What `game.describe` returns.
 * @param {string} name
 * @param {Json} params
 * @param {string} [actor] The selected token's combatant, for a request that names no actor.
 * @returns {Json}
 */
export function completed(game, name, params, actor) {
  if (name === "odds" && typeof params.method === "string") {
    return { ...params, params: completed(game, params.method, params.params ?? {}, actor) };
  }
  if (name === "prompt.answer") return shaped(ANSWER, ANSWER, params);
  const method = Object.hasOwn(game.methods, name) && game.methods[name];
  if (!method) return params;
  return {
    ...(method.params.properties.ask && { ask: true }),
    ...(method.actor && actor && { [method.actor]: actor }),
    ...shaped(method.params, method.params, params),
  };
}
