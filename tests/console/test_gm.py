"""What a GM does every evening, and how many presses it takes."""

import pytest
from playwright.async_api import expect

from tests.support.casts import cast_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


def latest(table, method):
    events = table.call("log.get")["events"]
    return next(one for one in reversed(events) if one["method"] == method)


def chip(console, name):
    return console.actions.get_by_role("radio", name=name, exact=True)


async def test_a_pair_keeps_its_range_and_cover_and_a_weapon_its_stun(server, visit):
    table = server.new_table("d6", cast_of("d6"))
    table.call("combatant.update", id="kira", status={"character_points": 0})
    table.call("combatant.update", id="thug", sheet={"attributes": {"strength": "30D"}})
    gm = await visit(f"/#key={table.gm}")
    await gm.pick("pistol")
    await expect(gm.actions.get_by_role("heading")).to_contain_text("Kira: pistol")
    await expect(gm.region("Odds")).to_contain_text("Rolls 5D")
    explained = gm.actions.get_by_text("Set the weapon to stun.")
    await expect(explained).to_be_hidden()
    await gm.press("Help")
    await expect(explained).to_be_visible()
    await gm.fill(gm.actions, {"Thug": True, "Medium": True, "Half": True, "Stun": True})
    await gm.roll()
    first = latest(table, "d6.attack")

    await gm.page.reload()
    await gm.press("Again: pistol at Thug medium range, half cover, stun")
    await expect(gm.results.filter(has_text="Thug")).to_have_count(4)
    again = latest(table, "d6.attack")
    assert (again["seq"], again["params"]) == (first["seq"] + 1, first["params"])

    # The pistol's medium range, 10 to 30 m, is the rifle's short.
    await gm.pick("rifle")
    await expect(chip(gm, "Thug")).to_have_accessible_description("medium, half cover")
    for name in ("Thug", "Short", "Half"):
        await expect(chip(gm, name)).to_be_checked()
    await expect(gm.actions.get_by_label("Stun", exact=True)).not_to_be_checked()
    await gm.fill(gm.actions, {"Trooper": True})
    await expect(chip(gm, "None")).to_be_checked()


async def test_a_squads_turn_is_three_presses_and_is_amended_after_the_next(server, visit):
    cast = cast_of("saga")
    table = server.new_table("saga", {"ally": cast["ally"]}, packs=[])
    guards = {"name": "Guard", "count": 3, "sheet": cast["guard"]["sheet"]}
    faces = {"initiative.ally": [1], **{f"initiative.guard_{n}": [20 - n] for n in (1, 2, 3)}}
    table.call("combatant.spawn", entries=[guards], meters=40)
    table.call(
        "encounter.start", combatants=[name.partition(".")[2] for name in faces], faces=faces
    )
    table.call("condition.add", target="ally", name="Dazzled", modifier="-2", rounds=3)
    table.call(
        "combatant.update", id="guard_3", status={"weapons": {"slugthrower": {"state": "jammed"}}}
    )
    gm = await visit(f"/#key={table.gm}")
    party = gm.page.get_by_role("list", name="Party")
    for text in ("Hit points 60/60", "Dazzled -2", "3 rounds"):
        await expect(party).to_contain_text(text)
    await expect(gm.entry("Guard 1")).to_contain_text("Left: 1 standard, 1 move, 1 swift")
    await expect(gm.entry("Guard 3")).to_contain_text("slugthrower: jammed")

    await gm.press("Squad’s turn: Guard")
    await expect(gm.region("Odds")).to_contain_text("Damaged")
    await gm.roll()
    volley = latest(table, "saga.volley")
    assert (list(volley["outcome"]["attackers"]), volley["params"]["meters"]) == (
        ["guard_1", "guard_2"],
        40,
    )
    await gm.pick("Perception")
    await gm.press("Next turn")
    await expect(gm.chosen.get_by_role("heading")).to_have_text("Guard 3")
    await expect(gm.actions.get_by_role("searchbox")).to_be_visible()

    await gm.press("Amend", gm.results.filter(has_text="A volley"))
    await expect(gm.dialog.get_by_label("Meters", exact=True)).to_have_value("40")
    await gm.fill(gm.dialog, {"Modifier": 40})
    await expect(gm.dialog.get_by_role("region", name="Odds")).to_contain_text(">99% Hit")
    assert await gm.faults() == []
    await gm.submit("Amend")
    assert latest(table, "saga.volley")["undoes"] == [volley["seq"]]
    assert table.call("table.get")["turn"] == "guard_3"


async def test_the_party_is_checked_rewarded_advanced_healed_and_rested(server, visit):
    table = server.new_table("d6", cast_of("d6"), rules={"prompt_seconds": 3600})
    table.call("combatant.update", id="kira", status={"wounds": "wounded"})
    gm = await visit(f"/#key={table.gm}")
    await gm.press("Party check")
    await gm.fill(gm.dialog, {"Search": True, "Seen by": "Only the GM (blind)"})
    await gm.submit("Roll")
    check = latest(table, "d6.party_check")
    assert (list(check["outcome"]["checks"]), check["visibility"]) == (["kira", "jedi"], "blind")
    await gm.press("Party check")
    await expect(gm.dialog.get_by_label("Seen by")).to_have_value("blind")
    await gm.submit("Cancel")

    await gm.press("Award points", gm.encounter)
    await gm.press("Character points: more")
    await gm.submit("Award points")
    assert [table.status(key)["character_points"] for key in ("kira", "jedi")] == [7, 2]

    search, found = gm.actions.get_by_role("searchbox"), gm.actions.locator(".action")
    for word, label in (("medpac", "First aid with a medpac"), ("spot", "Perception")):
        await search.fill(word)
        await expect(found.first).to_contain_text(label)
    await search.fill("raise")
    await search.press("Enter")
    await gm.fill(gm.actions, {"Blaster": True})
    await gm.press("Do it")
    await expect(found.filter(has_text="pistol").first).to_contain_text("4D+1")
    await gm.press("Heal a wound level")
    await gm.press("Do it")
    await expect(found.filter(has_text="pistol").first).to_contain_text("5D+1")
    await gm.press("Rest")
    await gm.submit("Rest")
    assert latest(table, "d6.rest")["params"]["combatants"] == ["kira", "jedi"]


async def test_a_chase_starts_in_eight_presses_and_keeps_its_terrain(server, visit):
    cast = cast_of("d6")
    table = server.new_table("d6", {key: cast[key] for key in ("kira", "thug", "bike", "skiff")})
    gm = await visit(f"/#key={table.gm}")
    await gm.press("Start chase")
    presses = {
        "Pilot of Bike": ["Kira"],
        "Pilot of Skiff": ["Thug"],
        "250": True,
        "Difficult": True,
    }
    await gm.fill(gm.dialog, presses)
    assert await gm.faults() == []
    await gm.submit("Start chase")
    await gm.press("Start encounter")
    await gm.submit("Start")
    await expect(gm.region("Chase")).to_contain_text("Skiff 250 m back")
    await expect(gm.button("Terrain: difficult")).to_be_visible()
    await gm.choose("Kira")
    moves = gm.actions.get_by_role("group", name="Move").get_by_role("button")
    await expect(moves.first).to_contain_text("Bike: Move")
    await expect(moves.filter(has_not_text="Bike")).to_have_count(0)
    await moves.first.click()
    # Difficult terrain is 16 to 20.
    await expect(gm.region("Odds")).to_contain_text("needs 16")


async def test_symbols_are_drawn_spent_once_and_buy_a_critical_on_a_real_die(server, visit):
    table = server.new_table("ffg", cast_of("ffg"))
    table.call("combatant.update", id="gang", status={"wounds": 13})
    gm = await visit(f"/#key={table.gm}")
    await expect(gm.entry("Gang")).to_contain_text("Wounds 13/15")
    await gm.press("Set Destiny")
    await gm.fill(gm.dialog, {"Light": 3, "Dark": 1})
    await gm.submit("Set Destiny")
    await expect(gm.encounter).to_contain_text("3 light 1 dark")
    pistol = gm.actions.locator(".action", has_text="pistol")
    await expect(pistol.locator(".die[data-kind=proficiency]")).to_have_count(2)
    await expect(gm.actions).not_to_contain_text("2y")

    await gm.pick("Streetwise")
    await gm.fill(gm.actions, {"Simple": True})
    grid = gm.region("Odds").get_by_role("table")
    # 64 of three yellow dice's 1,728 tosses fail: 1, 3 and 9 with 0 to 2 Advantage, 51 with more.
    await expect(grid.get_by_role("row").last.get_by_role("cell")).to_have_text(
        [""] * 5 + ["1", "3"]
    )
    assert await gm.faults() == []
    await gm.press("Cancel")

    blanks = {"check": [1] * 5}
    shot = {"attacker": "vex", "target": "rival", "modifier": "1 success + 5 advantage"}
    hit = table.call("ffg.attack", **shot, faces=blanks)
    card = gm.region("Results").locator(f"[data-seq='{hit['seq']}']")
    await gm.type_dice(card, ("Critical", "42"))
    await card.get_by_role("button", name="Critical on Enforcer (3 Advantage)").click()
    await expect(gm.latest).to_contain_text("Left to spend")
    assert latest(table, "ffg.spend")["rolls"]["critical"]["dice"][0]["face"] == 42
    await expect(card.locator(".offers")).to_have_count(0)
    await expect(gm.latest.locator(".offers > li")).to_have_count(2)


async def test_an_edit_sends_only_what_changed_and_is_not_lost_unasked(server, visit):
    table = server.new_table("d6", cast_of("d6"))
    gm = await visit(f"/#key={table.gm}")
    await gm.press("Sheet")
    await expect(gm.dialog.get_by_role("row", name="pistol")).to_contain_text("3-10/30/120")
    await gm.press("Edit")
    await gm.fill(gm.dialog, {"Knowledge": "4D"})
    table.call("d6.advance", actor="kira", skill="blaster")
    await gm.page.keyboard.press("Escape")
    await gm.press("Keep editing")
    await expect(gm.page.get_by_role("dialog")).to_have_count(1)
    await gm.submit("Save")
    sheet = table.call("table.get")["combatants"]["kira"]["sheet"]
    assert (sheet["attributes"]["knowledge"], sheet["skills"]["blaster"]) == ("4D", "5D+1")

    await gm.tool("Duplicate")
    for kind in ("Vehicle", "Key NPC"):
        await gm.fill(gm.dialog, {"Kind": kind})
    await gm.submit("Add to table")
    copy = table.call("table.get")["combatants"]["kira_2"]
    assert (copy["kind"], copy["status"]["force_points"], copy["sheet"]) == ("key_npc", 1, sheet)

    saga = await visit(f"/#key={server.new_table('saga').gm}")
    await saga.go("Rules")
    rows = saga.page.locator(".switches form").first
    await rows.get_by_role("button", name="Add to").first.click()
    await rows.locator(".row input").first.fill("7")
    await saga.page.get_by_role("link", name="Play", exact=True).click()
    await saga.press("Keep editing")
    await expect(rows.locator(".row input").first).to_have_value("7")
    await saga.page.get_by_role("link", name="Play", exact=True).click()
    await saga.press("Discard")
    await expect(saga.encounter).to_be_visible()
