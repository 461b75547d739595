"""Saga Edition from chat, through the extension, to the server and back to the tokens."""

from tests.roll20 import casts
from tests.roll20.stand_in import until


async def test_an_evening(game, begin_in_chromium):
    rook = await game.character("Rook", casts.ROOK, game.ana)
    hit_points = (await game.attribute(rook, "HP"))["_id"]
    level = (await game.attribute(rook, "level"))["_id"]
    hero = await game.token("Rook", rook, bar1_link=hit_points, bar3_link=level, bar3_value=4)
    elsewhere = await game.token("Rook", rook, (90, 90), layer="map")
    guard = await game.character("Guard", casts.GUARD)
    fresh = await game.token("Guard", guard, (13, 14))
    hurt = await game.token("Sergeant", guard, (12, 10), bar1_value="22", bar1_max="30")
    speeder = await game.token("Speeder", await game.character("Speeder", casts.SPEEDER))
    await game.set(game.page, scale_number=5, scale_units="ft")
    table = (await begin_in_chromium("saga", {"links": True}, rules={"player_faces": True})).table

    await game.say(game.gm, "!ht sync", hero, fresh, hurt, speeder, expect="In step")
    seated = table.call("table.get")["combatants"]
    sheet, status = seated[rook]["sheet"], seated[rook]["status"]
    # Level 4, with +1 Str, +3 Dex, +1 Con, -1 Wis and +2 Cha. The track's -2 is left out.
    reflex = {"reflex": 10 + 3 + 5 + 2, "flat_footed": 10 + 5 + 2}
    assert sheet["defenses"] == reflex | {"fortitude": 10 + 1 + 4 + 1, "will": 13}
    assert sheet["damage_threshold"] == 16
    skills = [sheet["skills"][name] for name in ("stealth", "use the force", "perception")]
    assert skills == [2 + 3 + 5 + 5, 2 + 2 + 5, 2 - 1]
    assert sheet["features"] == ["Deflect (Jedi)", "Block"]
    arms = [(w["type"], w["attack"], w["damage"], w["threat"]) for w in sheet["weapons"][:2]]
    assert arms == [("blaster", 3 + 3, "3d6+2", 20), ("lightsaber", 3 + 1, "2d8+4", 19)]
    assert (status["hit_points"], status["condition_step"], status["force_points"]) == (31, 2, 3)
    assert [seated[one]["status"]["hit_points"] for one in (fresh, hurt)] == [30, 22]
    assert seated[fresh]["sheet"]["skills"]["Endurance"] == 7
    craft = seated[speeder]["sheet"]
    assert (seated[speeder]["kind"], craft["defenses"]["reflex"]) == ("vehicle", 10 + 2 - 2 + 3)
    assert (craft["weapons"][0]["attack"], craft["size"]) == (4, "huge")

    # The condition track counts once: 12 + 6 - 2. Five cells of 5 feet are 7.62 m.
    shot = f"!ht attack pistol {fresh} faces.attack=12 faces.damage=3,3,4 ask=no"
    await game.say(game.ana, shot, hero, expect="= 16", to=None)
    assert table.call("log.get")["events"][-1]["params"]["meters"] == 7.62
    await game.shows(fresh, bar1_value=18, bar1_max=30)
    assert (await game.get(hurt))["bar1_value"] == "22"
    assert (await game.attribute(guard, "HP"))["current"] == 30

    # Rook's player is asked about Deflect, and nobody else is.
    since = len(game.chat)
    shot = f"!ht attack carbine {hero} faces.attack=19 faces.damage=5,5,5"
    prompt = await game.say(game.gm, shot, hurt, expect="Rook chooses", to=game.ana)
    assert "chooses" not in game.seen_by(game.ben, since)
    assert (await game.say(game.ana, "!ht prompts", expect="Rook chooses")).text == prompt.text
    await game.press(game.ana, prompt, prompt.text.split("If nobody answers: ")[1])

    # 19 damage reaches the threshold. The bar that is linked to something else is left alone.
    await game.shows(hero, bar1_value=12, bar2_value=3, bar3_value=4)
    await game.shows(elsewhere, bar1_value=12, bar1_max=40, bar3_value=3)
    assert (await game.attribute(rook, "CT"))["current"] == "-5"

    # Two hits at once both land, and the Mod's own writes do not come back as edits.
    seq = table.call("table.get")["seq"]
    for amount in (3, 4):
        await game.say(game.gm, f"!ht damage {amount}", hero)
    await game.shows(hero, bar1_value=5)
    await game.set((await game.attribute(rook, "CT"))["_id"], current="-1")
    await game.shows(hero, bar2_value=1)
    await game.set(hero, bar1_value="20")
    await game.shows(elsewhere, bar1_value=20)
    methods = [event["method"] for event in table.call("log.get", after=seq)["events"]]
    assert methods == ["saga.damage"] * 2 + ["combatant.update"] * 2

    await game.say(game.ana, "!ht roll 2d6 + 3 faces.roll=1,2", hero, expect="= 6")
    await game.say(game.gm, "!ht condition Prone", fresh)
    await game.shows(fresh, statusmarkers="back-pain")
    await game.set(fresh, statusmarkers="back-pain,dead")
    await until(lambda: table.status(fresh)["defeated"], "the cross")

    menu = await game.say(game.ana, "!ht attack grenade", hero, expect="×2")
    typed = "faces.attack=19 faces.damage=1,1,1,1 ask=no"
    await game.press(game.ana, menu, "×2", hurt, speeder, typed=typed)
    await game.shows(hurt, bar1_value=22 - 6)
    await game.shows(speeder, bar1_value=60 - (6 - 5))

    # A mook of Rook's loses its link, and starts from the sheet.
    double = await game.token("Double", rook, bar1_link=hit_points)
    await game.say(game.gm, "!ht mook", double, expect="of its own")
    await game.say(game.gm, "!ht damage 2", double)
    await game.shows(double, bar1_link="", bar1_value=18)

    # A night's rest gives back a hit point for each level.
    menu = await game.say(game.gm, "!ht", expect="No encounter")
    await game.press(game.gm, menu, "Rest")
    await game.shows(hero, bar1_value=24, bar2_value=0)
    await game.press(game.gm, menu, "New day", expect="day", to=None)


async def test_what_the_selected_tokens_fire_and_from_where(game, begin):
    guard = await game.character("Guard", casts.GUARD)
    squad = [await game.token("Guard", guard, (10, row)) for row in (12, 14)]
    rook = await game.character("Rook", casts.ROOK, game.ana)
    hero = await game.token("Rook", rook)
    droid = await game.token("Droid", await game.character("Droid", casts.GUARD, game.ana))
    speeder = await game.token("Speeder", await game.character("Speeder", casts.SPEEDER), (10, 22))
    await game.set(game.page, scale_number=1, scale_units="sq")
    table = (await begin("saga", rules={"player_faces": True})).table

    async def fired(player, weapon, target, *selected):
        seq = table.call("table.get")["seq"]
        await game.say(player, f"!ht attack {weapon} {target} ask=no", *selected, expect=" ")
        [*_, event] = table.call("log.get", after=seq)["events"]
        await game.say(game.gm, "!ht undo", expect="Undone")
        return event["method"], event["params"]

    method, params = await fired(game.gm, "carbine", hero, *squad)
    assert (method, [one["meters"] for one in params["attackers"]]) == ("saga.volley", [3, 6])
    # A volley is the GM's, so of a player's two tokens the first shoots.
    method, params = await fired(game.ana, "pistol", squad[0], hero, droid)
    assert (method, params["attacker"], params["meters"]) == ("saga.attack", rook, 3)

    # A gunner's range runs from the vehicle, wherever their own token was left.
    await game.say(game.gm, f"!ht saga.crew vehicle={speeder} gunners={hero}", expect="Speeder")
    method, params = await fired(game.ana, "speeder", squad[0], hero)
    assert (params["vehicle"], params["meters"]) == (speeder, 15)

    # The menu has no place for "Deal damage", so no name may lead to it.
    await game.say(game.gm, "!ht do deal", hero, expect="is not on this token's list")
