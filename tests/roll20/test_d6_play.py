"""A D6 chase, the Force, and the buttons and edits that must not do more than was meant."""

import json

from tests.roll20 import casts
from tests.roll20.stand_in import CELL, SETTLE_MS, until

SETTINGS = {"packs": ["companion", "supplemental"], "rules": {"player_faces": True}}


def latest(table):
    return table.call("log.get", limit=1)["events"][-1]


def seated(table):
    return table.call("table.get")["combatants"]


async def test_a_chase(game, begin):
    kira = await game.character("Kira", casts.KIRA, game.ana)
    skiff = await game.character("Skiff", casts.LANDSPEEDER, game.ana)
    patrol = await game.character("Patrol", casts.LANDSPEEDER)
    hero = await game.token("Kira", kira, (11, 10))
    ride = await game.token("Skiff", skiff, (10, 10))
    near = await game.token("Near", patrol, (10, 30))
    far = await game.token("Far", patrol, (10, 50))
    table = (await begin("d6", **SETTINGS)).table

    card = await game.say(game.ana, "!ht board pilot", hero, expect="Pick the vehicle")
    await game.press(game.ana, card, "Pick", ride, expect="aboard Skiff as pilot", to=None)
    sheet = seated(table)[skiff]["sheet"]
    assert (sheet["scale"], sheet["hull"], sheet["move"]) == ("speeder", "2D+1", 150)
    assert [(one["damage"], one["range"]) for one in sheet["weapons"]] == [("3D", "3-50/100/300")]

    card = await game.say(game.ana, "!ht chase", ride, expect="Pick the quarry")
    await game.press(game.ana, card, "Pick", near, expect="Only the GM")
    card = await game.say(game.gm, "!ht chase", near, far, expect="Pick the quarry")
    await game.press(game.gm, card, "Pick", ride, expect="A chase begins", to=None)
    assert table.call("table.get")["chase"] == {skiff: 80, near: 40, far: 0}

    # Kira's Mechanical 3D, a speed code of 3D and 1D of maneuverability. An action is 250 m.
    moves = await game.say(game.ana, "!ht move", ride, expect="Move 750 m")
    await game.press(game.ana, moves, "Move 500 m", typed="ask=no difficulty=1", expect="moves")
    assert table.call("table.get")["chase"][skiff] == 580
    await game.say(game.gm, "!ht move 250 ask=no difficulty=1", near, expect="290 m behind Skiff")
    await game.shows(ride, left=10 * CELL, top=10 * CELL)

    # On the map these are still 40 m apart, which would be short range.
    shot = await game.say(game.gm, f"!ht attack cannon {ride} ask=no", near, expect="range")
    assert "The gap in the chase is 290 m" in shot.text
    assert "Long range" in shot.text
    await game.say(game.gm, "!ht undo", expect="Undone")
    await game.say(game.ana, f"!ht attack pistol {near} ask=no", hero, expect="At 290 m")
    await game.say(game.gm, f"!ht do ram {ride} ask=no", far, expect="580 m")
    # A chase needs no map, and an onlooker who is selected too takes no part in a ram.
    onlooker = await game.token("Onlooker", patrol, (90, 90))
    units = (await game.get(game.page))["scale_units"]
    await game.set(game.page, scale_units="parsecs")
    await game.say(game.gm, f"!ht do ram {ride} ask=no", far, onlooker, expect="580 m")
    await game.set(game.page, scale_units=units)

    await game.say(game.gm, "!ht endchase", expect="The chase ends")
    await game.say(game.gm, f"!ht chase {ride} meters=far", near, expect="plain number")
    card = await game.say(game.gm, "!ht chase meters=500", near, expect="Pick the quarry")
    await game.press(game.gm, card, "Pick", ride, expect="Skiff at 500 m, Near at 0 m")
    await game.say(game.gm, "!ht endchase", expect="The chase ends")
    await game.say(game.ana, "!ht disembark", hero, expect="Kira leaves Skiff")

    # The page is 200 m square. A move keeps its direction, and ends where the page does.
    await game.set(far, rotation=135)
    await game.say(game.gm, "!ht move 250 ask=no difficulty=1", far, expect="109 m still to go")
    await game.shows(far, left=60 * CELL, top=100 * CELL)


async def test_the_force_and_the_sheet(game, begin):
    jedi = await game.character("Sela", casts.JEDI, game.ana)
    thug = await game.character("Thug", casts.THUG)
    hero = await game.token("Sela", jedi, (20, 20))
    east = await game.token("East", thug, (22, 20))
    north = await game.token("North", thug, (20, 17))
    table = (await begin("d6", {"workers": True}, **SETTINGS)).table

    async def powers():
        found = await game.do("find", {"_type": "attribute", "_characterid": jedi})
        return sorted(one["current"] for one in found if one["name"].endswith("powername"))

    async def ledger():
        found = await game.do("find", {"_type": "attribute", "_characterid": jedi})
        return [int(one["current"]) for one in found if one["name"].endswith("_cp_amount")]

    # This sheet keeps a ledger of points, and the armor that was dragged to the top is worn.
    await game.say(game.ana, '!ht d6.advance power="Force Push"', expect="gains force push")
    assert await powers() == ["Concentration", "Telekinesis", "force push"]
    assert (await game.attribute(jedi, "cp_spent"))["current"] == 12 - 5
    assert await ledger() == [5, 7, -5]
    assert (await game.attribute(jedi, "characterPoints"))["current"] == 99
    assert "cp_spent" in await game.do("worked")
    assert seated(table)[jedi]["sheet"]["armor"]["name"] == "Robe"

    menu = await game.say(game.ana, "!ht do", expect="Force Push")
    faces = f"faces.alter=5,5,5,5 faces.oppose.{east}=2,2 faces.oppose.{north}=2,2 ask=no"
    await game.press(game.ana, menu, "×2", east, north, typed=faces, expect="not your roll")
    await game.press(game.gm, menu, "×2", east, north, typed=faces, expect="thrown")
    push = latest(table)
    assert push["params"]["targets"] == [{"id": east, "meters": 4}, {"id": north, "meters": 6}]
    thrown = {key: one["meters"] * CELL / 2 for key, one in push["outcome"]["targets"].items()}
    assert all(thrown.values())
    await game.shows(east, left=round(22 * CELL + thrown[east]), top=20 * CELL)
    await game.shows(north, left=20 * CELL, top=round(17 * CELL - thrown[north]))
    await game.say(game.gm, "!ht undo", expect="Undone")
    await game.shows(east, left=22 * CELL)

    moves = await game.say(game.ana, "!ht move", expect="Move 10 m")
    await game.press(game.ana, moves, "away", east, typed="ask=no difficulty=1", expect="moves")
    await game.shows(hero, left=15 * CELL, top=20 * CELL)

    # An undo that meets the reading of an edited sheet leaves the edit alone.
    await game.type_in(jedi, "move", 12)
    move = (await game.attribute(jedi, "move"))["_id"]
    await game.do("elapse", SETTLE_MS)
    await until(lambda: seated(table)[jedi]["sheet"]["move"] == 12, "the edit")
    await game.say(game.gm, f"!ht undo seq={latest(table)['seq']}", expect="Sela is updated")
    assert (await game.get(move))["current"] == 12
    await game.set(move, current=10)
    while "force push" in seated(table)[jedi]["sheet"]["powers"]:
        await game.say(game.gm, "!ht undo", expect="Undone")
    assert await powers() == ["Concentration", "Telekinesis"]
    assert (await game.attribute(jedi, "cp_spent"))["current"] == 12
    assert await ledger() == [5, 7]


async def test_nothing_more_or_less_than_was_meant(game, begin):
    lord = await game.character("Lord Varn", casts.THUG | {"WoundLevel": 0})
    wounds = (await game.attribute(lord, "WoundLevel"))["_id"]
    stranger = await game.token("Hooded stranger", lord, bar1_link=wounds)
    thug = await game.character("Thug", casts.THUG)
    mooks = [await game.token("Thug", thug) for _ in range(2)]
    old_rows = [{"id": one, "pr": 1, "custom": "", "_pageid": game.page} for one in mooks]
    await game.set("root", turnorder=json.dumps(old_rows))
    table = (await begin("d6")).table
    await game.say(game.gm, "!ht sync", expect="In step")

    await game.say(game.gm, "!ht roll 2D ask=no", stranger, expect="Hooded stranger", to=None)
    assert "Varn" not in game.seen_by(game.ana)
    assert "Varn" not in json.dumps(table.server.call(table.viewer, "table.get"))

    # Tidying away an old fight's rows starts no new one.
    await game.set("root", turnorder=json.dumps(old_rows[:1]))
    await game.say(game.gm, "!ht condition prone", *mooks)
    for mook in mooks:
        await game.shows(mook, statusmarkers="back-pain")
    assert not table.call("table.get")["encounter"]

    dice = {"type": "R", "dice": 2, "sides": 6, "results": [{"v": 2, "d": True}, {"v": 5}]}
    content = json.dumps({"type": "V", "total": 5, "rolls": [dice]})
    roll = {"who": "Ben Two", "playerid": game.ben, "origRoll": "2d6kh1", "content": content}
    seq = table.call("table.get")["seq"]
    for kind in ("gmrollresult", "rollresult"):
        await game.do("hear", roll | {"type": kind})
    await game.say(game.ben, "!ht prompts", expect="No choice")
    [report] = table.call("log.get", after=seq)["events"]
    shown = report["rolls"]["reported"]
    assert "Ben Two" in report["summary"]
    assert (shown["pool"], shown["total"]) == ("2d6kh1", 5)
    assert [(die["face"], die["counted"]) for die in shown["dice"]] == [(2, False), (5, True)]
