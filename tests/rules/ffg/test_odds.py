import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest

from holotable_rules import SeededDice, resolve
from tests.rules.ffg.cast import Table

# Successes, Advantage, Triumphs and Despairs on each face, written apart from the product's table.
_ = (0, 0, 0, 0)
S, SS, A, AA, SA = (1, 0, 0, 0), (2, 0, 0, 0), (0, 1, 0, 0), (0, 2, 0, 0), (1, 1, 0, 0)
F, FF, T, TT, FT = (-1, 0, 0, 0), (-2, 0, 0, 0), (0, -1, 0, 0), (0, -2, 0, 0), (-1, -1, 0, 0)
FACES = {
    "b": [_, _, S, SA, AA, A],
    "k": [_, _, F, F, T, T],
    "g": [_, S, S, SS, A, A, SA, AA],
    "p": [_, F, FF, T, T, T, TT, FT],
    "y": [_, S, S, SS, SS, A, SA, SA, SA, AA, AA, (1, 0, 1, 0)],
    "r": [_, F, F, FF, FF, T, T, FT, FT, TT, TT, (-1, 0, 0, 1)],
    "*": [S],
    "t": [T],
    "!": [(1, 0, 1, 0)],
    "$": [(-1, 0, 0, 1)],
}


def oracle(pool):
    dice = [icepool.Die([icepool.Vector(face) for face in FACES[color]]) for color in pool]
    total = sum(dice[1:], dice[0])
    return [(*outcome, count / total.denominator()) for outcome, count in total.items()]


def exactly(chance):
    return pytest.approx(float(chance), abs=1e-9, rel=0)


@pytest.mark.parametrize(
    ("pool", "outcome", "chance"),
    [
        ("b", "success", "1/3"),
        ("b", "advantage", "1/2"),
        ("b", "success_with_advantage", "1/6"),
        ("yr", "success", "25/72"),
        ("yr", "advantage", "11/36"),
        ("yr", "success_with_advantage", "1/48"),
        ("yr", "triumph", "1/12"),
        ("yr", "despair", "1/12"),
        ("gp", "success", "11/32"),
        ("ggpp", "success", "891/2048"),
        ("yygpp", "success", "6455/9216"),
        ("yygpp", "triumph", "23/144"),
        ("yygbrppk", "success", "1025885/1990656"),
    ],
)
def test_the_faces_give_the_known_exact_chances(table, pool, outcome, chance):
    assert table.odds("ffg.roll", pool=pool)["chances"][outcome] == exactly(Fraction(chance))


@pytest.mark.parametrize(
    ("pool", "percents"),
    [
        ("gg", [57.62, 43.51, 32.39, 23.83, 17.35]),
        ("yg", [65.36, 50.20, 37.89, 28.21, 20.75]),
        ("ggg", [73.14, 59.69, 47.76, 37.59, 29.17]),
        ("ygg", [78.32, 65.08, 52.88, 42.17, 33.11]),
        ("yyg", [82.64, 70.04, 57.87, 46.83, 37.23]),
        ("yygg", [89.47, 79.87, 69.49, 59.16, 49.42]),
    ],
)
def test_the_faces_give_the_known_pass_rates(table, pool, percents):
    chances = [
        table.odds("ffg.roll", pool=pool, difficulty=n)["chances"]["success"] for n in range(1, 6)
    ]
    assert [round(100 * chance, 2) for chance in chances] == percents


@pytest.mark.parametrize(
    ("pool", "successes", "advantages"),
    [("b", 1 / 3, 2 / 3), ("g", 5 / 8, 5 / 8), ("y", 5 / 6, 2 / 3)],
)
def test_the_faces_give_the_known_means(table, pool, successes, advantages):
    rows = table.odds("ffg.roll", pool=pool)["joint"]
    assert sum(row["successes"] * row["chance"] for row in rows) == exactly(successes)
    assert sum(row["advantages"] * row["chance"] for row in rows) == exactly(advantages)


@pytest.mark.parametrize("pool", ["yyyggbbrrppkk", "k", "yyyy", "ygrp*t!$"])
def test_the_joint_chances_match_icepool(table, pool):
    expected = Counter()
    for *symbols, _despairs, chance in oracle(pool):
        expected[tuple(symbols)] += chance
    rows = table.odds("ffg.roll", pool=pool)["joint"]
    joint = Counter(
        {(row["successes"], row["advantages"], row["triumphs"]): row["chance"] for row in rows}
    )
    assert max(abs(joint[key] - expected[key]) for key in joint | expected) < 1e-12


def test_the_largest_pool_still_adds_up(table):
    odds = table.odds("ffg.roll", pool="20y 20r")
    assert sum(row["chance"] for row in odds["joint"]) == exactly(1)


def test_a_whole_attack_matches_icepool(table):
    table.sheet("rival", soak=7, defense={"ranged": 1})
    table.edit("rival", wounds=11)
    odds = table.odds("ffg.attack", attacker="vex", target="rival", meters=20, engaged_ally="zev")
    rows = oracle("yygrpk")
    on_target = [(s, a, t, p) for s, a, t, despairs, p in rows if s > 0 and not despairs]
    assert list(odds["chances"].items())[:5] == [
        ("hit", exactly(sum(p for *_, p in on_target))),
        ("harmed", exactly(sum(p for s, *_, p in on_target if s >= 2))),
        ("critical", exactly(sum(p for s, a, t, p in on_target if s >= 2 and (a >= 3 or t)))),
        ("defeated", exactly(sum(p for s, *_, p in on_target if s >= 3))),
        ("ally_hit", exactly(sum(p for s, *_, despairs, p in rows if s > 0 and despairs))),
    ]


def test_force_odds_match_icepool(table):
    light = 2 @ icepool.Die([0] * 7 + [1] * 2 + [2] * 3)
    odds = table.odds("ffg.force", actor="zev", cost=2)
    assert odds["chances"]["success"] == exactly(light.probability(">=", 2))
    assert {kind: count for kind, count in odds["dice"].items() if count} == {"force": 2}


def test_odds_see_what_the_start_of_the_turn_will_end(table):
    table.fight("boss", "vex", "zev")
    table.do(
        "condition.add", target="vex", name="Dazzled", modifier="3k", until="start_of_next_turn"
    )
    table.do("turn.next")
    assert table.odds("ffg.check", actor="vex", skill="ranged (light)")["chances"][
        "success"
    ] == exactly(6455 / 9216)


@pytest.mark.parametrize("seed", range(4))
def test_odds_agree_with_seeded_runs_under_random_switches(seed):
    pick, runs = random.Random(seed), 500
    table = Table(
        passive_checks=pick.random() < 0.5,
        initiative=pick.choice(["standard", "passive", "once_per_session"]),
        range_meters={"short": pick.choice([5, 30])},
    )
    table.arm(pick.choice(["Pierce 2", "Accurate 1", "Superior"]), critical=2)
    table.sheet("boss", soak=pick.randint(6, 9), adversary=pick.randint(0, 2))
    table.edit("boss", wounds=18)
    table.critical(pick.choice([25, 60, 65, 90]))
    table.fight("vex", "zev", "boss")
    attack = {"attacker": "vex", "target": "boss", "meters": 20, "boost": 2}
    attack |= pick.choice([{}, {"engaged_ally": "zev"}])
    opposed = {"actor": "vex", "skill": "streetwise", "opponent": "boss"}
    dice, seen = SeededDice(seed), Counter()
    for _run in range(runs):
        done = resolve(table.table, "ffg.attack", attack, dice=dice)
        outcome = done.report["outcome"]
        seen["hit"] += outcome["hit"]
        seen["harmed"] += outcome["hit"] and outcome["suffered"] > 0
        seen["critical"] += any(one["option"] == "critical" for one in outcome["options"])
        seen["defeated"] += done.table.combatants["boss"].status.defeated
        seen["success"] += resolve(table.table, "ffg.check", opposed, dice=dice).report["outcome"][
            "success"
        ]
    chances = table.odds("ffg.attack", **attack)["chances"]
    chances["success"] = table.odds("ffg.check", **opposed)["chances"]["success"]
    for name, count in seen.items():
        spread = (chances[name] * (1 - chances[name]) / runs) ** 0.5
        assert abs(count / runs - chances[name]) <= 4 * spread + 1 / runs, name


def test_a_contest_matches_every_combination_of_icepools_results(table):
    pools = {"vex": "yyp", "rival": "ygp", "zev": "ggp"}
    expected = Counter()
    for rows in product(*map(oracle, pools.values())):
        ranks = [(successes, triumphs, advantages) for successes, advantages, triumphs, *_ in rows]
        best = max(ranks)
        won = best[0] > 0 and ranks.count(best) == 1
        name = f"wins.{list(pools)[ranks.index(best)]}" if won else "draw"
        expected[name] += prod(row[-1] for row in rows)
    odds = table.odds("ffg.contest", combatants=list(pools), skill="cool", difficulty="easy")
    assert odds["chances"] == {name: exactly(chance) for name, chance in expected.items()}


def test_a_contest_that_nobody_can_pass_is_a_draw(table):
    odds = table.odds("ffg.contest", combatants=["vex", "zev"], skill="cool", modifier="9 failure")
    assert odds["chances"] == {"wins.vex": 0, "wins.zev": 0, "draw": 1}
