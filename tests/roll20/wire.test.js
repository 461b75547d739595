import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { constants, deflateSync } from "node:zlib";

import { base32, bytesOf, pack, toJsonBytes, unpack } from "../../roll20-bridge/extension/wire/base32.js";
import { ANYONE, Channel } from "../../roll20-bridge/extension/wire/channel.js";
import { hmac, sha256 } from "../../roll20-bridge/extension/wire/hmac.js";
import { inflate } from "../../roll20-bridge/extension/wire/inflate.js";
import { fromParts, inParts } from "../../roll20-bridge/extension/wire/menu.js";
import { seeded } from "./seeded.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const repeated = (byte, times) => Array(times).fill(byte);
const ends = (secret = "secret") => [new Channel("secret", "M"), new Channel(secret, "R")];
const heard = (channel, frames) => frames.flatMap((frame) => channel.receive(frame)?.message ?? []);
const LONG = { type: "call", text: 'CT-01 "Ace" }} [[1d6]] @{x} <b> Zoë’s 大 🎲 \ud800\n'.repeat(150) };

test("SHA-256 gives the digests of FIPS 180-2, appendix B", () => {
  const vectors = [
    ["abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"],
    [
      "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
      "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1",
    ],
    ["a".repeat(1e6), "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0"],
  ];
  for (const [text, digest] of vectors) assert.equal(hex(sha256(bytesOf(text))), digest);
});

test("HMAC-SHA-256 gives the results of RFC 4231, cases 1 to 4 and 6", () => {
  const vectors = [
    [repeated(0x0b, 20), bytesOf("Hi There")],
    [bytesOf("Jefe"), bytesOf("what do ya want for nothing?")],
    [repeated(0xaa, 20), repeated(0xdd, 50)],
    [Array.from({ length: 25 }, (_, index) => index + 1), repeated(0xcd, 50)],
    [repeated(0xaa, 131), bytesOf("Test Using Larger Than Block-Size Key - Hash Key First")],
  ];
  assert.deepEqual(vectors.map(([key, data]) => hex(hmac(key, data))), [
    "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7",
    "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
    "773ea91e36800e46854db8ebd09181a72959098b3ef8c122d9635514ced565fe",
    "82558a389a443c0ea4cc819899f2083a85f0faa3e578f8077a2e3ff46729665b",
    "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54",
  ]);
});

test("both agree with Node's own at every length around the block size", () => {
  const { below } = seeded(1);
  for (let length = 0; length < 200; length++) {
    const bytes = Array.from({ length }, () => below(256));
    const buffer = Buffer.from(bytes);
    assert.equal(hex(sha256(bytes)), createHash("sha256").update(buffer).digest("hex"));
    assert.equal(hex(hmac(bytes, bytes)), createHmac("sha256", buffer).update(buffer).digest("hex"));
  }
});

test("base32 gives the encodings of RFC 4648, section 10", () => {
  const encoded = ["", "f", "fo", "foo", "foob", "fooba", "foobar"].map((text) => base32(bytesOf(text)));
  assert.deepEqual(encoded, ["", "MY", "MZXQ", "MZXW6", "MZXW6YQ", "MZXW6YTB", "MZXW6YTBOI"]);
});

test("inflating undoes zlib's stored, fixed and dynamic blocks, and refuses a stream cut short", () => {
  const { below } = seeded(4);
  const noise = (length, kinds) => Array.from({ length }, () => below(kinds));
  const far = [...noise(100, 256), ...repeated(0, 30_000)];
  const runs = Array.from({ length: 300 }, (_, length) => repeated(length % 256, length)).flat();
  for (const bytes of [[], [7], toJsonBytes(LONG), noise(3000, 5), [...far, ...far], runs]) {
    for (const options of [{}, { level: 0 }, { strategy: constants.Z_FIXED }, { memLevel: 1 }]) {
      const stream = [...deflateSync(Buffer.from(bytes), options)];
      assert.equal(hex(inflate(stream)), hex(bytes));
      if (stream.length < 500) assert.throws(() => inflate(stream.slice(0, -6)), RangeError);
    }
  }
});

test("a deflated message arrives in a frame, but is no button", () => {
  const [mod, relay] = ends();
  const bytes = [...deflateSync(Buffer.from(toJsonBytes(LONG)))];
  assert.deepEqual(heard(mod, relay.framesOfBytes(mod.id, bytes)), [LONG]);
  assert.equal(unpack(base32(bytes)), null);
});

test("of a menu, only the parts that differ from those held are sent", () => {
  const menuOf = (id, detail) => ({
    byHand: ["a\ttab", "$&"],
    actions: [
      { group: "attack", detail, params: { attacker: id } },
      { group: "check", params: { actor: id } },
      { group: "check", params: { actor: id, skill: "attack" } },
    ],
  });
  const { parts: held } = fromParts(inParts(menuOf("one", "4D"), "one", []), []);
  const names = held.map(({ name }) => name);
  for (const [id, detail, lacking] of [["two", "4D", 0], ["one", "3D", 1], ["attack", "4D", 2]]) {
    const sent = inParts(menuOf(id, detail), id, names);
    assert.equal(sent.parts.filter(({ text }) => text).length, lacking);
    assert.deepEqual(fromParts(sent, held).menu, menuOf(id, detail));
  }
});

test("a long message is split into plain frames, and arrives once in any order", () => {
  const [mod, relay] = ends();
  const frames = mod.frames(relay.id, LONG);
  assert.ok(frames.length > 2);
  for (const frame of frames) assert.match(frame, /^[A-Z0-9]{1,4200}$/);
  assert.deepEqual(heard(relay, [frames[1], ...frames.toReversed(), ...frames]), [LONG]);
});

test("another secret, another run and a frame's own sender get nothing from it", () => {
  const [mod, stranger] = ends("other");
  assert.deepEqual(heard(stranger, mod.frames(stranger.id, LONG)), []);
  assert.ok(stranger.mismatched);
  const [[, relay], [, nextRun]] = [ends(), ends()];
  assert.deepEqual(heard(nextRun, mod.frames(relay.id, LONG)), []);
  assert.deepEqual(heard(mod, mod.frames(mod.id, LONG)), []);
});

test("only a knock can be said to anyone", () => {
  const [mod, relay] = ends();
  assert.deepEqual(heard(relay, mod.frames(ANYONE, { type: "call" })), []);
  assert.deepEqual(heard(relay, mod.frames(ANYONE, { type: "knock" })), [{ type: "knock" }]);
});

test("a frame stays spent after its number has been forgotten", () => {
  const [mod, relay] = ends();
  const frames = Array.from({ length: 700 }, (_, number) => mod.frames(relay.id, { number })[0]);
  assert.equal(heard(relay, frames).length, 700);
  assert.deepEqual(heard(relay, frames), []);
  assert.ok(relay.inboxes.get(mod.id).messages.size <= 500);
});

test("a message too long for 999 frames is refused", () => {
  const [mod, relay] = ends();
  assert.throws(() => mod.frames(relay.id, { text: "x".repeat(2_500_000) }), /too much/);
});

test("fuzz: no damaged frame is taken, throws, or keeps the true one out", () => {
  const { below, pick, text } = seeded(2);
  const [mod, relay] = ends();
  const damages = [
    (frame, at) => frame.slice(0, at),
    (frame, at) => frame.slice(at),
    (frame, at) => frame.slice(0, at) + frame.slice(at + 1),
    (frame, at) => frame.slice(0, at) + pick("0123456789ABCXYZ") + frame.slice(at + 1),
    (frame, at) => frame.slice(0, at) + text(3) + frame.slice(at),
    (frame, at, other) => frame.slice(0, at) + other.slice(at),
    (frame) => frame.toLowerCase(),
    () => `HOLOTABLEM${text(200)}`,
  ];
  let earlier = mod.frames(relay.id, {})[0];
  relay.receive(earlier);
  for (let round = 0; round < 300; round++) {
    const message = { [text(8)]: [[text(pick([10, 100, 1500]))], below(1e9)] };
    const frames = mod.frames(relay.id, message);
    for (let tries = 0; tries < 30; tries++) {
      const frame = pick(frames);
      const damaged = pick(damages)(frame, below(pick([60, frame.length])), earlier);
      if (!frames.includes(damaged)) assert.equal(relay.receive(damaged), null, damaged);
    }
    assert.deepEqual(heard(relay, frames), [message]);
    [earlier] = frames;
  }
});

test("fuzz: unpacking any text gives an object or null", () => {
  const { text } = seeded(3);
  for (let round = 0; round < 2000; round++) {
    assert.equal(typeof unpack(text(40)), "object");
    assert.equal(unpack(pack(text(40))), null);
  }
});
