import assert from "node:assert/strict";
import { test } from "node:test";

import { withoutOldNews } from "../../roll20-bridge/extension/slim.js";
import { card, promptCard } from "../../roll20-bridge/mod/chat/cards.js";
import { parse } from "../../roll20-bridge/mod/commands/typed.js";
import { evaluate } from "../../roll20-bridge/mod/sheets/formula.js";
import { seeded } from "./seeded.js";

const FIELDS = {
  dex: "15",
  "dex|max": "[[floor((@{dex}-10)/2)]]",
  loop: "1+@{loop}",
  swarm: "@{swarm}+@{swarm}+@{swarm}",
};
const worked = (formula) => evaluate(formula, (name) => FIELDS[name] ?? "");

test("formulas are worked out as a sheet does", () => {
  const cases = [
    ["10+@{dex|max}[Mod]+@{untouched}[Misc]", 12],
    ["[[@{dex|max}*2]][Two hands] + -1", 3],
    ["2+3*4-6/2", 11],
    ["7 − 2", 5],
    ["-10[Helpless]", -10],
    ["floor(-1/2) + ABS(1-4) + ceil(.1)", 3],
    ["[[1+2[Label]]]*2", 6],
  ];
  for (const [formula, value] of cases) assert.equal(worked(formula), value, formula);
});

test("what is not arithmetic is no number", () => {
  const faulty = ["1d6", "?{Bonus|0}", "1/0", "(1", "1 2", "@{loop}", "@{swarm}", "constructor(1)", "@{dex"];
  for (const formula of [...faulty, `${"(".repeat(2000)}1${")".repeat(2000)}`]) {
    assert.ok(Number.isNaN(worked(formula)), formula);
  }
});

test("commands are read as people type them", () => {
  const typed = '!HT  attack “big gun” Cover=half label="a b" faces.resist.x=1,2 stun= arc=- take-21=yes';
  assert.deepEqual(parse({ content: typed }), {
    words: ["attack", "big gun"],
    params: { cover: "half", label: "a b", faces: { "resist.x": "1,2" }, take_21: "yes" },
  });
  const rolled = { content: "!ht damage $[[0]]", inlinerolls: [{ results: { total: 7 } }] };
  assert.deepEqual(parse(rolled).words, ["damage", "7"]);
  assert.throws(() => parse({ content: `!ht ${"x".repeat(30_000)}` }), /at most/);
});

test("fuzz: no text breaks the formulas or the commands, or gets out of its place on a card", () => {
  const { text } = seeded(4);
  const tags = (markup) => markup.source.match(/<[^>]*>/g).length;
  const cardsOf = (said) => [
    card({ headline: `a${said}`, summary: `b${said}`, steps: [{ text: said }] }),
    promptCard({ id: said, text: said, options: [said], labels: [said], default: said }),
  ];
  const usual = cardsOf("plain").map(tags);
  for (let round = 0; round < 2000; round++) {
    const said = text(30);
    assert.equal(typeof worked(said), "number");
    assert.ok(Array.isArray(parse({ content: `!ht ${said}` }).words));
    assert.deepEqual(cardsOf(said).map(tags), usual);
    for (const { source } of cardsOf(said)) assert.doesNotMatch(source, /[[\]{}*`\n\u2028]/);
  }
});

test("a result from long ago keeps its changes and loses its card", () => {
  const event = (age) => ({ seq: 3, summary: "A hit", changes: [{}], time: Date.now() / 1000 - age });
  assert.equal(withoutOldNews(event(60)).summary, "A hit");
  const { summary, changes } = withoutOldNews(event(86_400));
  assert.deepEqual([summary, changes], [undefined, [{}]]);
});
