"""Reading OpenD6 Space's weapons. Their bearer has Strength 3D+1."""

import pytest

from holotable_rules import GAMES, query
from tests.foundry.actors.od6s import D6_GRENADE, D6_PISTOL, d6_character, d6_weapon
from tests.rules.readers.reading import read_exported, read_live, seated, survives_odd_fields


def bearer(*weapons, **system):
    return d6_character("Bearer", "npc", {"str": 10}, weapons, **system)


def read(*weapons, **system):
    record = read_live("od6s", bearer(*weapons, **system))
    return record["sheet"]["weapons"], " | ".join([*record["unread"], *record["estimates"]])


def method(weapon):
    table = seated(GAMES["d6"], read_exported("od6s", bearer(weapon)))
    return query(table, "combatant.actions", {"id": "it"})["actions"][0]["method"]


def blade(name="Blade", pips=4, subtype="Melee", **more):
    return d6_weapon(name, pips, "Melee Combat", subtype=subtype, **more)


def gun(name="Gun", **more):
    return d6_weapon(name, 12, "Blaster", "10/30/120", **more)


@pytest.mark.parametrize("subtype", ["Ranged", "OD6S.RANGED", "Arme à distance", "Дальний", None])
def test_a_blaster_adds_no_strength_though_the_box_is_ticked(subtype):
    [weapon], remarks = read(gun(subtype=subtype, damage={"score": 12, "type": "e", "str": True}))
    assert (weapon["damage"], weapon["range"], remarks) == ("4D", "3-10/30/120", "")


@pytest.mark.parametrize(
    "subtype",
    ["Melee", "OD6S.MELEE", "NONEX_IST_OD6S.MELEE", "Mêlée", "Cuerpo a cuerpo", "Ближний"],
)
def test_a_melee_weapon_adds_strength_unless_the_box_is_cleared(subtype):
    plain = blade("Prod", subtype=subtype, damage={"score": 12, "type": "p", "str": False})
    weapons, remarks = read(blade(subtype=subtype, difficulty="OD6S.DIFFICULTY_VERY_EASY"), plain)
    assert [one["damage"] for one in weapons] == ["STR+1D+1", "4D"]
    assert [one["damage_type"] for one in weapons] == ["energy", "physical"]
    assert (weapons[0]["difficulty"], remarks) == ("very easy", "")


def test_a_type_in_another_language_is_told_from_the_ranges():
    weapons, remarks = read(blade(subtype="Nahkampf"), gun(subtype="Fernkampf"))
    assert [one["damage"] for one in weapons] == ["STR+1D+1", "4D"]
    assert '"Nahkampf", and is read as melee' in remarks


@pytest.mark.parametrize(
    ("bands", "meters", "is_said"),
    [
        ("2-5/9/14", "2-5/9/14", False),
        ("04/08/12", "3-4/8/12", False),
        ("STR/STR+1/STR+3", "3-12/13/15", True),
        ("STR-20/STR-6/STR+6", "1-1/6/18", True),
        ("0/0/0", "2-3/5/10", True),
        ("9/5/far", "2-3/5/10", True),
    ],
)
def test_a_thrown_weapon_is_never_a_melee_one(bands, meters, is_said):
    damage = {"score": 2, "type": "p", "muscle": True}
    dart = d6_weapon("Dart", 2, "Missile Weapons", bands, "Thrown", damage=damage)
    [weapon], remarks = read(dart)
    assert (weapon["damage"], weapon["range"], bool(remarks)) == ("STR+2", meters, is_said)
    assert method(dart) == "d6.attack"


def test_a_blast_zones_damage_is_in_whole_dice():
    [weapon], remarks = read(D6_GRENADE)
    assert weapon["blast"] == [{"meters": 2, "damage": "5D"}, {"meters": 4, "damage": "4D"}]
    assert (weapon["damage"], remarks, method(D6_GRENADE)) == ("5D", "", "d6.grenade")


def test_zones_without_dice_take_all_half_and_a_quarter():
    bomb = d6_weapon("Bomb", 24, "Grenade", "5/9/20", "Explosive", [(1, 0), (3, 0), (6, 0)])
    [weapon], remarks = read(bomb)
    assert [ring["damage"] for ring in weapon["blast"]] == ["8D", "4D", "2D"]
    assert "a half and a quarter" in remarks


def test_stun():
    zone = {"1": {"range": 0, "damage": 0, "stun_range": 3, "stun_damage": 4}}
    (both, only, prod, bomb), remarks = read(
        gun(stun={"score": 9, "stun_only": False}),
        gun("Stunner", stun={"score": 10, "stun_only": True}),
        blade(stun={"score": 5}),
        gun("Bomb", subtype="Explosive", stun={"stun_only": True}, blast_radius=zone),
    )
    assert (both["damage"], both["stun_damage"], both["traits"]) == ("4D", "3D", [])
    assert (only["damage"], only["traits"]) == ("3D+1", ["stun_only"])
    assert (prod["stun_damage"], remarks) == ("5D", "")
    assert bomb["blast"] == [{"meters": 3, "damage": "4D"}]


def test_modifiers_of_the_weapon_and_its_bearer():
    tuned = gun(mods={"attack": 1, "damage": 2}, damaged=1, scale={"score": 6})
    mods = {"ranged": {"mod": 3}, "melee": {"mod": -3}, "strengthdamage": {"mod": 2}}
    (shot, cut), remarks = read(tuned, blade(), **mods)
    assert (shot["damage"], shot["fire_control"], shot["scale"]) == ("3D+2", "1D+1", "speeder")
    assert (cut["damage"], cut["fire_control"]) == ("STR+2D", "-1D")
    assert "+1D to ranged attacks" in remarks


def test_equipped_weapons_come_first_and_twins_are_told_apart():
    spare = D6_PISTOL | {"_id": "spare", "system": D6_PISTOL["system"] | {"equipped": {}}}
    record = read_live("od6s", bearer(spare, D6_PISTOL))
    assert record["clicks"]["spare"] == {"weapon": "Blaster Pistol 2"}


@pytest.mark.parametrize(
    ("weapon", "is_kept", "remark"),
    [
        (d6_weapon("Heirloom", 15, "Lightsaber", subtype="Melee"), True, "does STR+5D, though"),
        (blade("Cutlass (STR+2D)"), True, "does STR+1D+1 by its figures"),
        (gun("Stun Gun"), True, "not ticked as stun only"),
        (blade(subtype="Ranged"), True, "not of the type Melee"),
        (gun(mods={"difficulty": 5}), True, "+5 to its difficulty"),
        (blade(difficulty="OD6S.DIFFICULTY_LEGENDARY"), True, "the usual one is used"),
        (d6_weapon("Spitter", 6, ""), True, "lists no skill"),
        (blade(stats={"attribute": "STR", "skill": "Melee Combat"}), True, "own attribute, STR"),
        (gun(damaged=3), False, "too badly damaged"),
        (gun(damage={"score": 0}), False, "it does no damage"),
        (gun(damage={"score": "4D"}), False, "4D (not a number)"),
        (d6_weapon("Mine", 0, "Demolitions", "0/0/0", "Explosive", [(2, 5)]), False, "it is set"),
    ],
)
def test_what_is_odd_about_a_weapon_is_said(weapon, is_kept, remark):
    weapons, remarks = read(weapon, D6_PISTOL)
    assert len(weapons) == 1 + is_kept
    assert remark in remarks


def test_an_odd_field_of_a_weapon_never_refuses_its_bearer():
    survives_odd_fields("od6s", bearer(D6_GRENADE, blade("Saber (STR+1D)"), gun()), runs=500)
