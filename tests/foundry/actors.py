"""Original actors, as each game system stores them."""

from tests.foundry.world import PLAYER, ident


def actor(name, kind, system, items=(), owner=None, **more):
    ownership = {"ownership": {"default": 0, owner: 3}} if owner else {}
    made = {"_id": ident(name), "name": name, "type": kind, "system": system, "items": list(items)}
    return made | ownership | more


def item(name, kind, flags=None, **system):
    return {"_id": ident(name), "name": name, "type": kind, "system": system, "flags": flags or {}}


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
