"""What holds in any fight, under any switches. `Referee` checks the changes of each request."""

from collections import Counter
from random import Random

import pytest

from holotable_rules import GAMES, Refusal
from holotable_rules.d6.status import CONDITIONS, VEHICLE_DAMAGE, WOUNDS
from tests.rules.d6.cast import GRENADE, Table, cast, random_switches
from tests.support.schemas import Inventor

METHODS = GAMES["d6"].methods
SCHEMAS = {
    name: METHODS[name].params.model_json_schema() for name in METHODS if name.startswith("d6.")
}
HEALING = {
    "d6.heal",
    "d6.new_day",
    "d6.rest",
    "d6.repair",
    "clock.advance",
    "round.next",
    "turn.next",
}
PEOPLE = [key for key, one in cast().items() if one["kind"] != "vehicle"]
CRAFT = [key for key in cast() if key not in PEOPLE]
CODES = ["1D", "3D+2", "5D"]
WORDS = {
    "format:combatant": PEOPLE * 2 + CRAFT,
    "format:skill": ["blaster", "dodge", "strength", "control", "sneak"],
    "format:weapon": ["pistol", "rifle", "lightsaber", "grenade", "cannon", "ion cannon"],
    **dict.fromkeys(("vehicle", "opponent_vehicle", "ship"), CRAFT),
    **dict.fromkeys(("code", "armor", "cover_strength"), CODES),
    **dict.fromkeys(("modifier", "damage_modifier", "opponent_modifier"), ("+2D", "-1D", "+9")),
    **dict.fromkeys(("difficulty", "control", "sense", "alter"), ("easy", "difficult", 3, 14)),
    "power": ["concentration", "lightsaber combat", "danger sense"],
    "specialization": ["holdout"],
    "amount": [5, 12, 18, 24, 30],
    "meters": [1, 5, 9, 25],
    "faces": [{}],
    "choices": [{}],
}


def a_request(random):
    if random.random() < 0.2:
        return random.choice(
            [("turn.next", {}), ("round.next", {}), ("clock.advance", {"minutes": 20})]
        )
    name = random.choice([*SCHEMAS, *["d6.attack", "d6.melee", "d6.move"] * 5])
    schema = SCHEMAS[name]
    params = Inventor(random, schema.get("$defs", {}), WORDS, junk=0).value(schema)
    return name, params | ({"ask": True} if "ask" in schema["properties"] else {})


def check_sums(result):
    for name, roll in result["rolls"].items():
        steps = [step for step in result["steps"] if step.get("roll") == name]
        faces = sum(die["face"] for die in roll["dice"] if die["counted"])
        assert faces + sum(step.get("amount", 0) for step in steps) == roll["total"], name
        tossed = sum(not die.get("exploded") for die in roll["dice"])
        assert sum(step.get("dice", 0) for step in steps) == tossed, name


def harm(table):
    statuses = {key: one.status for key, one in table.table.combatants.items()}
    return {
        key: VEHICLE_DAMAGE.index(one.damage) if key in CRAFT else WOUNDS.index(one.wounds)
        for key, one in statuses.items()
    }


def laid_out(random, seed):
    table = Table(seed=seed, **random_switches(random))
    powers = [*table.sheet("jedi")["powers"], "life detection", *WORDS["power"]]
    table.give("jedi", powers=powers).give(
        "thug", weapons=[*table.sheet("thug")["weapons"], GRENADE]
    )
    table.set("jedi", character_points=20, force_points=2).set("raider", crew={"sith": "pilot"})
    table.set(random.choice(list(cast())), conditions={random.choice(list(CONDITIONS)): {}})
    if random.random() < 0.5:
        table.do("d6.chase", members=[{"id": key, "meters": random.randrange(99)} for key in CRAFT])
    return table.fight(*PEOPLE, "raider") if random.random() < 0.7 else table


def play_a_fight(seed):
    random, played, refusals = Random(seed), Counter(), []
    table = laid_out(random, seed)
    for _ in range(60):
        (name, params), before = a_request(random), harm(table)
        try:
            if METHODS[name].chances:
                assert all(0 <= p <= 1 for p in table.odds(name, **params)["chances"].values())
            result = table.do(name, **params)
            while result["prompts"]:
                result = table.answer(random.choice(result["prompts"][0]["options"]))
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        played[name] += 1
        check_sums(result)
        assert name in HEALING or all(harm(table)[key] >= before[key] for key in before)
        for key in PEOPLE:
            status = table.table.combatants[key].status
            assert min(status.character_points, status.force_points, *status.invested.values()) >= 0
    assert all(one.rule for one in refusals if one.kind == "not_allowed")
    # A status out of its bounds would be refused only once the dice had been rolled.
    assert not [one for one in refusals if one.message.startswith('"status')]
    return played


@pytest.mark.parametrize("seed", range(16))
def test_random_fights_under_random_switches(seed):
    assert play_a_fight(seed).total() > 12


@pytest.mark.parametrize("packs", [[], ["cinematic", "supplemental", "companion"]])
def test_every_action_on_a_samples_panel_can_be_played(packs):
    table = Table(*packs)
    samples = [sample["id"] for sample in GAMES["d6"].samples]
    for sample in GAMES["d6"].samples:
        table.do("combatant.put", **sample)
    start = table.fight(*samples, "raider").table
    for key in (*samples, "raider"):
        table.table = start
        for action in table.ask("combatant.actions", id=key)["actions"]:
            table.table = start
            table.set("thug", wounds="wounded")
            filled = {
                "target": "thug",
                "targets": ["kira" if key != "kira" else "jedi"],
                "distance": 2,
                "heading": 90,
                "measured_targets": [{"id": "thug", "meters": 2}],
            }
            params = action["params"] | {
                action[slot]: value for slot, value in filled.items() if slot in action
            }
            assert set(action["options"]) <= METHODS[action["method"]].params.model_fields.keys()
            if action["method"] == "d6.force_power":
                params["control"] = "easy"
            params |= {need["name"]: [*need["values"], "stamina"][0] for need in action["needs"]}
            if action["method"] == "d6.advance":
                table.set(key, character_points=500)
            if action["method"] != "d6.jump_initiative" or key != table.view()["order"][0]:
                assert table.do(action["method"], **params)["summary"]
