"""Original actors, in the shapes of od6s's packs. What the packs leave to defaults is left out."""

from tests.foundry.actors.documents import Fight, actor, item
from tests.foundry.world import PLAYER, ident


def d6_attributes(pips):
    scores = {"agi": 6, "str": 6, "mec": 6, "kno": 6, "per": 6, "tec": 6, "met": 0} | pips
    return {key: {"base": base, "mod": 0, "score": 0, "max": 15} for key, base in scores.items()}


def d6_character(name, kind, pips, items, owner=None, **system):
    system = {
        "attributes": d6_attributes(pips),
        "wounds": {"value": 0, "body_points": {"current": 30, "max": 30}},
        "move": {"mod": 0, "value": 10},
        "scale": {"score": 0, "mod": None},
        "custom1": "",
        "vehicle": {},
        **system,
    }
    return actor(name, kind, system, items, owner, effects=[])


def d6_skill(name, attribute, pips, **more):
    return item(
        name, "skill", **{"attribute": attribute, "base": pips, "mod": 0, "score": 0} | more
    )


def d6_specialization(name, skill, attribute, pips):
    return d6_skill(name, attribute, pips, skill=skill) | {"type": "specialization"}


def d6_weapon(name, pips, skill, bands="0/0/0", subtype="Ranged", zones=(), **more):
    """`zones` are pairs of meters and whole dice. No pack says whether Strength is added."""
    rings = [*zones, *[(0, 0)] * (4 - len(zones))]
    system = {
        "subtype": subtype,
        "equipped": {"value": True},
        "stats": {"attribute": "AGI", "skill": skill, "specialization": ""},
        "range": dict(zip(("short", "medium", "long"), bands.split("/"), strict=True)),
        "damage": {"type": "e", "score": pips, "muscle": False},
        "blast_radius": {
            str(zone): {"range": meters, "damage": dice}
            for zone, (meters, dice) in enumerate(rings, 1)
        },
        "stun": 0,
        "difficulty": "OD6S.DIFFICULTY_EASY",
        "mods": {"difficulty": 0, "attack": 0, "damage": 0},
    }
    return item(name, "weapon", **system | more)


def d6_armor(name, physical, energy, **more):
    return item(name, "armor", **{"pr": physical, "er": energy, "equipped": {"value": True}} | more)


def d6_mount(name, kind, pips, skill, bands, fire_control, specialization=""):
    return item(
        name,
        kind,
        equipped={"value": True},
        scale={"score": 0},
        arc={"value": "Front"},
        attribute={"value": "mec"},
        skill={"value": skill},
        specialization={"value": specialization},
        fire_control={"score": fire_control},
        range=dict(zip(("short", "medium", "long"), bands, strict=True)),
        damage={"type": "e", "score": pips},
        difficulty=0,
    )


def d6_effect(name, key, value, mode=2, **more):
    changes = [{"key": key, "mode": mode, "value": str(value)}]
    return {"_id": ident(name), "name": name, "changes": changes, "disabled": False} | more


D6_PISTOL = d6_weapon("Blaster Pistol", 12, "Blaster", "10/30/120")
D6_GRENADE = d6_weapon("Grenade", 0, "Grenade", "7/20/40", "Explosive", [(2, 5), (4, 4)])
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
# A player cannot type in the target's dice, so this Wild Die explodes until no roll could resist.
KILLING = {"attack": [5] * 5, "damage": [4, 4, 4, *[6] * 9, 4]}
_BULK = d6_effect("Bulky", "system.attributes.agi.mod", -3, transfer=True)
# Dexterity 3D+1 less 1D for the armor, and blaster 1D+1 over that.
SENTRY = d6_character(
    "Sentry",
    "npc",
    {"agi": 10, "str": 7},
    [
        d6_skill("Blaster", "agi", 4),
        d6_weapon("Patrol Carbine", 14, "Blaster", "20/60/200"),
        d6_weapon("Riot Baton", 4, "Melee Combat", subtype="Melee"),
        d6_armor("Dock Plate", 4, 2) | {"effects": [_BULK]},
        item("Night Shift", "specialability"),
        item("Whistle", "gear"),
    ],
    chartype={"content": "Harbor Watch"},
    species={"content": "Various"},
)
SKIFF = actor(
    "Skiff",
    "vehicle",
    {
        "attributes": d6_attributes({}),
        "toughness": {"score": 7},
        "armor": {"score": 1},
        "maneuverability": {"score": 4},
        "scale": {"score": 6},
        "move": {"value": 70},
        "damage": {"value": "OD6S.DAMAGE_NONE"},
        "skill": {"value": "Repulsorlift Operation"},
        "embedded_pilot": {"value": True},
    },
    [
        d6_skill("Repulsorlift Operation", "mec", 5),
        d6_mount("Deck Gun", "vehicle-weapon", 14, "Vehicle Blasters", (50, 100, 200), 3),
    ],
)
COURIER = actor(
    "Courier",
    "starship",
    {
        "attributes": d6_attributes({"mec": 10}),
        "vehicle_type": {"value": "Mail Runner"},
        "toughness": {"score": 11},
        "maneuverability": {"score": 5},
        "scale": {"score": 18},
        "move": {"value": 7},
        "atmospheric": {"value": True, "move": {"value": 340}},
        "shields": {"value": 4},
        "skill": {"value": "Starfighter Piloting"},
        "specialization": {"value": "Courier"},
        "embedded_pilot": {"value": True},
        "crewmembers": [],
    },
    [
        d6_skill("Starfighter Piloting", "mec", 2),
        d6_specialization("Courier", "Starfighter Piloting", "mec", 6),
        d6_mount("Nose Laser", "starship-weapon", 13, "Starship Gunnery", (4, 11, 22), 5),
    ],
)
FIGHT = Fight(
    game="d6",
    hero=KIRA,
    mook=THUG,
    grid=(2, "m"),
    meters=20,
    faces=KILLING,
    harm="wounds.value",
    before=0,
    after=5,
    icons=("dead", "prone"),
    skill="dodge",
)
