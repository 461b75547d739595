/** One uncaught error, or one `undefined` written, stops every Mod in the game. Nothing gets past here. */
/* global clearTimeout, log, setTimeout */

/** A refusal whose message is meant for whoever asked. */
export class Fault extends Error {
  /**
   * @param {string} message
   * @param {{kind?: string, rule?: string, combatant?: string}} [data]
   */
  constructor(message, { kind = "invalid_params", rule, combatant } = {}) {
    super(message);
    this.kind = kind;
    this.rule = rule;
    /** Set when it was this combatant's sheet that the server refused. */
    this.combatant = combatant;
  }
}

/** @param {any} error */
export function logError(error) {
  log(`Holotable: ${error?.stack ?? error}`);
}

/**
 * Wraps a handler, timer or callback, which may be async.
 * @template {any[]} Given
 * @param {(...given: Given) => unknown} run
 * @returns {(...given: Given) => void}
 */
export function guarded(run) {
  return (...given) => {
    try {
      Promise.resolve(run(...given)).catch(logError);
    } catch (error) {
      logError(error);
    }
  };
}

/** A sheet is filled in box by box, and a new token gets its character a moment after it appears. */
const SETTLE_MS = 1500;
/** @type {Map<string, number>} */
const timers = new Map();

/**
 * Runs once nothing more has come under this key for a moment.
 * @param {string} key
 * @param {() => unknown} run
 */
export function soon(key, run) {
  clearTimeout(timers.get(key));
  timers.set(key, setTimeout(guarded(() => timers.delete(key) && run()), SETTLE_MS));
}

/**
 * For upkeep that nobody is waiting for, and that is tried again later.
 * @param {unknown} error
 */
export function ignoreFault(error) {
  if (!(error instanceof Fault)) throw error;
}

/**
 * Sets the values that Roll20 can store and that differ from what it has.
 * @param {Roll20Object} object
 * @param {Json} values
 */
export function write(object, values) {
  const changed = Object.entries(values).filter(([name, value]) => {
    const storable = typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
    return storable && String(object.get(name)) !== String(value);
  });
  if (!changed.length) return;
  // Only setWithWorker makes a sheet work out the fields that follow from an attribute.
  const set = (object.get("_type") === "attribute" && object.setWithWorker) || object.set;
  set.call(object, Object.fromEntries(changed));
}
