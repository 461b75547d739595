/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104), since Roll20's sandbox has no cryptography. */

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {ArrayLike<number>} bytes */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setUint32(padded.length - 4, bytes.length * 8);
  let hash = INITIAL;
  for (let offset = 0; offset < padded.length; offset += BLOCK) hash = compress(hash, view, offset);
  return hash.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 0xff));
}

/**
 * @param {number[]} hash
 * @param {DataView} view
 * @param {number} offset
 */
function compress(hash, view, offset) {
  /** @type {number[]} */
  const words = [];
  for (let t = 0; t < 16; t++) words.push(view.getInt32(offset + 4 * t));
  for (let t = 16; t < 64; t++) {
    const [x, y] = [words[t - 15], words[t - 2]];
    const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
    words.push((words[t - 16] + words[t - 7] + mixed) | 0);
  }
  let [a, b, c, d, e, f, g, h] = hash;
  for (let t = 0; t < 64; t++) {
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUND[t] + words[t];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + hash[index]) | 0);
}

/**
 * @param {number[]} key
 * @param {number[]} message
 */
export function hmac(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  /** @param {number} pad */
  const padded = (pad) => Array.from({ length: BLOCK }, (_, index) => (short[index] ?? 0) ^ pad);
  return sha256(padded(0x5c).concat(sha256(padded(0x36).concat(message))));
}
