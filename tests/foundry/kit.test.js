// The kit that the pages and both bridges share. test_units.py runs this.
import assert from "node:assert/strict";
import { test } from "node:test";

import { actionsNamed, aimOf, bind, hasTooMany } from "../../server/holotable/web/kit/actions.js";
import { forEveryone } from "../../server/holotable/web/kit/results.js";
import { clockText, gapWords, metersOf, runnersOf } from "../../server/holotable/web/kit/status.js";
import { fold, percent, whoseRoll } from "../../server/holotable/web/kit/text.js";

/** Meters along a street. A space unit is 10 of them. */
const PLACES = { kira: 0, ace: 4, thug: 30, guard: 33, droid: 25 };
const measure = (from, to, unit) => Math.abs(PLACES[to] - PLACES[from]) / (unit === "units" ? 10 : 1);

const SHOT = {
  method: "shoot",
  params: { attacker: "kira", weapon: "Rifle" },
  target: "target",
  distance: "meters",
  ranges: ["meters", "units", "range"],
  volley: "volley",
};
const GRENADE = { ...SHOT, method: "throw", volley: undefined, bystanders: "targets" };
const BURST = { method: "shoot", params: {}, targets: "targets", distance: "meters" };
const PUSH = { method: "push", params: {}, measured_targets: "targets" };
const MOVE = { method: "move", params: { speed: 1 }, heading: "heading" };

/** The request as it is sent, which leaves out what is undefined. */
function sent(action, targets, more = {}) {
  return JSON.parse(
    JSON.stringify(bind(action, { squad: ["kira"], targets, options: {}, measure, ...more })),
  );
}

test("a shot is measured from the actor to the target, in the action's unit", () => {
  const params = { ...SHOT.params, target: "thug" };
  assert.deepEqual(sent(SHOT, ["thug"]), { method: "shoot", params: { ...params, meters: 30 } });
  assert.deepEqual(sent({ ...SHOT, distance: "units" }, ["thug"]).params, { ...params, units: 3 });
  assert.deepEqual(sent(SHOT, ["thug"], { measure: undefined }).params, params);
  assert.deepEqual(sent(SHOT, []).params, { attacker: "kira", weapon: "Rifle" });
});

test("what the user sets wins, and a range of theirs is not measured over", () => {
  const typed = (options) => sent(SHOT, ["thug"], { options, measure: () => assert.fail("measured") }).params;
  assert.deepEqual(typed({ range: "long" }), { ...SHOT.params, target: "thug", range: "long" });
  const all = { meters: 0, weapon: "Pistol", target: "guard" };
  assert.deepEqual(typed(all), { attacker: "kira", ...all });
});

test("a squad fires a volley, each from their own place", () => {
  const aim = { squad: ["kira", "ace"], options: { cover: "half" } };
  const attackers = [
    { id: "kira", meters: 30 },
    { id: "ace", meters: 26 },
  ];
  const params = { attackers, target: "thug", weapon: "Rifle", cover: "half" };
  assert.deepEqual(sent(SHOT, ["thug"], aim), { method: "volley", params });
  assert.equal(sent(GRENADE, ["thug"], aim).method, "throw");
});

test("bystanders are measured from the target, and other lists from the actor", () => {
  const near = [
    { id: "guard", meters: 3 },
    { id: "droid", meters: 5 },
  ];
  const thrown = { ...SHOT.params, target: "thug", meters: 30 };
  assert.deepEqual(sent(GRENADE, ["thug", "guard", "droid"]).params, { ...thrown, targets: near });
  assert.deepEqual(sent(GRENADE, ["thug"]).params, thrown);
  assert.deepEqual(sent(PUSH, ["guard"]).params, { targets: [{ id: "guard", meters: 33 }] });
  assert.deepEqual(sent(BURST, ["droid", "thug"]).params, { targets: ["droid", "thug"], meters: 25 });
});

test("a move goes toward a target if it has one", () => {
  assert.deepEqual(sent(MOVE, ["thug"]).params, { speed: 1, toward: "thug" });
  assert.deepEqual(sent(MOVE, []).params, { speed: 1 });
});

test("only an action with room for one target can have too many", () => {
  const all = [SHOT, GRENADE, BURST, PUSH, MOVE];
  assert.deepEqual(all.map(aimOf), ["target", "target", "targets", "targets", undefined]);
  const refused = (count) => all.filter((action) => hasTooMany(action, count));
  assert.deepEqual([refused(1), refused(2)], [[], [SHOT]]);
});

test("a whole label wins over those that contain it, however it is typed", () => {
  const actions = ["Dodge", "Full dodge", "DL-44", "Épée"].map((label) => ({ label }));
  const named = (name) => actionsNamed(actions, name).map(({ label }) => label);
  assert.deepEqual(["DODGE", "dod", "dl 44", "epee", "bow"].map(named), [
    ["Dodge"],
    ["Dodge", "Full dodge"],
    ["DL-44"],
    ["Épée"],
    [],
  ]);
  assert.equal(fold("Ｒ2-D2’s Ｄroïd"), "r2d2sdroid");
});

test("a meter takes its limit from the track or the sheet, and does without", () => {
  const tracks = [
    { label: "Hit points", value: 30, limit: "max_hit_points" },
    { label: "Wound level", value: 1, most: 4, harm: true },
  ];
  assert.deepEqual(metersOf({ status: { tracks }, sheet: { max_hit_points: 120 } }), [
    { label: "Hit points", text: "30 / 120", left: 0.25, harm: undefined },
    { label: "Wound level", text: "1 / 4", left: 0.75, harm: true },
  ]);
  assert.deepEqual(metersOf({ status: { tracks } })[0], { label: "Hit points", text: "30" });
});

test("a chase lists only the runners who can be seen", () => {
  const runners = [
    { id: "ghost", meters: 90, gap: null },
    { id: "kira", meters: 0, gap: 90 },
  ];
  const who = { name: "Kira" };
  assert.deepEqual(runnersOf({ runners, combatants: { kira: who } }), [{ ...runners[1], who }]);
  assert.deepEqual(runnersOf({ combatants: {} }), []);
  const gaps = [null, 0, 1250].map((gap) => gapWords(gap));
  assert.deepEqual(gaps, ["In the lead", "Level", ["1,250 m", " back"]]);
});

test("figures are put in words", () => {
  assert.deepEqual([0, 0.004, 0.005, 0.5, 0.995, 1].map(percent), ["0%", "<1%", "1%", "50%", ">99%", "100%"]);
  assert.deepEqual([0, 0.25, 60, 1565].map(clockText), ["0 min", "15 s", "1 h", "1 d 2 h 5 min"]);
});

test("a roll is named for its roller, unless that is the actor", () => {
  assert.equal(whoseRoll({ roller: "thug", subject: "ace" }, "kira"), "thug");
  assert.equal(whoseRoll({ roller: "kira", subject: "ace" }, "kira"), "ace");
  assert.equal(whoseRoll({ roller: "kira" }, "kira"), undefined);
});

test("a public card takes the words that the server gives for everyone", () => {
  const heard = { summary: "Guard regains 9 hit points", steps: [{ text: "9 of 30" }], tone: "success" };
  const card = forEveryone({ ...heard, public: { summary: "Guard: hurt", steps: [] } });
  assert.deepEqual([card.summary, card.steps, card.tone], ["Guard: hurt", [], "success"]);
  assert.equal(forEveryone(heard), heard);
});
