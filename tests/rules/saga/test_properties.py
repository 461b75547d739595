"""Random fights under random house rules. `Referee` checks that `changes` give the new state."""

import random
from collections import Counter

import pytest

from holotable_rules import GAMES, Refusal
from tests.rules.saga.cast import Table
from tests.rules.saga.chance import random_switches

KEYS = ["rook", "guard", "ally", "ship"]
HARMFUL = ("saga.attack", "saga.damage")
OPTIONS = {
    "modifier": [-8, 3, 12],
    "cover": ["normal", "improved"],
    "stun": [True],
    "force_point": [True],
    "destiny_point": [True],
    "action": ["swift", "move", "standard", "full_round", "reaction"],
    "dc": [5, 20],
}


def random_request(rng, table):
    """A button from someone's panel, or something that the GM does."""
    who, other, third = rng.sample(KEYS, 3)
    if rng.random() < 0.4:
        return rng.choice(
            [
                *[("turn.next", {})] * 6,
                ("encounter.start", {"combatants": KEYS, "unaware": rng.choice([[], [who]])}),
                ("encounter.start", {"combatants": [who, other]}),
                ("encounter.join", {"combatants": [who]}),
                ("encounter.end", {}),
                ("clock.advance", {"minutes": 90}),
                ("saga.rest", {"combatants": KEYS}),
                ("saga.heal", {"target": who, "amount": "6d8", "steps": 2, "override": True}),
                ("saga.damage", {"target": who, "amount": "3d8-6", "damage_type": "ion"}),
                ("saga.crew", {"vehicle": "ship", "pilot": "rook", "gunners": ["ally"]}),
                ("saga.new_level", {"target": who, "destiny": True}),
                ("saga.opposed", {"actor": who, "opponent": other, "skill": "stealth"}),
                ("table.configure", {"rules": random_switches(rng)}),
            ]
        )
    group = rng.choice(["attack", "attack", "attack", "check", "other", "move"])
    panel = table.ask("combatant.actions", id=who)["actions"]
    action = rng.choice([one for one in panel if one["group"] == group] or panel)
    aims = {"target": other, "targets": [other, third], "distance": rng.choice([3, 9, 40])}
    params = action["params"] | {action[part]: aim for part, aim in aims.items() if part in action}
    known = GAMES["saga"].methods[action["method"]].params.model_fields
    for name, values in OPTIONS.items():
        if name in known and rng.random() < 0.1:
            params[name] = rng.choice(values)
    if group in ("attack", "check") and rng.random() < 0.3 and "force_point" not in params:
        params["faces"] = {group: [rng.choice([1, 20])]}
    return action["method"], params | {"ask": True}


def check_result(result, before, after):
    for name, roll in result["rolls"].items():
        dice = sum(die["face"] for die in roll["dice"] if die["counted"])
        steps = sum(step.get("amount", 0) for step in result["steps"] if step.get("roll") == name)
        assert dice + steps == roll["total"], name
    assert result["summary"]
    for key in KEYS:
        old, new = before[key]["status"], after[key]["status"]
        assert 0 <= new["hit_points"] <= after[key]["sheet"]["max_hit_points"]
        assert min(new["force_points"], new["destiny_points"], *new["turn"].values()) >= 0
        if result["method"] in HARMFUL:
            assert new["hit_points"] <= old["hit_points"]
            assert new["condition_step"] >= old["condition_step"]
            assert new["defeated"] >= old["defeated"]
            assert ("dead" in new["conditions"]) >= ("dead" in old["conditions"])


@pytest.mark.parametrize("seed", range(14))
def test_a_random_fight(seed):
    rng = random.Random(seed)
    guard = {
        "criticals": rng.choice(["normal", "resistant"]),
        "nature": rng.choice(["living", "droid"]),
    }
    table, played, offers = Table(guard=guard, seed=seed, **random_switches(rng)), Counter(), []
    for _ in range(120):
        method, params = random_request(rng, table)
        if offers and rng.random() < 0.7:
            offer = rng.choice(offers)
            method, params = offer["method"], offer["params"]
        before = table.view()["combatants"]
        try:
            result = table.do(method, **params)
        except Refusal as refusal:
            rule, message = refusal.rule, refusal.message
            assert rule or params.get("destiny_point"), message
            continue
        while result["prompts"]:
            assert table.view()["combatants"] == before
            result = table.answer(rng.choice(result["prompts"][0]["options"]))
        check_result(result, before, table.view()["combatants"])
        played[method] += 1
        offers = [one for one in result.get("offers", []) if one["method"] != "combatant.clear"]
    assert played["saga.attack"] >= 3


@pytest.mark.parametrize("kind", [None, "stun", "ion"])
@pytest.mark.parametrize("nature", ["living", "droid"])
def test_more_damage_is_never_milder(kind, nature):
    order = ["unharmed", "damaged", "staggered", "down", "dead"]
    for hit_points, step in [(0, 5), (5, 0), (20, 0), (20, 4), (20, 5)]:
        table = Table(guard={"nature": nature, "damage_reduction": 2})
        start = table.edit("guard", hit_points=hit_points, condition_step=step).table
        states = []
        for amount in range(0, 48, 2):
            table.table = start
            effect = table.hurt("guard", amount, damage_type=kind)["effect"]
            states.append(
                (order.index(effect), -table.hp("guard"), table.status("guard")["condition_step"])
            )
        assert all(list(column) == sorted(column) for column in zip(*states, strict=True))
