"""Original actors, as od6s stores them."""

from tests.foundry.actors.documents import Fight, actor, item
from tests.foundry.world import PLAYER


def d6_character(name, kind, pips, items, owner=None, **system):
    attributes = {"agi": 6, "str": 6, "mec": 6, "kno": 6, "per": 6, "tec": 6, "met": 0} | pips
    system = {
        "attributes": {
            key: {"base": base, "mod": 0, "score": 0} for key, base in attributes.items()
        },
        "wounds": {"value": 0, "body_points": {"current": 30, "max": 30}},
        "move": {"value": 10},
        **system,
    }
    return actor(name, kind, system, items, owner)


def d6_skill(name, attribute, pips):
    return item(name, "skill", attribute=attribute, base=pips, mod=0)


D6_PISTOL = item(
    "Blaster Pistol",
    "weapon",
    damage={"score": 12, "type": "e"},
    range={"short": "10", "medium": "30", "long": "120"},
    stats={"attribute": "AGI", "skill": "Blaster", "specialization": ""},
    equipped={"value": True},
)
D6_GRENADE = item(
    "Grenade",
    "weapon",
    damage={"score": 15, "type": "p"},
    range={"short": "7", "medium": "20", "long": "40"},
    blast_radius={"1": {"range": 2, "damage": 15}, "2": {"range": 4, "damage": 12}},
)
# Dexterity 3D+2, Strength 3D+1, blaster 5D, dodge 4D.
KIRA = d6_character(
    "Kira",
    "character",
    {"agi": 11, "str": 10, "per": 9},
    [d6_skill("Blaster", "agi", 4), d6_skill("Dodge", "agi", 1), D6_PISTOL],
    PLAYER,
    characterpoints={"value": 0},
    fatepoints={"value": 1},
)
# 2D in everything, blaster 3D.
THUG = d6_character("Thug", "npc", {}, [d6_skill("Blaster", "agi", 3), D6_PISTOL])
# Kira's shot at the thug from 20 meters.
# 25 against medium range's 15 adds 2 to the damage of 12. 14 against 8 wounds.
WOUNDING = {"attack": [5] * 5, "damage": [3] * 4, "resist": [4, 4], "dexterity": [1, 2]}
SKIFF = actor(
    "Skiff",
    "vehicle",
    {
        "attributes": {"mec": {"base": 6}},
        "toughness": {"score": 7},
        "armor": {"score": 1},
        "maneuverability": {"score": 4},
        "scale": {"score": 6},
        "move": {"value": 70},
        "shields": {"value": 0},
        "damage": {"value": "OD6S.DAMAGE_NONE"},
        "skill": {"value": "Repulsorlift Operation"},
        "embedded_pilot": {"value": True},
    },
    [
        d6_skill("Repulsorlift Operation", "mec", 5),
        item(
            "Deck Gun",
            "vehicle-weapon",
            damage={"score": 14, "type": "e"},
            fire_control={"score": 3},
            range={"short": 50, "medium": 100, "long": 200},
            skill={"value": "Vehicle Blasters"},
        ),
    ],
)
FIGHT = Fight(
    game="d6",
    hero=KIRA,
    mook=THUG,
    grid=(2, "m"),
    meters=20,
    faces=WOUNDING,
    harm="wounds.value",
    before=0,
    after=1,
    icons=("wounded", "prone", "holotable-no_actions"),
    skill="dodge",
)
