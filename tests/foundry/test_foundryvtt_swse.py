"""Playing in the foundryvtt-swse system."""

import json

from playwright.async_api import expect

from tests.foundry.actors.foundryvtt_swse import beast, character, droid, npc, vehicle, weapon
from tests.foundry.world import ASSISTANT, IN_BROWSER, PLAYER, on, scene, token, until

pytestmark = IN_BROWSER

SYSTEM = "foundryvtt-swse"


def attacks(world):
    return [event["params"] for event in world.log("saga.attack")]


def button(sheet, name):
    return sheet.get_by_role("button", name=name, exact=True)


async def engine_writes(tab, name, changes):
    await tab.run(
        f"await game.swse.ActorEngine.updateActor({on(name)}.actor, {json.dumps(changes)})"
    )


async def test_a_player_shoots_from_their_usual_sheet(new_world):
    # Her attack cannot miss but on a 1, so that dice which nobody scripts will do.
    rook = character("Rook", items=[weapon("Snare Net", "-", "simple")], dex=50)
    guard = npc("Guard", 90)
    tokens = [token("Rook", rook, 1, 1), token("One", guard, 5, 1), token("Two", guard, 5, 2)]
    dock = scene("Dock", tokens, 1.5)
    world = await new_world(SYSTEM, 13, "saga", [rook, guard], [dock], packs=[])
    gm, player = await world.paired_gm(), await world.open(PLAYER)
    dialog, chat = player.page.locator("dialog"), player.page.locator(".chat-message")
    await player.pick("Rook", "Two")
    sheet = await player.open_sheet("Rook")

    await button(sheet, "Blaster Pistol").dblclick()
    await until(lambda: len(attacks(world)), 1)
    [shot] = world.log("saga.attack")
    rolls = shot["rolls"]
    assert (rolls["attack"]["pool"], shot["params"]["meters"]) == ("1d20+24", 6)
    left = world.combatants()["Two"]["status"]["hit_points"]
    natural = rolls["attack"]["natural"]
    assert left == 90 - (0 if natural == 1 else rolls["damage"]["total"] * (1 + (natural == 20)))
    await player.has("Two", "hp.value", left)
    await player.has("One", "hp.value", 90)
    await expect(player.cards).to_have_count(1)
    await expect(dialog).to_have_count(0)
    assert await player.value(f"{on('Rook')}.actor.flags['{SYSTEM}'] ?? null") is None
    await gm.api("call", "undo")

    await button(sheet, "stealth").click()
    await until(
        lambda: [one["rolls"]["check"]["pool"] for one in world.log("saga.check")], ["1d20+27"]
    )
    await player.run(
        f"const {{actor}} = {on('Rook')}; actor.useItem(actor.items.getName('Blaster Pistol'))"
    )
    await until(lambda: len(attacks(world)), 2)
    await gm.api("call", "undo")
    await button(sheet, "Unarmed Strike").click()
    await until(lambda: [one["weapon"] for one in attacks(world)][2:], ["Unarmed Strike"])

    # What Holotable has no action for, and any click with a modifier key, is the system's.
    for name, keys in (("Snare Net", []), ("Blaster Pistol", ["Shift"]), ("stealth", ["Shift"])):
        await button(sheet, name).click(modifiers=keys)
        await dialog.get_by_role("button").click()
        await expect(chat.filter(has_text=f"The system rolls {name}")).to_have_count(1)
    await button(sheet, "Full Attack").click()
    await expect(chat.filter(has_text="The system rolls Full Attack")).to_have_count(1)
    assert (len(attacks(world)), len(world.log("saga.check"))) == (3, 1)

    # The stance that she picks on her combat tab counts, and lying prone is kept in step.
    stance = {"cover": "cover", "defensiveMode": "fightingDefensively", "prone": True}
    await player.run(
        f"await {on('Rook')}.actor.setFlag('{SYSTEM}', 'combatStatus', {json.dumps(stance)})"
    )
    await player.has_icons("Rook", "prone", "holotable-other_condition")
    await gm.pick("One", "Rook")
    answer = await gm.api("attack", "Blaster Pistol", {"faces": {"attack": [10]}})
    assert "Reflex Defense 35, Cover +5, Fighting defensively +2 = 42" in json.dumps(
        answer["steps"]
    )
    await gm.api("call", "condition.remove", {"target": "Rook", "name": "prone"})
    await player.shows(
        f"{on('Rook')}.actor.flags['{SYSTEM}'].combatStatus", stance | {"prone": False}
    )


async def test_counted_charges_and_a_skill_of_ones_own(new_world):
    rook, guard = character("Rook"), npc("Guard", 900)
    rook["system"]["customSkills"] = [{"id": "c1", "label": "Sabacc", "ability": "dex"}]
    tokens = [token("Rook", rook, 1, 1), token("One", guard, 5, 1)]
    world = await new_world(SYSTEM, 13, "saga", [rook, guard], [scene("Dock", tokens, 1.5)])
    gm = await world.paired_gm()
    pistol = f"{on('Rook')}.actor.items.getName('Blaster Pistol')"
    await gm.run(f"await game.settings.set('{SYSTEM}', 'trackBlasterCharges', true)")
    await gm.run(f"await {pistol}.update({{'system.ammunition': {{current: 1, max: 100}}}})")
    await gm.pick("Rook", "One")
    sheet = await gm.open_sheet("Rook")

    await button(sheet, "Sabacc").click()
    # Half of level 4, and Dexterity +3.
    await until(lambda: [e["rolls"]["check"]["pool"] for e in world.log("saga.check")], ["1d20+5"])
    await button(sheet, "Blaster Pistol").click()
    await gm.shows(f"{pistol}.system.ammunition.current", 0)
    await button(sheet, "Blaster Pistol").click()
    await expect(gm.page.locator("dialog")).to_have_count(1)
    assert len(attacks(world)) == 1


async def test_the_packs_creatures_droids_and_vehicles(new_world):
    rook, guard, maw = character("Rook"), npc("Guard"), beast("Maw")
    sentry = droid("Sentry", [("Arc Caster", 6, "3d8+1, 2-Square Autofire"), ("", 4, "Grapple")])
    skiff = vehicle("Skiff", hull={"value": 1, "max": 110})
    cast = [rook, guard, maw, sentry, skiff]
    tokens = [token(one["name"], one, 2 * place, 1) for place, one in enumerate(cast)]
    world = await new_world(SYSTEM, 14, "saga", cast, [scene("Dock", tokens, 1.5)])
    gm = await world.paired_gm()
    sheets = {name: one["sheet"] for name, one in world.combatants().items()}
    reflexes = {name: sheet["defenses"]["reflex"] for name, sheet in sheets.items()}
    assert reflexes == {"Rook": 18, "Guard": 17, "Maw": 14, "Sentry": 16, "Skiff": 13}

    # The pack gives a droid's token 10 hit points and no shields, whatever it prints.
    await gm.has("Sentry", "hp", {"value": 36, "max": 36, "temp": 0})
    # Nor does it print the Destiny Point that the system gives every new actor.
    assert world.combatants()["Sentry"]["status"]["destiny_points"] == 0
    await gm.api("call", "damage", {"target": "Sentry", "amount": 12})
    await gm.has("Sentry", "hp.value", 36 - (12 - 5))
    await gm.has("Sentry", "shields", {"value": 0, "max": 5, "rating": 0})
    await gm.api("call", "damage", {"target": "Skiff", "amount": 45})
    for path, left in (
        ("hp.value", 80),
        ("hull.value", 80),
        ("shields.value", 5),
        ("currentSR", 5),
    ):
        await gm.has("Skiff", path, left)
    await engine_writes(gm, "Skiff", {"system.hull.max": 900, "system.hull.value": 900})
    await gm.has("Skiff", "hp", {"value": 900, "max": 900, "temp": 0})
    await world.server_has("Skiff", "hit_points", 900)

    async def fires(name, control, **expected):
        before = len(attacks(world))
        await gm.pick(name, "Sentry")
        await control(await gm.open_sheet(name)).click()
        await until(lambda: len(attacks(world)), before + 1)
        assert attacks(world)[-1].items() >= expected.items()
        await gm.api("call", "undo")
        await gm.close_windows()

    def row(text):
        return lambda sheet: sheet.locator("article", has_text=text).last.get_by_role("button")

    await fires("Maw", row("Claws"), weapon="Claws (2)")
    await fires("Guard", row("Rapid Shot"), weapon="Blaster Pistol (with Rapid Shot)")
    await fires("Guard", row("Item"), weapon="Blaster Pistol (with Rapid Shot)")
    ship, gunner = await gm.id_of("Skiff"), await gm.id_of("Rook")
    await fires("Skiff", lambda sheet: button(sheet, "Twin Laser Cannon"), attacker=ship)
    seat = {"uuid": await gm.value(f"{on('Rook')}.actor.uuid"), "id": rook["_id"]}
    await engine_writes(gm, "Skiff", {"system.crewPositions.gunner": seat})
    await world.server_has("Skiff", "gunners", [gunner])
    await fires(
        "Skiff", lambda sheet: button(sheet, "Twin Laser Cannon"), attacker=gunner, vehicle=ship
    )
    assert "FAILED" not in await gm.self_check()


async def test_the_systems_own_rolls_are_reported(new_world):
    rook, guard = character("Rook"), npc("Guard")
    dock = scene("Dock", [token("Rook", rook, 1, 1), token("Guard", guard, 5, 1)], 1.5)
    world = await new_world(SYSTEM, 13, "saga", [rook, guard], [dock])
    gm, player = await world.paired_gm(), await world.open(PLAYER)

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
