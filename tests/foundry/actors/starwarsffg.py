"""Original actors, as starwarsffg stores them."""

from tests.foundry.actors.documents import Fight, actor, item
from tests.foundry.world import PLAYER

FFG_PISTOL = item(
    "Blaster Pistol",
    "weapon",
    skill={"value": "Ranged: Light"},
    damage={"value": 6},
    crit={"value": 3},
    range={"value": "Medium"},
    itemmodifier=[{"name": "Stun Setting Quality", "system": {"rank": 0}}],
)
FFG_KNIFE = item(
    "Boot Knife",
    "weapon",
    skill={"value": "Melee"},
    damage={"value": 1},
    characteristic={"value": "Brawn"},
    crit={"value": 3},
    range={"value": "Engaged"},
)


def ffg_character(name, kind, owner=None, **system):
    """Brawn 2, Agility 3, soak 3, and two ranks or a group skill in Ranged: Light."""
    characteristics = dict.fromkeys(["Brawn", "Intellect", "Cunning", "Willpower", "Presence"], 2)
    system = {
        "characteristics": {
            key: {"value": value} for key, value in (characteristics | {"Agility": 3}).items()
        },
        "skills": {
            "Ranged: Light": {"rank": 2, "characteristic": "Agility", "groupskill": True},
            "Melee": {"rank": 0, "characteristic": "Brawn"},
            "Cool": {"rank": 1, "characteristic": "Presence", "boost": 1, "remsetback": 1},
        },
        "stats": {
            "wounds": {"value": 0, "max": 12},
            "strain": {"value": 0, "max": 11},
            "soak": {"value": 3},
            "defence": {"melee": 0, "ranged": 0},
        },
        **system,
    }
    return actor(name, kind, system, [FFG_PISTOL, FFG_KNIFE], owner)


VEX = ffg_character("Vex", "character", PLAYER)
GANG = ffg_character("Gang", "minion", quantity={"value": 3, "max": 3}, unit_wounds={"value": 5})
FIGHT = Fight(
    game="ffg",
    hero=VEX,
    mook=GANG,
    grid=(5, "ft"),
    meters=15.24,
    # Four successes and damage 6, less soak 3.
    faces={"check": [4, 4, 1, 1, 1]},
    harm="stats.wounds.value",
    before=0,
    after=7,
    icons=(),
    skill="cool",
)
