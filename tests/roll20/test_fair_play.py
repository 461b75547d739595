"""What players are told of hidden tokens and secret rolls, and what a slip costs them."""

from tests.roll20 import casts

REFUSED = "Refused after its dice were rolled"
SURE_HIT = "modifier=60 choices.defense_points=0 choices.resist_points=0"


def latest(table):
    return table.call("log.get", limit=1)["events"][-1]


async def shot_at_kira(game, begin, **place):
    hero = await game.token("Kira", await game.character("Kira", casts.KIRA, game.ana))
    thug = await game.token("Lurker", await game.character("Thug", casts.THUG), (14, 10), **place)
    await begin("d6", packs=[])
    shot = f"!ht d6.attack {hero} meters=8 {SURE_HIT}"
    return await game.say(game.gm, shot, thug, expect="Kira chooses", to=game.ana)


async def test_a_hidden_attackers_target_is_whispered_their_own_side(game, begin):
    prompt = await shot_at_kira(game, begin, layer="gmlayer")
    await game.press(game.ana, prompt, "Dodge", expect="Someone hits Kira", to=game.ana)
    await game.card("Lurker hits Kira", to="gm")
    await game.say(game.gm, "!ht undo", expect="Undone: Someone hits Kira", to=game.ana)
    assert "Lurker" not in game.seen_by(game.ana)
    assert "Kira" not in game.seen_by(game.ben)


async def test_a_refused_answer_leaves_its_buttons_working(game, begin):
    prompt = await shot_at_kira(game, begin)
    slip = {"typed": "value=perhaps", "expect": "not an option", "to": game.ana}
    await game.press(game.ana, prompt, "Dodge", **slip)
    await game.press(game.gm, prompt, "Dodge", typed="faces.defense=5,5,5,5,5,5,5", expect="but 7")
    trace = await game.card(REFUSED, to=None)
    assert "but 7" not in trace.text
    assert "<a " not in trace.markup
    await game.press(game.ana, prompt, "Dodge", expect="Lurker hits Kira", to=None)


async def test_faces_may_name_their_dice_and_an_offer_stays_private(game, begin):
    hero = await game.token("Vex", await game.character("Vex", casts.VEX, game.ana))
    table = (await begin("ffg", rules={"player_faces": True})).table
    wrong = "!ht roll gr faces.check=ability:4,difficulty:3"
    await game.say(game.ana, wrong, hero, expect="that is a challenge die", to=game.ana)
    await game.say(game.ana, "!ht roll gr faces.check=4,challenge:3", hero, expect="typed in")
    assert [die["face"] for die in latest(table)["rolls"]["check"]["dice"]] == [4, 3]

    since = len(game.chat)
    check = '!ht private skill cool difficulty=0 modifier="2 advantage"'
    card = await game.say(game.ana, check, hero, expect="Only you and the GM", to=game.ana)
    label = latest(table)["offers"][0]["label"]
    await game.press(game.ana, card, label, expect="Only you and the GM", to=game.ana)
    assert (latest(table)["method"], latest(table)["visibility"]) == ("ffg.spend", "private")
    assert game.seen_by(game.ben, since) == ""


async def test_a_shot_at_a_craft_with_a_hidden_pilot_is_whispered_to_the_shooter(game, begin):
    hero = await game.token("Kira", await game.character("Kira", casts.KIRA, game.ana))
    craft = await game.token("Patrol", await game.character("Patrol", casts.LANDSPEEDER), (14, 10))
    pilot = await game.token("Lurker", await game.character("Thug", casts.THUG), layer="gmlayer")
    await begin("d6", rules={"automatic_defense": True})
    await game.say(game.gm, f"!ht board pilot {craft}", pilot, expect="aboard", to="gm")
    shot = f"!ht attack pistol {craft} ask=no modifier=60"
    await game.say(game.ana, shot, hero, expect="Kira hits Patrol", to=game.ana)
    assert "Lurker" not in game.seen_by(game.ana)
    assert "Kira hits" not in game.seen_by(game.ben)


async def test_only_the_gm_reads_why_a_request_was_called_off(game, begin):
    prompt = await shot_at_kira(game, begin)
    await game.say(game.gm, "!ht combatant.update id=Lurker status.wounds=dead")
    await game.press(game.ana, prompt, "Dodge", expect="Called off: Lurker is dead", to="gm")
    assert "Called off" in game.seen_by(game.ben)
    assert "Called off:" not in game.seen_by(game.ben)
