"""Preparing an evening: importing, searching, an encounter, its forecast and the fight."""

import pytest
from playwright.async_api import expect

from tests.console.driver import DESKTOP, MARKUP, PHONE
from tests.support.fights import foes_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

BLOCKS = """Gate Guard: All stats are 2D except: blaster 4D. Move: 10. Blaster pistol (4D).

Watch Captain: All stats are 3D except: blaster 6D, dodge 5D. Move: 10. Blaster rifle (5D)."""
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def found(gm, name):
    return gm.region("Library").get_by_role("button").filter(has_text=name)


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_an_evening_from_files_to_the_end_of_the_fight(server, visit, size):
    table = server.new_table("d6", samples=True)
    gm = await visit(f"/#key={table.gm}", size)
    await gm.go("Library")
    library, entry, plan, forecast = map(gm.region, ("Library", "Entry", "Encounter", "Forecast"))
    await expect(library).to_contain_text("The library is empty")
    await gm.page.evaluate(DROP, [["watch.txt", BLOCKS], ["list.txt", "Buy milk."]])
    await expect(gm.dialog).to_contain_text("2 read: 2 with a guess")
    await expect(gm.dialog.locator(".notice").first).to_contain_text("list.txt: No D6 stat block")
    assert (table.call("library.search")["total"], await gm.faults()) == (0, [])
    await gm.submit("Save to the library")

    await gm.fill(library, {"Search": "capt"})
    await expect(library.get_by_role("status")).to_have_text("1 of 1")
    await found(gm, "Watch Captain").click()
    await expect(entry).to_contain_text("Blaster 6D, Dodge 5D")
    await gm.press("Add to encounter")
    await gm.fill(library, {"Search": ""})
    await found(gm, "Gate Guard").click()
    await expect(entry.get_by_role("heading", level=3)).to_have_text("Gate Guard")
    await gm.press("Add to encounter")
    wave = {"Arrives in round: Watch Captain": 2, "Hidden: Watch Captain": True}
    await gm.fill(plan, {"Name": MARKUP, "Count: Gate Guard": 5, **wave})
    await expect(forecast.get_by_role("status")).to_contain_text("so far")
    await expect(forecast.get_by_role("row", name="Tavi Renn")).to_contain_text("%")
    await gm.press("Stop")
    await expect(forecast.get_by_role("status")).to_contain_text("Stopped after")
    assert len(table.call("simulation.get")["sides"][1]) == 6
    await forecast.get_by_text("What is left out").click()
    assert await gm.faults() == []
    await gm.press("Read one fight")
    await expect(gm.dialog.get_by_role("heading", name="Round 2")).to_be_visible()
    assert await gm.faults() == []
    await gm.press("Close", gm.dialog)
    await gm.press("Save", plan)
    await gm.submit("Save")
    await expect(found(gm, MARKUP)).to_be_visible()

    await gm.press("Bring to the table")
    await expect(gm.entry("Gate Guard 5")).to_be_visible()
    await gm.press("Round 2: bring in Watch Captain")
    await expect(gm.entry("Watch Captain")).to_contain_text("Hidden")
    await gm.press("Round 2: bring in Watch Captain")
    await expect(gm.page.locator(".toast")).to_have_text("That has been done already.")
    await gm.press("Forecast")
    await expect(gm.dialog.get_by_text("The party wins")).to_be_visible()
    assert await gm.faults() == []
    await gm.press("Close", gm.dialog)
    table.call("combatant.update", id="gate_guard_2", status={"wounds": "dead"})
    await gm.press("End encounter")
    await gm.press("Clear away the defeated (1)")
    await expect(gm.entry("Gate Guard 2")).to_have_count(0)


async def test_a_hopeless_fight_is_said_so_and_unsaved_work_is_asked_about(server, visit):
    table = server.new_table("saga", samples=True)
    giant = foes_of("saga", 3, name="Giant")
    giant["sheet"] = giant["sheet"] | {
        "weapons": [{"name": "gun", "attack": 99, "damage": "1d2+499"}]
    }
    giant["sheet"] |= {"max_hit_points": 200, "damage_threshold": 999, "defenses": {"reflex": 1}}
    mouse = {"name": "Mouse", "sheet": {}, "side": "PCs"}
    table.call(
        "library.put", entries=[{"name": "Doom", "kind": "encounter", "groups": [mouse, giant]}]
    )
    gm = await visit(f"/#key={table.gm}")
    await gm.go("Library")
    await found(gm, "Doom").click()
    await gm.press("Find a fair fight")
    await gm.submit("Find it")
    await expect(gm.region("Forecast").get_by_role("status")).to_contain_text(
        "Even one is too many"
    )
    await gm.press("Take out: Mouse")
    await gm.go("Play")
    await gm.go("Library")
    await found(gm, "Doom").click()
    await expect(gm.dialog).to_contain_text("is not saved")
    await gm.press("Cancel", gm.dialog)
    await gm.press("Save", gm.region("Encounter"))
    await expect(gm.page.locator(".toast")).to_have_text("Doom is saved on My shelf.")
    await expect(gm.region("Entry")).not_to_contain_text("Mouse")
    await gm.press("Remove")
    await gm.submit("Remove")
    await gm.press("Save", gm.region("Encounter"))
    await gm.submit("Save")
    [heading] = table.call("library.search")["entries"]
    groups = table.call("library.get", id=heading["id"])["entry"]["groups"]
    assert [(one["name"], one["count"]) for one in groups] == [("Giant", 3)]


async def test_a_combatant_is_kept_tagged_shared_and_exported(server, visit):
    table, other = server.new_table("ffg", samples=True), server.new_table("ffg")
    gm = await visit(f"/#key={table.gm}")
    await gm.tool("Save to library")
    await gm.fill(
        gm.dialog, {"Name": "Smuggler", "Shelf": "A new shelf…", "Name of the new shelf": MARKUP}
    )
    await gm.submit("Save")
    await gm.go("Library")
    await found(gm, "Smuggler").click()
    await gm.press("Edit")
    await gm.fill(gm.dialog, {"Tags": "Outer Rim; cantina", "Soak": 7})
    await gm.submit("Save")
    await expect(gm.region("Entry")).to_contain_text("Soak7")
    table.call("library.put", entries=[{"name": "Mob", "sheet": {"minions": {"count": 1}}}])
    await gm.fill(gm.region("Library"), {"Search": "mob"})
    await found(gm, "Mob").click()
    await expect(gm.region("Entry")).to_contain_text("Minions")
    await gm.press("Add to table")
    await gm.fill(gm.dialog, {"In each group": 3})
    await gm.submit("Add to table")
    await gm.press("Add to encounter")
    await gm.fill(gm.region("Encounter"), {"In each group: Mob": 5})
    assert await gm.faults() == []
    await gm.press("Bring to the table")
    await expect(gm.entry("Mob 2")).to_contain_text("5 standing")
    await expect(gm.entry("Mob")).to_contain_text("3 standing")
    await gm.go("Library")
    await gm.press("Shelves")
    await gm.dialog.get_by_label(f"Share {MARKUP}").check()
    async with gm.page.expect_download() as started:
        await gm.press(f"Export {MARKUP}")
    assert "Outer Rim" in (await (await started.value).path()).read_text("utf-8")
    assert (other.call("library.search", text="cantina")["total"], await gm.faults()) == (1, [])
    await gm.press(f"Remove {MARKUP}")
    await gm.press("Remove", gm.dialog)
    await expect(gm.dialog).to_contain_text("There is no shelf yet")


async def test_a_roster_of_a_hundred_is_searched(server, visit):
    table = server.new_table("d6")
    squads = [foes_of("d6", 50, name="Guard"), foes_of("d6", 50, name="Pirate", hidden=True)]
    table.call("combatant.spawn", entries=squads, start=True)
    gm = await visit(f"/#key={table.gm}")
    rows = gm.region("Combatants").locator(".entry")
    await expect(rows).to_have_count(100)
    await expect(gm.button("Add combatant")).to_be_in_viewport()
    assert await gm.faults() == []
    await gm.page.get_by_label("Find a combatant").fill("hidden 42")
    await expect(rows).to_have_count(1)
    await gm.choose("Pirate 42")
