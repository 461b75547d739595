"""The combatants that the Saga tests share, and short ways to make them act."""

import pytest

from holotable_rules import Caller, Refusal
from tests.support.referee import Referee

ROOK = {
    "level": 4,
    "max_hit_points": 40,
    "defenses": {"reflex": 17, "fortitude": 15, "will": 14},
    "abilities": {"dexterity": 16, "constitution": 12},
    "skills": {"stealth": 7, "use the force": 9, "initiative": 5, "pilot": 8, "treat injury": 6},
    "talents": ["Block", "Deflect", "Vehicular Combat"],
    "weapons": [
        {"name": "pistol", "attack": 5, "damage": "3d6+4", "hit_points": 5, "damage_reduction": 2},
        {
            "name": "blade",
            "type": "melee",
            "attack": 5,
            "damage": "2d6+3",
            "threat": 19,
            "multiplier": 3,
        },
        {"name": "grenade", "type": "thrown", "attack": 5, "damage": "4d6", "area": True},
        {"name": "flask", "type": "thrown", "attack": 5, "damage": "2d6", "splash": True},
        {"name": "lightsaber", "type": "lightsaber", "attack": 5, "damage": "2d8+3"},
        {"name": "carbine", "attack": 5, "damage": "3d8", "autofire": True},
        {"name": "ion gun", "attack": 5, "damage": "3d6+4", "damage_type": "ion"},
        {"name": "bow", "type": "ranged", "attack": 5, "damage": "1d6"},
        {"name": "fist", "type": "unarmed", "attack": 5, "damage": "1d4-2"},
    ],
}
GUARD = {
    "level": 3,
    "max_hit_points": 60,
    "defenses": {"reflex": 18, "fortitude": 14, "will": 12},
    "weapons": [
        {"name": "slugthrower", "type": "slugthrower", "attack": 4, "damage": "2d8"},
        {"name": "club", "type": "melee", "attack": 4, "damage": "1d6"},
        {"name": "repeater", "attack": 4, "damage": "3d10", "autofire_only": True},
        {"name": "grenade", "type": "thrown", "attack": 4, "damage": "4d6", "area": True},
    ],
}
SHIP = {
    "max_hit_points": 120,
    "size": "gargantuan",
    "defenses": {"reflex": 15, "fortitude": 26},
    "damage_reduction": 10,
    "shield_rating": 15,
    "weapons": [{"name": "cannons", "attack": 6, "damage": "4d10x2"}],
}
ROOKS_PLAYER = Caller(frozenset({"rook"}))


def cast(rook=None, guard=None):
    return {
        "rook": {
            "name": "Rook",
            "kind": "pc",
            "sheet": ROOK | (rook or {}),
            "status": {"force_points": 5},
        },
        "guard": {"name": "Guard", "sheet": GUARD | (guard or {})},
        "ally": {"name": "Ally", "kind": "pc", "sheet": GUARD},
        "ship": {"name": "Ship", "kind": "vehicle", "sheet": SHIP},
    }


class Table(Referee):
    """`rook` and `guard` are changes to those two sheets; other keywords are switches."""

    def __init__(self, rook=None, guard=None, packs=None, seed=1, **rules):
        super().__init__("saga", cast(rook, guard), packs, rules, seed)

    def attack(self, attack, damage=None, weapon="pistol", faces=None, **params):
        """Rook attacks the guard, unless the params say otherwise."""
        typed = {"attack": attack if isinstance(attack, list) else [attack], **(faces or {})}
        if damage:
            typed["damage"] = damage
        who = {"attacker": "rook"} | ({} if "targets" in params else {"target": "guard"})
        return self.do("saga.attack", **who | params, weapon=weapon, faces=typed)

    def shoot_rook(self, attack, damage=None, weapon="slugthrower", **params):
        return self.attack(
            attack, damage, weapon, **{"attacker": "guard", "target": "rook"} | params
        )

    def check(self, *faces, **params):
        params = {"actor": "rook", "skill": "stealth"} | params
        return self.do("saga.check", **params, faces={"check": list(faces)} if faces else {})

    def hurt(self, target, amount, **params):
        return self.do("saga.damage", target=target, amount=amount, **params)["outcome"]

    def edit(self, key, **status):
        self.do("combatant.update", id=key, status=status)
        return self

    def give(self, key, name, **params):
        self.do("condition.add", target=key, name=name, **params)
        return self

    def fight(self, **params):
        """Start an encounter in the order Rook, Guard, Ally."""
        order = {"rook": 18, "guard": 10, "ally": 5}
        faces = {f"initiative.{key}": [face] for key, face in order.items()}
        self.do("encounter.start", combatants=list(order), faces=faces, **params)
        return self

    def turns(self, number):
        for _ in range(number):
            self.do("turn.next")

    def press(self, offer, **more):
        return self.do(offer["method"], **offer["params"], **more)

    def left(self, key="rook"):
        turn = self.status(key)["turn"]
        return turn["standard"], turn["move"], turn["swift"]

    def conditions(self, key):
        return set(self.status(key)["conditions"])

    def hp(self, key):
        return self.status(key)["hit_points"]


def refused(rule_or_kind, words=None):
    return pytest.raises(
        Refusal, match=words, check=lambda error: rule_or_kind in (error.rule, error.kind)
    )


def has(mapping, **expected):
    assert {key: mapping.get(key) for key in expected} == expected
