"""The panel, the tracker, chat commands, attached sheets and the connection window."""

import re

from playwright.async_api import expect

from tests.foundry.actors.documents import actor
from tests.foundry.actors.od6s import KIRA, SKIFF, THUG
from tests.foundry.world import GM, IN_BROWSER, PLAYER, on, scene, token, until
from tests.project.examples import blocks

pytestmark = IN_BROWSER

STAT_BLOCK = """Dock Marshal
DEXTERITY 3D
Blaster 4D+1
STRENGTH 2D+2
Move: 10
Equipment: Blaster pistol (4D)
"""
ROWS = "game.combats.contents[0].turns.map((row) => row.token.name)"
PLACE = "game.combats.map((combat) => [combat.round, combat.combatant?.token.name])"


def examples():
    """The manual's chat commands and macros, a line at a time."""
    found = [*blocks("foundry.md", "text", "js"), *blocks("foundry-api.md", "js")]
    return [line for *_, code in found for line in code.splitlines()]


def hangar():
    mooks = [token("One", THUG, 21, 1), token("Two", THUG, 8, 1)]
    return scene("Hangar", [token("Kira", KIRA, 1, 1), *mooks, token("Skiff", SKIFF, 3, 9)])


async def test_the_readmes_macro_moves_shoots_and_ends_the_turn(new_world):
    world = await new_world("nonex-ist-od6s", 14, "d6", [KIRA, THUG, SKIFF], [hangar()])
    gm = await world.paired_gm()
    await gm.pick("Kira", "Two")
    await gm.run(blocks("README.md", "js")[0][2])
    assert world.log("d6.attack")[-1]["params"]["cover"] == "half"
    assert all(world.log(method) for method in ("d6.move", "turn.next"))
    await expect(gm.notices).to_be_empty()


async def test_panel_commands_and_self_check(new_world):
    world = await new_world("nonex-ist-od6s", 14, "d6", [KIRA, THUG, SKIFF], [hangar()])
    gm = await world.paired_gm()
    skiff = world.combatants()["Skiff"]["sheet"]
    assert (skiff["scale"], skiff["hull"], skiff["move"]) == ("speeder", "2D+2", 70)
    assert skiff["crew_skills"]["repulsorlift operation"] == "3D+2"
    world.table.call("combatant.update", id="Skiff", status={"damage": "heavy"})
    await gm.has("Skiff", "damage.value", "NONEX_IST_OD6S.DAMAGE_HEAVY")

    await gm.pick("Kira", "One")
    await gm.open_panel("Kira")
    pistol = gm.window.get_by_role("button", name="Blaster Pistol")
    actions = gm.window.get_by_label("Actions", exact=True).first
    await actions.fill("3")
    # 5D less 2D for three actions, against 15.
    odds = world.table.call("odds", method="d6.roll", params={"code": "3D", "difficulty": 15})
    await expect(pistol).to_contain_text(f"{odds['chances']['success']:.0%}")
    await pistol.click()
    await expect(actions).to_have_value("")
    assert world.log("d6.attack")[0]["rolls"]["attack"]["pool"] == "3D"
    await gm.api("undo")

    await gm.pick(["One", "Two"], "Kira")
    await expect(gm.window.locator("h2")).to_have_text("One and 1 more")
    await gm.window.get_by_role("button", name="Blaster Pistol").click()
    await until(lambda: len(world.log("d6.volley")), 1)
    assert [one["meters"] for one in world.log("d6.volley")[0]["params"]["attackers"]] == [20, 7]
    await gm.api("undo")

    await gm.window.get_by_label("Key NPC").check()
    await until(lambda: world.combatants()["One"]["kind"], "key_npc")
    await gm.edit("One", {"system.move.value": 12})
    await until(lambda: world.combatants()["One"]["sheet"]["move"], 12)
    assert world.combatants()["One"]["kind"] == "key_npc"
    for label, method in [
        ("Next round", "round.next"),
        ("Rest", "d6.rest"),
        ("New day", "d6.new_day"),
    ]:
        await gm.window.locator(".ht-head").get_by_role("button", name=label).click()
        await until(lambda method=method: len(world.log(method)), 1)

    await gm.pick("Kira", "Two")
    for example in examples():
        before = world.table.call("table.get")["seq"]
        await (gm.say(example) if example.startswith("/") else gm.run(example))
        try:
            await until(lambda before=before: world.table.call("table.get")["seq"] > before, True)
        finally:
            await expect(gm.notices, example).to_be_empty()
    assert world.log("condition.add")[0]["summary"] == "Two: Smoke (-1D) for 2 rounds"
    await gm.say("/ht <b>bowcaster</b>")
    await expect(gm.notices).to_contain_text('Kira has no "<b>bowcaster</b>"')
    await gm.say("/ht help attack")
    await expect(gm.window.locator("dt").get_by_text("weapon", exact=True)).to_be_visible()

    await gm.close_windows()
    await gm.light.click()
    await gm.window.get_by_role("button", name="Create macros").click()
    await gm.shows("game.macros.size", 6)
    await gm.run(await gm.value("game.macros.getName('Holotable: Next round').command"))
    await until(lambda: len(world.log("round.next")), 3)

    await gm.window.locator(".ht-automatic").get_by_role("button").click()
    await expect(gm.window.locator(".ht-automatic")).to_have_count(0)
    await gm.settled()
    before = await gm.value("game.messages.size"), world.table.call("table.get")
    await gm.window.get_by_role("button", name="Run the self-check").click()
    report = await gm.window.get_by_label("Answer").input_value()
    assert "FAILED" not in report
    assert "ok      Thug (npc): weapons: 1; kept in step: wounds" in report
    assert before == (await gm.value("game.messages.size"), world.table.call("table.get"))
    await gm.run("await game.actors.getName('Thug').update({'system.move.value': 'brisk'})")
    await gm.run("delete CONFIG.Dice.terms.w")
    await gm.window.get_by_role("button", name="Run the self-check").press("Enter")
    failures = re.compile(r"FAILED  Dice: .*dw.*Thug \(npc\): .*Move: brisk", re.DOTALL)
    await expect(gm.window.get_by_label("Answer")).to_have_value(failures)


async def test_the_tracker(new_world):
    world = await new_world("od6s", 13, "d6", [KIRA, THUG, SKIFF], [hangar()])
    gm = await world.paired_gm()
    second, player = await world.open(GM), await world.open(PLAYER)
    combat = "game.combats.contents[0]"

    def add(*names):
        rows = ", ".join(f"{{sceneId: canvas.scene.id, tokenId: {on(name)}.id}}" for name in names)
        return f"await {combat}.createEmbeddedDocuments('Combatant', [{rows}])"

    def order():
        table = world.table.call("table.get")
        return [table["combatants"][one]["name"] for one in table["order"]]

    async def set_initiative(name, value):
        row = f"{combat}.combatants.find((row) => row.token.name === '{name}')"
        await second.run(f"await {row}.update({{initiative: {value}}})")

    await second.run("await CONFIG.Combat.documentClass.create({})")
    await second.run(add("One", "Kira", "Two"))
    await second.run(f"await {combat}.startCombat()")
    await until(lambda: len(order()), 3)
    await gm.settled()
    await player.shows(ROWS, order())
    first, middle, last = order()
    await player.shows(PLACE, [[1, first]])

    await second.run(f"await {combat}.nextTurn()")
    await until(lambda: len(world.log("turn.next")), 1)
    await gm.settled()
    await second.run(f"await {combat}.previousTurn()")
    await expect(gm.notices).to_contain_text("press Undo")
    await player.shows(PLACE, [[1, middle]])
    await gm.cards.last.get_by_role("button", name="Undo").click()
    await player.shows(PLACE, [[1, first]])

    await set_initiative(last, 9)
    await until(order, [last, first, middle])
    await gm.settled()
    await set_initiative("Kira", 9)
    await until(lambda: order()[0], "Kira")
    await gm.settled()
    # Only on her own turn may Kira's player press Next.
    world.table.call("round.next")
    await player.shows(PLACE, [[2, "Kira"]])
    await player.run(f"await {combat}.nextTurn()")
    await until(lambda: len(world.log("turn.next")), 2)
    await gm.settled()
    await player.run(f"await {combat}.nextTurn()")
    await player.shows(PLACE, [[2, order()[1]]])
    await second.run(f"await {combat}.nextRound()")
    await until(lambda: world.table.call("table.get")["round"], 3)
    assert len(world.log("turn.next")) == 2

    await second.run(f"await {combat}.turns.find((row) => row.token.name === 'Two').delete()")
    await until(lambda: sorted(order()), ["Kira", "One"])
    await gm.settled()
    await second.run(add("Two"))
    await until(lambda: len(order()), 3)
    await gm.settled()
    await second.run(f"await {combat}.delete()")
    await until(order, [])

    world.table.call("encounter.start", combatants=["Kira", "One"])
    await player.shows(f"game.combats.size && {ROWS}", order())


async def test_attached_sheets_and_pairing_faults(new_world):
    extra = actor("Extra", "character", {})
    tokens = [token("Marshal", extra, 1, 1), token("Bare", None, 5, 1)]
    thug = {"name": "Hired Gun", "sheet": {"attributes": {"strength": "2D"}}}
    world = await new_world(
        "worldbuilding", 14, "d6", [extra], [scene("Dock", tokens, 1, "hexes")], cast={"gun": thug}
    )
    gm = await world.open(GM)
    await gm.light.click()
    for port, code, reason in [
        (world.table.server.port, "WRONG1", "code"),
        (
            world.table.server.port,
            world.table.call("pair.create", role="viewer")["code"],
            "a GM's code",
        ),
    ]:
        await gm.window.get_by_label("Server address").fill(f" http://127.0.0.1:{port}/ ")
        await gm.window.get_by_label("Pairing code").fill(code)
        await gm.window.get_by_role("button", name="Pair").click()
        await expect(gm.window.get_by_role("alert")).to_contain_text(reason)
    await world.pair(gm)

    await gm.open_panel("Marshal")
    await expect(gm.window).to_contain_text("Marshal has no sheet")
    await gm.window.get_by_label("Stat block").fill(STAT_BLOCK)
    await gm.window.get_by_role("button", name="Attach the stat block").click()
    await expect(gm.window.get_by_role("button", name="Blaster pistol")).to_be_visible()
    await expect(gm.window.get_by_label("Answer")).to_be_visible()
    await gm.close_windows()
    armed = {"weapons": [{"name": "Warden pistol", "damage": "4D"}]}
    world.table.call("library.put", entries=[{"name": "<b>Warden", "sheet": armed}])
    await gm.open_panel("Marshal")
    await gm.window.get_by_text("Attach a sheet").click()
    await gm.window.get_by_label("Search the library").fill("ward")
    await gm.window.get_by_role("button", name="<b>Warden").click()
    await expect(gm.window.get_by_role("button", name="Warden pistol")).to_be_visible()
    await gm.close_windows()
    await gm.open_panel("Bare")
    await gm.window.get_by_label("One of the table's combatants").select_option("gun")
    await gm.window.get_by_role("button", name="Be this combatant").click()
    await until(lambda: gm.id_of("Bare"), "gun")

    await gm.pick("Marshal", "Bare")
    await gm.refused('grid units, "hexes"', "attack")
    await gm.run("await canvas.scene.update({'grid.units': 'Meters', 'grid.distance': 5})")
    shot = await gm.api("attack", "pistol")
    assert (shot["params"]["target"], shot["params"]["meters"]) == ("gun", 20)
    world.table.call("combatant.update", id="Marshal", status={"wounds": "wounded"})
    await gm.has_icons("Marshal", "holotable-wounded")
    await gm.run(f"await {on('Bare')}.delete(); await {on('Marshal')}.delete()")
    await until(lambda: list(world.combatants()), ["Hired Gun"])

    [key] = [one for one in world.table.call("key.list")["keys"] if one["applying"]]
    world.table.call("key.revoke", id=key["id"])
    await expect(gm.light).to_have_text("Holotable: pair again")
