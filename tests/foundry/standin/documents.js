// Documents: a write goes to the hub, and every tab applies it in the hub's order.
/* global game, canvas, CONFIG */
import { Collection, Hooks, clone, difference, hub, merge, randomID } from "./core.js";
import { renderMessage } from "./interface.js";

const FIELDS = {
  Actor: "actors",
  Scene: "scenes",
  ChatMessage: "messages",
  Combat: "combats",
  Macro: "macros",
  User: "users",
  Item: "items",
  ActiveEffect: "effects",
  Token: "tokens",
  Wall: "walls",
  Combatant: "combatants",
};
const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

/** A system may put a class of its own in place of Foundry's. */
const classOf = (type) => CONFIG[type].documentClass;

class Document {
  static embedded = [];
  static defaults = {};

  constructor(data, parent = null) {
    this.parent = parent;
    // A system's schema or template fills in whatever a pack leaves out.
    const system = game.system.defaults?.(this.documentName, data.type);
    this._source = merge(clone({ flags: {}, ...this.constructor.defaults, ...(system && { system }) }), data);
    for (const type of this.constructor.embedded) {
      const made = (this._source[FIELDS[type]] ?? []).map((one) => new (classOf(type))(one, this));
      this[FIELDS[type]] = new Collection(made.map((one) => [one.id, one]));
      delete this._source[FIELDS[type]];
    }
    this.prepare();
  }
  prepare() {
    Object.assign(this, clone(this._source));
  }
  toObject() {
    const within = (type) => [FIELDS[type], this[FIELDS[type]].map((one) => one.toObject())];
    return { ...clone(this._source), ...Object.fromEntries(this.constructor.embedded.map(within)) };
  }
  get id() {
    return this._source._id;
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get path() {
    return [...(this.parent?.path ?? []), [this.documentName, this.id]];
  }
  /** Its form is not confirmed, so nothing may be read from it. */
  get uuid() {
    return btoa(this.path.flat().join("."));
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  testUserPermission(user, level) {
    if (user.isGM) return true;
    if (this.ownership) return (this.ownership[user.id] ?? this.ownership.default ?? 0) >= LEVELS[level];
    return this.parent?.testUserPermission(user, level) ?? false;
  }
  mayWrite() {
    return this.isOwner;
  }
  getFlag(scope, key) {
    return this.flags[scope]?.[key];
  }
  setFlag(scope, key, value) {
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  static async create(data, options = {}, parent = null) {
    const source = { ...clone(data), _id: (options.keepId && data._id) || randomID() };
    if (!/^[a-zA-Z0-9]{16}$/.test(source._id)) throw new Error("must be a valid 16-character ID");
    if (this.documentName === "ChatMessage") source.author ??= game.user.id;
    const draft = new this(source, parent);
    if (!Hooks.call(`preCreate${this.documentName}`, draft, source, options, game.user.id)) return;
    return draft.write("create", source, options);
  }
  async update(data, options = {}) {
    const changes = merge({}, data);
    if (!Hooks.call(`preUpdate${this.documentName}`, this, changes, options, game.user.id)) return;
    const changed = difference(this._source, changes);
    if (Object.keys(changed).length) return this.write("update", changed, options);
  }
  async delete(options = {}) {
    if (!Hooks.call(`preDelete${this.documentName}`, this, options, game.user.id)) return;
    return this.write("delete", {}, options);
  }
  async write(action, data, options) {
    if (!this.mayWrite(data)) throw new Error(`${game.user.name} may not ${action} ${this.documentName}`);
    if (options.parentUuid && options.parentUuid !== this.parent?.uuid) {
      throw new Error(`${this.documentName} ${this.id} is not within ${options.parentUuid}`);
    }
    // Foundry writes into the options that it is given.
    if (this.parent) options.parentUuid = this.parent.uuid;
    const done = await hub.ask({ kind: "write", action, path: this.path, data, options });
    if (done instanceof Error) throw done;
    return done;
  }
  receive(changes) {
    merge(this._source, changes);
  }
  async createEmbeddedDocuments(type, list, options) {
    return (await Promise.all(list.map((one) => classOf(type).create(one, options, this)))).filter(Boolean);
  }
  async updateEmbeddedDocuments(type, list, options) {
    const updates = list.map(({ _id, ...changes }) => this[FIELDS[type]].get(_id).update(changes, options));
    return (await Promise.all(updates)).filter(Boolean);
  }
  deleteEmbeddedDocuments(type, ids, options) {
    return Promise.all(ids.map((id) => this[FIELDS[type]].get(id).delete(options)));
  }
}

class User extends Document {
  static documentName = "User";
  active = false;
  targets = new Set();
  get isGM() {
    return this.role >= 3;
  }
  async query(name, data, { timeout } = {}) {
    if (!game.user.isGM && !this.constructor.playersMayQuery) throw new Error("No QUERY_USER permission");
    if (!CONFIG.queries[name] || !this.active) throw new Error(`The query ${name} cannot be made`);
    const late = new Promise((_, reject) => timeout && setTimeout(reject, timeout, new Error("Timed out")));
    return Promise.race([hub.ask({ kind: "query", to: this.id, name, data }), late]);
  }
}

class Actor extends Document {
  static documentName = "Actor";
  static embedded = ["Item", "ActiveEffect"];
  static defaults = { system: {}, ownership: { default: 0 } };
  prepare() {
    if (this.parent) {
      const base = game.actors.get(this.parent.actorId);
      this._source = merge(clone(base?._source ?? this._source), this.parent.delta);
    }
    super.prepare();
    for (const item of this.items) item.prepare();
    game.system.prepareActor?.(this);
  }
  receive(changes) {
    if (this.parent) this.parent.receive({ delta: changes });
    else super.receive(changes);
  }
  get isToken() {
    return Boolean(this.parent);
  }
  get token() {
    return this.parent;
  }
  get sheet() {
    return (this.drawnSheet ??= new game.system.Sheet(this));
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
  get statuses() {
    return new Set(this.effects.contents.flatMap((effect) => effect.statuses));
  }
  async toggleStatusEffect(id, { active, overlay = false } = {}) {
    const list = CONFIG.statusEffects;
    const status = game.release.generation >= 14 ? list[id] : list.find((one) => one.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}"`);
    const present = this.effects.filter((effect) => effect.statuses.includes(id));
    if (present.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        present.map((effect) => effect.id),
      );
      return false;
    }
    if (active === false) return undefined;
    const data = { ...status, id: undefined, statuses: [id], flags: { ...status.flags, core: { overlay } } };
    return classOf("ActiveEffect").create(data, {}, this);
  }
}

class Item extends Document {
  static documentName = "Item";
  static embedded = ["ActiveEffect"];
  static defaults = { system: {} };
  get actor() {
    return this.parent;
  }
}

class Token extends Document {
  static documentName = "Token";
  static defaults = {
    x: 0,
    y: 0,
    width: 1,
    height: 1,
    elevation: 0,
    rotation: 0,
    hidden: false,
    actorLink: false,
    actorId: null,
    delta: {},
  };
  get actor() {
    const base = game.actors.get(this.actorId) ?? null;
    if (this.actorLink || !base) return base;
    return (this.synthetic ??= new (classOf("Actor"))(base.toObject(), this));
  }
  /** Only the tokens of the scene on view are drawn. */
  get object() {
    if (canvas.scene !== this.parent) return null;
    const checkCollision = (point, { origin = this.getCenterPoint() }) => this.parent.blocks(origin, point);
    return (this.drawn ??= { document: this, id: this.id, checkCollision });
  }
  testUserPermission(user, level) {
    return user.isGM || Boolean(this.actor?.testUserPermission(user, level));
  }
  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }
  getCenterPoint({ x = this.x, y = this.y } = {}) {
    const half = this.parent.grid.size / 2;
    return { x: x + this.width * half, y: y + this.height * half };
  }
  getSnappedPosition({ x = this.x, y = this.y } = {}) {
    const snap = (value) => Math.round(value / this.parent.grid.size) * this.parent.grid.size;
    return { x: snap(x), y: snap(y), elevation: this.elevation };
  }
  /** Walls hold back only a token that is drawn. */
  async move({ x, y }, { constrainOptions = {} } = {}) {
    if (!Hooks.call("preMoveToken", this, {}, {})) return false;
    const walled = this.object?.checkCollision(this.getCenterPoint({ x, y }), {});
    if (walled && !constrainOptions.ignoreWalls) return false;
    return Boolean(await this.update({ x, y }));
  }
}

class Scene extends Document {
  static documentName = "Scene";
  static embedded = ["Token", "Wall"];
  static defaults = { active: false, width: 4000, height: 3000, ownership: { default: 0 } };
  prepare() {
    super.prepare();
    const { size, distance } = this.grid;
    this.dimensions = { width: this.width, height: this.height };
    this.grid.measurePath = ([a, b]) => {
      const spaces = Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) / size;
      return { spaces, distance: spaces * distance };
    };
  }
  blocks(a, b) {
    const side = (p, q, r) => Math.sign((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x));
    return this.walls.some(({ c: [x, y, x2, y2], move, ds }) => {
      const [c, d] = [
        { x, y },
        { x: x2, y: y2 },
      ];
      return move && ds !== 1 && side(a, b, c) !== side(a, b, d) && side(c, d, a) !== side(c, d, b);
    });
  }
  async activate() {
    await game.scenes.active?.update({ active: false });
    return this.update({ active: true });
  }
  view() {
    canvas.scene = this;
    canvas.tokens.controlled = [];
    game.user.targets.clear();
    Hooks.callAll("canvasReady", canvas);
  }
}

class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static defaults = { content: "", flavor: "", whisper: [], blind: false, rolls: [], speaker: {} };
  static getSpeaker({ token }) {
    return { scene: token.parent.id, token: token.id, actor: token.actorId, alias: token.name };
  }
  prepare() {
    super.prepare();
    this.author = game.users.get(this._source.author);
  }
  mayWrite() {
    return game.user.isGM || this.author === game.user;
  }
  async renderHTML() {
    return renderMessage(this);
  }
  get visible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || this.author === game.user;
  }
}

class Combat extends Document {
  static documentName = "Combat";
  static embedded = ["Combatant"];
  static defaults = { round: 0, turn: null, active: true };
  get started() {
    return this.round > 0;
  }
  get turns() {
    const rank = (row) => row.initiative ?? -Infinity;
    return this.combatants.contents.sort((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
  }
  get combatant() {
    return this.turns[this.turn];
  }
  mayWrite(changes) {
    return game.user.isGM || Object.keys(changes).every((key) => ["round", "turn"].includes(key));
  }
  step(hook, changes, options) {
    Hooks.callAll(hook, this, changes, options);
    return this.update(changes, options);
  }
  startCombat() {
    return this.step("combatStart", { round: 1, turn: 0 });
  }
  nextTurn() {
    if (this.turn + 1 >= this.turns.length) return this.nextRound();
    return this.step("combatTurn", { round: this.round, turn: this.turn + 1 }, { direction: 1 });
  }
  previousTurn() {
    return this.step("combatTurn", { round: this.round, turn: this.turn - 1 }, { direction: -1 });
  }
  nextRound() {
    return this.step("combatRound", { round: this.round + 1, turn: 0 }, { direction: 1 });
  }
}

class Combatant extends Document {
  static documentName = "Combatant";
  static defaults = { initiative: null, hidden: false, defeated: false };
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
}

const plain = (documentName, defaults) =>
  Object.assign(class extends Document {}, { documentName, defaults });

export const classes = {
  User,
  Actor,
  Token,
  Scene,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  ActiveEffect: plain("ActiveEffect", { statuses: [] }),
  Wall: plain("Wall", { move: 20, door: 0, ds: 0, dir: 0 }),
  Macro: plain("Macro", {}),
};

const child = (parent, [type, id]) =>
  parent instanceof Token && type === "Actor" ? parent.actor : parent?.[FIELDS[type]].get(id);

/** Applies one write from the hub, and returns the document or an Error. */
export function applyWrite({ action, path, data, options, user }, announce) {
  const parent = path.slice(0, -1).reduce(child, game);
  const [type, id] = path.at(-1);
  let document = child(parent, [type, id]);
  if (!parent || Boolean(document) === (action === "create")) {
    return new Error(`${type} ${id} ${document ? "already exists" : "does not exist"}`);
  }
  if (action === "create") {
    document = new (classOf(type))(data, parent === game ? null : parent);
    parent[FIELDS[type]].set(id, document);
  } else if (action === "update") document.receive(data);
  else parent[FIELDS[type]].delete(id);
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  for (const one of [document, ...game.actors, ...tokens]) one.prepare();
  for (const token of tokens) token.synthetic?.prepare();
  const changes = action === "update" ? [{ _id: id, ...data }] : [];
  if (announce) Hooks.callAll(`${action}${type}`, document, ...changes, options, user);
  return document;
}
