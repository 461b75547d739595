"""The module that an earlier release handed out still plays against this server."""

import zipfile

import pytest
from playwright.async_api import expect

from tests.foundry.actors.od6s import KIRA, THUG
from tests.foundry.world import IN_BROWSER, PLAYER, scene, token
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
