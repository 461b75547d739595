"""Original actors, in the shapes that starwarsffg and its two importers store."""

from tests.foundry.actors.documents import Fight, actor, item
from tests.foundry.world import PLAYER, ident


def effect(name, changes, **more):
    listed = [{"key": f"system.{key}", "mode": 2, "value": str(n)} for key, n in changes.items()]
    return {"_id": ident(name), "name": name, "changes": listed, "disabled": False, **more}


def having(made, *effects):
    return made | {"effects": list(effects)}


def modifier(mod, modtype, value=1):
    return {"mod": mod, "modtype": modtype, "value": value}


def quality(name, rank=1, active=None, **attributes):
    installed = {} if active is None else {"active": active}
    system = {"rank": rank, "attributes": attributes, **installed}
    return {"name": name, "type": "itemmodifier", "system": system}


def attachment(name, *modifications, **attributes):
    system = {"attributes": attributes, "itemmodifier": list(modifications)}
    return {"name": name, "type": "itemattachment", "system": system}


def weapon(name, skill, damage, crit, band, kind="weapon", flags=None, **system):
    figures = {"skill": skill, "damage": damage, "crit": crit, "range": band}
    return item(name, kind, flags, **{key: {"value": x} for key, x in figures.items()} | system)


def talent(name, ranks=None):
    return item(name, "talent", ranks={"current": ranks or 0, "ranked": bool(ranks)})


def characteristics(*values):
    names = ("Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence")
    return {name: {"value": value} for name, value in zip(names, values, strict=True)}


EQUIPPED = {"equippable": {"equipped": True}}
PISTOL = weapon(
    "Blaster Pistol",
    *("Ranged: Light", 6, 3, "Medium"),
    characteristic={"value": ""},
    itemmodifier=[quality("Stun Setting Quality")],
    **EQUIPPED,
)
# From OggDude's data, where it does Brawn + 1.
KNIFE = weapon(
    "Boot Knife",
    *("Melee", 1, 3, "Engaged"),
    characteristic={"value": "Brawn"},
    attributes={"Qm3kT0aLr8ZcW1xe": modifier("damage", "Weapon Stat")},
)
KNIFE["system"]["skill"]["useBrawn"] = True
SLUGTHROWER = weapon(
    "Slugthrower",
    *("Ranged: Light", 4, 5, "Medium"),
    flags={"starwarsffg": {"config": {"enableAmmo": True}}},
    ammo={"max": 6, "value": 2},
    status="Minor",
    itemmodifier=[quality("Accurate Quality", attr1=modifier("Add Boost", "Roll Modifiers", "1"))],
    itemattachment=[attachment("Weighted Grip", attr2=modifier("Add Boost", "Roll Modifiers"))],
)
SPECIES = having(
    item("Voidborn", "species"),
    effect(
        "(inherent)",
        {f"characteristics.{name}.value": 2 for name in characteristics(*range(6))}
        | {"stats.soak.value": 2, "stats.wounds.max": 12, "stats.strain.max": 11},
    ),
)
JACKET = having(
    item("Padded Jacket", "armour", soak={"value": 1}, **EQUIPPED),
    effect("(inherent)", {"stats.soak.value": 1, "stats.defence.melee": 0}),
)


def box(name, learned=True, ranked=True, **attributes):
    return {"name": name, "islearned": learned, "isRanked": ranked, "attributes": attributes}


TREE = having(
    item(
        "Dock Runner",
        "specialization",
        talents={
            "talent0": box("Durable"),
            "talent1": box("Commanding Presence", attr3=modifier("Cool", "Skill Remove Setback")),
            "talent2": box("Quick Draw", ranked=False),
            "talent3": box("Toughened", learned=False, attr4=modifier("Wounds", "Stat", 2)),
            "talent4": box("Durable"),
            "talent5": {},
        },
    ),
    effect("(inherent)", {"skills.Cool.careerskill": "true"}),
    effect("attr3", {"skills.Cool.remsetback": 1}),
    effect("attr4", {"stats.wounds.max": 2}, disabled=True),
)
BLANK = {"characteristics": characteristics(0, 0, 0, 0, 0, 0)}
# A player character stores next to nothing: its species and purchases are effects.
VEX = having(
    actor("Vex", "character", BLANK, [SPECIES, TREE, JACKET, KNIFE, PISTOL, SLUGTHROWER], PLAYER),
    effect("purchased-1", {"characteristics.Agility.value": 1}),
    effect("purchased-2", {"skills.Ranged: Light.rank": 2, "skills.Cool.rank": 1}),
)


def adversary(name, kind, stats, skills, items, **system):
    """As the importer of adversaries leaves it. The printed totals are stored."""
    system |= {"characteristics": characteristics(2, 3, 2, 2, 2, 2), "stats": stats}
    flags = {"starwarsffg": {"ffgimportid": f"adversaries/docks.json-{kind}-{name}"}}
    return actor(name, kind, system | {"skills": skills}, items, flags=flags)


def printed_weapon(name, skill, damage, crit, band, special="", plus=False):
    qualities = [
        quality(one.rstrip("0123456789 "), int(next(filter(str.isdigit, one), 1)))
        for one in filter(None, special.split(","))
    ]
    made = weapon(name, skill, damage, crit, band, special={"value": special})
    made["system"] |= {"skill": {"value": skill, "useBrawn": plus}, "itemmodifier": qualities}
    if plus:
        made["system"]["attributes"] = {
            "h7PzLw2nB9cYd4Ks": modifier("damage", "Weapon Stat", damage)
        }
    return made


GANG = adversary(
    "Gang",
    "minion",
    {"soak": {"value": 3}, "defence": {}},
    {"Ranged: Light": {"rank": 0, "groupskill": True, "characteristic": "Agility"}},
    [
        printed_weapon("Blaster Pistol", "Ranged: Light", 6, 3, "Medium", "Stun Setting"),
        having(
            item("Work vest", "armour", soak={"value": "1"}),
            effect("(inherent)", {"stats.soak.value": 0}),
        ),
    ],
    quantity={"value": 3, "max": 3},
    unit_wounds={"value": 5},
)
WARDEN = adversary(
    "Warden",
    "nemesis",
    {
        "soak": {"value": 4},
        "wounds": {"value": 0, "min": 0, "max": 16},
        "strain": {"value": 0, "min": 0, "max": 13},
        "defence": {"melee": 1, "ranged": 0},
    },
    {"Melee": {"rank": 3, "characteristic": "Brawn"}, "Cool": {"rank": 2}},
    [
        *(talent("Adversary", 2), talent("Force Rating", 1), talent("Parry", 3)),
        talent("Parry (Improved)"),
        item("Force Power: Move", "ability"),
        printed_weapon("Shock pike", "Melee", 3, 2, "Engaged", "Defensive 1,Pierce 2", plus=True),
        printed_weapon("Mining charge", "Ranged: Light", 14, 2, "Short", "Blast 12,Limited Ammo 1"),
    ],
)
CANNON = weapon(
    "Light Cannon",
    *("Gunnery", 5, 3, "Close", "shipweapon"),
    itemmodifier=[quality("Linked Quality")],
)
SKIFF = actor(
    "Skiff",
    "vehicle",
    {
        "stats": {
            "silhouette": {"value": 3},
            "speed": {"max": 4},
            "handling": {"value": -1},
            "hullTrauma": {"max": 14},
            "systemStrain": {"max": 9},
            "shields": {"fore": 1, "port": 0, "starboard": 0, "aft": 0},
            "armour": {"value": 2},
        }
    },
    [CANNON, CANNON | {"_id": ident("Aft Cannon")}],
)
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
