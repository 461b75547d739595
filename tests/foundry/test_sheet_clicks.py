"""When a click on a sheet stays the game system's, whichever system that is."""

from playwright.async_api import expect

from tests.foundry.actors.foundryvtt_swse import character, npc, weapon
from tests.foundry.actors.od6s import KIRA, THUG
from tests.foundry.world import GM, IN_BROWSER, PLAYER, scene, token, until

pytestmark = IN_BROWSER

DIALOGS = "game.system.dialogs.splice(0)"
LIB_WRAPPER = "(await import('/standin/lib-wrapper.js')).activate()"
# A later version of the system, with one function gone and another class on its buttons.
RENAMED = """Hooks.once("setup", () => {
  delete Object.getPrototypeOf(CONFIG.Actor.documentClass.prototype).rollAttribute;
  const { prototype } = game.system.Sheet;
  const { activateListeners } = prototype;
  prototype.activateListeners = function (root) {
    activateListeners.call(this, root);
    for (const cell of root.querySelectorAll(".rolldialog")) cell.className = "score";
  };
})"""
NO_SEAM = "this version of the game system does not have it, so the system makes those rolls"


def quay():
    return [scene("Quay", [token("Kira", KIRA, 1, 1), token("Thug", THUG, 5, 1)])]


async def test_the_setting_and_a_missing_gm_leave_rolls_to_the_system(new_world):
    world = await new_world("od6s", 13, "d6", [KIRA, THUG], quay())
    player = await world.open(PLAYER)
    await player.pick("Kira", "Thug")
    sheet = await player.open_sheet("Kira")

    async def system_rolls():
        for text in ("Blaster Pistol", "Blaster"):
            await sheet.get_by_text(text, exact=True).click()
            await player.shows(DIALOGS, [text])

    # A world that is not paired plays as if the module were not there.
    await system_rolls()
    await expect(player.notices).to_be_empty()

    gm = await world.paired_gm()
    await gm.run("await game.settings.set('holotable', 'sheetRolls', false)")
    await player.shows("game.settings.get('holotable', 'sheetRolls')", False)
    await system_rolls()
    await expect(player.notices).to_be_empty()
    assert "prototype.roll: turned off in the module's settings" in await gm.self_check()

    await gm.run("await game.settings.set('holotable', 'sheetRolls', true)")
    await gm.page.close()
    await player.shows(f"game.users.get('{GM}').active", False)
    await system_rolls()
    await expect(player.notices).to_contain_text("No GM is online")
    await expect(player.notices).to_contain_text("The game system makes this roll.")
    assert world.log("d6.attack") == world.log("d6.roll") == []


async def test_a_missing_seam_costs_only_its_own_clicks(new_world):
    world = await new_world("nonex-ist-od6s", 14, "d6", [KIRA, THUG], quay())
    gm = await world.paired_gm(other_module=RENAMED)
    await gm.pick("Kira", "Thug")
    assert "open a character's sheet and run this again" in await gm.self_check()
    sheet = await gm.open_sheet("Kira")

    await sheet.get_by_text("Blaster", exact=True).click()
    await gm.shows(DIALOGS, ["Blaster"])
    await sheet.get_by_text("Blaster Pistol").click()
    await until(lambda: len(world.log("d6.attack")), 1)
    failed = [line for line in (await gm.self_check()).splitlines() if line.endswith(NO_SEAM)]
    assert [line.startswith("FAILED") for line in failed] == [True, True]
    assert "rollAttribute" in failed[0]
    assert ".rolldialog" in failed[1]


async def test_lib_wrapper_is_used_where_it_is_active(new_world):
    rook = character("Rook", items=[weapon("Snare Net", "-", "simple")])
    guard = npc("Guard", 90)
    dock = scene("Dock", [token("Rook", rook, 1, 1), token("Guard", guard, 5, 1)], 1.5)
    world = await new_world("foundryvtt-swse", 14, "saga", [rook, guard], [dock])
    gm = await world.paired_gm(other_module=LIB_WRAPPER)
    await gm.pick("Rook", "Guard")
    sheet = await gm.open_sheet("Rook")
    assert await gm.value("libWrapper.targets.map((one) => one.split('.').at(-1)).sort()") == [
        "_runCanonicalAttackWithPreroll",
        "useItem",
    ]

    await sheet.get_by_role("button", name="Blaster Pistol").click()
    await until(lambda: len(world.log("saga.attack")), 1)
    # The server has to be asked first, so the system's roll goes on only after a wait.
    await sheet.get_by_role("button", name="Snare Net").click()
    await gm.page.locator("dialog").get_by_role("button").click()
    await expect(gm.page.get_by_text("The system rolls Snare Net.")).to_have_count(1)
