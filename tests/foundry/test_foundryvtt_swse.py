"""Playing in the foundryvtt-swse system."""

import json

from playwright.async_api import expect

from tests.foundry.actors.foundryvtt_swse import governed_character
from tests.foundry.world import ASSISTANT, IN_BROWSER, PLAYER, on, scene, token, until

pytestmark = IN_BROWSER


async def test_rolls_from_a_sheet(new_world):
    rook, guard = governed_character("Rook", 40, PLAYER), governed_character("Guard", 40)
    dock = scene("Dock", [token("Rook", rook, 1, 1), token("Guard", guard, 5, 1)], 1.5)
    world = await new_world("foundryvtt-swse", 13, "saga", [rook, guard], [dock])
    gm = await world.paired_gm()
    player = await world.open(PLAYER)
    click = f"""const {{ actor }} = {on("Rook")};
        const roll = {{ actor, weapon: actor.items.getName("Blaster Pistol"), _cancelled: false }};
        Hooks.callAll("swse.preRollAttack", roll);
        return roll._cancelled;"""
    await player.pick("Rook", "Guard")
    assert await player.run(click)
    await until(lambda: len(world.log("saga.attack")), 1)
    await gm.run("await game.settings.set('holotable', 'sheetRolls', false)")
    await player.shows("game.settings.get('holotable', 'sheetRolls')", False)
    assert not await player.run(click)

    def message(name, total, **more):
        dice = [{"faces": 20, "results": [{"result": total - 7, "active": True}]}]
        rolls = [{"formula": "1d20 + 7", "total": total, "dice": dice}]
        data = json.dumps({"flavor": "<b>Stealth</b>", "rolls": rolls, **more})
        speaker = f"ChatMessage.getSpeaker({{token: {on(name)}}})"
        return f"await ChatMessage.create({{...{data}, speaker: {speaker}}})"

    await player.run(message("Rook", 11, whisper=[PLAYER]))
    await player.run(message("Rook", 19))
    await until(
        lambda: [one["summary"] for one in world.log("roll.report")], ["Rook rolls Stealth: 19"]
    )
    await gm.settled()
    await expect(gm.card("Stealth")).to_have_count(0)

    # A GM who has not paired has a GM's rights, through the tab of one who has.
    assistant = await world.open(ASSISTANT)
    await assistant.pick("Guard")
    await assistant.api("call", "damage", {"target": "Rook", "amount": 3})
    await player.has("Rook", "hp.value", 37)
