/** Which combatant a token is. A linked actor is one on every map, and an unlinked token is its own. */

import { stored } from "./settings.js";

/**
 * @typedef {object} Member
 * @property {string} id The combatant's id on the server.
 * @property {TokenDocument[]} tokens Those on the scene in play come first.
 * @property {boolean} attached The GM attached it, so the server owns its sheet.
 * @property {Actor | null} [linked] The world actor, for one that has no token.
 */

/**
 * The id that a token has unless the GM attaches another.
 * @param {TokenDocument} token
 */
export function ownId(token) {
  return token.actorLink && token.actorId
    ? `actor-${token.actorId}`
    : `token-${token.parent?.id}-${token.id}`;
}

/** @param {string} id */
export function isOwnId(id) {
  return /^(actor|token-\w{16})-\w{16}$/.test(id);
}

/**
 * @param {TokenDocument} token
 * @returns {string}
 */
export function idOf(token) {
  return stored("attachments")[ownId(token)] ?? ownId(token);
}

/** @param {Actor} actor */
export function idOfActor(actor) {
  return actor.token
    ? idOf(actor.token)
    : (stored("attachments")[`actor-${actor.id}`] ?? `actor-${actor.id}`);
}

/** @returns {Map<string, Member>} */
export function roster() {
  const attachments = stored("attachments");
  /** @type {Map<string, Member>} */
  const members = new Map();
  /** @param {string} own */
  const member = (own) => {
    const id = attachments[own] ?? own;
    /** @type {Member} */
    const found = members.get(id) ?? { id, tokens: [], attached: false };
    found.attached ||= own in attachments;
    members.set(id, found);
    return found;
  };
  const inPlay = [game.scenes.get(stored("scene").id), game.scenes.active];
  for (const scene of new Set([...inPlay, ...game.scenes])) {
    for (const token of scene?.tokens ?? []) member(ownId(token)).tokens.push(token);
  }
  for (const actor of game.actors) member(`actor-${actor.id}`).linked = actor;
  return members;
}

/**
 * @param {Member} member
 * @returns {Actor | null}
 */
export function actorOf(member) {
  return member.tokens[0]?.actor ?? member.linked ?? null;
}

/** @param {Member | undefined} member */
export function isOnStage(member) {
  return Boolean(member?.tokens.some((token) => token.parent?.active));
}

/**
 * Whether players cannot see it on the scene that it is playing on.
 * @param {Member} member
 */
export function isHidden({ tokens }) {
  const here = tokens.filter((token) => token.parent === tokens[0].parent);
  return here.length ? here.every((token) => token.hidden) : undefined;
}

/**
 * @param {User} user
 * @param {Member | undefined} member
 */
export function owns(user, member) {
  const actors = [member?.linked, ...(member?.tokens ?? []).map((token) => token.actor)];
  return user.isGM || actors.some((actor) => actor?.testUserPermission(user, "OWNER"));
}

/** The selected tokens; for a player who has selected none, their only token on this scene. */
export function selectedTokens() {
  const selected = canvas.tokens?.controlled.map((token) => token.document) ?? [];
  if (selected.length || game.user.isGM) return selected;
  const own = canvas.scene?.tokens.filter((token) => Boolean(token.actor?.isOwner)) ?? [];
  return own.length === 1 ? own : [];
}

export function targetedTokens() {
  return [...game.user.targets].map((token) => token.document);
}
