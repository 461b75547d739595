"""Edge of the Empire from chat, through the extension, to the server and back to the tokens."""

import json

from tests.roll20 import casts


async def test_an_evening(game, begin_in_chromium):
    vex = await game.character("Vex", casts.VEX, game.ana)
    gang = await game.character("Gang", casts.GANG)
    hero = await game.token("Vex", vex)
    mooks = await game.token("Gang", gang, (14, 10))
    ambush = await game.token("Ambush", gang, (20, 20), layer="gmlayer")
    skiff = await game.token("Skiff", await game.character("Skiff", casts.SKIFF))
    table = (await begin_in_chromium("ffg", rules={"player_faces": True})).table

    await game.say(game.gm, "!ht sync", hero, mooks, skiff, expect="In step")
    seated = table.call("table.get")["combatants"]
    sheet = seated[vex]["sheet"]
    assert sheet["skills"] == {"cool": 2, "streetwise": 3, "ranged (light)": 2, "Sabacc": 1}
    assert sheet["skill_characteristics"] == {"lightsaber": "willpower", "Sabacc": "cunning"}
    arms = [(w["skill"], w["damage"], w["add_brawn"]) for w in sheet["weapons"]]
    assert arms == [("ranged (light)", 6, False), ("melee", 1, True)]
    assert (sheet["durable"], seated[vex]["status"]["wounds"]) == (2, 2)
    assert seated[mooks]["sheet"]["minions"] == {"count": 3, "skills": ["ranged (light)"]}
    assert seated[skiff]["sheet"]["handling"] == -1
    await game.shows(skiff, bar1_value=1, bar1_max=8)
    await game.shows(mooks, bar1_max=15, statusmarkers="all-for-one@3")

    # Looking at another tab does not turn a character into a vehicle.
    await game.do("create", "attribute", {"_characterid": vex, "name": "pcgm", "current": 2})

    # Two successes and two Advantage: 8 damage, less soak 2, fells one minion.
    since = len(game.chat)
    shot = f"!ht attack pistol {mooks} faces.check=2,2,8,1"
    await game.say(game.ana, shot, expect="2 Success, 2 Advantage", to=None)
    await game.shows(mooks, bar1_value=6, statusmarkers="all-for-one@2")
    offers = await game.card("What next?", since, game.ana)
    assert "What next?" not in game.seen_by(game.ben)
    await game.press(game.ana, offers, "Boost", expect="Vex", to=None)
    await game.press(game.ana, offers, "Boost", expect="used already", to=game.ana)
    assert table.status(vex)["unspent"]["advantage"] == 1

    await game.say(game.gm, "!ht damage 9", hero)
    await game.shows(hero, bar1_value=8, bar1_max=12)
    assert (await game.attribute(vex, "wounds"))["current"] == 8
    await game.say(game.gm, "!ht destiny light=2 dark=1", expect="2 light, 1 dark")
    await game.say(game.ana, "!ht destiny light=9", expect="Only the GM")
    await game.say(game.ana, "!ht destiny", expect="2 light 1 dark", to=game.ana)

    # The tracker is for all to read, so it has no slot for the ambush.
    rolls = {hero: "4,4", mooks: "2", ambush: "1"}
    faces = " ".join(f"faces.initiative.{token}={dice}" for token, dice in rolls.items())
    await game.say(game.gm, f"!ht start {faces}", hero, mooks, ambush)
    await game.tracker_shows("PC slot 1: Vex", "NPC slot 2")
    rows = json.loads((await game.get("root"))["turnorder"])
    await game.set("root", turnorder=json.dumps(rows[::-1]))
    await game.say(game.gm, "!ht claim", mooks)
    await game.tracker_shows("NPC slot 2: Gang", "PC slot 1")
    await game.say(game.gm, "!ht end")
    await game.tracker_shows()
    assert "Ambush" not in game.seen_by(game.ana)
