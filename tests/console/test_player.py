"""A player with a phone."""

import re

import pytest
from playwright.async_api import expect

from tests.console.driver import PHONE
from tests.support.casts import cast_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; null"
# Presses each prompt's last answer the moment that it is there, as a second tap would.
TAP_AT_ONCE = """
new MutationObserver(() => {
  const card = document.querySelector(".prompt:not([data-tapped])");
  card?.setAttribute("data-tapped", "");
  card?.querySelector(".answers button:last-child").click();
}).observe(document.body, { childList: true, subtree: true })
"""


@pytest.mark.parametrize(
    ("game", "own", "changed", "pool"),
    [
        ("d6", "kira", "Modifier", "5D+1"),
        ("saga", "rook", "Modifier", "+6"),
        ("ffg", "vex", "Boost", "1 boost"),
    ],
)
async def test_their_turn_and_first_action_are_on_the_first_screen(
    server, visit, game, own, changed, pool
):
    cast = cast_of(game)
    hero = cast.pop(own)
    hero["sheet"]["features"] = [f"A knack of their own {number}" for number in range(9)]
    foe = next(one for one in cast.values() if one["kind"] == "npc")
    table = server.new_table(game, {"friend": {"kind": "pc", "sheet": {}}})
    table.call("combatant.spawn", entries=[{"name": "Foe", "count": 11, "sheet": foe["sheet"]}])
    table.call("combatant.put", id=own, **hero)
    table.call("condition.add", target=own, name="Dazzled", rounds=3)
    player = await visit(f"/#key={table.player(own)}", PHONE)
    await expect(player.chosen).to_contain_text("Your character")
    await player.page.evaluate(COUNT_BUZZES)
    table.call("encounter.start", combatants=[own])
    await expect(player.encounter.get_by_text(f"Your turn, {hero['name']}")).to_be_in_viewport()
    await expect(player.page).to_have_title("● Your turn · Test")
    assert await player.page.evaluate("buzzes") == 1
    first = player.actions.locator(".action").first
    await expect(first).to_contain_text("pistol")
    await expect(first).to_be_in_viewport(ratio=1)
    for gone in ("Everything else", "Deal damage"):
        await expect(player.actions).not_to_contain_text(gone)

    # The odds rest on a sheet that is not theirs, so they get their own pool and no complaint.
    await first.click()
    await player.fill(player.actions, {"Foe 2": True})
    assert await player.faults() == []
    await player.fill(player.actions, {changed: 1})
    await expect(
        player.region("Odds").get_by_text(pool).or_(player.region("Odds").get_by_label(pool))
    ).to_be_visible()
    await expect(player.actions.locator(".notice")).to_have_count(0)
    await expect(player.button("Roll")).to_be_in_viewport()


async def test_a_prompt_finds_them_anywhere_takes_no_stray_tap_and_leaves_its_outcome(
    server, visit
):
    table = server.new_table("d6", cast_of("d6"), packs=[], rules={"wild_one": "add"})
    table.call("prompt.standing", actor="thug", choice="reaction", value="none")
    table.call("prompt.standing", actor="kira", choice="points", value=0)
    player = await visit(f"/#key={table.player('kira')}", PHONE)
    await player.go("Dice")
    await player.press("Sign out")
    await player.page.evaluate(COUNT_BUZZES)
    await player.page.evaluate(TAP_AT_ONCE)
    faces = {"defense": [3] * 4, "attack": [5] * 3, "damage": [2] * 4, "resist": [5] * 4}
    shot = {"attacker": "thug", "target": "kira", "meters": 20, "stun": True}
    table.call("d6.attack", **shot, faces=faces, ask=True)
    await expect(player.prompt).to_contain_text("Thug attacks Kira with pistol")
    await expect(player.prompt).to_be_in_viewport(ratio=1)
    await expect(player.page).to_have_title("● Your decision · Test")
    dodge = player.prompt.get_by_role("button", name="Dodge").first
    await expect(dodge).to_contain_text("% that it hits")
    assert await player.faults() == []
    await dodge.click()

    # 12 needs 4 more, which one die gives half the time.
    await expect(player.prompt.get_by_role("button", name="1 point")).to_contain_text(
        "50% to reach 16"
    )
    assert await player.page.evaluate("buzzes") == 2
    server.kill()
    await player.press("No", player.prompt)
    await expect(player.prompt.get_by_role("status")).to_have_text("Sending “No”…")
    server.start()
    await expect(player.outcome).to_contain_text("Thug hits Kira")
    await expect(player.outcome.locator(".headline")).to_be_in_viewport()
    assert table.status("kira")["character_points"] == 5

    # They shoot back from the distance at which the GM had them shot.
    await player.press("Close the outcome")
    await player.submit("Cancel")
    await player.go("Play")
    await player.pick("pistol")
    await player.fill(player.actions, {"Thug": True})
    await expect(player.actions.get_by_label("Meters", exact=True)).to_have_value("20")
    await expect(player.actions.get_by_label("Stun", exact=True)).not_to_be_checked()
    await player.fill(player.actions, {"Stun": True})
    await player.roll()
    gm = await visit(f"/#key={table.gm}")
    await gm.pick("pistol")
    await expect(gm.actions.get_by_label("Stun", exact=True)).to_be_checked()


async def test_the_two_switches_open_their_own_sheet_and_close_the_npcs_figures(server, visit):
    table = server.new_table("saga", cast_of("saga"), packs=[])
    table.call("saga.damage", target="guard", amount="13")
    player = await visit(f"/#key={table.player('rook', name='Seat 1')}", PHONE)
    await expect(player.entry("Guard")).to_contain_text("Hit points 47")
    await player.press("Sheet")
    await expect(player.button("Edit")).to_have_count(0)
    await player.submit("Done")

    table.call("table.configure", rules={"players_edit": True, "hide_npc_figures": True})
    # A result's time of day may end in 47 too.
    await expect(player.page.locator("main")).not_to_contain_text(re.compile("(?<!:)47"))
    await expect(player.entry("Guard")).to_contain_text("Hurt")
    await player.press("Hit points 40 / 40")
    await player.press("Hit points: less")
    await player.submit("Save")
    await expect(player.latest).to_contain_text("40 → 39 (by Seat 1)")
    await player.tool("Paste stat block")
    block = (
        "Rook CL 5\nMedium Human soldier 5\nDefenses Ref 19, Fort 18, Will 15\nhp 52; Threshold 18"
    )
    await player.fill(player.dialog, {"Stat block": block})
    await player.press("Read it")
    await player.submit("Replace my sheet")
    await expect(player.chosen).to_contain_text("39 / 52")
    table.call("undo")
    await expect(player.chosen).to_contain_text("39 / 40")

    await player.choose("Ally")
    await expect(player.chosen.get_by_role("button")).to_have_text(["Back to Rook", "Sheet"])
