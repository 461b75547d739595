"""The console by keyboard alone, and under axe-core at both sizes."""

import pytest
from playwright.async_api import expect

from tests.console.driver import DESKTOP, MARKUP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

MOST_TABS = 150


async def tab_to(page, control):
    await expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if await control.evaluate("node => node === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reaches {control}")


async def test_a_turn_is_played_by_keyboard_alone(server, visit):
    sheet = {"weapons": [{"name": "Pistol", "attack": 5, "damage": "3d6"}]}
    # With no points to spend and no fumbles, the server's dice can raise no prompt.
    table = server.new_table(
        "saga", {"Rook": {"sheet": sheet}, "Guard": {"sheet": sheet}}, packs=[]
    )
    gm = await visit(f"/#key={table.gm}")
    keys = gm.page.keyboard

    async def use(control):
        await tab_to(gm.page, control)
        await keys.press("Enter")

    await use(gm.button("Start encounter"))
    await use(gm.button("Start"))
    await expect(gm.encounter).to_contain_text("Round 1")
    await expect(gm.button("Next turn")).to_be_focused()
    first, second = table.call("table.get")["order"]
    await keys.press("Enter")
    await expect(gm.chosen.get_by_role("heading")).to_have_text(second)
    await expect(gm.button("Next turn")).to_be_focused()

    pistol = gm.actions.get_by_role("button", name="Pistol +5")
    await use(pistol)
    await keys.press("Escape")
    await expect(pistol).to_be_focused()
    await keys.press("Enter")
    await keys.press("Space")
    await use(gm.button("Roll"))
    await expect(gm.latest).to_contain_text(first)
    await expect(pistol).to_be_focused()
    attack = next(one for one in table.call("log.get")["events"] if one["method"] == "saga.attack")
    assert (attack["params"]["attacker"], attack["params"]["target"]) == (second, first)

    await use(gm.button("Undo"))
    await expect(gm.latest).to_contain_text("Undone")
    await use(gm.button("Edit status"))
    await expect(gm.dialog).to_be_visible()
    await keys.press("Escape")
    await expect(gm.button("Edit status")).to_be_focused()


async def test_no_screen_has_an_axe_finding_or_spills_sideways(server, visit):
    table = server.new_table("saga", name=MARKUP, samples=True, rules={"prompt_seconds": 3600})
    table.call("combatant.put", id="odd", name=MARKUP + "W" * 60, sheet={})
    table.call("condition.add", target="tessa", name=MARKUP, rounds=3)
    table.call("encounter.start", combatants=["tessa", "enforcer", "odd"])
    table.call("saga.check", actor="dorn", skill="stealth", dc=99)
    table.call("undo")
    shot = {"attacker": "enforcer", "target": "tessa", "weapon": "blaster carbine"}
    table.call("saga.attack", **shot, faces={"attack": [19]}, ask=True, override=True)
    gm = await visit("/")
    faults = {}

    async def check(name, sign):
        await expect(sign).to_be_visible()
        for size in (PHONE, DESKTOP):
            await gm.page.set_viewport_size(size)
            if found := await gm.faults():
                faults[name, size["width"]] = found

    await check("sign in", gm.region("Sign in"))
    await gm.page.goto(f"{server.url}/#key={server.admin_key}")
    await check("tables", gm.region("New table"))
    await gm.page.get_by_role("link", name=MARKUP).click()
    await gm.choose("Tessa Vey")
    await expect(gm.prompt).to_be_visible()
    await check("play", gm.actions.locator(".action").first)
    await gm.pick("Lightsaber")
    await gm.fill(gm.actions, {"Dock Enforcer": True})
    await gm.type_dice(gm.actions)
    await check("request", gm.region("Odds"))
    await gm.press("Cancel")
    await gm.press("Sheet")
    await check("sheet", gm.dialog)
    await gm.press("Edit")
    await check("sheet's form", gm.dialog)
    await gm.submit("Cancel")
    for screen in ("Log", "Dice", "Rules", "Players", "Connect"):
        await gm.go(screen)
        await check(screen, gm.page.locator(".page"))
    assert faults == {}
