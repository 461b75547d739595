/** Uses the game's description to finish typed requests and to say what a button must ask. */

/**
 * One param's schema, with references followed and the "or null" taken off.
 * @param {Json} root
 * @param {Json | undefined} schema
 * @returns {Json}
 */
function plain(root, schema) {
  const { $ref, anyOf, ...own } = schema ?? {};
  if ($ref) return { ...plain(root, root.$defs[$ref.split("/").pop()]), ...own };
  if (!anyOf) return own;
  const branches = anyOf.filter((/** @type {Json} */ branch) => branch.type !== "null");
  return branches.length === 1 ? { ...plain(root, branches[0]), ...own } : own;
}

/**
 * Split "a,b" where a list is wanted. The server reads numbers and yes or no from text by itself.
 * @param {Json} root
 * @param {Json | undefined} schema
 * @param {unknown} value
 * @returns {any}
 */
function shaped(root, schema, value) {
  const { type, properties, additionalProperties } = plain(root, schema);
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
  const method = Object.hasOwn(game.methods, name) && game.methods[name];
  if (!method) return params;
  return {
    ...(method.params.properties.ask && { ask: true }),
    ...(method.actor && actor && { [method.actor]: actor }),
    ...shaped(method.params, method.params, params),
  };
}

/**
 * Gives each action `needs`, the params that someone has to supply, and `controls`, those they may.
 * @param {Json} game
 * @param {Json[]} actions
 */
export function withControls(game, actions) {
  const described = actions.map((action) => {
    const root = game.methods[action.method].params;
    const fromMap = [action.target, action.targets, action.measured_targets, action.heading];
    if (action.target) fromMap.push(action.distance);
    /** @param {string} name */
    const open = (name) => !(name in action.params) && !fromMap.includes(name);
    /** @param {string} name */
    const control = (name) => {
      const { type, format, enum: values, default: usual } = plain(root, root.properties[name]);
      return { name, type, format, values, usual };
    };
    const needs = (root.required ?? []).filter(open);
    const optional = action.options.filter((/** @type {string} */ name) => !needs.includes(name));
    return {
      ...action,
      options: undefined,
      needs: needs.map(control),
      controls: optional.map(control),
      needsDistance: root.required?.includes(action.distance) || undefined,
      flees: (action.heading && "away_from" in root.properties) || undefined,
    };
  });
  // Most actions share their controls, and a long skill list would repeat them in every entry.
  const sets = [...new Set(described.map(({ controls }) => JSON.stringify(controls)))];
  return {
    controls: sets.map((set) => JSON.parse(set)),
    actions: described.map((one) => ({ ...one, controls: sets.indexOf(JSON.stringify(one.controls)) })),
  };
}
