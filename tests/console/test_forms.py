"""The forms that are built from each game's schemas."""

import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="module")

GAMES = ["d6", "saga", "ffg"]
PROGRAMMERS_TEXT = re.compile(r"\w*[a-z]_[a-z]\w*|undefined|\bnull\b|\bNaN\b|\[object|`")

# Opens each request's form in turn. One call, since a click from outside costs far more.
READ_EVERY_FORM = """
() => [...document.querySelectorAll(".action.request")].map((action) => {
  action.click();
  const composer = document.querySelector(".composer");
  for (const add of composer.querySelectorAll("[aria-label^='Add to']")) add.click();
  return composer.querySelector("form") && [...composer.querySelectorAll("*")]
    .map((node) => node.placeholder ?? (node.children.length ? "" : node.textContent)).join(" ");
})
"""


@pytest.mark.parametrize("game", GAMES)
async def test_every_form_is_in_plain_words_and_saving_untouched_changes_nothing(
    server, visit, game
):
    table = server.new_table(game, samples=True)
    before = table.call("table.get")
    gm = await visit(f"/#key={table.gm}")
    await gm.actions.get_by_role("button", name="Everything else: show all").click()
    methods = table.call("game.describe")["methods"].values()
    forms = await gm.page.evaluate(READ_EVERY_FORM)
    assert len(forms) == sum(not one["query"] and not one["bookkeeping"] for one in methods)
    assert PROGRAMMERS_TEXT.findall(" ".join(forms)) == []

    for who in {who["kind"]: who for who in before["combatants"].values()}.values():
        await gm.choose(who["name"])
        for tool in ("Sheet", "Edit", "Edit status"):
            await gm.press(tool)
            assert PROGRAMMERS_TEXT.findall(await gm.dialog.text_content()) == []
            if tool != "Sheet":
                await gm.submit("Save")
    assert table.call("table.get") == before


async def test_a_squad_is_added_by_form_and_a_mistake_loses_nothing(server, visit):
    table = server.new_table("d6")
    gm = await visit(f"/#key={table.gm}")
    await gm.press("Add combatant")
    await gm.fill(gm.dialog, {"Name": "Pirate", "How many": 2, "Dexterity": "lots"})
    await gm.add_row("Skills", {"Skill": "Blaster", "Value": "4d + 1"})
    await gm.add_row("Weapons", {"Name": "Carbine", "Skill": "blaster", "Damage": "5D"})
    await gm.press("Add to table")
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("Attributes › Dexterity")
    await gm.fill(gm.dialog, {"Dexterity": "3D"})
    await gm.submit("Add to table")
    await gm.tool("Duplicate")
    await gm.submit("Add to table")

    pirates = list(table.call("table.get")["combatants"].values())
    assert [who["name"] for who in pirates] == ["Pirate 1", "Pirate 2", "Pirate"]
    for sheet in (who["sheet"] for who in pirates):
        assert sheet["attributes"] == {"dexterity": "3D"}
        assert sheet["skills"] == {"blaster": "4D+1"}
        assert [(one["name"], one["damage"]) for one in sheet["weapons"]] == [("Carbine", "5D")]

    # A hit that lands while the status form is open is not written over.
    await gm.choose("Pirate 1")
    await gm.press("Edit status")
    await gm.fill(gm.dialog, {"Character points": 7})
    table.call("combatant.update", id="Pirate 1", status={"wounds": "wounded"})
    await gm.submit("Save")
    status = table.status(pirates[0]["id"])
    assert (status["character_points"], status["wounds"]) == (7, "wounded")

    await gm.press("Add condition")
    await gm.fill(gm.dialog, {"Name": "Dazzled", "Modifier": "-1D", "Minutes": 5})
    await gm.submit("Add condition")
    await expect(gm.chosen).to_contain_text("for 5 min")
    await gm.press("Pass time")
    await gm.fill(gm.dialog, {"Minutes": 5})
    await gm.submit("Pass time")
    await expect(gm.chosen).not_to_contain_text("Dazzled")

    await gm.tool("Remove")
    await expect(gm.entry("Pirate 1")).to_have_count(0)
    await gm.press("Undo")
    await expect(gm.entry("Pirate 1")).to_contain_text("Wounded")


async def test_a_pasted_stat_block_is_checked_and_then_added(server, visit):
    table = server.new_table("d6")
    gm = await visit(f"/#key={table.gm}")
    await gm.press("Paste stat block")
    block = """Canyon Scout
    DEXTERITY 3D+1
    Blaster 4D+2
    STRENGTH 2D+2
    Character Points: 4
    Move: brisk
    Equipment: Blaster rifle (5D)"""
    await gm.fill(gm.dialog, {"Stat block": block})
    await gm.press("Read it")
    await expect(gm.dialog.get_by_label("Dexterity").first).to_have_value("3D+1")
    await expect(gm.dialog.locator(".notice")).to_contain_text(["Move: brisk", "Estimated"])
    await gm.submit("Add to table")
    await expect(gm.actions.get_by_role("button", name="Blaster rifle")).to_be_visible()
    (scout,) = table.call("table.get")["combatants"].values()
    assert scout["name"] == "Canyon Scout"
    assert scout["sheet"]["skills"] == {"blaster": "4D+2"}
    assert scout["status"]["character_points"] == 4
