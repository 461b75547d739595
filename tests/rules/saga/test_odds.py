"""The odds, against icepool and against the rules themselves with real dice."""

import math
import random
from collections import Counter

import icepool
import pytest
from icepool import d, d6, d8, d20

from holotable_rules import SeededDice, resolve
from tests.rules.saga.cast import GUARD, Table
from tests.rules.saga.chance import random_switches

SHOT = {"attacker": "rook", "target": "guard", "weapon": "pistol"}
SNEAK = {"actor": "rook", "skill": "stealth"}


def exactly(chance):
    return pytest.approx(float(chance), abs=1e-9)


def with_triumph(bonus):
    return d20.map({20: 30}) + bonus


def assert_plot(plot, die):
    chances = dict(enumerate(plot["chances"], plot["first"]))
    assert chances == {total: exactly(die.probability(total)) for total in chances}
    assert sum(chances.values()) == exactly(1)


def test_a_plain_roll():
    odds = Table().odds("saga.roll", dice="3d10x2-1d4+3", dc=35)
    total = (3 @ d(10)) * 2 - d(4) + 3
    assert odds["chances"] == {"success": exactly(total.probability(">=", 35))}
    assert_plot(odds["totals"]["roll"], total)


@pytest.mark.parametrize("dc", [5, 20, 33, 45])
def test_a_check_with_a_force_point_and_an_assistant(dc):
    table = Table(rook={"level": 15, "talents": ["strong in the force"]})
    odds = table.odds("saga.check", **SNEAK, dc=dc, force_point=True, assistants=["ally"])
    total = with_triumph(7) + d8.highest(3) + (d20 + 1 >= 10).if_else(2, 0)
    assert odds["chances"]["success"] == exactly(total.probability(">=", dc))
    assert_plot(odds["totals"]["check"], total)
    assert table.status("rook")["force_points"] == 5


def test_the_four_outcomes_of_naturals():
    chances = Table().odds("saga.check", **SNEAK, dc=30)["chances"]
    assert next(iter(chances)) == "success"
    assert chances["advantageous_success"] == chances["disadvantageous_failure"] == exactly(0.05)
    assert chances["advantageous_failure"] == chances["disadvantageous_success"] == 0


@pytest.mark.parametrize("bonus", [1, 7, 9])
def test_an_opposed_check(bonus):
    odds = Table(guard={"skills": {"perception": bonus}}).odds(
        "saga.opposed", **SNEAK, opponent="guard"
    )
    margin = with_triumph(7) - with_triumph(bonus)
    wins = margin.reroll([0], depth="inf") > 0 if bonus == 7 else margin >= int(bonus > 7)
    assert odds["chances"]["success"] == exactly(wins.probability(True))


@pytest.mark.parametrize("house", [True, False])
def test_a_whole_attack(house):
    def effect(face, dice):
        threat = face >= 19
        if face == 1 or not (face + 5 >= 25 or (house and threat)):
            return "miss"
        damage = (dice * 3 + 3) // 2 if house else (dice + 3) * 3
        left = damage - 2
        if left >= 12:
            return "dead" if left >= 14 else "down"
        return "damaged"

    sheet = {
        "defenses": {"reflex": 25, "fortitude": 14},
        "damage_reduction": 2,
        "criticals": "resistant",
    }
    table = Table(guard=sheet, packs=None if house else []).edit("guard", hit_points=12)
    chances = table.odds("saga.attack", **SHOT | {"weapon": "blade"})["chances"]
    oracle = icepool.map(effect, d20, 2 @ d6)
    assert chances["hit"] == exactly(1 - oracle.probability("miss"))
    for name in ("damaged", "staggered", "down", "dead"):
        assert chances[name] == exactly(oracle.probability(name))


def test_a_deflect_that_is_chosen_ahead():
    def hits(face, reaction):
        return face + 4 >= 17 and reaction < face + 4

    shot = {"attacker": "guard", "target": "rook", "weapon": "slugthrower"}
    chances = Table().odds("saga.attack", **shot, choices={"reaction": "deflect"})["chances"]
    assert chances["hit"] == exactly(icepool.map(hits, d20, with_triumph(9)).probability(True))
    assert Table().odds("saga.attack", **shot)["chances"]["hit"] == exactly(0.4)


def test_the_largest_attack():
    table = Table(rook={"weapons": [{"name": "bomb", "damage": "100d100", "area": True}]})
    crowd = [f"guard{number}" for number in range(50)]
    for key in crowd:
        table.do("combatant.put", id=key, sheet=GUARD)
    odds = table.odds("saga.attack", attacker="rook", targets=crowd, damage_modifier="100d100")
    assert odds["chances"]["dead.guard49"] == exactly(0.55)


def happenings(outcome):
    """The names of the chances that a real result bears out."""
    names = [name for name in ("hit", "critical", "success", "fumble") if outcome.get(name)]
    names += [outcome.get("effect"), outcome.get("natural"), outcome.get("result")]
    for key, one in outcome.get("targets", {}).items():
        names += [f"{name}.{key}" for name in happenings(one) if name]
    return set(names)


SPEND = {"force_point": "yes", "reaction": "deflect", "destiny_point": "yes", "survive": "yes"}
REQUESTS = [
    ("saga.attack", SHOT | {"weapon": "blade", "choices": {"force_point": "yes"}}),
    ("saga.attack", SHOT | {"stun": True, "modifier": 4}),
    ("saga.attack", SHOT | {"target": "ship", "damage_modifier": "4d6", "modifier": 5}),
    ("saga.attack", {"attacker": "ship", "target": "rook", "choices": SPEND}),
    ("saga.attack", {"attacker": "ship", "target": "ally", "choices": SPEND}),
    (
        "saga.attack",
        {"attacker": "guard", "targets": ["rook", "ally"], "weapon": "repeater", "choices": SPEND},
    ),
    ("saga.check", SNEAK | {"dc": 22, "assistants": ["ally"], "choices": {"force_point": "yes"}}),
    (
        "saga.opposed",
        SNEAK | {"opponent": "guard", "opposing_modifier": 6, "choices": {"force_point": "yes"}},
    ),
]


@pytest.mark.parametrize("seed", range(2 * len(REQUESTS)))
def test_real_rolls_bear_the_odds_out_under_random_switches(seed):
    runs, rng = 600, random.Random(seed)
    method, params = REQUESTS[seed % len(REQUESTS)]
    guard = {"criticals": rng.choice(["normal", "resistant", "immune"])}
    table = Table(guard=guard, **random_switches(rng)).edit("guard", hit_points=13)
    table.edit("ally", destiny_points=1).do("saga.crew", vehicle="ship", pilot="rook")
    table.do("prompt.standing", actor="rook", choice="reaction", value="deflect")
    dice, seen = SeededDice(seed), Counter()
    for _ in range(runs):
        seen.update(happenings(resolve(table.table, method, params, dice=dice).report["outcome"]))
    for name, chance in table.odds(method, **params)["chances"].items():
        spread = 4 * math.sqrt(chance * (1 - chance) / runs)
        assert seen[name] / runs == pytest.approx(chance, abs=spread + 1e-9), name


def test_first_aid_and_recharging_have_odds():
    table = Table().edit("ally", hit_points=1).edit("ship", shield_rating=5)
    aid = table.odds("saga.first_aid", actor="rook", target="ally")
    # +6 reaches 15 from a 9; untrained +2 reaches 20 from an 18.
    assert aid["chances"]["success"] == pytest.approx(12 / 20)
    shields = table.odds("saga.recharge_shields", actor="rook", vehicle="ship")
    assert shields["chances"]["success"] == pytest.approx(3 / 20)
