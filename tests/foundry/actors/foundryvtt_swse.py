"""Original actors, in the shapes of foundryvtt-swse's packs and without what those leave out."""

from tests.foundry.actors.documents import Fight, actor, item
from tests.foundry.world import PLAYER, ident

ABILITIES = {"str": 14, "dex": 16, "con": 12, "int": 10, "wis": 10, "cha": 8}
UNTRAINED = {"trained": False, "focused": False, "miscMod": 0}


def attributes(**scores):
    parts = {"racial": 0, "enhancement": 0, "temp": 0}
    return {key: {"base": score, **parts} for key, score in (ABILITIES | scores).items()}


def weapon(name, damage, proficiency, flags=None, **more):
    """No weapon in the packs has `meleeOrRanged`."""
    melee = proficiency == "advanced-melee" or more.pop("melee", False)
    system = {
        "damage": damage,
        "damageType": "kinetic" if melee else "energy",
        "attackBonus": 0,
        "attackAttribute": "str" if melee else "dex",
        "range": "Melee" if melee else "20 squares",
        "weaponCategory": "melee" if melee else "ranged",
        "proficiency": proficiency,
        "properties": [],
        "equipped": True,
    }
    return item(name, "weapon", flags, **(system | more))


def character(name, hit_points=40, owner=PLAYER, items=(), **scores):
    """A soldier of level 4: base attack +4, and Reflex 18, Fortitude 17 and Will 14."""
    system = {
        "attributes": attributes(**scores),
        "hp": {"value": hit_points, "max": hit_points, "temp": 0},
        "conditionTrack": {"current": 0},
        "forcePoints": {"value": 5, "max": 5},
        "level": 4,
        "skills": {"stealth": {"trained": True}},
    }
    bonuses = {"reflex": 1, "fortitude": 2, "will": 0}
    soldier = item("Soldier", "class", level=4, babProgression="fast", defenses=bonuses)
    pistol = weapon("Blaster Pistol", "3d6", "pistols")
    return actor(name, "character", system, [soldier, pistol, *items], owner)


def printed_weapon(name, attack, damage, proficiency, number=0, **more):
    totals = {"flatAttackBonus": attack, "flatDamageFormula": damage, "useFlat": True}
    made = weapon(name, damage, proficiency, {"swse": {"npc": totals}}, **more)
    return made | {"_id": ident(f"w{number}{name}")}


def _stat_block(hit_points, reflex, fortitude, will, threshold):
    totals = {"reflex": reflex, "fort": fortitude, "will": will, "flatFooted": reflex - 3}
    return {
        "isDroid": False,
        "attributes": attributes(),
        "skills": {"perception": UNTRAINED | {"trained": True}, "stealth": dict(UNTRAINED)},
        "hp": {"value": hit_points, "max": hit_points, "temp": 0, "bonus": 0},
        "conditionTrack": {"current": 0, "persistent": False, "penalty": 0},
        "level": 4,
        "size": "medium",
        "defenses": {key: {"total": total} for key, total in totals.items()},
        "destinyPoints": {"value": 0, "max": 0},
        "forcePoints": {"value": 0, "max": 0, "die": "1d6"},
        "damageThreshold": threshold,
        "bab": 0,
        "derived": {},
    }


def npc(name, hit_points=40, items=None, **lines):
    """From the heroic or nonheroic pack: its printed lines, and an item for each attack."""
    raw = {
        "Class Levels": {},
        "Constitution": "12",
        "Melee Weapons": "Unarmed +5 (1d4+2)",
        "Ranged Weapons": "Blaster Pistol +6 (3d6+2), Blaster Pistol +4 (4d6+2) with Rapid Shot",
        "Feats": ["Feats : Rapid Shot", "Weapon Proficiency (Pistols)"],
    } | {key.replace("_", " "): line for key, line in lines.items()}
    usual = [
        printed_weapon("Blaster Pistol", 6, "3d6+2", "pistols"),
        printed_weapon("Blaster Pistol (with Rapid Shot)", 4, "4d6+2", "pistols", 1),
        item("Rapid Shot", "feat"),
        item("Weapon Proficiency", "feat"),
    ]
    profile = {"npcProfile": {"mode": "play", "sourceAuthority": "statblock"}, "race": "Human"}
    system = _stat_block(hit_points, 17, 15, 13, 15) | profile
    flags = {"swse": {"import": {"source": "books", "raw": raw}}}
    return actor(name, "npc", system, usual if items is None else items, flags=flags)


def beast(name, melee="Bite +7* (1d6+9); Claws (2) +7* (1d4+9)", **more):
    data = {
        "initiative": 4,
        "perception": 8,
        "melee": melee,
        "feats": ["3f76464c43c73f84", "11db29efd899c438"],
        "skills": ["Climb\xa0+11,\xa0Stealth\xa0-1"],
        "abilityText": "Mud Hide:\xa0It is hard to see in a marsh.\nLong Jaws:\xa0It bites twice.",
    }
    system = _stat_block(58, 14, 16, 9, 21) | {"size": "large"}
    return actor(name, "npc", system, flags={"swse": {"beastData": data | more}})


def droid(name, ranged=(("Blaster Carbine", 6, "3d8+1"),), **more):
    """It has no `hp`, `level`, `size` or `shields`, and no items."""
    attacks = [{"name": one, "bonus": bonus, "damage": dice} for one, bonus, dice in ranged]
    system = {
        "initiative": 7,
        "senses": "Perception",
        "perception": 9,
        **{"reflexDefense": 16, "flatFooted": 14, "fortitudeDefense": 14, "willDefense": 11},
        "HP": 36,
        "damageThreshold": 19,
        "baseAttackBonus": None,
        "attacks": {
            "melee": [{"name": "Unarmed", "bonus": 5, "damage": "1d3+2"}],
            "ranged": attacks,
        },
        "baseStats": {"abilities": {"strength": 15, "dexterity": 14, "constitution": 0}},
        "skills": {"Perception": 9, "Use Computer": 6},
        "droidDegreeKey": "4th-degree",
        "droidSystemText": "Tracked Locomotion, Shield Generator (SR 5), Vocabulator",
        "cl": 4,
    }
    return actor(name, "droid", system | more)


def vehicle(name, **more):
    gun = {"name": "Twin Laser Cannon", "bonus": "+6", "attackBonus": "+6", "damage": "4d10x2"}
    system = {
        "attributes": attributes(str=38, dex=14),
        "hull": {"value": 110, "max": 110, "temp": 0},
        "hp": {"max": 110, "value": 110, "temp": 0},
        "shields": {"value": 10, "max": 10},
        "shieldRating": 10,
        "currentSR": 10,
        **{"reflexDefense": 13, "fortitudeDefense": 24, "flatFooted": 11},
        "damageThreshold": 74,
        "damageReduction": 5,
        "initiative": "+3",
        "senses": "Perception +5",
        "size": "colossal (frigate)",
        "weapons": [gun | {"rangeProfileSlug": "laser-cannons"}],
        "conditionTrack": {"current": 0, "penalty": 0},
        "crewPositions": dict.fromkeys(["pilot", "copilot", "gunner", "engineer"]),
    }
    return actor(name, "vehicle", system | more)


FIGHT = Fight(
    game="saga",
    hero=character("Rook"),
    mook=npc("Guard"),
    grid=(1.5, "m"),
    meters=15,
    # 15 + 7 hits Reflex 17, and 15 + 2 damage passes the threshold of 15.
    faces={"attack": [15], "damage": [6, 5, 4]},
    harm="hp.value",
    before=40,
    after=23,
    icons=(),
    skill="stealth",
)
