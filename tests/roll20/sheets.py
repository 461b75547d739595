"""What the three community sheets show in boxes that nobody has touched.

Roll20 keeps no attribute for such a box. One in a row is named `section:box` here, and most of
those that start blank or at 0 are not listed.
"""

import re

D6_ATTRIBUTES = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")
D6_LISTS = ("dexskill", "knowskill", "mechskill", "perckill", "strskill", "techskill")
SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA", "vehicle-STR", "vehicle-DEX", "vehicle-INT")
CHARACTERISTICS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")
TABS = ("", "npc-", "companion-")

STARTING = {
    "d6": {
        **dict.fromkeys(D6_ATTRIBUTES, 3),
        **{f"{one}s:{one}dice": 3 for one in D6_LISTS},
        **{"move": 10, "forcePoints": 1, "weapons:weaponskill": 1, "weapons:damagedice": 1},
        **{"armors:armorPhDice": 1, "armors:armorEnDice": 1},
        **{"shipweapon:weapon_damage": 3, "vehicleweapon:weapon_damage": 3},
    },
    "saga": {
        **dict.fromkeys(SCORES, 8),
        **{"tab": 1, "level": 1, "Size": "Medium", "FP": 5, "FP|max": "1d6", "Speed": 6},
        **{"vehicle-size": "Gargantuan", "vehicle-sizeMod": -5, "vehicle-GrpSize": 15},
        **{f"{rows}:damage": "2d8" for rows in ("attack", "NPC-attack")},
        **{f"{rows}:WeaponCrit": 20 for rows in ("attack", "NPC-attack")},
        **{f"{rows}:WeaponCrit|max": 2 for rows in ("attack", "NPC-attack")},
        **{"attack:attackMod": "@{str|max}", "attack:vehicle-WeaponPosition|max": -2},
        **{"attack:vehicle-damage": "4d10", "attack:vehicle-damage|max": 2},
        **{"CrewAssn:vehicle-CrewStation": "Pilot", "ArmorRef": 0},
    },
    "ffg": {
        **{tab + box: 1 for tab in TABS for box in (*CHARACTERISTICS, "soak", "wounds|max")},
        **{f"{tab}weapons:{tab}weaponrange": "Engaged" for tab in TABS},
        **{f"{kind}Weapons:{kind}WeaponRange": "Close" for kind in ("space", "planetary")},
        **{"pcgm": 1, "v-sheet": 1, "npc-minion-group-size": 1},
        "critcharacter:character-critSeverity": 4,
    },
}
WORKED_OUT = {
    *("Reflex", "Fortitude", "Will", "DT", "RefLevel", "FortLevel", "STR|max", "DEX|max"),
    *("NPC-Reflex", "NPC-Fortitude", "NPC-Will", "NPC-DT", "vehicle-Reflex", "vehicle-DT"),
    *("NPC-attack:AttackTotal", "NPC-attack:DamageTotal", "npc-skill:SkillTotal"),
}
"""Saga's totals, in which nobody can type."""


def boxes(attributes):
    """A character's filled boxes, named as they are above."""
    for name, value in attributes.items():
        box = re.sub(r"^repeating_([^_]+)_[^_]+_", r"\1:", name)
        current, most = value if isinstance(value, tuple) else (value, "")
        yield from (one for one in ((box, current), (f"{box}|max", most)) if one[1] != "")


def sheet_defaults(game):
    """As attributes. Roll20 knows a row's box only together with its section."""
    attributes = {}
    for box, value in STARTING[game].items():
        name, _, part = re.sub(r"^(.*):", r"repeating_\1_", box).partition("|")
        attributes.setdefault(name, {})[part or "current"] = value
    return attributes
