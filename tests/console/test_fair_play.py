"""Pressed dice keep their symbols, secrets stay secret, and a slip costs nobody their choice."""

import pytest
from playwright.async_api import expect

from tests.support.server import refused

pytestmark = pytest.mark.asyncio(loop_scope="module")

PISTOL = {"name": "Pistol", "skill": "ranged (light)", "damage": 6}
DUEL = {
    "Vex": {"kind": "pc", "sheet": {"characteristics": {"agility": 2}, "weapons": [PISTOL]}},
    "Boss": {"sheet": {"adversary": 1}},
    "Thug": {"sheet": {}},
}


def player_key(table, combatant):
    return table.call("key.create", role="player", name="Seat", combatants=[combatant])["key"]


def latest(table):
    return table.call("log.get", limit=1)["events"][-1]


def faces_of(console, kind):
    return console.actions.get_by_role("group", name=kind, exact=True).get_by_role("button")


async def aim(console, target):
    await console.pick("Pistol")
    await console.fill(console.actions, {target: True, "Short": True})
    await console.type_dice(console.actions)


async def test_the_picker_offers_the_whole_pool_and_follows_it(server, visit):
    table = server.new_table("ffg", DUEL)
    gm = await visit(f"/#key={table.gm}")
    picker = gm.actions.locator(".picker")
    await aim(gm, "Thug")
    for dice in ("2 ability", "1 difficulty"):
        await expect(picker.get_by_role("img", name=dice, exact=True)).to_be_visible()
    await faces_of(gm, "Difficulty").nth(1).click()
    await expect(faces_of(gm, "Difficulty").first).to_be_disabled()

    # Adversary turns the purple die red.
    await gm.fill(gm.actions, {"Boss": True})
    await expect(picker).to_contain_text("Not in this pool: 1 difficulty")
    await expect(picker.get_by_role("group")).to_have_text(["Ability: 0 of 2", "Challenge: 0 of 1"])
    await gm.press("Start again")
    for kind, place in (("Challenge", 1), ("Ability", 1), ("Ability", 0)):
        await faces_of(gm, kind).nth(place).click()
    assert await gm.faults() == []
    await gm.roll()
    shot = latest(table)
    assert shot["params"]["faces"] == {"check": ["ability:3", "ability:1", "challenge:3"]}
    assert shot["outcome"]["successes"] == 0


async def test_without_odds_every_die_is_offered_and_a_wrong_one_is_refused(server, visit):
    table = server.new_table("ffg", DUEL, rules={"player_faces": True})
    player = await visit(f"/#key={player_key(table, 'Vex')}")
    await aim(player, "Boss")
    await expect(player.actions.locator(".picker").get_by_role("group")).to_have_count(7)
    for kind in ("Ability", "Ability", "Difficulty"):
        await faces_of(player, kind).nth(1).click()
    await player.press("Roll", player.actions)
    await expect(player.actions.get_by_role("alert")).to_contain_text("that is a challenge die")


async def test_the_offer_of_a_blind_roll_is_blind(server, visit):
    table = server.new_table("ffg", samples=True)
    table.call("combatant.update", id="vex", status={"strain": 3})
    gm = await visit(f"/#key={table.gm}")
    check = {"actor": "vex", "skill": "cool", "difficulty": 0, "modifier": "2 advantage"}
    table.call("ffg.check", visibility="blind", **check)
    await gm.latest.get_by_role("button", name="strain").first.click()
    await expect(gm.latest).to_contain_text("Vex spends")
    assert (latest(table)["method"], latest(table)["visibility"]) == ("ffg.spend", "blind")


async def test_a_hidden_attackers_target_slips_answers_and_never_reads_the_name(server, visit):
    table = server.new_table("d6", samples=True, packs=[], rules={"player_faces": True})
    table.call("combatant.update", id="vosk", hidden=True)
    gm = await visit(f"/#key={table.gm}")
    player = await visit(f"/#key={player_key(table, 'tavi')}")
    await expect(player.chosen.get_by_role("heading")).to_have_text("Tavi Renn")
    shot = {"attacker": "vosk", "target": "tavi", "weapon": "blaster pistol", "meters": 8}
    choices = {"defense_points": 0, "resist_points": 0}
    waiting = table.call("d6.attack", **shot, ask=True, modifier=40, choices=choices)
    dodge = player.prompt.get_by_role("button", name="Dodge").first
    await player.type_dice(player.prompt, ("Defense", "5 5 5 5 5 5"))
    await dodge.click()
    await expect(player.prompt.get_by_role("alert")).to_contain_text("needs 4 faces")
    with refused("invalid_params", "needs 4 faces"):
        slip = {"value": "dodge", "faces": {"defense": [5] * 6}}
        table.call("prompt.answer", prompt=waiting["prompt"]["id"], **slip)
    await expect(gm.latest).to_contain_text("Refused after its dice were rolled")
    await expect(gm.latest.get_by_role("button")).to_have_count(0)
    for console in (gm, player):
        card = console.page.locator(f".result[data-seq='{waiting['seq']}']")
        await expect(card).to_contain_text("Waiting")
    await gm.press("Amend")
    await expect(gm.dialog).to_contain_text(waiting["summary"])

    await player.fill(player.prompt, {"Faces": "5 5 5 5"})
    await dodge.click()
    await expect(player.latest).to_contain_text("Someone hits Tavi Renn")
    await expect(player.prompt).to_have_count(0)
    await expect(player.region("Results")).not_to_contain_text("Waiting")
    table.call("undo")
    await expect(player.latest).to_contain_text("Undone: Someone hits")
    assert "vosk" not in (await player.page.content()).lower()
