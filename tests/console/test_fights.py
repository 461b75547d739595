"""A squad's volley and a chase, on the sample table."""

import pytest
from playwright.async_api import expect

from tests.console.driver import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

SKIFF = {"scale": "speeder", "hull": "2D", "speed_code": "2D"}


async def test_a_squad_fires_a_volley_and_amend_finds_it_behind_later_entries(server, visit):
    table = server.new_table(samples=True)
    # With no points to spend, the target is asked nothing.
    table.call("combatant.update", id="tavi", status={"character_points": 0})
    gm = await visit(f"/#key={table.gm}")

    await gm.choose("Dock guard 1")
    await gm.pick("Volley: Blaster pistol")
    await gm.fill(gm.actions, {"Tavi Renn": True, "Meters": 100})
    misses = [("Attack", "2 2 2", f"Dock guard {number}") for number in (1, 2)]
    await gm.type_dice(gm.actions, *misses)
    await gm.roll()
    volley = table.call("log.get")["events"][-1]
    assert volley["params"]["attackers"] == [{"id": "guard-1"}, {"id": "guard-2"}]
    assert (volley["params"]["target"], volley["params"]["meters"]) == ("tavi", 100)
    await expect(gm.latest.locator(".roll-line > small")).to_contain_text(
        ["Defense (Tavi Renn)", "Attack (Dock guard 1)", "Defense (Tavi Renn)"]
    )

    table.call("roll.report", pool="1d20", total=7)
    table.call("combatant.put", id="late", name="Latecomer", sheet={})
    await expect(gm.latest).to_contain_text("Latecomer")
    await gm.press("Amend")
    await gm.fill(gm.dialog, {"Modifier": "+1"})
    await gm.submit("Amend")
    amended = table.call("log.get")["events"][-1]
    assert (amended["undoes"], amended["params"]["modifier"]) == ([volley["seq"]], "+1")

    table.call("roll.report", pool="1d20", total=8)
    await gm.press("Undo")
    await expect(gm.latest).to_contain_text("Undone: A volley at Tavi Renn")


async def test_a_chase_is_crewed_started_driven_and_corrected(server, visit):
    table = server.new_table(samples=True)
    table.call("combatant.remove", id="patrol")
    table.call("combatant.put", id="skiff", name="Skiff", kind="vehicle", sheet=SKIFF)
    gm = await visit(f"/#key={table.gm}")
    lanes = gm.region("Chase").get_by_role("listitem")

    await gm.choose("Skiff")
    await gm.press("Add crew")
    await gm.fill(gm.dialog, {"Overseer Vosk": True})
    await gm.submit("Add crew")
    await expect(gm.chosen).to_contain_text("Pilot: Overseer Vosk")
    await gm.press("Start chase")
    await gm.fill(gm.dialog, {"Head start, in meters": 300})
    await gm.submit("Start chase")
    await expect(lanes).to_contain_text(["Dune runabout In the lead", "Skiff 300 m back"])

    # Boarding changes only the vehicle, yet the pilot's own buttons must follow.
    await gm.choose("Tavi Renn")
    moves = gm.actions.get_by_role("group", name="Move").get_by_role("button")
    await expect(moves.first).to_contain_text("Move 10 m")
    table.call("d6.board", actor="tavi", vehicle="runabout", role="pilot")
    await expect(moves.first).to_contain_text("Dune runabout: Move 250 m")
    await gm.pick("Dune runabout: Half move")
    await gm.roll()
    await expect(lanes.last).to_contain_text("Skiff 425 m back")

    await gm.press("Set gaps")
    await gm.fill(gm.dialog, {"Skiff behind Dune runabout": -20})
    await gm.submit("Set gaps")
    await expect(lanes).to_contain_text(["Skiff In the lead", "Dune runabout 20 m back"])
    await gm.pick("Ram")
    targets = gm.actions.get_by_role("group", name="Target").locator("label")
    await expect(targets.first).to_have_text("Skiff")
    await gm.page.set_viewport_size(PHONE)
    assert await gm.faults() == []

    await gm.press("Tavi Renn gets out")
    await gm.press("Skiff drops out")
    await expect(lanes).to_have_count(1)
    await gm.press("End chase")
    await expect(gm.region("Chase")).to_be_hidden()
    assert table.status("runabout")["crew"] == {}
