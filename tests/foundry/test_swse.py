"""Playing in the swse system."""

import json

import pytest
from playwright.async_api import expect

from tests.foundry.actors.swse import CARBINE, PISTOL, POINT_BLANK_SHOT, character, gunboat
from tests.foundry.world import IN_BROWSER, PLAYER, on, scene, token, until

pytestmark = IN_BROWSER

RULES = {"player_faces": True}


async def load_dice(gm, **faces):
    """A click has no box for typed dice, so they are added on the way to the server."""
    await gm.run(
        f"""const {{ client }} = (await import("/modules/holotable/scripts/link.js")).link;
        window.plainCall ??= client.call.bind(client);
        client.call = (method, params, ...rest) => plainCall(
            method,
            ["saga.attack", "saga.check"].includes(method)
                ? {{ ...params, faces: {json.dumps(faces)} }} : params,
            ...rest);"""
    )


def attack_button(sheet, name):
    return sheet.locator(f'div.attack[data-label="{name}"] button.attack')


async def logged(world, method, count):
    await until(lambda: len(world.log(method)), count)
    return world.log(method)[-1]


def left_to_system(tab):
    return tab.page.locator(".chat-message", has_text="The system")


@pytest.mark.parametrize("generation", [13, 14])
async def test_a_player_shoots_from_the_sheet(new_world, generation):
    rook = character("Rook", generation, [PISTOL, POINT_BLANK_SHOT], PLAYER)
    guard = character("Guard", generation, [CARBINE])
    tokens = [token("Rook", rook, 1, 1), token("One", guard, 26, 1), token("Two", guard, 26, 2)]
    dock = scene("Dock", tokens, 1, "squares")
    world = await new_world("swse", generation, "saga", [rook, guard], [dock], rules=RULES)
    gm, player = await world.paired_gm(), await world.open(PLAYER)
    fresh = world.combatants()["Two"]["sheet"]
    sheet = await player.open_sheet("Rook")

    # At short range 12 + 7 - 2 just reaches Reflex 17, and 15 + 2 passes the threshold of 15.
    await load_dice(gm, attack=[12], damage=[6, 5, 4])
    await player.pick("Rook", "Two")
    await attack_button(sheet, "Blaster Pistol").click()
    await player.has("Two", "health.value", 23)
    await player.has_icons("Two", "condition-1")
    await player.has("One", "health.value", 40)
    assert await player.value(f"game.actors.get('{guard['_id']}').system.health.value") == 40
    assert (await logged(world, "saga.attack", 1))["rolls"]["attack"]["total"] == 17
    await player.shows(f"{on('Rook')}.actor.items.getName('Blaster Pistol').system.shots", 49)

    # The system removes the old step itself, whichever way the track moves.
    await attack_button(sheet, "Blaster Pistol").click()
    await player.has("Two", "health.value", 6)
    await player.has_icons("Two", "condition-2")
    await gm.settled()
    assert world.combatants()["Two"]["sheet"] == fresh, "the track has reached the sheet"
    await load_dice(gm, check=[10])
    await (await gm.open_sheet("Two")).locator('a.rollable[data-label="Stealth"] i').click()
    assert (await logged(world, "saga.check", 1))["rolls"]["check"]["total"] == 10 + 10 - 2
    world.table.call("saga.heal", target=await gm.id_of("Two"), steps=1)
    await player.has_icons("Two", "condition-1")
    await gm.run(f"await {on('Two')}.actor.toggleStatusEffect('condition-5', {{active: true}})")
    await world.server_has("Two", "condition_step", 3)

    # Drawing the sheet has turned the live Force Points into an object, whatever is stored.
    world.table.call("saga.force_point", actor=await gm.id_of("Rook"))
    points = {"quantity": 4} if generation == 13 else 4
    await player.shows(f"{on('Rook')}.actor._source.system.forcePoints", points)

    await expect(left_to_system(player)).to_have_count(0)
    await attack_button(sheet, "Blaster Pistol").click(modifiers=["Shift"])
    await sheet.get_by_role("button", name="Full Attack").click()
    await gm.run("await CONFIG.Combat.documentClass.create({})")
    await player.shows("game.combats.size", 1)
    await sheet.locator('a.rollable[data-label="Initiative"]').click()
    await expect(left_to_system(player)).to_have_count(3)
    assert len(world.log("saga.attack")) == 2
    await expect(gm.notices).not_to_contain_text("another module")
    assert "FAILED" not in await gm.self_check()


async def test_macros_modes_and_a_vehicle(new_world):
    rook, boat = character("Rook", 14, [CARBINE], PLAYER), gunboat(PLAYER)
    guard = character("Guard", 14, [PISTOL])
    tokens = [token("Rook", rook, 1, 1), token("Gunboat", boat, 1, 2), token("One", guard, 5, 1)]
    dock = scene("Dock", tokens, 1, "squares")
    world = await new_world("swse", 14, "saga", [rook, boat, guard], [dock], rules=RULES)
    gm, player = await world.paired_gm(), await world.open(PLAYER)
    carbine = f"{on('Rook')}.actor.items.getName('Blaster Carbine')"

    async def macro(**data):
        """What a hotbar macro and Token Action HUD call."""
        who = f"actorUUID: {on('Rook')}.actor.uuid, attackKeys: [{carbine}.uuid]"
        await player.run(f"await game.swse.makeAttack({{ {who}, ...{json.dumps(data)} }})")

    async def switch(mode, on):
        await player.run(
            f"await {carbine}.effects.getName('{mode}').update({{disabled: {json.dumps(not on)}}})"
        )

    # The options that were saved with a macro are kept.
    await player.pick("Rook", "One")
    await load_dice(gm, attack=[8], damage=[1, 1, 1, 2])
    await macro(changes=[{"key": "toHitModifier", "value": "2"}, {"key": "damage", "value": "1d6"}])
    await player.has("One", "health.value", 40 - 7)

    # So is the weapon's mode, and autofire's -5 counts once.
    await switch("Autofire", on=True)
    await load_dice(gm, attack=[15], damage=[1, 1, 1])
    await macro(type="SINGLE_ATTACK", changes=[])
    burst = await logged(world, "saga.attack", 2)
    assert (burst["params"]["mode"], burst["rolls"]["attack"]["total"]) == ("autofire", 15 + 7 - 5)
    await player.has("One", "health.value", 33 - 5)
    await switch("Autofire", on=False)
    await switch("Stun", on=True)
    await load_dice(gm, attack=[15], damage=[2, 2, 2])
    await macro()
    await player.has("One", "health.value", 28 - 8 // 2)

    await macro(type="FULL_ATTACK")
    await macro(changes=[{"key": "bonusDamageDie", "value": "1"}])
    await expect(left_to_system(player)).to_have_count(2)

    # A macro names an unlinked token's world actor, so the selected token rolls.
    await load_dice(gm, check=[10])
    await gm.pick("One")
    await gm.run(f"await game.swse.rollVariable('{guard['_id']}', '@UseComputer')")
    check = await logged(world, "saga.check", 1)
    assert (check["params"]["actor"], check["rolls"]["check"]["total"]) == (
        await gm.id_of("One"),
        12,
    )

    # Whoever is at a weapon's post fires it, and a nameless crew fires the others.
    link = f"{{uuid: {on('Rook')}.actor.uuid, position: 'Gunner', slot: '0'}}"
    await player.run(f"await {on('Gunboat')}.actor.update({{'system.actorLinks': [{link}]}})")
    hero, vehicle = await gm.id_of("Rook"), await gm.id_of("Gunboat")
    await world.server_has("Gunboat", "gunners", [hero])
    sheet = await player.open_sheet("Gunboat")
    await load_dice(gm, attack=[2])
    for count, (weapon, attacker, bonus) in enumerate(
        [("Tail Gun", hero, 4 + 2), ("Nose Cannon", vehicle, 2 + 2)], 4
    ):
        await attack_button(sheet, weapon).click()
        shot = await logged(world, "saga.attack", count)
        assert (shot["params"]["attacker"], shot["rolls"]["attack"]["total"]) == (
            attacker,
            2 + bonus,
        )

    # Shields count only while their status is on, and start full.
    async def shields(on_now, expected):
        toggle = f"toggleStatusEffect('shield', {{active: {json.dumps(on_now)}}})"
        await player.run(f"await {on('Gunboat')}.actor.{toggle}")
        await world.server_has("Gunboat", "shield_rating", expected)

    await expect(gm.notices).to_contain_text("Gunboat")
    world.table.call("saga.damage", target=vehicle, amount=8)
    await player.has("Gunboat", "health.value", 80 - 3)
    await shields(True, 10)
    await player.has("Gunboat", "shields.value", 10)
    world.table.call("saga.damage", target=vehicle, amount=17)
    await player.has("Gunboat", "health.value", 77 - 2)
    await player.has("Gunboat", "shields.value", 5)
    await shields(False, None)
    await shields(True, 5)
