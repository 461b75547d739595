"""The buttons that a D6 or Saga character gets for its weapons and skills."""

from tests.roll20 import casts
from tests.roll20.stand_in import SETTLE_MS, until


async def token_actions(game, character):
    await game.do("elapse", SETTLE_MS)
    found = await game.do("find", {"_type": "ability", "_characterid": character})
    return {one["name"]: one for one in found}


async def click(game, player, ability, token, target="", **waiting):
    """Press a token action, filling it in as Roll20 would."""
    command = ability["action"].replace("@{selected|token_id}", token)
    command = command.replace("@{target|Target|token_id}", target)
    assert "@{" not in command
    selected = [] if target else [token]
    return await game.say(player, f"{command} ask=no", *selected, **waiting)


async def test_d6_token_actions_follow_the_sheet(game, begin):
    kira = await game.character("Kira", casts.KIRA, game.ana)
    hero = await game.token("Kira", kira)
    thug = await game.token("Thug", await game.character("Thug", casts.THUG), (14, 10))
    own = {"_characterid": kira, "name": "dodge", "action": "/me ducks"}
    await game.do("create", "ability", own)
    table = (await begin("d6")).table

    made = await token_actions(game, kira)
    assert set(made) == {"dodge", "Pistol", "Blaster", "Sneak", "Climbing"}
    assert (made["dodge"]["action"], made["Pistol"]["istokenaction"]) == ("/me ducks", True)
    await click(game, game.ana, made["Pistol"], hero, thug, expect="Short range", to=None)
    await click(game, game.ana, made["Climbing"], hero, expect="4D", to=None)

    # An action that a player has changed is theirs from then on.
    await game.set(made["Sneak"]["_id"], action="!ht private skill sneak")
    await game.set(made["Blaster"]["_id"], istokenaction=False)
    await game.type_in(kira, "repeating_weapons_-Mrow000000000000000_weapon", casts.AWKWARD)
    await game.type_in(kira, "repeating_perckills_-Mrow000000000000000_perckillname", "Con")
    made = await token_actions(game, kira)
    renamed = "CT-01-Ace-1d6-b-x-Zoë-s-大"
    assert set(made) == {"dodge", renamed, "Blaster", "Sneak", "Con", "Climbing"}
    assert (made["Sneak"]["action"], made["Blaster"]["istokenaction"]) == (
        *("!ht private skill sneak", False),
    )
    await click(game, game.ana, made[renamed], hero, thug, expect="Short range", to=None)
    assert table.call("log.get")["events"][-1]["params"]["weapon"] == casts.AWKWARD


async def test_saga_token_actions_and_a_bar_linked_by_name(game, begin):
    guard = await game.character("Guard", casts.GUARD | {"Knowledge-TacticsFeat": 5})
    table = (await begin("saga", {"links": True})).table
    boss = await game.token("Boss", guard, bar2_link="sheetattr_CT")

    made = await until(lambda: token_actions(game, guard), "a new token's actions")
    assert set(made) == {"Carbine", "Perception", "Knowledge-Tactics", "Endurance"}
    for name, bonus in (("Knowledge-Tactics", 1 - 1 + 5), ("Endurance", 7)):
        made[name]["action"] += " faces.check=10"
        await click(game, game.gm, made[name], boss, expect=f"= {10 + bonus}", to=None)

    # The link makes the token its character, though the box has no attribute yet.
    await game.say(game.gm, "!ht damage 20", boss)
    await game.shows(boss, bar1_value=10, bar2_value="-1")
    assert (await game.attribute(guard, "CT"))["current"] == "-1"
    await game.set(boss, bar2_value="-5")
    await until(lambda: table.status(guard)["condition_step"] == 3, "the edit")
    await game.say(game.gm, "!ht check", boss, expect="Linked to CT")
