/** The key that this browser holds, and how links bring it. */

import { callOnce } from "../client.js";

export const ADDRESS = new URL(".", location.href).href.replace(/\/$/, "");

// A tab keeps the key that it was opened with, so that trying a player's link never signs the GM out.
/** @type {[Storage, string][]} */
const [TAB, PAIRED, LINKED] = [
  [sessionStorage, `holotable.key ${ADDRESS}`],
  [localStorage, `holotable.paired ${ADDRESS}`],
  [localStorage, `holotable.linked ${ADDRESS}`],
];

export function storedKey() {
  return [TAB, PAIRED, LINKED].map(([storage, name]) => storage.getItem(name)).find(Boolean);
}

export function forgetKey() {
  const key = storedKey();
  for (const [storage, name] of [TAB, PAIRED, LINKED])
    if (storage.getItem(name) === key) storage.removeItem(name);
}

/** @param {URLSearchParams} fragment */
export function isSignInLink(fragment) {
  return fragment.has("pair") || fragment.has("key");
}

/** @param {URLSearchParams} fragment With `key`, or with `pair` and a one-time code. */
export async function signIn(fragment) {
  const code = fragment.get("pair");
  const { key } = code
    ? await callOnce(ADDRESS, "pair.redeem", { code, name: "Console" })
    : { key: fragment.get("key") ?? "" };
  for (const [storage, name] of [TAB, code ? PAIRED : LINKED]) storage.setItem(name, key);
}

/** @param {string} typed A whole link, a pairing code or a key. */
export function asFragment(typed) {
  const text = typed.trim();
  if (text.includes("#")) return new URLSearchParams(text.slice(text.indexOf("#") + 1));
  const longestCode = 20;
  return new URLSearchParams({ [text.length > longestCode ? "key" : "pair"]: text });
}
