// The part of the libWrapper module that another module's MIXED wrappers meet.
/* global game */

const STEP = /\["([^"]+)"\]|[^.[]+/g;

export function activate() {
  game.modules.set("lib-wrapper", { id: "lib-wrapper", version: "1.13.4", active: true });
  globalThis.libWrapper = { register, targets: [] };
}

function register(module, target, wrapper, type) {
  if (!game.modules.get(module)?.active || type !== "MIXED") throw new Error(`${module} cannot register`);
  if (this.targets.includes(target)) throw new Error(`${target} is wrapped by ${module} already`);
  const steps = [...target.matchAll(STEP)].map(([plain, quoted]) => quoted ?? plain);
  const key = steps.pop();
  const owner = steps.reduce((at, step) => at[step], globalThis);
  const original = owner[key];
  this.targets.push(target);
  owner[key] = function (...args) {
    // The chain may be continued only until the wrapper has returned, or its promise has settled.
    let open = true;
    const wrapped = (...passed) => {
      if (!open) throw new Error(`The chain of ${target} is no longer valid`);
      return original.apply(this, passed);
    };
    const result = wrapper.call(this, wrapped, ...args);
    if (result instanceof Promise) return result.finally(() => (open = false));
    open = false;
    return result;
  };
}
