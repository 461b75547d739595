"""A cast, and a table whose dice come up blank so that a test states its own symbols."""

import pytest

from holotable_rules import Caller, Refusal
from tests.support.referee import Referee

NAMES = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")


def stats(*values):
    return dict(zip(NAMES, values, strict=True))


PISTOL = {"name": "pistol", "skill": "ranged (light)", "damage": 6, "critical": 3, "range": "long"}
CANNON = {"name": "cannon", "damage": 5, "critical": 3, "range": "short"}
CAST = {
    "vex": {
        "name": "Vex",
        "kind": "pc",
        "sheet": {
            "characteristics": stats(2, 3, 2, 3, 2, 2),
            "skills": {"ranged (light)": 2, "streetwise": 3, "cool": 2, "vigilance": 1},
            "soak": 3,
            "wound_threshold": 12,
            "strain_threshold": 12,
            "weapons": [PISTOL],
        },
    },
    "zev": {
        "name": "Zev",
        "kind": "pc",
        "sheet": {
            "characteristics": stats(3, 2, 4, 2, 3, 2),
            "skills": {"medicine": 2, "gunnery": 1},
            "force_rating": 2,
        },
    },
    "boss": {
        "name": "Boss",
        "kind": "key_npc",
        "sheet": {
            "characteristics": stats(3, 3, 2, 2, 4, 2),
            "skills": {"discipline": 1},
            "soak": 4,
            "wound_threshold": 20,
            "strain_threshold": 10,
            "weapons": [PISTOL],
        },
    },
    "rival": {
        "name": "Enforcer",
        "kind": "npc",
        "sheet": {"skills": {"cool": 1, "vigilance": 2}, "soak": 3, "wound_threshold": 12},
    },
    "gang": {
        "name": "Gang",
        "kind": "npc",
        "sheet": {
            "characteristics": stats(2, 3, 1, 2, 1, 1),
            "minions": {"count": 3, "skills": ["Ranged: Light"]},
            "soak": 2,
            "wound_threshold": 5,
            "weapons": [PISTOL],
        },
    },
    "ship": {
        "name": "Freighter",
        "kind": "vehicle",
        "sheet": {
            "silhouette": 4,
            "speed": 3,
            "handling": -1,
            "armor": 3,
            "hull_trauma_threshold": 20,
            "system_strain_threshold": 14,
            "defense": {"fore": 2, "aft": 1},
            "weapons": [CANNON],
        },
    },
    "fighter": {
        "name": "Fighter",
        "kind": "vehicle",
        "sheet": {
            "speed": 5,
            "armor": 2,
            "hull_trauma_threshold": 6,
            "weapons": [CANNON],
            "crew": {"characteristics": {"agility": 3}, "skills": {"gunnery": 1}},
        },
    },
}
VEX = Caller(frozenset({"vex"}))


class BlankDice:
    def toss(self, sides):
        return 1


class Table(Referee):
    def __init__(self, **rules):
        super().__init__("ffg", CAST, rules=rules)
        self.dice = BlankDice()

    def sheet(self, key, **fields):
        self.do("combatant.put", id=key, sheet={**CAST[key]["sheet"], **fields})

    def edit(self, key, **status):
        self.do("combatant.update", id=key, status=status)

    def arm(self, qualities="", **fields):
        self.sheet("vex", weapons=[{**PISTOL, "qualities": qualities, **fields}])

    def shoot(self, symbols=None, target="boss", attacker="vex", **params):
        return self.do("ffg.attack", attacker=attacker, target=target, modifier=symbols, **params)

    def check(self, actor="vex", skill="streetwise", symbols=None, **params):
        return self.do("ffg.check", actor=actor, skill=skill, modifier=symbols, **params)

    def spend(self, option, actor="vex", **params):
        return self.do("ffg.spend", actor=actor, option=option, **params)

    def maneuver(self, maneuver="move", actor="vex", **params):
        return self.do("ffg.maneuver", actor=actor, maneuver=maneuver, **params)

    def critical(self, total, target="vex", faces=None, **params):
        """Inflict the critical that this total gives on a target that has none."""
        typed = {"critical": [1], **(faces or {})}
        return self.do("ffg.critical", target=target, modifier=total - 1, faces=typed, **params)

    def fight(self, *order):
        """Start an encounter whose slots fall in this order."""
        order = order or ("vex", "boss")
        modifiers = {key: f"{len(order) - place} success" for place, key in enumerate(order)}
        return self.do("encounter.start", combatants=list(order), modifiers=modifiers)

    def conditions(self, key):
        return set(self.status(key)["conditions"])


def dice(result):
    """A result's pool by color, such as "yygpp"."""
    counts = result["outcome"]["pool"].values()
    return "".join(color * count for color, count in zip("ygbrpkw", counts, strict=True))


def options(result):
    return {one["option"] for one in result["outcome"]["options"]}


def refused(reason):
    """Expect a refusal by this rule, or of this kind."""
    return pytest.raises(Refusal, check=lambda refusal: reason in (refusal.rule, refusal.kind))
