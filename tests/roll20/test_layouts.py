"""The sheets' other tabs, and a button that two people hold."""

from tests.roll20 import casts


async def test_a_companion_and_a_starship(game, begin):
    droid = await game.character("Droid", casts.COMPANION, game.ana)
    ship = await game.character("Ship", casts.STARSHIP, game.ana)
    tokens = [await game.token("Droid", droid), await game.token("Ship", ship)]
    table = (await begin("ffg")).table
    await game.say(game.gm, "!ht sync", *tokens, expect="In step")
    seated = table.call("table.get")["combatants"]

    sheet = seated[droid]["sheet"]
    assert (sheet["characteristics"]["intellect"], sheet["skills"]) == (4, {"mechanics": 2})
    assert [(one["name"], one["skill"]) for one in sheet["weapons"]] == [("Prod", "melee")]
    await game.say(game.gm, "!ht damage 5", tokens[0])
    await game.shows(tokens[0], bar1_value=1 + 5 - 2, bar1_max=9)
    assert (await game.attribute(droid, "companion-wounds"))["current"] == 4
    assert (await game.attribute(droid, "wounds"))["current"] == 7

    sheet = seated[ship]["sheet"]
    assert (seated[ship]["kind"], sheet["silhouette"], sheet["armor"]) == ("vehicle", 4, 3)
    assert (sheet["defense"]["aft"], sheet["weapons"][0]["damage"]) == (1, 6)
    await game.shows(tokens[1], bar1_value=2, bar1_max=22, bar3_value=1, bar3_max=3)
    await game.set(tokens[1], bar2_value="5")
    await game.shows((await game.attribute(ship, "space-system_strain"))["_id"], current=5)


async def test_an_offer_is_taken_once_whoever_holds_it(game, begin):
    vex = await game.character("Vex", casts.VEX, game.ana)
    hero = await game.token("Vex", vex)
    mooks = await game.token("Gang", await game.character("Gang", casts.GANG), (14, 10))
    table = (await begin("ffg")).table
    await game.say(game.gm, f"!ht attack pistol {mooks} faces.check=2,2,8,1 ask=no", hero)
    offers = {who: await game.card("What next?", to=who) for who in (game.ana, "gm")}

    def advantage():
        return table.status(vex)["unspent"]["advantage"]

    await game.press(game.ana, offers[game.ana], "Boost")
    await game.press(game.gm, offers["gm"], "Boost", expect="used already")
    await game.say(game.gm, "!ht damage 3", mooks, expect="Gang", to=None)
    await game.say(game.gm, "!ht undo", expect="Undone")
    await game.press(game.ana, offers[game.ana], "Boost", expect="used already")
    assert advantage() == 1

    await game.say(game.gm, "!ht undo", expect="Undone")
    assert advantage() == 2
    await game.press(game.gm, offers["gm"], "Boost", expect="Vex", to=None)
    assert advantage() == 1
