"""Playing in the starwarsffg system."""

from playwright.async_api import expect

from tests.foundry.actors.starwarsffg import GANG, VEX
from tests.foundry.world import GM, IN_BROWSER, on, scene, token, until

pytestmark = IN_BROWSER


async def test_ffg_destiny_criticals_and_conditions(new_world):
    dock = scene("Dock", [token("Vex", VEX, 1, 1), token("Gang", GANG, 5, 1)], 5, "ft")
    world = await new_world("starwarsffg", 13, "ffg", [VEX, GANG], [dock])
    gm = await world.open(GM)
    await gm.run("await game.settings.set('starwarsffg', 'dPoolLight', 3)")
    await world.pair(gm)
    pool = "['dPoolLight', 'dPoolDark'].map((key) => game.settings.get('starwarsffg', key))"

    def destiny():
        return world.table.call("table.get")["destiny"]

    assert destiny() == {"light": 3, "dark": 0}
    await gm.pick("Vex")
    await gm.api("call", "spend_destiny")
    await gm.shows(pool, [2, 1])
    await gm.run("await game.settings.set('starwarsffg', 'dPoolDark', 4)")
    await until(destiny, {"light": 2, "dark": 4})
    assert len(world.log("ffg.set_destiny")) == 2

    vex, gang = (world.combatants()[name]["sheet"] for name in ("Vex", "Gang"))
    assert vex["skills"] == {"ranged (light)": 2, "cool": 1}
    assert vex["skill_modifiers"] == {"cool": "1 boost -1 setback"}
    knife = vex["weapons"][1]
    assert (knife["damage"], knife["add_brawn"]) == (3, False)
    assert (gang["wound_threshold"], gang["skills"]) == (5, {})
    assert gang["minions"] == {"count": 3, "skills": ["ranged (light)"]}

    # The system's Disoriented adds its own setback die, so the server's has another icon.
    await gm.api("call", "condition.add", {"name": "disoriented"})
    await gm.has_icons("Vex", "holotable-disoriented")
    await gm.api("call", "critical", {"faces": {"critical": [3]}})
    [critical] = world.combatants()["Vex"]["status"]["criticals"]
    injuries = f"{on('Vex')}.actor.items.filter((item) => item.type === 'criticalinjury')"
    await gm.shows(f"{injuries}.map((item) => item.name)", [critical["name"]])
    await gm.settled()
    await gm.run(f"await {injuries}[0].delete()")
    await world.server_has("Vex", "criticals", [])
    assert world.combatants()["Vex"]["sheet"] == vex

    await gm.run("game.dice3d.shown.length = 0")
    await gm.api("call", "roll", {"pool": "yp", "faces": {"check": [12, 8, 1]}})
    await expect(gm.cards.last.locator(".ht-die")).to_have_text(["✪", "✖▼", ""])
    await gm.shows("game.dice3d.shown", ["dp:12", "di:8", "ds:1"])

    # A button on a card buys something with the roll's symbols.
    await gm.pick("Gang")
    await gm.api("check", "melee", {"difficulty": 1, "faces": {"check": [8, 8, 1]}})
    await gm.cards.last.get_by_text("things to do next").click()
    await gm.cards.last.get_by_role("button", name="Boost die for Gang").click()
    await gm.has_icons("Gang", "holotable-boost_next")

    # The rows are the sides' slots.
    world.table.call("encounter.start", combatants=["Vex", "Gang"])
    await gm.shows("game.combats.map((combat) => [combat.round, combat.turn])", [[1, 0]])
    await gm.settled()
    await gm.run("await game.combats.contents[0].nextTurn()")
    await until(
        lambda: [one["state"] for one in world.table.call("table.get")["slots"]],
        ["done", "current"],
    )
