"""A module, a world or a server of an earlier release, together with the present ones."""

import io
import re
import zipfile

import pytest
from playwright.async_api import expect

from tests.foundry.actors.od6s import KIRA, THUG
from tests.foundry.world import GM, IN_BROWSER, PLAYER, scene, token
from tests.project.contract import RELEASES

pytestmark = IN_BROWSER
VERSIONS = [path.stem.removeprefix("contract-") for path in sorted(RELEASES.glob("contract-*"))]


@pytest.mark.parametrize("version", VERSIONS)
async def test_an_old_module_seats_rolls_and_keeps_in_step(new_world, version):
    dock = scene("Dock", [token("Kira", KIRA, 1, 1), token("Thug", THUG, 11, 1)], 2)
    module = zipfile.ZipFile(RELEASES / f"foundry-{version}.zip")
    world = await new_world("od6s", 13, "d6", [KIRA, THUG], [dock], module=module)
    gm = await world.paired_gm()
    player = await world.open(PLAYER)
    # 0.1.0 gives Dice So Nice no message, which od6s complains of whatever the server does.
    for tab in (gm, player):
        await tab.run("delete game.dice3d")
    assert world.combatants()["Kira"]["sheet"]["skills"]["blaster"] == "5D"

    await player.pick("Kira")
    check = await player.api("check", "blaster")
    assert check["rolls"]["check"]["pool"] == "5D"
    await expect(player.card(check["summary"])).to_be_visible()
    await gm.edit("Thug", {"system.wounds.value": 1})
    await world.server_has("Thug", "wounds", "wounded")
    world.table.call("combatant.update", id="Thug", status={"wounds": "dead"})
    await player.has("Thug", "wounds.value", 5)
    await gm.open_panel("Kira")
    await expect(gm.window.get_by_role("button", name="Blaster Pistol")).to_be_visible()


async def test_a_world_that_the_first_module_paired_still_gets_wound_icons(new_world, server):
    dock = scene("Dock", [token("Thug", THUG, 11, 1)])
    module = zipfile.ZipFile(RELEASES / "foundry-0.1.0.zip")
    world = await new_world("od6s", 13, "d6", [THUG], [dock], module=module)
    gm = await world.paired_gm()
    assert "ladders" not in await gm.value('game.settings.get("holotable", "table")')

    world.hub.module = zipfile.ZipFile(io.BytesIO(server.get("/bridge/foundry.zip")))
    devtools = await gm.page.context.new_cdp_session(gm.page)
    await devtools.send("Network.clearBrowserCache")
    await gm.page.close()
    player = await world.open(PLAYER)
    gm = await world.open(GM)
    world.table.call("combatant.update", id="Thug", status={"wounds": "wounded_twice"})
    await player.has_icons("Thug", "severely_wounded")
    world.table.call("combatant.update", id="Thug", status={"wounds": "healthy"})
    await player.has_icons("Thug")
    [ladder] = await player.value('game.settings.get("holotable", "table").ladders')
    assert ladder["field"] == "wounds"


AS_THE_FIRST_SERVER = """const parse = JSON.parse;
JSON.parse = (text) => {
  const frame = parse(text);
  if (frame?.result?.relayed) for (const key of ["relayed", "tracks"]) delete frame.result[key];
  return frame;
};"""


async def test_the_light_says_when_the_server_is_older_than_the_module(new_world):
    world = await new_world("od6s", 13, "d6", [], [scene("Dock", [])])
    await (await world.paired_gm()).page.close()
    gm = await world.open(GM, AS_THE_FIRST_SERVER)
    await expect(gm.light).to_have_attribute("title", re.compile("server is older"))
