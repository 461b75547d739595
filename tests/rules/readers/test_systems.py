"""Telling one Foundry system's actors from another's, and one type of item from another."""

import json

import pytest

from holotable_rules import GAMES
from holotable_rules.files import read_files
from tests.foundry.actors import foundryvtt_swse, od6s, starwarsffg, swse
from tests.foundry.actors.documents import actor, item
from tests.rules.readers.reading import game_of, read_exported

ACTORS = {
    "od6s": [od6s.KIRA, od6s.THUG, od6s.SKIFF, od6s.COURIER],
    "starwarsffg": [starwarsffg.VEX, starwarsffg.GANG, starwarsffg.WARDEN, starwarsffg.SKIFF],
    "foundryvtt-swse": [
        getattr(foundryvtt_swse, kind)(kind)
        for kind in ("character", "npc", "beast", "droid", "vehicle")
    ],
    "swse": [swse.character("Old", 13, []), swse.character("New", 14, []), swse.gunboat(None)],
}
ARMED = [(system, ACTORS[system][0]) for system in ("od6s", "starwarsffg", "foundryvtt-swse")]


def refusal(game, document):
    reading = read_files(game, [("actor.json", json.dumps(document).encode())])
    [refused] = reading.refused
    assert reading.records == []
    return refused.reason


@pytest.mark.parametrize("system", ACTORS)
@pytest.mark.parametrize("is_stated", [False, True])
def test_an_actor_of_another_game_is_told_which(system, is_stated):
    own, _ = game_of(system)
    stated = {"_stats": {"systemId": system}} if is_stated else {}
    for game in (one for one in GAMES.values() if one is not own):
        reasons = {refusal(game, one | stated) for one in ACTORS[system]}
        assert reasons == {f"It is for {own.title}, not {game.title}."}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "fields",
    [
        {"health": {"value": 8, "max": 8}},
        {"attributes": {"agi": {"base": 4}, "str": {"base": 3}}},
        {"attributes": {"dex": {"base": 14}}, "hp": {"value": 9, "max": 9}},
    ],
)
def test_an_actor_of_a_system_with_like_fields_is_taken_for_none(game, fields):
    assert "no actor of a known system" in refusal(GAMES[game], actor("Stray", "npc", fields))


@pytest.mark.parametrize(("system", "made"), ARMED)
def test_the_case_of_a_type_does_not_matter(system, made):
    items = [one | {"type": one["type"].upper()} for one in made["items"]]
    record = read_exported(system, made | {"type": made["type"].title(), "items": items})
    assert "Blaster Pistol" in [one["name"] for one in record["sheet"]["weapons"]]
    assert record == read_exported(system, made)


@pytest.mark.parametrize(("system", "made"), ARMED)
def test_an_item_of_no_known_type_is_named(system, made):
    items = [*made["items"], item("Zapper", "gun"), "a1b2c3"]
    clean, record = read_exported(system, made), read_exported(system, made | {"items": items})
    assert record["sheet"] == clean["sheet"]
    assert list(record["unread"]) == [
        *clean["unread"],
        'Zapper (the system has no items of type "gun")',
        "An item (it has no type)",
    ]


@pytest.mark.parametrize(("system", "made"), ARMED)
def test_items_that_are_no_list_are_named(system, made):
    assert (
        "Items: a pistol (not a list)"
        in read_exported(system, made | {"items": "a pistol"})["unread"]
    )
