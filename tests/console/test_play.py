"""An encounter in each game, played through the console while an overlay and a player watch."""

import json
from dataclasses import dataclass

import pytest
from playwright.async_api import expect

from tests.console.driver import MARKUP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")


@dataclass
class Fight:
    hero: dict
    foe: dict
    initiative: tuple
    """The hero's faces, which win, and the foe's."""
    form: dict
    dice: list
    harm: dict
    """The foe's status after the shot."""
    skill: str


FIGHTS = {
    # 25 beats Moderate by 10 for +2, and 14 against 8 is a wound.
    "d6": Fight(
        hero={
            "attributes": {"perception": "2D"},
            "skills": {"blaster": "5D", "sneak": "3D"},
            "weapons": [
                {"name": "Pistol", "skill": "blaster", "damage": "4D", "range": "3-10/30/120"}
            ],
        },
        foe={"attributes": {"perception": "2D", "strength": "2D"}},
        initiative=("5 5", "2 2"),
        form={"Meters": 20},
        dice=[("Attack", "5 5 5 5 5"), ("Damage", "3, 3, 3, 3"), ("Resist", "4 4")],
        harm={"wounds": "wounded"},
        skill="Sneak",
    ),
    # A natural 20 doubles the dice alone: 10 × 2 + 4 is 24, which passes the threshold.
    "saga": Fight(
        hero={"weapons": [{"name": "Pistol", "attack": 5, "damage": "3d6+4"}]},
        foe={"max_hit_points": 60, "damage_threshold": 14},
        initiative=("18", "3"),
        form={},
        dice=[("Attack", "20"), ("Damage", "3 3 4")],
        harm={"hit_points": 36, "condition_step": 1},
        skill="Stealth",
    ),
    # Three successes and two blanks: 6 + 3 damage, less 3 soak.
    "ffg": Fight(
        hero={
            "characteristics": {"agility": 3},
            "skills": {"ranged (light)": 2},
            "weapons": [{"name": "Pistol", "skill": "ranged (light)", "damage": 6}],
        },
        foe={"soak": 3, "defense": {"ranged": 1}},
        initiative=("4 4", "1 1"),
        form={"Short": True},
        dice=[("Check", "2 2 2 1 1")],
        harm={"wounds": 6},
        skill="Stealth",
    ),
}


@pytest.mark.parametrize("game", FIGHTS)
async def test_an_encounter_survives_a_restart_and_keeps_a_blind_roll_blind(server, visit, game):
    fight = FIGHTS[game]
    cast = {
        "hero": {"name": MARKUP, "kind": "pc", "sheet": fight.hero},
        "foe": {"name": "Thug", "sheet": fight.foe},
    }
    table = server.new_table(game, cast)
    gm = await visit(f"/#key={table.gm}")
    stream = (await visit(f"/overlay#key={table.viewer}&hold=0&panels=latest,history,order")).page
    frames = []
    stream.on(
        "websocket", lambda socket: socket.on("framereceived", lambda one: frames.append(one))
    )
    await expect(stream.locator("body")).to_have_attribute("data-link", "open")

    def harm():
        return {name: table.status("foe")[name] for name in fight.harm}

    await gm.press("Start encounter")
    won, lost = fight.initiative
    await gm.type_dice(gm.dialog, ("Initiative", won, MARKUP), ("Initiative", lost, "Thug"))
    await gm.submit("Start")
    await expect(gm.encounter).to_contain_text(f"{MARKUP}’s turn")

    unharmed = harm()
    await gm.pick("Pistol")
    await gm.fill(gm.actions, {"Thug": True, **fight.form})
    await expect(gm.region("Odds")).to_contain_text("% Hit")
    await gm.type_dice(gm.actions, *fight.dice)
    await gm.roll()
    assert harm() == fight.harm
    await expect(gm.latest).to_contain_text(MARKUP)
    shot = await gm.latest.get_attribute("data-seq")
    await expect(stream.get_by_test_id("latest")).to_have_attribute("data-seq", shot)
    await expect(stream.get_by_test_id("latest")).to_contain_text(MARKUP)
    for page in (gm.page, stream):
        await expect(page.locator("img[src=x]")).to_have_count(0)

    server.kill()
    await expect(gm.page.get_by_role("banner")).to_contain_text("Reconnecting")
    server.start()
    await expect(gm.page.get_by_role("banner")).to_contain_text("Connected")
    await gm.press("Undo")
    await expect(gm.region("Results").locator(f"[data-seq='{shot}']")).to_contain_text("Undone")
    assert harm() == unharmed

    await gm.pick(fight.skill)
    await gm.fill(gm.actions, {"Seen by": "Only the GM (blind)"})
    await gm.roll()
    await expect(gm.latest).to_contain_text("Blind")
    await expect(gm.latest.locator(".die").first).to_be_visible()
    blind = int(await gm.latest.get_attribute("data-seq"))
    await gm.press("Next turn")
    await expect(gm.chosen.get_by_role("heading")).to_have_text("Thug")
    await gm.press("End encounter")
    await expect(gm.encounter).to_contain_text("No encounter")

    # The overlay came back unaided, heard everything after the blind roll, and nothing of it.
    await expect(stream.get_by_test_id("order")).to_be_hidden()
    heard = [frame["params"] for frame in map(json.loads, frames) if frame.get("method") == "event"]
    heard += [
        one
        for frame in map(json.loads, frames)
        for one in frame.get("result", {}).get("events", [])
    ]
    told = {event["seq"] for event in heard if event.keys() - {"seq", "changes"}}
    assert blind + 1 in told
    assert blind not in told


async def test_a_player_is_invited_decides_for_their_own_and_is_shut_out(server, visit):
    table = server.new_table("saga", samples=True)
    table.call("combatant.update", id="skiff", hidden=True)
    gm = await visit(f"/#key={table.gm}")
    await gm.go("Players")
    await gm.fill(gm.page, {"Name": "Seat 1", "Tessa Vey": True})
    await gm.press("Make link")
    link = await gm.page.get_by_label("Link for Seat 1", exact=True).input_value()
    player = await visit(link, PHONE)
    await expect(player.chosen.get_by_role("heading")).to_have_text("Tessa Vey")
    await expect(player.page.get_by_role("link")).to_have_text(["Play", "Log", "Dice", "Rules"])
    for gone in (player.entry("Patrol Skiff"), player.button("Undo"), player.button("Edit status")):
        await expect(gone).to_have_count(0)
    await player.choose("Dorn Halick")
    await expect(player.actions).to_be_hidden()
    await player.choose("Tessa Vey")

    # 15 + 4 hits Reflex 17, and Deflect may negate it.
    shot = {"attacker": "enforcer", "target": "tessa", "weapon": "blaster carbine", "ask": True}
    table.call("saga.attack", **shot, faces={"attack": [15], "reaction": [19]})
    await expect(player.prompt).to_be_in_viewport()
    await player.fill(player.prompt, {"Always answer this way": True})
    await player.prompt.get_by_role("button", name="Deflect").click()
    await expect(player.prompt).to_have_count(0)
    assert table.call("log.get")["events"][-1]["outcome"]["negated"]
    await player.press("Ask about reaction again")
    await expect(player.chosen).not_to_contain_text("always")
    assert table.status("tessa")["standing"] == {}

    await player.pick("Acrobatics")
    await expect(player.actions.get_by_text("Type in real dice")).to_have_count(0)
    await player.fill(player.actions, {"Seen by": "Only the GM (blind)"})
    await player.roll()
    await expect(player.page.locator(".toast")).to_contain_text("Only the GM sees")
    await expect(player.region("Results")).not_to_contain_text("Acrobatics")
    assert "Acrobatics" in table.call("log.get")["events"][-1]["summary"]

    await gm.press("Revoke Seat 1")
    await gm.submit("Revoke key")
    await expect(player.region("Sign in")).to_be_visible()


async def test_a_shot_is_refused_overridden_amended_and_read_in_the_log(server, visit):
    fight = FIGHTS["d6"]
    cast = {"Kira": {"kind": "pc", "sheet": fight.hero}, "Thug": {"sheet": fight.foe}}
    table = server.new_table("d6", cast)
    gm = await visit(f"/#key={table.gm}")
    await gm.pick("Pistol")
    await gm.fill(gm.actions, {"Thug": True, "Meters": 500})
    await gm.type_dice(gm.actions, ("Attack", "3 3 3 3"))
    await gm.press("Roll")
    await expect(gm.actions.get_by_role("alert")).to_contain_text("beyond the long range")
    await gm.press("Go ahead anyway")
    await expect(gm.page.locator(".toast")).to_contain_text("needs 5 faces")
    await gm.fill(gm.actions, {"Faces": "3 3 3 3 3"})
    await gm.press("Go ahead anyway")
    await expect(gm.latest).to_contain_text("Rule set aside")
    await expect(gm.latest).to_contain_text("misses")

    # The same 15 meets Moderate at medium range.
    await gm.press("Amend", gm.latest)
    await expect(gm.dialog.get_by_label("Meters", exact=True)).to_have_value("500")
    await gm.fill(gm.dialog, {"Meters": 20})
    await gm.submit("Amend")
    amended = table.call("log.get")["events"][-1]
    assert (amended["rolls"]["attack"]["total"], amended["outcome"]["hit"]) == (15, True)

    for _ in range(55):
        table.call("d6.roll", code="1D")
    await gm.go("Log")
    await expect(gm.results).to_have_count(50)
    await gm.press("Show earlier results")
    card = gm.page.locator(f".result[data-seq='{amended['seq']}']")
    await expect(card.locator(".steps li")).to_have_text([one["text"] for one in amended["steps"]])
    await expect(card.locator(".steps")).to_be_visible()
    async with gm.page.expect_download() as download:
        await gm.press("Save as spreadsheet (CSV)")
    assert amended["summary"] in (await (await download.value).path()).read_text("utf-8")
    await gm.go("Dice")
    await expect(gm.page.locator(".tile", has_text="The table · d6")).to_contain_text("3.50")


async def test_a_slot_is_claimed_symbol_dice_are_pressed_and_advantage_is_spent(server, visit):
    table = server.new_table("ffg", samples=True)
    table.call("combatant.update", id="vex", status={"strain": 3})
    gm = await visit(f"/#key={table.gm}")
    table.call("encounter.start", combatants=["vex", "orra"])
    await gm.press("Vex goes")
    await expect(gm.encounter).to_contain_text("Vex’s turn")
    await gm.pick("Athletics")
    await gm.fill(gm.actions, {"Difficulty": 1})
    await gm.type_dice(gm.actions)
    # Brawn 2 against Easy. The faces are offered as blank, success, and so on.
    for kind, place in (("Difficulty", 0), ("Ability", 1), ("Ability", 3)):
        dice = gm.actions.get_by_role("group", name=kind, exact=True).get_by_role("button")
        await dice.nth(place).click()
    await gm.roll()
    outcome = table.call("log.get")["events"][-1]["outcome"]
    assert (outcome["successes"], outcome["advantages"]) == (1, 1)
    await gm.latest.get_by_role("button", name="strain").dblclick()
    await expect(gm.chosen).to_contain_text("2 / 12")

    await gm.choose("Dock Boss")
    await gm.press("Join encounter")
    await gm.submit("Join")
    first, second, third = table.call("table.get")["order"]
    await gm.choose(table.call("table.get")["combatants"][third]["name"])
    await gm.tool("Move up")
    await expect(gm.latest).to_contain_text("turn order")
    assert table.call("table.get")["order"] == [first, third, second]
