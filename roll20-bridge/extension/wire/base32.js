/** Values as capital letters and digits, which no rule of Roll20's chat touches. */

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/**
 * @param {number[]} values
 * @param {number} from Bits in each value.
 * @param {number} to Bits in each result.
 * @param {boolean} pad Whether leftover bits make one more result.
 */
function regroup(values, from, to, pad) {
  const results = [];
  let [held, bits] = [0, 0];
  for (const value of values) {
    held = (held << from) | value;
    for (bits += from; bits >= to; bits -= to) results.push((held >>> (bits - to)) & ((1 << to) - 1));
  }
  if (pad && bits) results.push((held << (to - bits)) & ((1 << to) - 1));
  return results;
}

/**
 * RFC 4648, without the padding.
 * @param {number[]} bytes
 */
export function base32(bytes) {
  return regroup(bytes, 8, 5, true).map((index) => ALPHABET[index]).join("");
}

/** @param {string} ascii */
export const bytesOf = (ascii) => Array.from(ascii, (letter) => letter.charCodeAt(0));

/** @param {string} text In base32. */
export const fromBase32 = (text) => regroup(Array.from(text, (sign) => ALPHABET.indexOf(sign)), 5, 8, false);

/**
 * JSON's own escapes keep the text ASCII, as the sandbox has no UTF-8 encoder.
 * @param {unknown} value
 */
export function toJsonBytes(value) {
  /** @param {string} unit */
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return bytesOf(JSON.stringify(value).replace(/[^ -~]/g, escaped));
}

/**
 * @param {number[]} bytes
 * @returns {Json | null} Null unless they hold an object.
 */
export function fromJsonBytes(bytes) {
  try {
    const value = JSON.parse(bytes.map((byte) => String.fromCharCode(byte)).join(""));
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}

/** @param {unknown} value */
export const pack = (value) => base32(toJsonBytes(value));

/** @param {string} packed */
export const unpack = (packed) => fromJsonBytes(fromBase32(packed));
