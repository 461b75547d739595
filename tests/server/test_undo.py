"""Undo and amend."""

from tests.server.conftest import ToyTable
from tests.support.casts import cast_of
from tests.support.server import ADMIN_KEY, refused


async def state(table):
    return {**await table.call("table.get"), "seq": None}


async def test_undo_is_an_event_with_ordinary_changes_and_marks_the_log(table):
    struck = await table.strike(4, choices={"duck": "yes"})
    undone = await table.call("undo")
    assert undone["summary"] == "Undone: Thug strikes for 4"
    assert undone["changes"][-1] == {"type": "unmove", "combatant": "hero", "seq": struck["seq"]}
    hero = next(change for change in undone["changes"] if change["combatant"] == "hero")
    assert (hero["status"]["hit_points"], hero["status"]["conditions"]) == (20, {})
    assert (await table.call("log.get", seq=struck["seq"]))["events"] == [
        {**struck, "undone": True}
    ]


async def test_undo_goes_120_deep_across_a_restart_and_then_says_that_nothing_is_left(site, table):
    first = await state(table)
    for _ in range(120):
        await table.call("round.next")
    await site.restart()
    for _ in range(120):
        await table.call("undo")
    assert await state(table) == first
    for _ in range(4):
        await table.call("undo")
    assert (await state(table))["combatants"] == {}
    with refused("not_allowed", "nothing left"):
        await table.call("undo")


async def test_next_undo_next_is_the_same_as_one_next(table):
    await table.call("encounter.start", combatants=["hero", "thug"])
    await table.call("condition.add", target="hero", name="Pinned", rounds=2)
    await table.call("round.next")
    once = await state(table)
    await table.call("undo")
    await table.call("round.next")
    assert await state(table) == once


async def test_undo_never_rewinds_the_dice(table):
    totals = set()
    for _ in range(8):
        totals.add((await table.call("toy.strike", attacker="hero", targets=[]))["summary"])
        await table.call("undo")
    assert len(totals) > 1


async def test_a_cards_undo_reaches_past_results_that_do_not_build_on_it(table):
    struck = await table.strike(4)
    await table.call("roll.report", pool="1d6", total=2)
    await table.call("combatant.put", id="newcomer", sheet={})
    await table.strike(1, attacker="ally")
    with refused("not_allowed", 'First undo "Ally strikes for 1"'):
        await table.call("undo", seq=struck["seq"])
    await table.call("undo")
    await table.call("undo", seq=struck["seq"])
    assert (await table.hit_points(), await table.hit_points("newcomer")) == (20, 20)
    with refused("not_found", "undone already"):
        await table.call("undo", seq=struck["seq"])


async def test_undoing_a_secret_keeps_it_secret(site, table):
    await table.strike(4, visibility="blind")
    viewer = await site.peer(table.viewer)
    await table.call("undo")
    assert [event.keys() for event in await viewer.heard()] == [{"seq", "changes"}]


async def test_amend_plays_the_request_again_with_the_same_dice_as_one_event(table):
    first = await state(table)
    struck = await table.call("toy.strike", attacker="hero", targets=["ally"])
    amended = await table.call("amend", params={"targets": ["thug"]})
    left = 20 - struck["rolls"]["damage"]["total"]
    assert (amended["rolls"], amended["undoes"]) == (struck["rolls"], [struck["seq"]])
    assert {c["combatant"]: c["status"]["hit_points"] for c in amended["changes"]} == {
        "ally": 20,
        "thug": left,
    }
    await table.call("undo")
    assert await state(table) == first


async def test_amend_keeps_typed_faces_and_rolls_only_the_dice_that_are_missing(table):
    await table.strike(4, target="ally")
    roll = (await table.call("amend", params={"attacker": "hero"}))["rolls"]["damage"]
    assert (roll["dice"][0]["face"], len(roll["dice"]), roll["manual"]) == (4, 2, True)
    await table.call("amend", params={"faces": {"damage": [1, 2]}})
    assert await table.hit_points("ally") == 17


async def test_a_refused_amend_leaves_the_first_result_standing(table):
    await table.strike(4)
    with refused("invalid_params"):
        await table.call("amend", params={"cover": "half"})
    assert await table.hit_points() == 16
    with refused("not_allowed", "no roll to amend"):
        await table.call(
            "amend", seq=(await table.call("combatant.put", id="new", sheet={}))["seq"]
        )


async def test_undo_and_amend_look_past_reported_rolls_and_amend_past_upkeep(table):
    await table.strike(4)
    await table.call("combatant.put", id="newcomer", sheet={})
    await table.call("roll.report", pool="1d6", total=2)
    await table.call("amend", params={"choices": {"duck": "yes"}})
    assert await table.hit_points() == 18
    await table.call("roll.report", pool="1d6", total=2)
    await table.call("undo")
    assert await table.hit_points() == 20


async def test_amend_does_not_let_a_players_answer_count_for_someone_else(site):
    key_npc = {**cast_of("d6")["thug"], "kind": "key_npc", "status": {"character_points": 5}}
    made = await site.call(
        ADMIN_KEY, "table.create", name="T", game="d6", packs=[], rules={"player_faces": True}
    )
    table = ToyTable(site, made)
    await table.call("combatant.put", id="kira", **cast_of("d6")["kira"])
    await table.call("combatant.put", id="boss", **key_npc)
    faces = {"attack": [5] * 5, "damage": [3] * 4, "resist": [3, 3]}
    shot = {"attacker": "kira", "target": "boss", "weapon": "pistol", "meters": 5, "faces": faces}
    first = await site.call(
        await table.player("kira"), "d6.attack", **shot, choices={"resist_points": 3}
    )
    amended = await table.call("amend")
    assert (amended["outcome"], amended["changes"]) == (first["outcome"], [])


async def test_a_removal_stands_in_the_way_of_undoing_what_came_before(table):
    await table.call("encounter.start", combatants=["hero", "thug"])
    ended = await table.call("encounter.end")
    await table.call("combatant.remove", id="thug")
    with refused("not_allowed", "Thug leaves the table"):
        await table.call("undo", seq=ended["seq"])


async def test_undo_looks_past_the_sheets_that_a_bridge_sends_by_itself(site, table):
    bridge = await site.peer(table.gm, apply=True)
    await table.strike(4)
    await bridge.call("combatant.put", id="newcomer", sheet={})
    await bridge.call("combatant.put", id="hero", sheet={"might": 5})
    assert (await table.call("undo"))["summary"] == "Undone: Thug strikes for 4"
    seen = (await table.call("table.get"))["combatants"]
    assert (seen["hero"]["status"]["hit_points"], seen["hero"]["sheet"]) == (20, {"might": 5})
    await table.strike(4)
    await bridge.call("combatant.put", id="hero", name="Renamed", sheet={})
    assert (await table.call("undo"))["summary"] == "Undone: Renamed is updated"
