/**
 * Messages between the Mod and the relay, as signed frames that each count once.
 *
 * Each end picks a new id when it starts, and takes only frames addressed to that id. So whatever chat
 * replays from an earlier run is addressed to nobody, and within a run the frames are numbered.
 */

import { base32, bytesOf, fromBase32, fromJsonBytes, toJsonBytes } from "./base32.js";
import { BUILD } from "./build.js";
import { hmac } from "./hmac.js";
import { inflate } from "./inflate.js";

/** The address of a knock, which asks whoever is there to answer. */
export const ANYONE = "0".repeat(16);
/** The chat command that carries the relay's frames. */
export const RELAY_COMMAND = "!ht-relay";

const PART_LENGTH = 4000;
const MAX_PARTS = 999;
/** The first byte of a zlib stream, with which no JSON begins. */
const DEFLATED = 0x78;
/** How far out of order a message may arrive. */
const WINDOW = 500;
// The sending side, from, to, message number, part, parts, body; then the signature of all that.
const FRAME = /^(HOLOTABLE([MR])(\d{16})(\d{16})(\d{9})(\d{3})(\d{3})([A-Z2-7]{1,4000})0)([A-Z2-7]{52})$/;

/** @type {(number: number, width: number) => string} */
const digits = (number, width) => String(number).padStart(width, "0");

/**
 * Takes as long wherever the first difference lies.
 * @param {string} one
 * @param {string} other
 */
function alike(one, other) {
  return bytesOf(one).reduce((differs, byte, index) => differs | (byte ^ other.charCodeAt(index)), 0) === 0;
}

/** What has come from one sender. */
class Inbox {
  constructor() {
    this.highest = 0;
    /** @type {Map<number, Map<number, string> | null>} The parts so far; null once delivered. */
    this.messages = new Map();
  }

  /**
   * @param {number} number
   * @param {number} part
   * @param {number} parts
   * @param {string} body
   * @returns {string | null} The whole body, the one time that it becomes complete.
   */
  add(number, part, parts, body) {
    if (number <= this.highest - WINDOW || this.messages.get(number) === null) return null;
    this.highest = Math.max(this.highest, number);
    for (const old of this.messages.keys()) if (old <= this.highest - WINDOW) this.messages.delete(old);
    const held = (this.messages.get(number) ?? new Map()).set(part, body);
    const complete = held.size === parts;
    this.messages.set(number, complete ? null : held);
    return complete ? Array.from({ length: parts }, (_, index) => held.get(index)).join("") : null;
  }
}

export class Channel {
  /**
   * @param {string} secret
   * @param {"M" | "R"} side The Mod or the relay.
   */
  constructor(secret, side) {
    this.key = bytesOf(secret + BUILD);
    this.side = side;
    // An id has to be new, not unguessable: without the secret nobody can address a frame to it.
    this.id = [0, 0].map(() => digits(Math.floor(Math.random() * 1e8), 8)).join("");
    this.sent = 0;
    /** Whether the latest frame from the other side was signed with another secret, or by another build. */
    this.mismatched = false;
    /** @type {Map<string, Inbox>} */
    this.inboxes = new Map();
  }

  /**
   * @param {string} to
   * @param {Json} message
   */
  frames(to, message) {
    return this.framesOfBytes(to, toJsonBytes(message));
  }

  /**
   * @param {string} to
   * @param {number[]} bytes A message's JSON, as it is or deflated.
   */
  framesOfBytes(to, bytes) {
    const body = base32(bytes);
    const parts = Math.ceil(body.length / PART_LENGTH);
    if (parts > MAX_PARTS) throw new RangeError("That is too much to send through Roll20's chat.");
    const head = `HOLOTABLE${this.side}${this.id}${to}${digits(++this.sent, 9)}`;
    return Array.from({ length: parts }, (_, part) => {
      const piece = body.slice(part * PART_LENGTH, (part + 1) * PART_LENGTH);
      const signed = `${head}${digits(part, 3)}${digits(parts, 3)}${piece}0`;
      return signed + this.signature(signed);
    });
  }

  /**
   * @param {string} frame Any text at all.
   * @returns {{from: string, message: Json} | null} The message that this frame completes, if it is new.
   */
  receive(frame) {
    const [, signed, side, from, to, number, part, parts, body, signature] = FRAME.exec(frame) ?? [];
    if (!signed || side === this.side) return null;
    this.mismatched = !alike(signature, this.signature(signed));
    if (this.mismatched || (to !== this.id && to !== ANYONE)) return null;
    const inbox = this.inboxes.get(from) ?? new Inbox();
    this.inboxes.set(from, inbox);
    const whole = inbox.add(Number(number), Number(part), Number(parts), body);
    if (!whole) return null;
    const bytes = fromBase32(whole);
    const message = fromJsonBytes(bytes[0] === DEFLATED ? inflate(bytes) : bytes);
    // A knock may be an old one, so it is the only thing that can be said to anyone.
    return message && (to === this.id || message.type === "knock") ? { from, message } : null;
  }

  /** @param {string} text */
  signature(text) {
    return base32(hmac(this.key, bytesOf(text)));
  }
}
