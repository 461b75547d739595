"""Original actors, as swse stores them."""

from tests.foundry.actors.documents import Fight, actor, item
from tests.foundry.world import PLAYER

ABILITIES = {"str": 14, "dex": 16, "con": 12, "int": 10, "wis": 10, "cha": 8}


def swse_character(name, hit_points, owner=None, layout="abilities"):
    """Reflex 17, Fortitude 15, Stealth +7, and a pistol at +7 for 3d6+2."""
    totals = {"ref": 17, "flatFooted": 14, "fort": 15, "will": 13, "level": 4, "attack": 4}
    system = {
        layout: {key: {"base": score} for key, score in ABILITIES.items()},
        "health": {"value": hit_points},
        "skills": {"Stealth": {"trained": True}},
        "forcePoints": {"quantity": 5 if owner else 0},
        "settings": {"isNPC": not owner},
    }
    rolls = {"totals": {"attack": 7, "damage": "3d6 + 2[Half Heroic Level]"}}
    pistol = item("Blaster Pistol", "weapon", rolls, equipped="equipped", subtype="Pistols")
    flags = {"totals": {**totals, "health": hit_points, "skills": {"Stealth": 7}}}
    return actor(name, "character", system, [pistol], owner, flags=flags)


FIGHT = Fight(
    game="saga",
    hero=swse_character("Rook", 40, PLAYER),
    mook=swse_character("Guard", 40, layout="attributes"),
    grid=(1, "squares"),
    meters=15,
    # 15 + 7 hits Reflex 17, and 15 + 2 damage passes the threshold of 15.
    faces={"attack": [15], "damage": [6, 5, 4]},
    harm="health.value",
    before=40,
    after=23,
    icons=("condition-1",),
    skill="stealth",
)
