"""From an unpaired world to a first shot and a first move."""

import json
import re

from playwright.async_api import expect
from websockets.asyncio.client import connect

from tests.foundry.actors.od6s import KIRA, THUG, WOUNDING
from tests.foundry.world import GM, IN_BROWSER, scene, token

pytestmark = IN_BROWSER


async def test_a_macro_shoots_a_token_and_a_viewer_sees_it(new_world):
    tokens = [token("Kira", KIRA, 1, 1), token("Thug", THUG, 21, 1)]
    hangar = scene("Hangar", tokens, walls=[(0, 2500, 900, 2500)])
    world = await new_world("od6s", 13, "d6", [KIRA, THUG], [hangar])
    gm = await world.open(GM)
    await expect(gm.light).to_have_text("Holotable: click to pair")
    await gm.refused("not paired", "undo")
    await world.pair(gm)
    await expect(gm.light).to_have_class("open")

    async with connect(f"ws://127.0.0.1:{world.table.server.port}/ws", proxy=None) as viewer:
        hello = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "hello",
            "params": {"key": world.table.viewer},
        }
        await viewer.send(json.dumps(hello))
        await viewer.recv()
        await gm.pick("Kira")
        await gm.refused("Target a token first", "attack")
        await gm.pick("Kira", "Thug")
        await gm.api("attack", "pistol", {"faces": WOUNDING})
        async for frame in viewer:
            if (event := json.loads(frame)["params"]).get("method") == "d6.attack":
                break
    outcome = {"hit": True, "difficulty": 15, "damage": 14, "resistance": 8, "effect": "wounded"}
    assert event["outcome"].items() >= outcome.items()

    card = gm.card(event["summary"])
    await expect(card.locator(".ht-roll").first.locator(".ht-die")).to_have_text(["5"] * 5)
    await expect(card.locator(".ht-total").first).to_have_text("25")
    await expect(card.locator("li").first).to_be_hidden()
    await card.get_by_text("Why").click()
    await expect(card.locator("li")).to_have_text([step["text"] for step in event["steps"]])
    await gm.has("Thug", "wounds.value", 1)
    await gm.has_icons("Thug", "wounded", "prone", "holotable-no_actions")
    await gm.shows("game.dice3d.shown.slice(0, 5)", ["d6:5"] * 4 + ["dw:5"])

    # A move of 5 against 12 loses two of its three speed actions, and so covers 10 meters.
    await gm.pick("Kira")
    stumble = {"speed_actions": 3, "difficulty": 12, "faces": {"movement": [1, 1, 1, 2]}}
    result = await gm.api("move", stumble | {"heading": 90})
    assert result["outcome"]["lost_speed_actions"] == 2
    await expect(gm.cards.last).to_contain_text(re.compile("2 speed actions"))
    await gm.stands_at("Kira", 11, 1)
    await gm.cards.last.get_by_role("button", name="Undo").click()
    await gm.stands_at("Kira", 1, 1)

    # A token that is still gliding has not been stopped.
    await gm.run("window.glide = Hooks.on('updateToken', (token) => void (token.x = 150))")
    sure = {"speed_actions": 1, "heading": 90, "faces": {"movement": [3, 3, 3, 3]}}
    await expect(gm.card((await gm.api("move", sure))["summary"])).not_to_contain_text("stopped")
    await gm.run("Hooks.off('updateToken', glide)")
    await gm.api("undo")
    await gm.settled()
    await gm.stands_at("Kira", 1, 1)

    # With no heading she goes the way she faces, until the wall.
    await gm.api(
        "move", {"speed_actions": 3, "difficulty": 10, "faces": {"movement": [3, 3, 2, 2]}}
    )
    await gm.stands_at("Kira", 1, 24)
    await expect(gm.cards.last).to_contain_text("Kira was stopped on the map after 23 m.")
    assert world.log("combatant.update") == []
