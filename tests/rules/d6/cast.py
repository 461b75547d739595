"""A D6 table whose dice show 3 unless faces are typed in, so totals can be worked out by hand."""

import functools
from contextlib import contextmanager

import pytest

from holotable_rules import Caller, Refusal, SeededDice
from tests.support.casts import cast_of
from tests.support.referee import Referee

ALL_PACKS = ["cinematic", "supplemental", "companion"]
KIRAS_PLAYER = Caller(frozenset({"kira"}))
SABER = {"name": "lightsaber", "damage": "5D"}
GRENADE = {"name": "grenade", "damage": "5D", "range": "3-7/20/40"}
CANNON = {"name": "cannon", "damage": "5D", "fire_control": "2D", "space_range": "1-3/12/25"}


@functools.cache
def cast():
    known = cast_of("d6")
    jedi, fighter = known["jedi"], known["fighter"]
    ion = {**CANNON, "name": "ion cannon", "damage": "4D"}
    armed = {"shields": "2D", "maneuverability": "2D", "hull": "3D", "weapons": [CANNON, ion]}
    return known | {
        "sith": {**jedi, "name": "Sith", "kind": "key_npc"},
        "raider": {**fighter, "name": "Raider", "sheet": fighter["sheet"] | armed},
    }


class Threes:
    def toss(self, sides):
        return 3


@functools.cache
def _laid_out():
    return Referee("d6", cast()).table


class Table(Referee):
    """Keyword arguments are switches."""

    def __init__(self, *packs, seed=None, **rules):
        super().__init__("d6")
        self.table = _laid_out()
        self.dice = Threes() if seed is None else SeededDice(seed)
        self.do("table.configure", packs=list(packs), rules=rules)

    def give(self, key, **fields):
        """Change fields of a sheet."""
        self.do("combatant.put", id=key, sheet=self.sheet(key) | fields)
        return self

    def set(self, key, **status):
        self.do("combatant.update", id=key, status=status)
        return self

    def sheet(self, key):
        return self.table.combatants[key].sheet.image()

    def conditions(self, key):
        return {name: one["count"] for name, one in self.status(key)["conditions"].items()}

    def fight(self, *keys):
        self.do("encounter.start", combatants=list(keys or ("kira", "thug", "jedi")))
        return self

    def rounds(self, count):
        for _ in range(count):
            self.do("round.next")
        return self

    def outcome(self, method, **params):
        return self.do(f"d6.{method}", **params)["outcome"]

    def total(self, actor="kira", skill="blaster", **params):
        return self.outcome("roll", actor=actor, skill=skill, **params)["total"]

    def shoot(self, attacker="kira", target="thug", **params):
        distance = {} if params.keys() & {"meters", "units", "range"} else {"meters": 8}
        return self.do("d6.attack", attacker=attacker, target=target, **distance, **params)

    def strike(self, attacker="kira", target="thug", **params):
        return self.do("d6.melee", attacker=attacker, target=target, **params)

    def hurt(self, target, amount, **params):
        return self.outcome("damage", target=target, amount=amount, **params)


def has(actual, **expected):
    assert {key: actual.get(key) for key in expected} == expected


def moves(result):
    return [change for change in result["changes"] if change["type"] == "move"]


@contextmanager
def refused(rule_or_kind, saying=""):
    with pytest.raises(Refusal, match=saying or None) as caught:
        yield
    assert rule_or_kind in (caught.value.rule, caught.value.kind)


def random_switches(random):
    """Every house rule set by chance."""
    chosen = {}
    for switch in Table().ask("rules.list")["switches"]:
        schema = switch["schema"]
        if switch["house_rule"]:
            values = {"boolean": [False, True], "integer": [0, 2]}.get(schema["type"])
            chosen[switch["id"]] = random.choice(values or schema["enum"])
    return chosen
