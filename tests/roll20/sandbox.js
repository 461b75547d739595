/**
 * A stand-in for Roll20's side: the independent mock20 package, with the Mod in a bare context and
 * a record of everything that would stop the real sandbox. Driven by JSON lines on standard input.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import vm from "node:vm";

import { cancel, cancelAll, elapse, schedule } from "./clock.js";

const require = createRequire(import.meta.url);
require("mock20");
const mock = globalThis;
const emit = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const fault = (text) => emit({ fault: String(text?.stack ?? text) });

const TAGS = new Set(
  `a b big blockquote br cite code dd del div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img label
  li mark ol p pre small span strike strong sub sup table tbody td tfoot th thead tr u ul`.split(/\s+/),
);

let insideMod = false;
let handlers = [];
let context;
let state = {};
// Roll20 may or may not tell a Mod of its own changes, and may or may not copy a bar to its link.
// mock20 has no setWithWorker; with `workers`, attributes have one that is noted in `worked`.
let habits = { echoes: true, links: false, workers: false };
const worked = [];

mock.MOCK20log = () => {};
mock.MOCK20error = (error) => fault(`Chat refused: ${error.content ?? error}`);
mock.MOCK20warning = (warning) => insideMod && fault(warning);
process.on("uncaughtException", fault).on("unhandledRejection", fault);

function asMod(run) {
  insideMod = true;
  try {
    return run();
  } catch (error) {
    fault(error);
  } finally {
    // The Mod's promises settle before anything else runs.
    setImmediate(() => (insideMod = false));
  }
}

function checkValues(values) {
  for (const [name, value] of Object.entries(values)) {
    const storable = ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
    if (!storable) fault(`Set ${name} to ${value}`);
  }
}

let modIsWriting = false;
function checked(object) {
  if (!object) return object;
  const set = (name, value) => {
    const values = typeof name === "object" ? { ...name } : { [name]: value };
    checkValues(values);
    modIsWriting = true;
    object.set(values);
    modIsWriting = false;
  };
  const own = { id: object.id, get: (name) => object.get(name), set, remove: () => object.remove() };
  if (!habits.workers || object.get("_type") !== "attribute") return own;
  function setWithWorker(values) {
    worked.push(this.get("name"));
    set(values);
  }
  return { ...own, setWithWorker };
}

const globals = () => ({
  state,
  log: (text) => fault(`Logged: ${text}`),
  playerIsGM: mock.playerIsGM,
  getAttrByName: mock.getAttrByName,
  Campaign: () => checked(mock.Campaign()),
  getObj: (type, id) => checked(mock.getObj(type, id)),
  findObjs: (...search) => mock.findObjs(...search).map(checked),
  createObj(type, values) {
    checkValues(values);
    return checked(mock.createObj(type, values));
  },
  sendChat(speaker, text, callback, options) {
    const trigger = /\[\[|[@%?&]\{|\n|\*|`|\]\(|:\/\//.exec(text);
    if (trigger) return fault(`Chat would read ${trigger[0]} in: ${text}`);
    for (const [, tag] of text.matchAll(/<\/?(\w+)/g)) if (!TAGS.has(tag)) fault(`Chat strips <${tag}>`);
    mock.sendChat(speaker, text, callback, { ...options });
  },
  on(event, handler) {
    const relay = (subject, before) => {
      if (event.startsWith("change") && modIsWriting && !habits.echoes) return;
      const given = subject?.MOCK20data ? checked(subject) : subject && { ...subject };
      const deliver = () => handlers.includes(relay) && asMod(() => handler(given, before && { ...before }));
      setImmediate(deliver);
    };
    handlers.push(relay);
    mock.on(event, relay);
  },
  setTimeout: (run, wait) => schedule(() => asMod(run), wait),
  clearTimeout: cancel,
});

mock.on("chat:message", (message) => emit({ chat: message }));
mock.on("change:attribute", (attribute) => {
  for (const bar of ["bar1", "bar2", "bar3"]) {
    const [represents, name] = [attribute.get("_characterid"), attribute.get("name")];
    const byName = { represents, [`${bar}_link`]: `sheetattr_${name}` };
    const searches = habits.links ? [{ [`${bar}_link`]: attribute.id }, byName] : [];
    for (const token of searches.flatMap((search) => mock.findObjs(search))) {
      const value = attribute.get("current");
      if (token.get(`${bar}_value`) !== value) token.set(`${bar}_value`, value);
    }
  }
});

// mock20 numbers its objects, where Roll20's ids are 20 characters that begin with a dash.
const bank = require("mock20/Objects/Mock20_ObjectBank");
let made = 0;
Object.defineProperty(bank, "objCounter", {
  enumerable: false,
  get: () => ({ toString: () => `-Nq_${String(made).padStart(16, "x")}` }),
  set() {
    made++;
  },
});

const find = (id) => (id === "root" ? mock.Campaign() : mock.findObjs({ _id: id })[0]);

const commands = {
  start(path, given) {
    commands.stop();
    habits = { ...habits, ...given };
    state = JSON.parse(JSON.stringify(state));
    context = vm.createContext(globals(), { codeGeneration: { strings: false } });
    asMod(() => vm.runInContext(readFileSync(path, "utf8"), context));
    mock.MOCK20endOfLastScript();
  },
  stop() {
    cancelAll();
    handlers = [];
  },
  elapse,
  worked: () => worked,
  run: (script) => asMod(() => vm.runInContext(script, context)),
  create: (type, values) => mock.createObj(type, values, { MOCK20override: true }).id,
  // mock20 looks for a sheet's starting values among the attributes of this character.
  useSheet(defaults) {
    for (const [name, values] of Object.entries(defaults)) {
      const attribute = mock.createObj("attribute", { name, ...values }, { MOCK20override: true });
      attribute.MOCK20data._characterid = "default_character_sheet";
    }
  },
  promote: (id, gm) => (find(id).MOCK20gm = gm),
  get: (id) => find(id).MOCK20data,
  set: (id, values) => Object.entries(values).forEach(([name, value]) => find(id).MOCK20update(name, value)),
  remove: (id) => find(id).remove(),
  find: (values) => mock.findObjs(values).map((object) => object.MOCK20data),
  hear: (message) => mock.MOCK20trigger("chat:message", message),
  say(player, text, selected) {
    const MOCK20selected = selected.length ? selected.map((_id) => ({ _id, _type: "graphic" })) : undefined;
    find(player).MOCK20chat(text, { MOCK20selected });
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [id, name, ...given] = JSON.parse(line);
  // Lets the Mod finish with the command before, so that `insideMod` is true of it alone.
  await new Promise(setImmediate);
  try {
    emit({ id, result: (await commands[name](...given)) ?? null });
  } catch (error) {
    emit({ id, error: error.stack });
  }
}
process.exit();
