// Hooks, object helpers and the line to the hub that all tabs of a world share.

const listeners = new Map();

export const Hooks = {
  on(name, listener) {
    listeners.set(name, [...(listeners.get(name) ?? []), listener]);
    return listener;
  },
  off(name, listener) {
    listeners.set(
      name,
      listeners.get(name).filter((one) => one !== listener),
    );
  },
  once(name, listener) {
    const single = (...args) => {
      Hooks.off(name, single);
      return listener(...args);
    };
    Hooks.on(name, single);
  },
  callAll(name, ...args) {
    for (const listener of listeners.get(name) ?? []) guarded(listener, args);
  },
  call: (name, ...args) => (listeners.get(name) ?? []).every((one) => guarded(one, args) !== false),
};

function guarded(listener, args) {
  try {
    return listener(...args);
  } catch (error) {
    reportError(error);
  }
}

export const clone = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));
const isObject = (value) => value?.constructor === Object;
export const getProperty = (object, path) => path.split(".").reduce((at, key) => at?.[key], object);

export function randomID() {
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => letters[n % 62]).join("");
}

/** Merges in place. Dotted keys are expanded at any depth, so they cannot be stored. */
export function merge(target, changes) {
  for (const [path, value] of Object.entries(clone(changes))) {
    const [key, ...rest] = path.split(".");
    const next = rest.length ? { [rest.join(".")]: value } : value;
    target[key] = isObject(next) ? merge(isObject(target[key]) ? target[key] : {}, next) : next;
  }
  return target;
}

export function difference(source, changes) {
  const entries = Object.entries(changes).flatMap(([key, value]) => {
    if (!isObject(value) || !isObject(source[key])) {
      return JSON.stringify(value) === JSON.stringify(source[key]) ? [] : [[key, value]];
    }
    const inner = difference(source[key], value);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(entries);
}

export class Collection extends Map {
  get contents() {
    return [...this.values()];
  }
  [Symbol.iterator]() {
    return this.values();
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(change) {
    return this.contents.map(change);
  }
  some(test) {
    return this.contents.some(test);
  }
  getName(name) {
    return this.find((one) => one.name === name);
  }
}

const waiting = new Map();

export const hub = {
  handlers: {},
  connect(user) {
    this.socket = new WebSocket(`ws://${location.host}/hub?user=${user}`);
    this.socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      const result = this.handlers[frame.kind]?.(frame);
      if (frame.kind === "query") return;
      waiting.get(frame.ticket)?.(result);
      waiting.delete(frame.ticket);
    };
  },
  send(frame) {
    this.socket.send(JSON.stringify(frame));
  },
  /** Sends a frame, and resolves to what this tab's handler makes of the frame that answers it. */
  ask(frame) {
    const ticket = randomID();
    this.send({ ...frame, ticket });
    return new Promise((resolve) => waiting.set(ticket, resolve));
  },
};
