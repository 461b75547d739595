"""Original actors, as foundryvtt-swse stores them."""

from tests.foundry.actors.documents import Fight, actor, item
from tests.foundry.world import PLAYER

ABILITIES = {"str": 14, "dex": 16, "con": 12, "int": 10, "wis": 10, "cha": 8}


def governed_character(name, hit_points, owner=None):
    """The same figures as `swse_character`, for the foundryvtt-swse system."""
    system = {
        "attributes": {key: {"base": score, "racial": 0} for key, score in ABILITIES.items()},
        "hp": {"value": hit_points, "max": hit_points, "temp": 0},
        "conditionTrack": {"current": 0},
        "forcePoints": {"value": 5 if owner else 0},
        "level": 4,
        "size": "medium",
        "skills": {"stealth": {"trained": True}},
    }
    defenses = {"reflex": 17, "flatFooted": 14, "fortitude": 15, "will": 13}
    flags = {"totals": {"defenses": defenses, "skills": {"stealth": 7}, "bab": 4}}
    damage = "3d6" if owner else "3d6+2"
    pistol = item("Blaster Pistol", "weapon", damage=damage, meleeOrRanged="ranged", equipped=True)
    return actor(name, "character" if owner else "npc", system, [pistol], owner, flags=flags)


FIGHT = Fight(
    game="saga",
    hero=governed_character("Rook", 40, PLAYER),
    mook=governed_character("Guard", 40),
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
