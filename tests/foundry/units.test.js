// The module's parts that need no Foundry. test_units.py runs this.
import assert from "node:assert/strict";
import { test } from "node:test";

import { parseCommand } from "../../foundry-bridge/scripts/chat/command-line.js";
import { diagnose } from "../../foundry-bridge/scripts/diagnose.js";
import { withTyped } from "../../server/holotable/web/kit/schema.js";

test("a blocked connection is put down to its likely cause", () => {
  const [local, lan, hosted] = ["http://127.0.0.1:7770", "http://192.168.1.9:7770", "https://vtt.example"];
  const cases = [
    ["http://localhost:30000", local, "prompt", "unreachable"],
    ["http://192.168.1.2:30000", lan, "denied", "unreachable"],
    [hosted, lan, "granted", "mixedContent"],
    [hosted, "http://rules.example", undefined, "mixedContent"],
    [hosted, local, "denied", "permissionDenied"],
    [hosted, local, "prompt", "permissionNeeded"],
    [hosted, local, "granted", "unreachable"],
    [hosted, local, undefined, "secureToLocal"],
    ["http://vtt.example", local, "denied", "insecurePage"],
    ["http://192.168.1.2:30000", "http://[::1]:7770", undefined, "insecurePage"],
    [hosted, "https://rules.example", "denied", "certificate"],
  ];
  for (const [page, server, permission, cause] of cases) {
    assert.equal(diagnose(page, server, permission), cause, `${page} to ${server}`);
  }
});

test("a command is split as people type it", () => {
  assert.equal(parseCommand("/html"), null);
  assert.equal(parseCommand("say /ht"), null);
  assert.deepEqual(parseCommand(" /HT "), { words: [], pairs: [] });
  assert.deepEqual(parseCommand('/ht\u00a0"DL 9" x  a = 2 b=“very easy” c=3, 4,5 d={"e": [1]}'), {
    words: ["DL 9", "x"],
    pairs: [
      ["a", "2"],
      ["b", "very easy"],
      ["c", "3, 4,5"],
      ["d", '{"e": [1]}'],
    ],
  });
});

test("typed text takes the type that the schema gives", () => {
  const numbers = { type: "array", items: { type: "integer" } };
  const schema = {
    type: "object",
    properties: {
      name: { type: "string" },
      difficulty: { anyOf: [{ type: "integer" }, { type: "string" }, { type: "null" }] },
      stun: { type: "boolean" },
      faces: { type: "object", additionalProperties: numbers },
    },
  };
  const typed = (path, text) => withTyped(schema, {}, path, text);
  assert.deepEqual(typed("name", "1138"), { name: "1138" });
  assert.deepEqual(typed("difficulty", "0"), { difficulty: 0 });
  assert.deepEqual(typed("difficulty", "easy"), { difficulty: "easy" });
  assert.deepEqual(typed("stun", "True"), { stun: true });
  assert.deepEqual(typed("faces.resist.a.b", "3, 4"), { faces: { "resist.a.b": [3, 4] } });
  assert.deepEqual(typed("faces.check", "6"), { faces: { check: [6] } });
  assert.deepEqual(withTyped({}, {}, "status.wounds", "3"), { status: { wounds: 3 } });
});
