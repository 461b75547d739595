"""Features on a roll and on a card, and a GM who builds their own from lists."""

import pytest
from playwright.async_api import expect

from tests.console.driver import MARKUP, PHONE
from tests.support.casts import cast_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


def having(game, key, *features):
    cast = cast_of(game)
    cast[key]["sheet"]["features"] = features
    return cast


async def pick(within, label, option):
    await within.get_by_label(label, exact=True).last.select_option(label=option)


async def test_a_feat_is_ticked_and_a_power_pressed_on_a_phone(server, visit):
    names = ("Rapid Shot", "Power Attack", "Battle Strike", "Fool's Luck", MARKUP)
    table = server.new_table("saga", having("saga", "rook", *names))
    gm = await visit(f"/#key={table.gm}", PHONE)
    await expect(gm.chosen.locator(".tag")).to_have_text([MARKUP])

    # +5 reaches Reflex 18 on a 13, and Rapid Shot needs 2 more.
    await gm.pick("pistol")
    await gm.fill(gm.actions, {"Guard": True})
    await expect(gm.region("Odds").locator("strong")).to_have_text("40%")
    await expect(gm.actions.get_by_label("Power Attack")).to_have_count(0)
    await gm.fill(gm.actions, {"Rapid Shot": True})
    await expect(gm.region("Odds").locator("strong")).to_have_text("30%")
    assert await gm.faults() == []
    await gm.type_dice(gm.actions, ("Attack", "15"), ("Damage", "1 1 1 1"))
    await gm.roll()
    assert table.status("guard")["hit_points"] == 60 - (4 + 4)

    await gm.pick("vibroblade")
    await gm.fill(gm.actions, {"Guard": True, "Power Attack": 3})
    await expect(gm.region("Odds").locator("strong")).to_have_text("25%")
    await gm.press("Cancel")

    power = gm.actions.locator(".action", has_text="Battle Strike").first
    await expect(power).to_contain_text("1 use left")
    await gm.pick("Battle Strike")
    await gm.type_dice(gm.actions, ("Check", "19"))
    await gm.roll()
    await expect(power).to_contain_text("0 uses left")
    await gm.pick("Fool's Luck")
    await gm.fill(gm.actions, {"Defenses": True})
    assert await gm.faults() == []
    await gm.roll()
    await expect(gm.chosen).to_contain_text("Fool's Luck defenses")


async def test_an_npc_is_asked_about_a_reaction_until_it_is_left_to_itself(server, visit):
    table = server.new_table("ffg", having("ffg", "rival", "Dodge 1"))
    gm = await visit(f"/#key={table.gm}")
    shot = {"attacker": "vex", "target": "rival", "ask": True, "modifier": "9 failure"}
    table.call("ffg.attack", **shot)
    await gm.press("Dodge 1 (1 strain)", gm.prompt)
    await gm.choose("Enforcer")
    await gm.pick("React unasked")
    await gm.press("Do it", gm.actions)
    await expect(gm.actions).to_contain_text("Ask before reacting")
    table.call("ffg.attack", **shot)
    assert table.status("rival")["wounds"] == 2


async def test_a_gm_builds_a_rule_tries_it_and_takes_it_to_another_table(server, visit, tmp_path):
    table = server.new_table("d6", cast_of("d6"))
    gm = await visit(f"/#key={table.gm}")
    await gm.go("Rules")
    await gm.press("New feature")
    await gm.fill(gm.dialog, {"Name": "Dry pack", "Who has it": "Everyone"})
    await pick(gm.dialog, "When", "After their attack")
    await gm.press("Add to If", gm.dialog)
    await pick(gm.dialog, "If", "The Wild Die shows …")
    await gm.fill(gm.dialog, {"The Wild Die shows …": 1})
    await gm.press("Add to If", gm.dialog)
    await pick(gm.dialog, "If", "The weapon is of the kind …")
    await pick(gm.dialog, "The weapon is of the kind …", "Blaster")
    sentence = gm.dialog.get_by_role("status")
    await expect(sentence).to_contain_text("Then is required")
    await pick(gm.dialog, "Then", "Leave the weapon …")
    await pick(gm.dialog, "Leave the weapon …", "Empty")
    await expect(sentence).to_have_text(
        "For everyone. After their attack, if the Wild Die shows 1 and the weapon is of the kind "
        "blaster, leave the weapon empty."
    )
    await gm.press("Try it", gm.dialog)
    await expect(gm.region("Sample roll")).to_contain_text("is empty")
    assert await gm.faults() == []
    await gm.submit("Save")

    await gm.press("New roll table")
    rows = "d6\tResult\tCondition\n1-3\tSlips\tprone\n4-6\t<b>Sparks</b>\t"
    await gm.fill(gm.dialog, {"Name": "Mishaps", "Rows, pasted from a spreadsheet": rows})
    await expect(gm.dialog.get_by_role("row").last).to_have_text("4-6<b>Sparks</b>")
    assert await gm.faults() == []
    await gm.submit("Save")
    before = table.call("feature.save")["text"]
    for name in ("Dry pack", "Mishaps"):
        await gm.press(f"Edit {name}")
        await gm.submit("Save")
    assert table.call("feature.save")["text"] == before
    await gm.press("Roll Mishaps")
    await gm.fill(gm.dialog, {"Thug": True, "Modifier": -9})
    await gm.submit("Roll")
    assert "prone" in table.status("thug")["conditions"]
    assert await gm.faults() == []

    async with gm.page.expect_download() as saving:
        await gm.press("Save to a file")
    await (await saving.value).save_as(file := tmp_path / "rules.yaml")
    other = server.new_table("d6", cast_of("d6"))
    friend = await visit(f"/#key={other.gm}", PHONE)
    await friend.go("Rules")
    chooser = friend.page.locator("input[type=file]")
    (odd := tmp_path / "odd.yaml").write_bytes("features: [{name: Zoë}]".encode("cp1252"))
    await chooser.set_input_files(odd)
    await expect(friend.page.locator(".toast")).to_contain_text("not UTF-8")
    await chooser.set_input_files(file)
    await expect(friend.region("Your own features")).to_contain_text("Dry pack")
    other.call("d6.attack", attacker="kira", target="thug", faces={"attack": [2, 2, 2, 2, 1]})
    assert other.status("kira")["weapons"]["pistol"]["unusable"] == "empty"
    await friend.press("Edit Dry pack")
    assert await friend.faults() == []
    await friend.press("Cancel")
    while other.call("feature.list")["tables"]:
        other.call("undo")
    await expect(friend.region("Your own features")).not_to_contain_text("Dry pack")


async def test_an_override_moves_the_odds(server, visit):
    gm = await visit(f"/#key={server.new_table('saga').gm}")
    await gm.go("Rules")
    await gm.fill(gm.page, {"Start from one of the game's": "Point-Blank Shot"})
    await gm.press("Override")
    await gm.fill(gm.dialog, {"Add …": 4})
    await gm.press("Try it", gm.dialog)
    cells = gm.region("Sample roll").get_by_role("cell")
    chances = [int((await cells.nth(n).inner_text()).rstrip("%")) for n in (0, 1)]
    assert chances[1] - chances[0] == 4 * 5
    assert await gm.faults() == []
    await gm.submit("Save")
    await expect(gm.region("Your own features")).to_contain_text("It overrides the game's own")
    await gm.press("New feature")
    await gm.fill(
        gm.dialog, {"Name": "point blank shot", "How it is used": "It is only a reminder"}
    )
    await gm.press("Save", gm.dialog)
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("You already have")


@pytest.mark.parametrize("game", ["d6", "saga", "ffg"])
async def test_the_builder_gives_back_every_feature_that_it_is_opened_on(server, visit, game):
    table = server.new_table(game)
    listed = table.call("feature.list")
    page = (await visit(f"/#key={table.gm}")).page
    rebuilt = await page.evaluate(
        """async ({ features, words }) => {
          const { featureControl } = await import("/web/console/homebrew/builder.js");
          const read = features.map(({ feature }) => featureControl(feature, words).read());
          return JSON.stringify(read);
        }""",
        listed,
    )
    table.call("feature.load", text=f'{{"features": {rebuilt}}}')
    after = table.call("feature.list")["features"]
    assert all(one["overrides"] for one in after)
    assert [one["text"] for one in after] == [one["text"] for one in listed["features"]]
    fields = [[set(one["feature"]) for one in each] for each in (after, listed["features"])]
    assert fields[0] == fields[1]
