"""What each audience is told."""

import json

from tests.support.server import refused
from tests.support.toy import TOY

BY_HERO = {"attacker": "hero", "targets": ["thug"]}


async def listeners(site, table):
    keys = await table.player("hero"), await table.player("ally"), table.viewer
    return [await site.peer(key) for key in keys]


async def test_everyone_hears_a_public_roll(site, table):
    hero, *others = await listeners(site, table)
    result = await hero.call("toy.strike", **BY_HERO)
    assert result["secret"] is False
    for peer in (hero, *others):
        assert await peer.heard() == [result]


async def test_a_private_roll_reaches_its_roller_and_the_others_see_only_the_wound(site, table):
    hero, *others = await listeners(site, table)
    result = await hero.call("toy.strike", **BY_HERO, visibility="private")
    left = 20 - result["rolls"]["damage"]["total"]
    for peer in others:
        [event] = await peer.heard()
        assert event.keys() == {"seq", "changes"}
        assert [change["status"]["hit_points"] for change in event["changes"]] == [left]


async def test_a_blind_roll_that_changes_nothing_visible_reaches_nobody_else(site, table):
    hero, *others = await listeners(site, table)
    reply = await hero.call("toy.strike", attacker="hero", targets=[], visibility="blind")
    assert reply == {"seq": 5, "changes": []}
    for peer in (hero, *others):
        assert await peer.heard() == []
        assert (await peer.call("log.get", after=4))["events"] == []
        assert "last_roll" not in json.dumps(await peer.call("table.get"))
    assert len((await table.call("log.get", seq=5))["events"][0]["rolls"]["damage"]["dice"]) == 2


async def test_a_hidden_attacker_leaves_a_wound_and_a_move_but_no_name(site, table):
    viewer = await site.peer(table.viewer)
    assert (await table.strike(4, attacker="lurker", choices={"duck": "yes"}))["secret"] is True
    [event] = await viewer.heard()
    status, move = event["changes"]
    assert (status["status"]["hit_points"], move) == (
        18,
        {"type": "move", "combatant": "hero", "meters": 2},
    )
    await viewer.call("table.get")
    assert "lurker" not in json.dumps(viewer.frames).lower()


async def test_a_hidden_combatant_is_not_found_and_never_suggested(site, table):
    hero = await site.peer(await table.player("hero"))
    for name in ("lurker", "Lurker", "lurkr"):
        with refused("not_found", "Choose from: Hero, Ally, Thug."):
            await hero.call("toy.strike", attacker="hero", targets=[name])


async def test_a_hidden_combatants_turn_and_expiry_are_kept_from_the_table(site, table):
    faces = {"initiative.hero": [15], "initiative.lurker": [10], "initiative.thug": [5]}
    viewer = await site.peer(table.viewer)
    await table.call("encounter.start", combatants=["hero", "lurker", "thug"], faces=faces)
    await table.call("condition.add", target="lurker", name="Cloaked", until="end_of_round")
    await table.call("turn.next")
    seen = await viewer.call("table.get")
    assert (seen["order"], seen["turn"]) == (["hero", "thug"], None)
    await table.call("round.next")
    assert (await viewer.heard())[-1]["summary"] == "Round 2: Hero's turn"
    assert not {"lurker", "cloaked"} & set(
        json.dumps(viewer.frames).lower().replace('"', " ").split()
    )


async def test_revealing_and_hiding_look_like_arriving_and_leaving(site, table):
    viewer = await site.peer(table.viewer)
    await table.call("combatant.update", id="lurker", hidden=False)
    await table.call("combatant.put", id="lurker", sheet={"might": 3}, hidden=True)
    (arrived,), (left,) = (event["changes"] for event in await viewer.heard())
    assert (arrived["type"], arrived["name"], "sheet" in arrived) == ("combatant", "Lurker", False)
    assert left == {"type": "removed", "combatant": "lurker"}


async def test_only_the_gm_and_its_owner_read_an_npcs_sheet(site, table):
    async def sheets(key):
        seen = (await site.call(key, "table.get"))["combatants"]
        return {name for name, one in seen.items() if "sheet" in one}

    assert await sheets(table.viewer) == {"hero", "ally"}
    assert await sheets(await table.player("thug")) == {"hero", "ally", "thug"}
    viewer = await site.peer(table.viewer)
    await table.call("combatant.put", id="thug", sheet={"might": 7})
    assert [event["changes"] for event in await viewer.heard()] == [[]]


async def test_a_players_odds_may_not_rest_on_a_sheet_that_they_cannot_read(site, table):
    player = await table.player("hero")
    request = {"method": "toy.strike", "params": BY_HERO}
    await table.call("combatant.update", id="thug", status={"hit_points": 11})
    with refused("forbidden", "a sheet that you cannot see"):
        await site.call(player, "odds", **request)
    await table.call("table.configure", rules={"open_odds": True})
    before = await table.call("table.get")
    assert abs((await site.call(player, "odds", **request))["chances"]["felled"] - 3 / 36) < 1e-12
    assert await table.call("table.get") == before


async def test_a_hidden_combatants_turn_does_not_hide_the_dice_that_came_before_it(
    site, table, monkeypatch
):
    monkeypatch.setattr(TOY, "round_ends", lambda play: play.roll_plain("fate", 1, 6))
    faces = {"initiative.lurker": [15], "initiative.hero": [5]}
    await table.call("encounter.start", combatants=["hero", "lurker"], faces=faces)
    viewer = await site.peer(table.viewer)
    await table.call("round.next")
    [event] = await viewer.heard()
    assert (event["summary"], list(event["rolls"])) == ("Round 2", ["fate"])
    assert "lurker" not in json.dumps(event).lower()
