"""Original actors, as swse stores them: choices and changes, and no totals."""

from tests.foundry.actors.documents import Fight, actor, item
from tests.foundry.world import PLAYER, ident

SCORES = {"str": 14, "dex": 16, "con": 12, "int": 10, "wis": 10, "cha": 8}


def changes(mode=2, **values):
    return [{"mode": mode, "key": key, "value": value} for key, value in values.items()]


def mode(name, listed, disabled=True):
    return {"_id": ident(name), "name": name, "changes": listed, "disabled": disabled}


def blaster(name, subtype, damage, *modes):
    rules = changes(damage=damage, damageType="Energy")
    weapon = item(name, "weapon", subtype=subtype, equipped="equipped", changes=rules, shots=50)
    stun = mode("Stun", changes(5, damage=damage, damageType="Stun"))
    return weapon | {"effects": [mode("Single-Shot", [], disabled=False), *modes, stun]}


PISTOL = blaster("Blaster Pistol", "Pistols", "3d6")
AUTOFIRE = mode("Autofire", changes(toHitModifier="-5", skipCriticalMultiply="true"))
CARBINE = blaster("Blaster Carbine", "Rifles", "3d8", AUTOFIRE)
CLOSE = "1:range:point-blank"
POINT_BLANK_SHOT = item(
    "Point-Blank Shot", "feat", changes=changes(toHitModifier=CLOSE, bonusDamage=CLOSE)
)


def character(name, generation, gear, owner=None):
    """Level 4 with 40 hit points, Reflex 17, Fortitude 15 and Stealth +10. It shoots at +7."""
    rules = changes(isHeroic=True, baseAttackBonus=4, rolledHp=36)
    soldier = item("Soldier", "class", levelsTaken=[1, 2, 3, 4], changes=rules)
    scores = {key: {"base": score} for key, score in SCORES.items()}
    points = 5 if owner else 0
    older = {
        "attributes": {key: one | {"total": 10, "mod": 0} for key, one in scores.items()},
        "skills": {"stealth": {"trained": True}},
        "forcePoints": {"quantity": points},
        "isNPC": not owner,
    }
    newer = {
        "abilities": scores,
        "skills": {"Stealth": {"trained": True}},
        "forcePoints": points,
        "settings": {"isNPC": not owner},
    }
    system = (older if generation < 14 else newer) | {"health": {"value": 40}}
    return actor(name, "character", system, [soldier, *gear], owner)


def gunboat(owner):
    """80 hit points, Reflex 16, damage reduction 5 and shields of 10, with a skilled crew."""

    def system(name, equipped, damage):
        rules = changes(damage=damage)
        return item(
            name, "vehicleSystem", subtype="Weapon Systems", equipped=equipped, changes=rules
        )

    hull = changes(size="Huge", armorReflexDefenseBonus="4", damageReduction="5", shieldRating="10")
    fields = {
        "abilities": {"str": {"base": 30}, "dex": {"base": 14}, "int": {"base": 14}},
        "health": {"value": 80, "max": 80, "override": 80},
        "crewQuality": "Skilled",
    }
    parts = [
        item("Hull", "trait", changes=hull),
        system("Nose Cannon", "pilotInstalled", "2d10x2"),
        system("Tail Gun", "gunnerInstalled0", "1d10x2"),
    ]
    return actor("Gunboat", "vehicle", fields, parts, owner)


FIGHT = Fight(
    game="saga",
    hero=character("Rook", 13, [PISTOL], PLAYER),
    mook=character("Guard", 13, [PISTOL]),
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
