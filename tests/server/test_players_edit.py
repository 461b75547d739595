"""The switch `players_edit`: what a player may change, and what the log makes of it."""

import json

import pytest

from holotable_rules import GAMES
from tests.support.server import ADMIN_KEY, refused

EDITS = {
    "combatant.put": ("id", {"sheet": {"might": 3}}),
    "combatant.update": ("id", {"status": {"hit_points": 7}}),
    "condition.add": ("target", {"name": "Pinned"}),
    "condition.remove": ("target", {"name": "Pinned"}),
}


@pytest.fixture
async def table(site):
    return await site.new_table(players_edit=True)


async def test_each_edit_is_told_under_the_players_name_and_can_be_undone(site, table):
    sam = (await table.call("key.create", role="player", name="Sam", combatants=["hero"]))["key"]
    before = (await table.call("table.get"))["combatants"]
    for method, (whom, params) in EDITS.items():
        await site.call(sam, method, **{whom: "Hero"}, **params)
    events = (await site.call(table.viewer, "log.get", limit=4))["events"]
    assert [one["summary"] for one in events] == [
        "Hero: Might 2 → 3 (by Sam)",
        "Hero: Hit points 20 → 7 (by Sam)",
        "Hero: Pinned (by Sam)",
        "Hero: Pinned ends (by Sam)",
    ]
    assert {(one["by"], one["actor"], "bookkeeping" in one) for one in events} == {
        ("Sam", "hero", False)
    }
    same = await site.call(sam, "combatant.put", id="hero", kind="pc", sheet={"might": 3})
    assert same["seq"] == events[-1]["seq"]
    for _ in EDITS:
        await table.call("undo", skip_upkeep=True)
    assert (await table.call("table.get"))["combatants"] == before


async def test_nobody_elses_is_edited_and_the_refusal_tells_nothing(site, table):
    player = await table.player("hero", "newcomer")
    same = "You can change only your own character. Ask the GM to add or change anyone else."
    for method, (whom, params) in EDITS.items():
        for other in ("ally", "thug", "lurker", "Lurkr", "newcomer"):
            with refused("forbidden", same):
                await site.call(player, method, **{whom: other}, **params)
    await table.call("table.configure", rules={"players_edit": False})
    for method, (whom, params) in EDITS.items():
        with refused("forbidden", "Only the GM changes characters"):
            await site.call(player, method, **{whom: "hero"}, **params)


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("combatant.put", {"sheet": {}, "kind": "npc"}),
        ("combatant.put", {"sheet": {}, "hidden": True}),
        ("combatant.put", {"sheet": {}, "name": "THUG"}),
        ("combatant.update", {"hidden": True}),
        ("combatant.update", {"crew": {"ally": "pilot"}}),
        ("combatant.update", {"status": {"last_roll": 0}}),
        ("combatant.update", {"status": {"side": "NPCs"}}),
        ("combatant.update", {"status": {"conditions": {"prone": {"source": "lurker"}}}}),
        ("combatant.update", {"status": {"conditions": {"prone": {"until": {"turn": "lurker"}}}}}),
    ],
)
async def test_some_of_their_own_stays_the_gms(site, table, method, params):
    with refused("forbidden"):
        await site.call(await table.player("hero"), method, id="hero", **params)


def test_no_field_that_names_a_combatant_is_a_players_to_edit():
    def names_one(schema, root):
        text = json.dumps(schema)
        inner = (one for name, one in root["$defs"].items() if f'/{name}"' in text)
        return '"format": "combatant"' in text or any(names_one(one, root) for one in inner)

    for model in {model for game in GAMES.values() for model in game.statuses.values()}:
        root = model.model_json_schema()
        naming = {field for field, one in root["properties"].items() if names_one(one, root)}
        assert naming - model.gm_only - model.gm_sets == {"conditions"}


async def test_the_fallen_edit_too_and_a_companions_sheet_stays_unread(site, table):
    await table.strike(6, target="thug", attacker="ally")
    await table.call("combatant.update", id="thug", status={"hit_points": 0})
    player = await table.player("thug")
    await site.call(player, "condition.add", target="thug", name="prone")
    edit = await site.call(player, "combatant.put", id="thug", sheet={"might": 8})
    assert edit["summary"] == "Thug: Might changed (by P)"


async def test_an_edit_first_finishes_the_players_waiting_request(site, table):
    player = await table.player("hero")
    waiting = await site.call(player, "toy.strike", attacker="hero", targets=["thug"], ask=True)
    await site.call(player, "combatant.put", id="hero", sheet={"might": 9})
    assert await table.hit_points("thug") == 20 - waiting["rolls"]["damage"]["total"]


async def test_a_bridges_sheet_never_overwrites_an_edit_in_silence(site, table):
    bridge, player = await site.peer(table.gm, apply=True), await table.player("hero")
    proxy = {"as": {"user": "u1", "name": "Sam", "combatants": ["hero"]}}
    edit = await bridge.call("combatant.update", id="hero", sheet={"might": 3}, **proxy)
    await bridge.call("combatant.update", id="hero", status={"hit_points": 9})
    assert (edit["user"], edit["by"]) == ("u1", "Sam")
    sent = await bridge.call("combatant.put", id="hero", sheet={"might": 4})
    assert "replaces Sam's edits" in sent["summary"]
    assert "bookkeeping" not in sent
    assert (await bridge.call("combatant.put", id="hero", sheet={"might": 5}))["bookkeeping"]
    for method in ("combatant.put", "combatant.update"):
        with refused("not_allowed", "Change it there"):
            await site.call(player, method, id="hero", sheet={"might": 6})
    hurt = await site.call(player, "combatant.update", id="hero", status={"hit_points": 3})
    assert (await bridge.heard())[-1]["changes"][0]["status"]["hit_points"] == 3
    assert hurt["by"] == "P"


async def test_a_player_imports_a_file_over_their_own_character(site):
    made = await site.call(ADMIN_KEY, "table.create", name="T", game="d6", samples=True)
    gm, viewer = made["keys"]["gm"], made["keys"]["viewer"]
    key = await site.call(gm, "key.create", role="player", name="Sam", combatants=["tavi"])
    block = "Mira. DEXTERITY 4D, blaster 6D, STRENGTH 2D. Move: 10. Character Points: 9."

    async def upload(key, path="/read?name=mira.txt"):
        return await site.http.post(path, data=block, headers=site.bearer(key))

    assert (await upload(key["key"])).status == 403
    await site.call(gm, "table.configure", rules={"players_edit": True})
    assert (await upload(viewer)).status == 403
    assert (await upload(key["key"], "/library/read")).status == 403
    [record] = (await (await upload(key["key"])).json())["records"]
    assert (await site.call(key["key"], "statblock.parse", text=block))["sheet"] == record["sheet"]
    edit = await site.call(
        key["key"], "combatant.put", id="tavi", name=record["name"], sheet=record["sheet"]
    )
    assert edit["summary"].startswith("Mira: Name Tavi Renn → Mira; ")
    assert {"Skills, Blaster 5D+1 → 6D", "Weapons, Grenade removed"} <= {
        step["text"] for step in edit["steps"]
    }
