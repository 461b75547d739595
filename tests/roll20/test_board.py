"""The tracker's sort, a page's cells, and whose roll a sheet's button was."""

from tests.roll20 import casts
from tests.roll20.stand_in import CELL, until

SORTED = "Sorting does not change"


async def test_sorting_the_tracker_changes_neither_the_order_nor_the_turn(game, begin):
    thug = await game.character("Thug", casts.THUG)
    tokens = [await game.token(name, thug) for name in "BACD"]
    table = (await begin("d6")).table
    rolls = zip(tokens, ("5,5", "4,4", "3,3", "2,2"), strict=True)
    faces = " ".join(f"faces.initiative.{token}={dice}" for token, dice in rolls)
    await game.say(game.gm, f"!ht start ask=no group_npcs=no {faces}", *tokens)

    async def by_name():
        names = dict(zip(tokens, "BACD", strict=True))
        await game.edit_tracker(lambda rows: sorted(rows, key=lambda row: names[row["id"]])[::-1])

    # On the last turn of a round, a sort by fixed places would look just like the arrow.
    for turn in range(4):
        shown = tokens[turn:] + tokens[:turn]
        await game.tracker_shows(*shown)
        await game.sort_tracker(descending=True)
        assert await game.tracker() == shown
        since = len(game.chat)
        await (game.sort_tracker(descending=False) if turn else by_name())
        await game.card(SORTED, since, "gm")
        await game.tracker_shows(*shown)
        now = table.call("table.get")
        assert (now["order"], now["turn"], now["round"]) == (tokens, tokens[turn], 1)
        await game.edit_tracker(lambda rows: rows[1:] + rows[:1])
        await until(lambda now=now: table.call("table.get")["turn"] != now["turn"], "the arrow")


async def test_cells_of_another_width_and_sheet_rolls(game, begin):
    kira = await game.character("Kira", casts.KIRA, game.ana)
    hero = await game.token("Kira", kira)
    thug = await game.token("Thug", await game.character("Thug", casts.THUG), (14, 10))
    table = (await begin("d6")).table

    def latest():
        return table.call("log.get", limit=1)["events"][-1]

    # The tokens are 280 pixels apart, and a cell is 2 m. A page with no grid has a width of 0.
    for width, meters in ((0, 8), (0.5, 16)):
        await game.set(game.page, snapping_increment=width)
        await game.say(game.gm, f"!ht attack pistol {thug} ask=no", hero, expect="range", to=None)
        assert latest()["params"]["meters"] == meters
        await game.say(game.gm, "!ht undo", expect="Undone")
    await game.say(game.gm, "!ht move 10 ask=no difficulty=1", hero, expect="moves")
    await game.shows(hero, top=10 * CELL - 5 * CELL // 2)

    dice = {"type": "R", "dice": 1, "sides": 6, "results": [{"v": 4}]}
    results = {"type": "V", "total": 4, "rolls": [dice]}
    roll = {"type": "general", "content": "{{name=Con}} $[[0]]"}
    roll["inlinerolls"] = [{"expression": "1d6", "results": results}]
    for said, actor in (
        ({"who": "Ana", "playerid": game.ana, "rolledByCharacterId": kira}, kira),
        ({"who": "Ben Two", "playerid": game.ben, "rolledByCharacterId": kira}, None),
        ({"who": "Kira (GM)", "playerid": game.gm}, kira),
        ({"who": "Dungeon Keeper (GM)", "playerid": game.gm}, None),
    ):
        seq = latest()["seq"]
        await game.do("hear", roll | said)
        await until(lambda seq=seq: latest()["seq"] > seq, "the report")
        assert latest().get("actor") == actor
    assert latest()["summary"] == "Dungeon Keeper rolls Con: 4"
