"""Reading OpenD6 Space's characters and vehicles. Three pips are a die."""

import json

import pytest

from holotable_rules import GAMES, query, resolve
from tests.foundry.actors.documents import actor, item
from tests.foundry.actors.od6s import (
    COURIER,
    KIRA,
    SENTRY,
    SKIFF,
    d6_armor,
    d6_character,
    d6_effect,
    d6_mount,
    d6_skill,
    d6_specialization,
)
from tests.foundry.world import ident
from tests.rules.readers.reading import read_exported, read_live, seated, survives_odd_fields

AGILITY = "system.attributes.agi.mod"


def npc(*items, pips=None, effects=(), **system):
    return d6_character("Someone", "npc", pips or {}, items, **system) | {"effects": list(effects)}


def stored(one):
    return read_exported("od6s", one)


def live(one, **settings):
    return read_live("nonex-ist-od6s", one, **settings)


def remarks(record):
    return " | ".join([*record["unread"], *record["estimates"]])


def changed(one, *items, **system):
    return one | {"system": one["system"] | system, "items": [*one["items"], *items]}


def actions(record):
    return query(seated(GAMES["d6"], record), "combatant.actions", {"id": "it"})["actions"]


def test_a_pack_npc_is_read_whole_and_without_remarks():
    record = stored(SENTRY)
    sheet = record["sheet"]
    assert (record["kind"], sheet["type"], remarks(record)) == ("npc", "Harbor Watch", "")
    assert (sheet["attributes"]["dexterity"], sheet["skills"]) == ("2D+1", {"blaster": "3D+2"})
    assert [one["damage"] for one in sheet["weapons"]] == ["4D+2", "STR+1D+1"]
    assert (sheet["armor"]["physical"], sheet["armor"]["energy"]) == ("1D+1", "0D+2")
    assert (sheet["features"], sheet["equipment"]) == (["Night Shift"], ["Whistle"])


def test_the_old_layout_reads_alike():
    text = json.dumps(SENTRY).replace('"system', '"data').replace('"base": 4', '"base": "4"')
    assert stored(json.loads(text.replace('"name": "Bulky"', '"label": "Bulky"'))) == stored(SENTRY)


@pytest.mark.parametrize(("disabled", "dexterity"), [(False, "2D+1"), (True, "3D+1")])
def test_the_actors_copy_of_an_items_effect_is_the_one_that_counts(disabled, dexterity):
    origin = f"Actor.elsewhere.Item.{ident('Dock Plate')}"
    copy = d6_effect("Bulky", AGILITY, -3, origin=origin, transfer=False, disabled=disabled)
    assert stored(SENTRY | {"effects": [copy]})["sheet"]["attributes"]["dexterity"] == dexterity


def test_a_live_modifier_holds_its_effects_and_a_stored_one_is_stale():
    attributes = SENTRY["system"]["attributes"] | {"agi": {"base": 10, "mod": -6, "text": "1D+1"}}
    prepared = changed(SENTRY, attributes=attributes)
    dump = {key: value for key, value in prepared.items() if key != "effects"}
    found = [live(prepared), stored(dump), stored(prepared)]
    assert [one["sheet"]["attributes"]["dexterity"] for one in found] == ["1D+1", "1D+1", "2D+1"]


def test_an_effect_that_foundry_applies_twice_is_pointed_out():
    plate = ident("Dock Plate")
    on_item = {"name": "Bulky", "origin": f"Actor.a.Item.{plate}", "parent": {"id": plate}}
    copy = on_item | {"parent": {"id": "a"}}
    assert remarks(live(SENTRY | {"appliedEffects": [on_item]})) == ""
    assert remarks(live(SENTRY | {"appliedEffects": [copy]})) == ""
    assert "counts it twice" in remarks(live(SENTRY | {"appliedEffects": [copy, on_item]}))


@pytest.mark.parametrize(
    ("changes", "move"),
    [
        ([(2, 4)], 14),
        ([(5, 7), (2, 4)], 7),
        ([(2, 4), (1, 2)], 24),
        ([(3, 6)], 6),
        ([(4, 6)], 10),
        ([(0, -3)], 7),
    ],
)
def test_effects_apply_in_foundrys_order(changes, move):
    effects = [d6_effect("Pace", "system.move.value", value, mode) for mode, value in changes]
    assert stored(npc(effects=effects))["sheet"]["move"] == move


def test_effects_of_version_14_on_a_skill_and_by_formula():
    key = "system.items.skills.Search.system.mod"
    keen = {"name": "Keen", "system": {"changes": [{"key": key, "type": "custom", "value": "2"}]}}
    formula = d6_effect("Surge", AGILITY, "@system.attributes.met.score@", 0)
    record = stored(npc(d6_skill("Search", "per", 3), effects=[keen, formula]))
    assert record["sheet"]["skills"] == {"search": "3D+2"}
    assert record["sheet"]["attributes"]["dexterity"] == "2D"
    assert "Surge" in record["unread"][0]


@pytest.mark.parametrize(
    ("skill", "read"),
    [
        (d6_skill("Repulsorlift Ops", "MEC", 2, mod=3), {"repulsorlift operation": "3D+2"}),
        (d6_skill("(A) Medicine", "tec", 4, isAdvancedSkill=True), {"medicine": "1D+1"}),
        (d6_skill("Channel", "met", 4), {"control": "1D+1"}),
        (d6_skill("Sense", "met", 0), {}),
        (d6_skill("(A) Medicine", "tec", 0), {}),
        (d6_skill("Search", "per", 0), {}),
        (d6_skill("Kite Flying", "per", 0), {"kite flying": "2D"}),
        (d6_skill("Brawling", "agi", 0), {"brawling": "2D"}),
    ],
)
def test_skills(skill, read):
    record = live(npc(skill))
    assert (record["sheet"]["skills"], remarks(record)) == (read, "")


def test_the_worlds_way_of_counting_pips():
    one = npc(d6_skill("Search", "per", 5), pips={"per": 7})
    assert live(one, flat_skills=True)["sheet"]["skills"] == {"search": "2D+6"}
    assert live(one, pip_per_dice=4)["sheet"]["skills"] == {"search": "3D"}


def test_all_that_can_be_rolled_on_a_sheet_is_one_of_its_actions():
    items = [
        d6_skill("Search", "per", 0),
        d6_skill("Kite Flying", "per", 0),
        d6_skill("Climbing", "str", 2),
        d6_skill("Alter", "met", 3),
        d6_specialization("Docks", "Streetwise", "kno", 4),
        d6_specialization("Ballads", "Singing", "per", 4),
    ]
    record = live(changed(SENTRY, *items))
    keys = [one["_id"] for one in [*SENTRY["items"][:3], *items]]
    listed = [one["params"].items() for one in actions(record)]
    for key in [*keys, "agi", "str", "mec", "kno", "per", "tec", "brawlattack"]:
        assert any(record["clicks"][key].items() <= params for params in listed), key
    assert record["sheet"]["specializations"][0] == {
        "skill": "streetwise",
        "name": "Docks",
        "code": "3D+1",
    }


def test_the_lower_of_two_skills_that_the_rulebook_joins_is_left_to_the_system():
    record = live(npc(d6_skill("Climbing", "str", 1), d6_skill("Jumping", "str", 3)))
    assert record["sheet"]["skills"] == {"climbing/jumping": "3D"}
    assert ident("Climbing") not in record["clicks"]
    assert record["unread"][0].startswith("Climbing 2D+1")


def test_modifiers_that_the_system_adds_as_it_rolls():
    custom = {"skills": {"Search": 3}, "specializations": {}}
    items = d6_skill("Search", "per", 1), d6_specialization("Tracking", "Search", "per", 3)
    mods = {"dodge": {"mod": 6}, "block": {"mod": 1}, "initiative": {"mod": -4}}
    sheet = live(npc(*items, customeffects=custom, **mods))["sheet"]
    assert sheet["skills"] == {"search": "3D+1", "dodge": "4D", "brawling parry": "2D+1"}
    assert (sheet["specializations"][0]["code"], sheet["initiative"]) == ("4D", "-1D-1")


@pytest.mark.parametrize(
    ("damaged", "physical", "energy"), [(0, 7, 3), (1, 6, 2), (2, 4, 1), (3, 3, 1)]
)
def test_armor_adds_up_less_its_damage(damaged, physical, energy):
    spare = d6_armor("Spare", 9, 9, equipped={"value": False})
    one = npc(d6_armor("Vest", 4, 2, damaged=damaged), spare, pr={"mod": 3}, er={"mod": 1})
    sheet = live(one)["sheet"]
    codes = {7: "2D+1", 6: "2D", 4: "1D+1", 3: "1D", 2: "0D+2", 1: "0D+1"}
    assert (sheet["armor"]["physical"], sheet["armor"]["energy"]) == (
        codes[physical],
        codes[energy],
    )
    assert sheet["equipment"] == ["Spare"]


def test_full_armor_is_listed_by_the_gm_or_guessed_from_its_name():
    one = npc(d6_armor("Marsh Trooper Suit", 3, 3))
    for listed, full in [("vest, ", False), ("vest; TROOPER suit", True)]:
        assert live(one, **{"holotable.fullArmor": listed})["sheet"]["armor"]["full"] is full
    assert stored(one)["sheet"]["armor"]["full"]
    assert "whole body" in remarks(stored(one))


def test_features_and_powers():
    kinds = ["specialability", "advantage", "disadvantage", "cybernetic", "manifestation"]
    sheet = stored(npc(*(item(f"A {kind}", kind) for kind in kinds)))["sheet"]
    assert sheet["features"] == [f"A {kind}" for kind in kinds]
    assert sheet["powers"] == ["A manifestation"]


def test_kinds_and_traits():
    assert [live(KIRA | {"hasPlayerOwner": owned})["kind"] for owned in (True, False)] == [
        "pc",
        "key_npc",
    ]
    assert stored(npc(species={"content": "Labor Droid"}))["sheet"]["traits"] == ["droid"]
    beast = stored(npc(d6_armor("Hide", 3, 0)) | {"type": "creature"})["sheet"]
    assert (beast["traits"], beast["armor"]["natural"]) == (["creature"], True)


def test_status():
    hurt = changed(KIRA, wounds={"value": 3}, characterpoints={"value": "7"})
    status = {"character_points": 7, "force_points": 1, "wounds": "wounded_twice"}
    assert stored(hurt)["status"] == status
    assert stored(hurt | {"type": "npc"})["status"]["wounds"] == "incapacitated"
    tainted = live(changed(KIRA, custom1={"value": "2"}), custom_field_1="Dark Side Points")
    assert tainted["status"]["dark_side_points"] == 2
    wreck = changed(SKIFF, damage={"value": "NONEX_IST_OD6S.DAMAGE_HEAVY"})
    assert stored(wreck)["status"] == {"damage": "heavy"}


@pytest.mark.parametrize(
    ("one", "remark"),
    [
        (npc(roll_mod=-3), "A modifier to every roll: -1D"),
        (npc(pips={"ca1": 7}), "Custom attribute 1: 2D+1"),
        (npc(move={"value": "brisk"}), "Move: brisk"),
        (npc(use_wild_die=False), "no Wild Die"),
        (npc(er={"mod": -3}), "-1D to resist energy damage"),
        (npc(wounds={"body_points": {"current": 9, "max": 30}}), "Body points: 9 of 30"),
        (npc(d6_skill("Search", "", 1)), "Search names no attribute: Perception is used"),
        (npc(d6_skill("(A) Medicine", "tec", 3)), "its 3D includes the attribute"),
        (npc(d6_skill("Push", "met", 3)), "powers use control, sense and alter"),
        (npc(d6_specialization("Knots", "", "tec", 3)), "Knots names no skill"),
        (npc(attributes={"agi": {"base": 0}, "kno": {"base": 0}}), "No attribute is filled in"),
        (changed(SKIFF, ram={"score": 3}), "A modifier to ramming: +1D"),
        (changed(SKIFF, crewmembers=[{"uuid": "Actor.a", "name": "Tam"}]), "Crew: Tam"),
        (changed(SKIFF, attributes={}) | {"items": []}, "The embedded pilot"),
    ],
)
def test_nothing_is_dropped_or_guessed_in_silence(one, remark):
    assert remark in remarks(stored(one))


def test_a_starship():
    record = live(COURIER)
    sheet, [laser] = record["sheet"], record["sheet"]["weapons"]
    figures = [
        sheet[key] for key in ("scale", "hull", "shields", "maneuverability", "space", "move")
    ]
    assert figures == ["starfighter", "3D+2", "1D+1", "1D+2", 7, 340]
    assert (laser["damage"], laser["fire_control"]) == ("4D+1", "1D+2")
    assert (laser["space_range"], laser["fire_arc"]) == ("1-4/11/22", "Front")
    assert (sheet["crew_skills"]["starfighter piloting"], remarks(record)) == ("5D+1", "")
    grounded = changed(COURIER, atmospheric={"value": False, "move": {"value": 340}})
    assert "move" not in live(grounded)["sheet"]


def test_an_embedded_pilot_rolls_an_untrained_skill_at_its_attribute():
    table = seated(GAMES["d6"], live(COURIER))
    roll = resolve(table, "d6.roll", {"actor": "it", "skill": "starship gunnery"})
    assert roll.report["rolls"]["check"]["pool"] == "3D+1"


def test_a_crews_specialization_counts_only_where_every_gun_calls_for_it():
    special = d6_specialization("Ions", "Starship Gunnery", "mec", 5)
    ion = d6_mount("Ion Gun", "starship-weapon", 9, "Starship Gunnery", (3, 6, 9), 0, "Ions")
    assert (
        live(COURIER | {"items": [special, ion]})["sheet"]["crew_skills"]["starship gunnery"]
        == "5D"
    )
    mixed = live(changed(COURIER, special, ion))
    assert "starship gunnery" not in mixed["sheet"]["crew_skills"]
    assert "Ions 5D" in remarks(mixed)


@pytest.mark.parametrize(
    ("kind", "pips", "scale", "is_said"),
    [
        ("vehicle", 12, "walker", False),
        ("vehicle", 3, "speeder", True),
        ("vehicle", None, "speeder", True),
        ("vehicle", 13, "walker", True),
        ("starship", 3, "starfighter", True),
        ("starship", 30, "capital", True),
        ("starship", 72, "death_star", False),
        ("starship", 181, "starfighter", True),
    ],
)
def test_a_scale_that_is_rounded_is_said(kind, pips, scale, is_said):
    system = {"toughness": {"score": 9}, "maneuverability": {"score": 3}, "scale": {"score": pips}}
    record = stored(actor("Craft", kind, system))
    assert (record["sheet"]["scale"], "scale" in remarks(record)) == (scale, is_said)


@pytest.mark.parametrize(
    "one", [changed(SENTRY, d6_specialization("Docks", "Streetwise", "kno", 4)), SKIFF, COURIER]
)
def test_an_odd_field_never_refuses_an_actor(one):
    survives_odd_fields("od6s", one)
