// A stand-in for Foundry VTT 13 and 14, written from its type declarations and public accounts of it.
// Where those leave a doubt, it does what is harder on a module.
/* global game, canvas, CONFIG */
import { Collection, Hooks, clone, getProperty, hub, randomID } from "./core.js";
import { applyWrite, classes } from "./documents.js";
import * as parts from "./interface.js";
import { ActorSheet, ActorSheetV2 } from "./sheets.js";

const userId = new URLSearchParams(location.search).get("user");
const registered = new Map();
const stored = new Map();
const channels = new Map();
const words = {};

const settings = {
  settings: registered,
  menus: new Map(),
  register: (scope, key, config) => registered.set(`${scope}.${key}`, config),
  registerMenu(scope, key, menu) {
    if (!(menu.type.prototype instanceof parts.ApplicationV2)) throw new Error("A menu needs a window");
    this.menus.set(`${scope}.${key}`, menu);
  },
  get(scope, name) {
    const key = `${scope}.${name}`;
    if (!registered.has(key)) throw new Error(`"${key}" is not a registered game setting`);
    const text = registered.get(key).scope === "client" ? localStorage.getItem(key) : stored.get(key);
    return text ? JSON.parse(text) : clone(registered.get(key).default);
  },
  async set(scope, name, value) {
    const key = `${scope}.${name}`;
    if (JSON.stringify(this.get(scope, name)) === JSON.stringify(value)) return value;
    if (registered.get(key).scope === "client") {
      localStorage.setItem(key, JSON.stringify(value));
      registered.get(key).onChange?.(value);
    } else if (game.user.isGM) await hub.ask({ kind: "setting", key, value: JSON.stringify(value) });
    else throw new Error("Only a GM may change a world setting");
    return value;
  },
};

const localize = (key) => getProperty(words, key) ?? key;
const format = (key, data = {}) => localize(key).replace(/{(\w+)}/g, (_, name) => data[name]);

/** Version 14 keys the list by id, and it still acts as an array. */
function keyed(statuses) {
  const isId = (key) => typeof key === "string" && !(key in []) && Number.isNaN(Number(key));
  return new Proxy([...statuses], {
    get: (list, key) => (isId(key) ? list.find(({ id }) => id === key) : list[key]),
    set(list, key, status) {
      if (status.id && list.some(({ id }) => id === status.id)) throw new Error("A duplicate status id");
      return Reflect.set(list, isId(key) ? list.length : key, status);
    },
  });
}

/** An array that a system assigns stays usable, and a plain object stays as it is. */
function defineStatuses(generation) {
  let statuses;
  const set = (list) => (statuses = generation >= 14 && Array.isArray(list) ? keyed(list) : list);
  Object.defineProperty(CONFIG, "statusEffects", { get: () => statuses, set });
  set(["dead", "unconscious", "prone"].map((id) => ({ id, name: id, img: `${id}.svg` })));
}

async function loadSystem(id) {
  return (await import(`./systems/${id.replace("nonex-ist-", "")}.js`)).default;
}

function createGlobals({ generation, system }) {
  const collections = ["users", "actors", "scenes", "messages", "combats", "macros"];
  globalThis.game = {
    ...Object.fromEntries(collections.map((name) => [name, new Collection()])),
    release: { generation },
    version: `${generation}.350`,
    system: { id: system, version: "1.0.0" },
    modules: new Collection(),
    settings,
    i18n: { lang: "en", localize, format, has: (key) => typeof getProperty(words, key) === "string" },
    socket: {
      on: (channel, listener) => channels.set(channel, listener),
      emit: (channel, data) => hub.send({ kind: "socket", channel, data }),
    },
    dice3d: parts.dice3d,
    get user() {
      return this.users.get(userId);
    },
  };
  const getter = (object, name, get) => Object.defineProperty(object, name, { get });
  getter(game.users, "activeGM", () => game.users.find((user) => user.isGM && user.active) ?? null);
  getter(game.scenes, "active", () => game.scenes.find((scene) => scene.active));
  Object.assign(globalThis, {
    Hooks,
    ChatMessage: classes.ChatMessage,
    canvas: { scene: null, tokens: { controlled: [] } },
    ui: { notifications: parts.notifications },
    CONFIG: {
      ...Object.fromEntries(
        Object.entries(classes).map(([name, documentClass]) => [name, { documentClass }]),
      ),
      queries: {},
      sounds: { dice: "sounds/dice.wav" },
      Dice: { terms: { d: parts.Die } },
    },
    foundry: {
      applications: { api: { ApplicationV2: parts.ApplicationV2 }, sheets: { ActorSheetV2 } },
      appv1: { sheets: { ActorSheet } },
      dice: { Roll: parts.Roll },
      utils: { getProperty, randomID },
    },
  });
  defineStatuses(generation);
  // Whether players may send queries depends on the world's permissions.
  classes.User.playersMayQuery = generation === 13;
  const [mode, everyone] = generation >= 14 ? ["messageMode", "public"] : ["rollMode", "publicroll"];
  settings.register("core", mode, { scope: "client", default: everyone });
}

async function loadModule() {
  const file = (path) => `/modules/holotable/${path}`;
  const manifest = await (await fetch(file("module.json"))).json();
  game.modules.set(manifest.id, { id: manifest.id, version: manifest.version, active: true });
  if (!manifest.socket) game.socket.emit = () => {};
  Object.assign(words, await (await fetch(file(manifest.languages[0].path))).json());
  for (const path of manifest.styles) {
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: file(path) }),
    );
  }
  for (const path of manifest.esmodules) await import(file(path));
}

function receive(frame, announce) {
  if (frame.kind === "write") {
    game.ownWrite = frame.own;
    return applyWrite(frame, announce);
  }
  const hook = stored.has(frame.key) ? "updateSetting" : "createSetting";
  stored.set(frame.key, frame.value);
  if (!announce) return;
  registered.get(frame.key)?.onChange?.(JSON.parse(frame.value));
  Hooks.callAll(hook, { key: frame.key }, {}, {}, frame.user);
}

function setPresence({ online }) {
  for (const user of game.users) {
    const was = user.active;
    user.active = online.includes(user.id);
    if (game.ready && was !== user.active && user !== game.user)
      Hooks.callAll("userConnected", user, user.active);
  }
}

function start({ history, online }) {
  for (const frame of history.filter((one) => one.kind === "setting")) receive(frame, false);
  Hooks.callAll("init");
  // A system may replace the list of statuses after a module's `init`.
  game.system.init?.();
  for (const frame of history.filter((one) => one.kind === "write")) receive(frame, false);
  setPresence({ online });
  Object.assign(hub.handlers, {
    write: (frame) => receive(frame, true),
    setting: (frame) => receive(frame, true),
    presence: setPresence,
    socket: ({ channel, data, user }) => channels.get(channel)?.(data, user),
    answer: ({ data }) => data,
    async query({ name, data, ticket, user }) {
      hub.send({ kind: "answer", to: user, ticket, data: await CONFIG.queries[name](data, {}) });
    },
  });
  Hooks.callAll("setup");
  for (const action of ["create", "update", "delete"]) Hooks.on(`${action}ChatMessage`, parts.drawMessage);
  Hooks.on("updateScene", (scene, changes) => changes.active && scene.view());
  game.messages.contents.forEach(parts.drawMessage);
  parts.drawControls();
  game.scenes.active?.view();
  game.ready = true;
  // A system is loaded ahead of modules, so its hooks run first.
  game.system.ready?.();
  Hooks.callAll("ready");
}

/** What a test does in a user's place. */
globalThis.user = {
  token: (name) => canvas.scene.tokens.getName(name),
  select(...names) {
    canvas.tokens.controlled = names.map((name) => this.token(name).object);
    Hooks.callAll("controlToken", canvas.tokens.controlled[0], true);
  },
  target(...names) {
    game.user.targets = new Set(names.map((name) => this.token(name).object));
    Hooks.callAll("targetToken", game.user, [...game.user.targets][0], true);
  },
  hud(name) {
    parts.openHud(this.token(name));
  },
  sheet(name) {
    return this.token(name).actor.sheet.render(true);
  },
  say: parts.say,
  catchUp: () => hub.ask({ kind: "echo" }),
};

createGlobals(await (await fetch("/world")).json());
Object.assign(game.system, await loadSystem(game.system.id));
await globalThis.otherModule();
await loadModule();
hub.handlers.start = start;
hub.connect(userId);
