"""Saga's damage, skills and attack lines, as stat blocks print them."""

import time

import pytest

from holotable_rules.reading.draft import Draft
from holotable_rules.saga.readers.attack_lines import arm_printed, lines_in
from holotable_rules.saga.readers.notation import damage_in, skills_in, weapon_kind
from holotable_rules.saga.sheet import Sheet, Weapon


def armed(text):
    draft = Draft(Sheet, Weapon)
    arm_printed(draft, list(lines_in(text, melee=False)))
    return draft


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("3d10, 2-Square Autofire", ("3d10", "2-Square Autofire")),
        ("1d4+6plusPoison", ("1d4+6", "plusPoison")),
        ("(1d8+10)x2", ("(1d8+10)x2", "")),
        ("5d10x2 (Ion)", ("5d10x2", "Ion")),
        ("1, Area Attack", ("1", "Area Attack")),
        ("12-Square Reach", ("", "12-Square Reach")),
        ("Special", ("", "Special")),
    ],
)
def test_damage_is_parted_from_its_notes(text, parts):
    assert damage_in(text) == parts


@pytest.mark.parametrize(
    ("name", "melee", "kind", "area"),
    [
        ("Tail Slam", True, "unarmed", False),
        ("Guard Shoto", True, "lightsaber", False),
        ("Spear", True, "melee", False),
        ("Spear", False, "thrown", False),
        ("Ion Grenade", False, "thrown", True),
        ("Grenade Launcher", False, "ranged", False),
        ("Crossbow", False, "ranged", False),
        ("Blaster Carbine", False, "blaster", False),
    ],
)
def test_a_name_gives_a_kind(name, melee, kind, area):
    assert weapon_kind(name, melee=melee) == {"type": kind, "area": area}


def test_a_list_of_skills():
    text = (
        "Scent, Swim + 14, Use The Force −2 (may reroll, keeps the better), Knowledge (Tactics) +3"
    )
    assert skills_in(text) == {
        "swim": (14, ""),
        "use the force": (-2, "may reroll, keeps the better"),
        "knowledge (tactics)": (3, ""),
    }


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Dart −1 (1)", {"attack": -1, "damage": "1"}),
        ("Whip +12 (2-Square Reach) (1d6+7)", {"name": "Whip", "damage": "1d6+7"}),
        ("Ram +17 ((1d8+10)x2)", {"damage": "1d8x2+20"}),
        (
            "Flash Bomb (2) +6 (4d6 ( Stun ), 2-Square Burst )",
            {"damage_type": "stun", "area": True},
        ),
        ("Cannon +6 (3d12, 1-Square Splash)", {"splash": True, "area": False}),
        ("Repeater +3 (3d8, 2-Square Autofire)", {"area": True, "deflectable": True, "attack": 3}),
        ("Ion Rifle +3 (3d8)", {"damage_type": "ion"}),
    ],
)
def test_one_line(text, wanted):
    draft = armed(text)
    [weapon] = draft.weapons
    assert ({field: getattr(weapon, field) for field in wanted}, draft.unread) == (wanted, [])


def test_attacks_joined_by_and_share_their_feats():
    draft = armed("Gun +4 (4d6) and Gun (Off Hand) +3 (4d6) with Double Attack and Rapid Shot")
    assert [(one.name, one.attack, one.full_attack) for one in draft.weapons] == [
        ("Gun (with Double Attack and Rapid Shot)", 4, True),
        ("Gun (Off Hand) (with Double Attack and Rapid Shot)", 3, True),
    ]


def test_what_a_line_says_beyond_its_figures_is_named():
    draft = armed(
        "Sting +6 (1d4) plus Poison; Baton +2 (1d6 (2d6 Stun)), Net +4 (Grab), By Weapon +2"
    )
    assert [(one.name, one.damage_type) for one in draft.weapons] == [
        ("Sting", None),
        ("Baton", None),
    ]
    assert draft.unread == [
        "Sting: plus Poison (not applied)",
        "Baton: 2d6 Stun (not applied)",
        "Net +4 (Grab) (no damage dice)",
    ]


@pytest.mark.parametrize("piece", ["(", "1", " +1", " and a", "a +1 (1d4), ", " with "])
def test_a_long_line_is_read_quickly(piece):
    start = time.process_time()
    armed("Gun +1 (" + piece * 50_000)
    skills_in(piece * 50_000)
    assert time.process_time() - start < 2
