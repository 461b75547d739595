import { base32, bytesOf, pack } from "./base32.js";
import { sha256 } from "./hmac.js";

/**
 * Enough of a value's hash to know it again, since the store has to stay small.
 * @param {Json} value
 */
export const digest = (value) => base32(sha256(bytesOf(pack(value)))).slice(0, 12);
