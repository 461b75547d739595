/** The key that this browser holds, and how links bring it. */

import { callOnce, HolotableError } from "../client.js";

export const ADDRESS = new URL(".", location.href).href.replace(/\/$/, "");

/** In session storage: the key of this tab, which is empty once it has signed out. */
const TAB = `holotable.key ${ADDRESS}`;
/** In local storage: the key that a new tab starts with. A browser may hold one under the older name. */
const [KEPT, KEPT_EARLIER] = [`holotable.paired ${ADDRESS}`, `holotable.linked ${ADDRESS}`];
/** A method for each rank of key, highest first: the admin's, a GM's, and anyone else's. */
const PROBES = ["table.list", "key.list", "game.list"];

function keptKey() {
  return localStorage.getItem(KEPT) ?? localStorage.getItem(KEPT_EARLIER);
}

/** @param {string | null} key */
function keep(key) {
  localStorage.removeItem(KEPT_EARLIER);
  if (key) localStorage.setItem(KEPT, key);
  else localStorage.removeItem(KEPT);
}

/** A tab stays with the key that it began with, whatever other tabs do. */
export function storedKey() {
  const key = sessionStorage.getItem(TAB) ?? keptKey();
  if (key) sessionStorage.setItem(TAB, key);
  return key;
}

export function forgetKey() {
  if (storedKey() === keptKey()) keep(null);
  sessionStorage.setItem(TAB, "");
}

/**
 * @param {string | undefined} table The one that an admin key is to run.
 * @param {string} [screen]
 */
export function linkTo(table, screen) {
  return `#${new URLSearchParams({ ...(table && { table }), ...(screen && { screen }) })}`;
}

/** @param {URLSearchParams} fragment */
export function isSignInLink(fragment) {
  return fragment.has("pair") || fragment.has("key");
}

/**
 * Nothing is stored unless the link works. New tabs get its key only if it can do as much as the one
 * that they get now, so a GM can try a player's link.
 * @param {URLSearchParams} fragment With `key`, or with `pair` and a one-time code. The app adds `admin`,
 *   so that a browser which has an admin's key does not get another at every opening.
 */
export async function signIn(fragment) {
  const code = fragment.get("pair");
  const keptRank = await rankOf(keptKey());
  const isKnown = fragment.has("admin") && keptRank === PROBES.length;
  const key = isKnown ? keptKey() : code ? await redeem(code) : fragment.get("key");
  const rank = await rankOf(key);
  if (!key || !rank)
    throw new Error("That link or code is wrong, used or out of date. Ask your GM for a new one.");
  sessionStorage.setItem(TAB, key);
  if (rank >= keptRank) keep(key);
}

/**
 * @param {string} code
 * @returns {Promise<string | null>}
 */
async function redeem(code) {
  const paired = await unlessDenied(callOnce(ADDRESS, "pair.redeem", { code, name: "Console" }));
  return paired?.key ?? null;
}

/** @param {string | null} key One that does not work has rank 0. */
async function rankOf(key) {
  // Anything else could not be sent in a header.
  if (!key || !/^[ -~]+$/.test(key)) return 0;
  for (const [place, method] of PROBES.entries())
    if (await unlessDenied(callOnce(ADDRESS, method, {}, key))) return PROBES.length - place;
  return 0;
}

/** @param {Promise<Json>} call */
function unlessDenied(call) {
  return call.catch((error) => {
    if (error instanceof HolotableError && ["unauthorized", "forbidden"].includes(error.kind)) return null;
    throw error;
  });
}

/** @param {string} typed A whole link, a pairing code or a key. */
export function asFragment(typed) {
  const text = typed.trim();
  if (text.includes("#")) return new URLSearchParams(text.slice(text.indexOf("#") + 1));
  const longestCode = 20;
  return new URLSearchParams({ [text.length > longestCode ? "key" : "pair"]: text });
}
