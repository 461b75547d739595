import math
from collections import Counter
from random import Random

import icepool
import pytest
from icepool import d6

from holotable_rules import SeededDice, resolve
from holotable_rules.limits import MAX_EXPLOSIONS
from tests.rules.d6.cast import GRENADE, Table, random_switches

EXPLODING = d6.explode(depth=MAX_EXPLOSIONS)
DUEL = {"actor": "kira", "vehicle": "landspeeder", "opponent": "thug", "opponent_vehicle": "skiff"}


def oracle(dice, pips=0, *, remove=False):
    """A pool with its Wild Die, by icepool."""
    if not remove:
        return (dice - 1) @ d6 + EXPLODING + pips
    rest = d6.lowest(dice - 1, keep=dice - 2) if dice > 2 else icepool.Die([0])
    return EXPLODING.map(lambda wild: rest if wild == 1 else (dice - 1) @ d6 + wild) + pips


def close(value):
    return pytest.approx(float(value), abs=1e-11)


def row(margin, names=("stunned", "wounded", "incapacitated", "mortally_wounded", "dead")):
    return "none" if margin < 0 else names[sum(margin >= least for least in (4, 9, 13, 16))]


@pytest.mark.parametrize("remove", [False, True])
@pytest.mark.parametrize("dice", [1, 2, 3, 7])
def test_every_total_of_a_pool(dice, remove):
    table = Table(wild_one="remove" if remove else "add")
    plot = table.odds("d6.roll", code=f"{dice}D+1")["totals"]["check"]
    expected = oracle(dice, 1, remove=remove)
    assert sum(plot["chances"]) == close(1)
    for total, chance in enumerate(plot["chances"], plot["first"]):
        assert chance == close(expected.probability(total))


def test_the_cap_a_fixed_six_a_point_and_halving():
    table = Table("cinematic", wild_one="remove").set("kira", wounds="incapacitated")
    effort = {"specialization": "holdout", "modifier": "+2D+1", "character_points": 1}
    odds = table.odds("d6.roll", actor="kira", skill="blaster", difficulty=17, **effort)
    thrown = EXPLODING.map(lambda wild: 3 @ d6 + (0 if wild == 1 else 6 + wild))
    assert odds["chances"]["success"] == close(
        ((thrown + 9 + EXPLODING) // 2).probability(">=", 17)
    )
    assert table.status("kira")["character_points"] == 5


def test_an_opposed_roll_with_ties_to_the_player_character():
    odds = Table().odds("d6.opposed", actor="kira", opponent="thug", skill="brawling")["chances"]
    assert odds["success"] == close((oracle(4) - oracle(3)).probability(">=", 0))
    assert odds["tie"] == close(0)


def test_a_whole_attack_against_a_defending_hero_in_cover():
    odds = Table("cinematic").odds(
        "d6.attack", attacker="trooper", target="kira", meters=8, cover="quarter"
    )
    margin = oracle(4) - icepool.highest(d6 + 10, oracle(4))
    names = ("dazed", "wounded", "incapacitated", "mortally_wounded", "dead")
    damage = oracle(4)
    effects = margin.map(
        lambda by: "miss" if by < 0 else (damage + by // 5 - 16).map(lambda m: row(m, names))
    )
    assert odds["chances"].pop("hit") == close(margin.probability(">=", 0))
    assert odds["chances"] == {name: close(effects.probability(name)) for name in ("none", *names)}


def test_a_base_attack_against_a_standing_answer_to_dodge_fully():
    table = Table().set("thug", standing={"reaction": "full_dodge"})
    odds = table.odds("d6.attack", attacker="kira", target="thug", meters=8)["chances"]
    hit = (oracle(5) - oracle(2)).probability(">=", 10)
    assert odds["hit"] == close(hit)
    assert odds["wounded"] == close(hit * (oracle(4) - oracle(2)).map(row).probability("wounded"))


def test_a_volley_shares_one_dodge_but_meets_an_automatic_defense_anew():
    volley = {"attackers": [{"id": "thug"}, {"id": "trooper"}], "target": "kira", "meters": 8}
    thug, trooper, dodge = oracle(3), oracle(4), oracle(4)
    unscathed = sum(
        dodge.probability(total) * thug.probability("<", total) * trooper.probability("<", total)
        for total in dodge.outcomes()
    )
    odds = Table().odds("d6.volley", choices={"reaction": "dodge"}, **volley)
    assert odds["chances"]["hit"] == close(1 - unscathed)
    # Both guns are weighed against the same dodge, and the worst hit decides.
    fatal = (oracle(4) - oracle(4) - 3).probability(">=", 16)
    alive = sum(
        dodge.probability(total)
        * (1 - thug.probability(">=", total) * fatal)
        * (1 - trooper.probability(">=", total) * fatal)
        for total in dodge.outcomes()
    )
    assert odds["chances"]["dead"] == close(1 - alive)
    misses = [(one - dodge.clip(10)).probability("<", 0) for one in (thug, trooper)]
    odds = Table("cinematic").odds("d6.volley", **volley)
    assert odds["chances"]["hit"] == close(1 - math.prod(misses))


def test_a_grenade_can_kill_on_the_spot_or_after_it_scatters():
    table = Table().give("kira", weapons=[GRENADE], skills={"grenade": "3D"})
    odds = table.odds("d6.grenade", attacker="kira", target="thug", meters=5)["chances"]
    hit = oracle(3).probability(">=", 10)
    kills = [(oracle(dice) - oracle(2)).probability(">=", 16) for dice in (5, 4, 3)]
    assert odds["hit"] == close(hit)
    assert odds["dead"] == close(hit * kills[0] + (1 - hit) * sum(kills) / 3)


def test_odds_say_when_they_leave_out_points_that_an_answer_would_spend():
    def warnings(table, **params):
        steps = table.odds("d6.attack", meters=8, **params)["steps"]
        return [step["text"] for step in steps if step["rule"] == "character_points"]

    table, at_kira = Table("cinematic"), {"attacker": "thug", "target": "kira"}
    assert warnings(table, **at_kira) == []
    assert len(warnings(table, attacker="kira", target="thug", choices={"points": 1})) == 1
    table.set("kira", standing={"defense_points": 2, "resist_points": 2})
    assert warnings(table, **at_kira) == [
        "These odds leave out the Character Points that Kira would add after a roll"
    ]
    assert warnings(table.set("kira", character_points=0), **at_kira) == []


def test_opposed_melee():
    odds = Table(melee="opposed").odds("d6.melee", attacker="kira", target="thug")["chances"]
    lead = oracle(4) - oracle(3)
    wounds = sum(lead.probability(margin) for margin in range(11, 16))
    assert odds["wounded"] == close(wounds)
    assert odds["defender_tricked"] == close(lead.probability("<=", -16))
    assert odds["effect_dead"] == close(wounds * (oracle(3, 1) - oracle(2)).probability(">=", 16))


def test_each_count_of_lost_speed_actions():
    odds = Table("companion").odds("d6.move", actor="kira", speed_actions=3, difficulty=16)[
        "chances"
    ]
    lost = oracle(4).map(lambda total: min(max(16 - total, 0) // 3, 3))
    assert odds.pop("success") == close(oracle(4).probability(">=", 16))
    assert odds == {f"lost_{count}": close(lost.probability(count)) for count in range(4)}


def test_the_largest_attack_still_adds_up():
    table = Table(wild_one="remove", automatic_defense=True, damage_margin=True)
    for key in ("kira", "sith"):
        gun = {"name": "gun", "damage": "100D"}
        table.give(
            key, attributes={"dexterity": "100D", "strength": "100D"}, skills={}, weapons=[gun]
        )
    hard = {"cover": "three_quarters", "obscured": "darkness", "called_shot": "minute"}
    odds = table.odds("d6.attack", attacker="kira", target="sith", character_points=2, **hard)[
        "chances"
    ]
    assert 0.4 < odds["hit"] < 0.7
    assert odds.pop("hit") == close(sum(odds.values()))


def seen(outcome, actor):
    """The names under which the odds would list an outcome."""
    names = {name for name in ("hit", "success") if outcome.get(name)}
    if "targets" in outcome:
        return {
            *names,
            outcome["targets"]["thug"].get("damage") and outcome["targets"]["thug"]["effect"],
        }
    if "hits" in outcome:
        return {"hit"} if outcome["hits"] else set()
    if "lost_speed_actions" in outcome:
        names.add(f"lost_{outcome['lost_speed_actions']}")
    if "reserved" in outcome:
        return {{actor: "success", None: "tie"}.get(outcome.get("winner"), "failure")}
    if "collisions" in outcome:
        won = outcome.get("winner") == actor
        result = "tie" if outcome["result"] == "none" else "own_" * (not won) + outcome["result"]
        return {result, "success"} if won else {result}
    if "result" in outcome:
        side = "" if outcome.get("winner", actor) == actor else "defender_"
        return {
            *names,
            side + outcome["result"],
            f"{side}effect_{outcome.get('effect')}",
            side + "wins",
        }
    return {*names, outcome.get("effect"), outcome.get("mishap")}


REQUESTS = [
    (
        "d6.roll",
        {"actor": "kira", "skill": "blaster", "specialization": "holdout", "difficulty": 20},
    ),
    ("d6.attack", {"attacker": "kira", "target": "sith", "meters": 2, "weapon": "rifle"}),
    (
        "d6.attack",
        {"attacker": "kira", "target": "trooper", "cover": "half", "cover_strength": "1D"},
    ),
    (
        "d6.attack",
        {"attacker": "trooper", "target": "kira", "stun": True, "choices": {"reaction": "dodge"}},
    ),
    (
        "d6.attack",
        {"attacker": "raider", "target": "thug", "units": 2, "choices": {"reaction": "dodge"}},
    ),
    ("d6.attack", {"attacker": "kira", "target": "bike", "target_speed": 50, "damage_points": 1}),
    (
        "d6.melee",
        {"attacker": "jedi", "target": "kira", "modifier": "+1D", "choices": {"parry": "parry"}},
    ),
    (
        "d6.melee",
        {
            "attacker": "kira",
            "target": "thug",
            "modifier": 6,
            "choices": {"result": "wounded", "worst_effect": "wounded"},
        },
    ),
    ("d6.move", {"actor": "kira", "difficulty": 19, "obstacle": True}),
    ("d6.maneuver", DUEL | {"modifier": -4}),
    ("d6.ram", DUEL | {"difficulty": 9}),
    ("d6.grenade", {"attacker": "jedi", "target": "thug", "meters": 5}),
    (
        "d6.grenade",
        {"attacker": "jedi", "meters": 5, "targets": [{"id": "thug", "meters": 3, "bearing": 45}]}
        | {"choices": {"reaction": "dodge"}},
    ),
    (
        "d6.volley",
        {"attackers": [{"id": "thug"}, {"id": "trooper"}], "target": "kira", "cover": "half"}
        | {"cover_strength": "2D", "choices": {"reaction": "dodge"}},
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(len(REQUESTS)))
def test_odds_agree_with_the_real_roll_under_random_switches(seed):
    """An even chance has to come out within 2.5 points. One pip on a roll moves it by about 10."""
    method, params = REQUESTS[seed]
    table, runs = Table(**random_switches(Random(seed))), 5_000
    table.give("jedi", weapons=[*table.sheet("jedi")["weapons"], GRENADE])
    actor, dice, counts = params.get("actor", params.get("attacker")), SeededDice(seed), Counter()
    for _ in range(runs):
        counts.update(
            seen(resolve(table.table, method, params, dice=dice).report["outcome"], actor)
        )
    for name, chance in table.odds(method, **params)["chances"].items():
        # A volley's effects are those of single hits, which in play add up.
        if name not in ("win", "double", "triple") and (method != "d6.volley" or name == "hit"):
            spread = math.sqrt(runs * chance * (1 - chance))
            assert abs(counts[name] - runs * chance) <= 3.5 * spread + 1.5 * (chance > 0), name


def test_the_odds_give_cover_among_their_reasons():
    odds = Table().odds("d6.attack", attacker="kira", target="thug", cover="half")
    assert "Added to the difficulty for half cover: 2D" in [step["text"] for step in odds["steps"]]
