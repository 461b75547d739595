"""D6 from chat, through the extension, to the server and back to the tokens."""

import json

from tests.roll20 import casts
from tests.roll20.stand_in import CELL, SETTLE_MS, until

# 25 hits at short range, and 14 damage against 8 is a wound.
A_WOUND = "faces.attack=5,5,5,5,5 faces.damage=4,4,3,3"
SETTINGS = {"packs": ["companion"], "rules": {"player_faces": True}}


async def cast(game):
    kira = await game.character("Kira", casts.KIRA, game.ana)
    thug = await game.character("Thug", casts.THUG)
    hero = await game.token("Kira", kira, statusmarkers="purple@2")
    first = await game.token("Thug", thug, (10, 20))
    second = await game.token(casts.AWKWARD, thug, (14, 10))
    return kira, thug, hero, first, second


async def test_a_firefight(game, begin_in_chromium):
    kira, thug, hero, first, second = await cast(game)
    evening = await begin_in_chromium("d6", **SETTINGS)
    table = evening.table
    for _ in range(2):
        await game.say(game.gm, "!ht setup", expect="Token actions")
    macros = await game.do("find", {"_type": "macro", "istokenaction": True, "visibleto": "all"})
    assert [one["name"] for one in macros] == ["HT-Menu", "HT-Attack", "HT-Skills", "HT-Move"]

    menu = await game.say(game.ana, macros[1]["action"], hero, expect="Pistol", to=game.ana)
    sheet = table.call("table.get")["combatants"][kira]["sheet"]
    assert (sheet["attributes"]["strength"], sheet["armor"]["physical"]) == ("3D+1", "1D")
    skills = {"blaster": "5D", "dodge": "4D", "sneak": "4D+1", "climbing/jumping": "4D"}
    assert sheet["skills"] == skills
    assert sheet["specializations"] == [{"skill": "blaster", "name": "holdout", "code": "6D+1"}]
    assert [(one["name"], one["range"]) for one in sheet["weapons"]] == [("Pistol", "3-10/30/120")]

    # The mook's choice goes to the GM, and a player cannot answer it.
    prompt = await game.press(game.ana, menu, "Pistol", second, typed=A_WOUND, expect="react?")
    assert prompt.to == "gm"
    since = len(game.chat)
    await game.press(game.ana, prompt, "Dodge", expect="Holotable", to=game.ana)
    assert len(table.call("table.get")["prompts"]) == 1
    resist = "faces.resist=4,4"
    card = await game.press(game.gm, prompt, "No reaction", typed=resist, expect="= 25", to=None)
    assert "= 8" in card.text
    assert casts.AWKWARD in card.text
    assert "Short range" in card.text
    await game.shows(second, bar1_value=1, bar1_max=5)
    assert "half-heart" in (await game.get(second))["statusmarkers"]
    assert not any("inlinerolls" in message for message in game.chat[since:])
    assert (await game.get(first))["bar1_value"] == ""
    assert not await game.attribute(thug, "WoundLevel")

    await game.say(game.gm, "!ht undo")
    await game.shows(second, bar1_value=0, statusmarkers="")

    # A player has a player's rights, and only over their own tokens.
    await game.say(game.ben, f"!ht attack pistol {first}", hero, expect="do not control Kira")
    await game.say(game.ben, f"!ht d6.roll actor={hero} skill=dodge", expect="do not control Kira")
    await game.say(game.ana, "!ht damage 30", first, expect="Only the GM")
    await game.say(game.ana, "!ht bind", hero, expect="Only the GM")
    await game.say(game.gm, "!ht key.create role=gm name=x", expect='no "key.create"')
    await game.say(game.ana, "!ht skill blastr", expect="blaster", to=game.ana)

    await game.say(game.ana, "!ht odds roll 1D vs 4", expect="50.0% Success", to=game.ana)
    skills = await game.say(game.ana, "!ht skill", expect="Dodge")
    options = await game.press(game.ana, skills, "With options", expect="Dodge")
    answers = {"Difficulty": "Very Difficult", "Character points": "1"}
    typed = "faces.check=2,2,2,2,3 ask=no"
    await game.press(game.ana, options, "Dodge", answers=answers, typed=typed, expect="= 11")
    await game.shows(hero, bar2_value=14)
    assert (await game.attribute(kira, "characterPoints"))["current"] == 14

    # What starts in the console shows here, and the GM's own marker stays.
    table.call(
        "d6.damage", target=kira, amount=15, faces={"resist": [2, 2, 2, 2]}, damage_type="physical"
    )
    await game.shows(hero, bar1_value=1)
    assert (await game.get(hero))["statusmarkers"].startswith("purple@2,half-heart")
    assert (await game.attribute(kira, "WoundLevel"))["current"] == "1"

    # And hand edits go the other way.
    evening.tab.lose = lambda text: text.startswith("!ht-relay")
    await game.set(hero, bar1_value="0", bar3_value="3", statusmarkers="purple@2,sleepy")
    await until(lambda: "unconscious" in table.status(kira)["conditions"], "the marker")
    assert (table.status(kira)["wounds"], table.status(kira)["force_points"]) == ("healthy", 3)
    # The first edit's result comes back only after a second edit, and must not undo that.
    await game.set(hero, statusmarkers="")
    evening.tab.lose = lambda text: False
    await until(lambda: not table.status(kira)["conditions"], "the marker's removal")

    # One speed action is 10 m, which is five cells of this page.
    moves = await game.say(game.ana, "!ht move", expect="Move 10 m")
    typed = "faces.movement=5,5,5,5 ask=no"
    await game.press(game.ana, moves, "toward", first, typed=typed, expect="moves")
    await game.shows(hero, left=10 * CELL, top=15 * CELL)
    table.call("undo")
    await game.shows(hero, left=10 * CELL, top=10 * CELL)

    volley = await game.say(game.gm, "!ht attack", first, second, expect="Pistol")
    await game.press(game.gm, volley, "Pistol", hero, typed="ask=no", expect="Kira", to=None)
    attackers = table.call("log.get")["events"][-1]["params"]["attackers"]
    assert attackers == [{"id": first, "meters": 20}, {"id": second, "meters": 8}]

    await game.do("remove", second)
    await until(lambda: second not in table.call("table.get")["combatants"], "the mook to go")


async def test_secrets_and_the_tracker(game, begin):
    kira, thug, hero, first, second = await cast(game)
    sniper = await game.token("Sniper", thug, (10, 13), layer="gmlayer")
    table = (await begin("d6", {"echoes": False}, **SETTINGS)).table
    quietly = "ask=no faces.check"

    since = len(game.chat)
    await game.say(
        game.ana, f"!ht private skill sneak {quietly}=5,5,4,4", expect="= 19", to=game.ana
    )
    await game.say(game.ana, f"!ht blind skill sneak {quietly}=5,5,5,5", expect="Only the GM sees")
    await game.card("= 21", since, "gm")
    assert "21" not in game.seen_by(game.ana, since)
    assert game.seen_by(game.ben, since) == ""
    await game.say(game.ana, "!ht roll 2D visibility=whisper", expect="visibility", to=game.ana)

    # To a player a token on the GM's layer does not exist, whatever it does.
    shot = "ask=no faces.attack=5,5,5 faces.damage=5,5,3,3 faces.resist=3,3,3"
    await game.say(game.gm, f"!ht attack pistol {hero} {shot}", sniper, expect="Sniper", to="gm")
    await game.shows(hero, bar1_value=1)
    await game.say(game.ana, f"!ht d6.attack target={sniper} weapon=pistol", expect="no combatant")
    await game.set(hero, bar1_value=0)
    await until(lambda: table.status(kira)["wounds"] == "healthy", "the edit")

    rolls = {hero: "5,5,5", sniper: "5,5", first: "4,4", second: "2,2"}
    faces = " ".join(f"faces.initiative.{token}={dice}" for token, dice in rolls.items())
    await game.say(game.gm, f"!ht start ask=no group_npcs=no {faces}", hero, sniper, first)
    await game.card("Round 1", since)
    await game.tracker_shows(hero, sniper, first)
    rows = await game.tracker_rows()
    assert [(row["pr"], row["_pageid"]) for row in rows] == [(n, game.page) for n in (2, 1.5, 1)]

    def order():
        return table.call("table.get")["order"]

    await game.edit_tracker(lambda rows: [*rows, {"id": "-1", "pr": 3, "custom": "Bomb"}])
    await game.edit_tracker(lambda rows: rows[1:] + rows[:1])
    await game.tracker_shows(sniper, first, hero, "Bomb")
    assert table.call("table.get")["turn"] == sniper
    await game.edit_tracker(lambda rows: [rows[0], rows[2], rows[1], rows[3]])
    await until(lambda: order() == [first, sniper, kira], "the new order")
    await game.edit_tracker(lambda rows: [row for row in rows if row["id"] != first])
    await until(lambda: order() == [sniper, kira], "the thug to leave")
    await game.tracker_shows(sniper, hero, "Bomb")
    for player in (game.ana, game.ben):
        assert "Sniper" not in game.seen_by(player)
    assert "Sniper" not in json.dumps(table.server.call(table.viewer, "log.get"))

    await game.set(sniper, layer="objects")
    await until(lambda: sniper in table.server.call(table.viewer, "table.get")["order"], "him")
    await game.set("root", turnorder="[]")
    await until(lambda: not table.call("table.get")["encounter"], "the encounter's end")
    row = {"id": second, "pr": "0", "custom": "", "_pageid": game.page}
    await game.edit_tracker(lambda _: [row])
    await until(lambda: table.call("log.get")["events"][-1]["method"] == "encounter.start", "start")


async def test_sheets_and_tokens(game, begin):
    kira, thug, hero, first, _ = await cast(game)
    ship = await game.token("Wanderer", await game.character("Ship", casts.FREIGHTER), (50, 50))
    other = await game.token("Raider", (await game.get(ship))["represents"], (50, 62))
    bare = await game.token("Shadow", controlledby=game.ben)
    cast_list = {"oren": {"name": "Oren", "kind": "pc", "sheet": {"skills": {"sneak": "7D"}}}}
    table = (await begin("d6", cast=cast_list, **SETTINGS)).table

    await game.say(game.ben, "!ht", bare, expect="Shadow has no sheet")
    choices = await game.say(game.gm, "!ht bind", bare, expect="Who is Shadow?")
    await game.press(game.gm, choices, "Oren", expect="now Oren")
    await game.say(game.ben, "!ht skill sneak ask=no", expect="7D", to=None)
    await game.set(bare, bar2_value=4)
    await until(lambda: table.status("oren")["character_points"] == 4, "the bound token's edit")

    # Twelve cells are twelve space units, which is the laser's medium range.
    await game.say(game.gm, f"!ht attack laser {other} ask=no", ship, expect="Medium range")
    assert table.call("table.get")["combatants"][ship]["kind"] == "vehicle"

    # Advancement lands on the sheet, so that the next reading does not take it away.
    await game.say(game.ana, "!ht d6.advance skill=dodge", expect="4D+1")
    await game.say(game.ana, "!ht d6.advance skill=bargain", expect="3D+1")

    async def skills():
        found = await game.do("find", {"_type": "attribute", "_characterid": kira})
        return {one["name"]: one["current"] for one in found if "_-" in one["name"]}

    stored = await skills()
    assert stored["repeating_dexskills_-Mrow000000000000002_dexskillpip"] == 1
    [row] = [name.removesuffix("name") for name, value in stored.items() if value == "bargain"]
    # The dice box starts at 3.
    assert (stored.get(f"{row}dice", 3), stored[f"{row}pip"]) == (3, 1)
    assert row.startswith("repeating_perckills_")
    assert "climbing/jumping" not in stored.values()
    await game.say(game.gm, "!ht undo", expect="bargain")
    assert "bargain" not in (await skills()).values()

    # An edited sheet reaches the server unasked. An odd box is explained to the GM alone.
    await game.type_in(kira, "move", 12)
    await game.do("elapse", SETTLE_MS)
    await until(lambda: table.call("table.get")["combatants"][kira]["sheet"]["move"] == 12, "Move")
    await game.type_in(thug, "strength", "[[2d6]] @{")
    since = len(game.chat)
    await game.say(game.ana, f"!ht attack pistol {first} ask=no", expect="Kira", to=None)
    remark = await game.card("strength: [[2d6]] @{ (not a number)", since, "gm")
    assert "not a number" not in game.seen_by(game.ana)
    report = await game.press(game.gm, remark, "Check it", expect="✕ Left out strength")
    assert "✓ Weapons Pistol" in report.text
    assert "✓ Bar 1 Shows Wounds" in report.text
    await game.set(game.page, scale_units="parsecs")
    await game.say(game.ana, "!ht check", hero, expect="✕ Scale")

    # The sheet's own buttons are reported when public, and get no second card.
    dice = {"type": "R", "dice": 2, "sides": 6, "results": [{"v": 3}, {"v": 5}]}
    results = {"type": "V", "total": 9, "rolls": [dice, {"type": "M", "expr": "+1"}]}
    roll = {
        **{"who": "Kira", "playerid": game.ana, "rolltemplate": "swd6"},
        "content": "{{name=Con}} {{Roll=$[[0]]}}",
        "inlinerolls": [{"expression": "2d6cf0cs7 + 1[Pips]", "results": results}],
    }
    since, seq = len(game.chat), table.call("table.get")["seq"]
    await game.do("hear", roll | {"type": "whisper", "target": "gm"})
    await game.do("hear", roll | {"type": "general"})
    await until(lambda: table.call("table.get")["seq"] > seq, "the report")
    await game.say(game.ana, "!ht roll 1D ask=no", expect="1D")
    [report, _] = table.call("log.get", after=seq)["events"]
    assert (report["summary"], report["actor"]) == ("Kira rolls Con: 9", kira)
    assert [die["face"] for die in report["rolls"]["reported"]["dice"]] == [3, 5]
    assert report["rolls"]["reported"]["pool"] == "2d6+1"
    assert len(game.cards(since)) == 1
