/** Reads zlib streams (RFC 1950 and 1951), since Roll20's sandbox has no compression. */

/** @typedef {(count: number) => number} Bits Takes that many, the lowest first. */

const END_OF_BLOCK = 256;
const LONGEST_CODE = 15;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/** @type {(value: number, times: number) => number[]} */
const repeated = (value, times) => Array(times).fill(value);
const FIXED_LITERALS = [...repeated(8, 144), ...repeated(9, 112), ...repeated(7, 24), ...repeated(8, 8)];

/**
 * @param {number[]} bytes
 * @returns {number[]} Throws if the stream is damaged. Its checksum is left to the frame's signature.
 */
export function inflate(bytes) {
  let at = 16;
  /** @type {Bits} */
  const bits = (count) => {
    if (at + count > bytes.length * 8) throw new RangeError("The stream ends early.");
    let value = 0;
    for (let place = 0; place < count; place++, at++) value |= ((bytes[at >> 3] >> (at & 7)) & 1) << place;
    return value;
  };
  /** @type {number[]} */
  const output = [];
  for (let last = 0; !last; ) {
    last = bits(1);
    const kind = bits(2);
    if (kind === 0) {
      bits(-at & 7);
      const [length] = [bits(16), bits(16)];
      for (let done = 0; done < length; done++) output.push(bits(8));
    } else {
      expand(bits, kind === 1 ? [FIXED_LITERALS, repeated(5, 30)] : codeLengths(bits), output);
    }
  }
  return output;
}

/**
 * @param {Bits} bits
 * @param {number[]} lengths Of each symbol's code.
 * @returns {() => number} Reads one symbol.
 */
function huffman(bits, lengths) {
  // A leading 1 keeps codes of different lengths apart.
  const symbols = new Map();
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code *= 2) {
    lengths.forEach((own, symbol) => own === length && symbols.set((1 << length) | code++, symbol));
  }
  return () => {
    let code = 1;
    while (!symbols.has(code)) {
      if (code >> LONGEST_CODE) throw new RangeError("The stream holds an unknown code.");
      code = code * 2 + bits(1);
    }
    return symbols.get(code);
  };
}

/**
 * @param {Bits} bits
 * @returns {number[][]} Those of a block's literals, and those of its distances.
 */
function codeLengths(bits) {
  const [literals, distances, listed] = [bits(5) + 257, bits(5) + 1, bits(4) + 4];
  const own = repeated(0, LENGTH_ORDER.length);
  for (const symbol of LENGTH_ORDER.slice(0, listed)) own[symbol] = bits(3);
  const next = huffman(bits, own);
  /** @type {number[]} */
  const lengths = [];
  while (lengths.length < literals + distances) {
    const symbol = next();
    if (symbol < 16) lengths.push(symbol);
    else if (symbol === 16) lengths.push(...repeated(lengths[lengths.length - 1], bits(2) + 3));
    else lengths.push(...repeated(0, symbol === 17 ? bits(3) + 3 : bits(7) + 11));
  }
  return [lengths.slice(0, literals), lengths.slice(literals)];
}

/**
 * @param {Bits} bits
 * @param {number[][]} lengths
 * @param {number[]} output
 */
function expand(bits, lengths, output) {
  const [literal, distance] = lengths.map((own) => huffman(bits, own));
  /** @type {(code: number, run: number) => number} After each run of codes, they take one more bit. */
  const amount = (code, run) => {
    const extra = Math.floor(code / run) - 1;
    return extra < 1 ? code : ((run + (code % run)) << extra) + bits(extra);
  };
  for (let symbol = literal(); symbol !== END_OF_BLOCK; symbol = literal()) {
    if (symbol < END_OF_BLOCK) {
      output.push(symbol);
      continue;
    }
    const length = symbol === 285 ? 258 : amount(symbol - 257, 4) + 3;
    const back = amount(distance(), 2) + 1;
    for (let done = 0; done < length; done++) output.push(output[output.length - back]);
  }
}
