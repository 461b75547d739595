"""What the GM is told as a world is paired, and as actors come onto its map."""

import json

from playwright.async_api import expect

from tests.foundry.actors.od6s import KIRA, SENTRY, d6_weapon
from tests.foundry.world import GM, IN_BROWSER, PLAYER, on, scene, token, until

pytestmark = IN_BROWSER

ODD = SENTRY | {"items": [*SENTRY["items"], d6_weapon("<b>Net</b> Gun", "special", "Blaster")]}
TOLD = "Holotable left out or guessed something on Sentry."


async def drop(tab, *names):
    tokens = [token(name, ODD, 5, row) for row, name in enumerate(names)]
    await tab.run(f"await canvas.scene.createEmbeddedDocuments('Token', {json.dumps(tokens)})")


async def test_what_was_left_out_is_told_once_and_stays_on_the_actor(new_world):
    world = await new_world("od6s", 13, "d6", [KIRA], [scene("Quay", [token("Kira", KIRA, 1, 1)])])
    gm, player = await world.paired_gm(), await world.open(PLAYER)
    told = gm.notices.locator("li").filter(has_text=TOLD)

    # A drag from a compendium makes a world actor, and then its token.
    await gm.run(f"await CONFIG.Actor.documentClass.create({json.dumps(ODD)}, {{keepId: true}})")
    await drop(gm, "One", "Two")
    await expect(told).to_have_count(1)
    await drop(gm, "Three")
    await until(lambda: list(world.combatants()), ["Kira", "One", "Two", "Three"])
    await gm.settled()
    await expect(told).to_have_count(1)
    await expect(player.notices).to_be_empty()

    await player.pick("Kira", "Two")
    await player.api("attack")
    assert world.log("d6.attack")[0]["params"]["target"] == await gm.id_of("Two")
    await gm.open_panel("Three")
    await expect(gm.window.get_by_role("button", name="Patrol Carbine")).to_be_visible()
    await gm.window.get_by_text("Left out or guessed").click()
    await expect(gm.window.locator(".ht-remarks li").first).to_contain_text("<b>Net</b> Gun")
    assert "Not applied: <b>Net</b> Gun" in await gm.self_check()

    await gm.page.reload()
    await gm.loaded()
    await expect(gm.light).to_have_class("open")
    await gm.settled()
    await expect(told).to_have_count(0)
    await gm.run(f"await {on('One')}.actor.update({{'system.move.value': 'brisk'}})")
    await expect(told).to_have_count(1)


async def test_pairing_offers_to_turn_off_the_systems_automatic_statuses(new_world):
    world = await new_world("od6s", 13, "d6", [KIRA], [scene("Quay", [])])
    gm = await world.open(GM)
    offer = gm.window.locator(".ht-automatic")
    await gm.light.click()
    await expect(gm.window.get_by_label("Pairing code")).to_be_visible()
    await expect(offer).to_have_count(0)
    await gm.window.get_by_label("Server address").fill(f"127.0.0.1:{world.table.server.port}")
    await gm.window.get_by_label("Pairing code").fill(world.table.call("pair.create")["code"])
    await gm.window.get_by_role("button", name="Pair").click()

    await expect(offer).to_contain_text("automatic status effects are on")
    assert await gm.value("game.settings.get('od6s', 'auto_status')") is True
    assert "FAILED  The system's automatic settings" in await gm.self_check()
    await offer.get_by_role("button", name="Turn it off").click()
    await expect(offer).to_have_count(0)
    assert await gm.value("game.settings.get('od6s', 'auto_status')") is False
