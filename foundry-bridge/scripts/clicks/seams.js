/** Ways to catch a roll on its way from a system's sheet. No system has a hook that comes early enough. */

import { MODULE } from "../settings.js";
import { isWanted, takeOver } from "./take-over.js";

/** @import { Click } from "./take-over.js" */

/**
 * @typedef {object} Seam
 * @property {string} name For the self-check.
 * @property {(sheet?: any) => void} install Runs when the world is ready, and as each sheet is drawn.
 * @property {() => boolean | undefined} isThere Undefined until a sheet has been seen that could show it.
 */

/**
 * Wrap a function that rolls, ahead of any dialog of the system's.
 * @param {string | (() => string[] | undefined)} path From `globalThis`, dotted or found when it is needed.
 * @param {(self: any, ...args: any[]) => Click | undefined} clickOf Undefined leaves it to the system.
 * @param {string} [name]
 * @returns {Seam}
 */
export function wrapping(path, clickOf, name = String(path)) {
  let wrapped = false;
  /** @type {(this: any, original: Function, ...args: any[]) => unknown} */
  const wrapper = function (original, ...args) {
    const click = wanted(() => clickOf(this, ...args));
    if (!click) return original(...args);
    return takeOver(click).then((taken) => (taken ? undefined : original(...args)));
  };
  return {
    name,
    install() {
      const steps = wrapped ? undefined : typeof path === "string" ? path.split(".") : path();
      if (steps) wrapped = wrap(steps, wrapper);
    },
    isThere: () => wrapped,
  };
}

/**
 * @param {string[]} steps
 * @param {(original: Function, ...args: any[]) => unknown} wrapper
 */
function wrap(steps, wrapper) {
  const scope = /** @type {Json} */ (globalThis);
  const [owner, key] = [steps.slice(0, -1).reduce((at, step) => at?.[step], scope), steps.at(-1) ?? ""];
  const original = owner?.[key];
  if (typeof original !== "function") return false;
  if (!game.modules.get("lib-wrapper")?.active) {
    return Reflect.set(owner, key, function (/** @type {any[]} */ ...args) {
      // @ts-expect-error `this` is whatever the system calls it on.
      return wrapper.call(this, original.bind(this), ...args);
    });
  }
  const [first, ...rest] = steps;
  const target = first + rest.map((step) => (/^\w+$/.test(step) ? `.${step}` : `["${step}"]`)).join("");
  try {
    scope.libWrapper.register(MODULE, target, wrapper, "MIXED");
    return true;
  } catch (error) {
    console.warn(`Holotable: ${target} cannot be wrapped.`, error);
    return false;
  }
}

/**
 * Catch clicks on a sheet before the system's own listener does. One that is not taken is made again.
 * @param {string} selector
 * @param {(element: HTMLElement, actor: any) => Click | undefined} clickOf
 * @param {(actor: any, sheet: any) => boolean} [shows] Whether this actor's sheet must have such an element.
 * @returns {Seam}
 */
export function clicking(selector, clickOf, shows = () => true) {
  /** @type {boolean | undefined} */
  let seen;
  let repeating = false;
  const watched = new WeakSet();
  /**
   * @param {MouseEvent} event
   * @param {any} sheet
   */
  async function onClick(event, sheet) {
    const target = /** @type {HTMLElement} */ (event.target);
    const element = /** @type {HTMLElement | null} */ (target.closest(selector));
    const click = element && !repeating && wanted(() => clickOf(element, sheet.document), event);
    if (!click) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (await takeOver(click)) return;
    repeating = true;
    target.dispatchEvent(new MouseEvent("click", event));
    repeating = false;
  }
  return {
    name: selector,
    install(sheet) {
      // An older kind of window holds its element in jQuery.
      const root = sheet?.element?.jquery ? sheet.element[0] : sheet?.element;
      if (!root) return;
      if (root.querySelector(selector)) seen = true;
      else if (sheet.document.isOwner && shows(sheet.document, sheet)) seen ??= false;
      if (!watched.has(root))
        root.addEventListener("click", (/** @type {any} */ e) => onClick(e, sheet), true);
      watched.add(root);
    },
    isThere: () => seen,
  };
}

/**
 * A version of the system that passes something else must still get its own roll.
 * @param {() => Click | undefined} clickOf
 * @param {MouseEvent} [event]
 */
function wanted(clickOf, event) {
  try {
    return isWanted(event) ? clickOf() : undefined;
  } catch (error) {
    console.warn("Holotable: a click was left to the game system.", error);
    return undefined;
  }
}

/** @param {Seam[]} seams */
export function installSeams(seams) {
  const install = (/** @type {any} */ sheet = undefined) => seams.forEach((seam) => seam.install(sheet));
  install();
  for (const hook of ["renderActorSheet", "renderActorSheetV2"]) /** @type {any} */ (Hooks).on(hook, install);
}
