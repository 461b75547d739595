/**
 * Timers that the tests drive. Left alone they run so slowly that a test loses patience before the
 * Mod or the relay does, however slow the machine.
 */

const SLOWER = 10;
const real = { setTimeout, clearTimeout };
const timers = new Map();

export function cancel(timer) {
  real.clearTimeout(timer);
  timers.delete(timer);
}

export function schedule(run, wait = 0, ...given) {
  const fire = () => {
    cancel(timer);
    run(...given);
  };
  const timer = real.setTimeout(fire, wait * SLOWER);
  timers.set(timer, { wait, fire });
  return timer;
}

export const cancelAll = () => [...timers.keys()].forEach(cancel);

/** Fires every timer that was set for no longer than this. */
export function elapse(ms) {
  for (const [timer, { wait, fire }] of [...timers]) if (wait <= ms && timers.has(timer)) fire();
}
