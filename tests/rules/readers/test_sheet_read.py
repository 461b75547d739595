"""`sheet.read` keeps what `combatant.put` can take of a bridge's own sheet."""

import pytest

from holotable_rules import GAMES, query
from tests.rules.readers.reading import ODD, seated


def read(game, **params):
    record = query(GAMES[game].new_table(), "sheet.read", params)
    seated(GAMES[game], record)
    return record


def test_only_what_the_rules_refuse_is_left_out():
    weapons = [
        {"name": "Pistol", "damage": "3d6", "attack": 4, "threat": 25},
        {"name": "Whip", "damage": "special"},
    ]
    sheet = {"level": 3, "skills": {"pilot": 9, "ride": 900}, "weapons": weapons}
    record = read("saga", sheet=sheet | {"features": ["Surge"] * 2}, status={"force_points": 2})
    sheet = record["sheet"]
    assert (sheet["level"], sheet["skills"], sheet["features"]) == (3, {"pilot": 9}, ["Surge"] * 2)
    assert [(one["name"], one["attack"], one["threat"]) for one in sheet["weapons"]] == [
        ("Pistol", 4, 20)
    ]
    assert record["status"] == {"force_points": 2}
    named = [remark.split(" (")[0] for remark in record["unread"]]
    assert named == ["Pistol: threat 25", "Whip", "Skills: ride 900"]


@pytest.mark.parametrize("kind", ["pc", "vehicle"])
@pytest.mark.parametrize("game", GAMES)
def test_any_value_gives_a_sheet_that_can_be_put(game, kind):
    for odd in ODD:
        weapon = {"name": odd, "damage": odd, "range": odd}
        for weapons in (odd, [odd], [weapon]):
            sheet = {"weapons": weapons, "features": odd, "skills": odd, "unheard_of": 1}
            record = read(game, kind=kind, sheet=sheet, status={"conditions": odd})
            assert any(remark.startswith("Unheard of") for remark in record["unread"])


@pytest.mark.parametrize(
    ("suggested", "skill"),
    [
        ("Astrogation Calculating", "astrogation"),
        ("Sensors Operation", "sensors"),
        ("Missile Weapon", "missile weapons"),
        ("Aquatic Ship Operation", "aquatic vehicle operation"),
        ("Undersea Vehicle Operation", "submersible vehicle operation"),
    ],
)
def test_the_names_that_roll20_s_d6_sheet_suggests(suggested, skill):
    assert read("d6", sheet={"skills": {suggested: "6D"}})["sheet"]["skills"] == {skill: "6D"}
