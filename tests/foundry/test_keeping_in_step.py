"""Hand edits, lost acknowledgements, advancement and the Destiny pool."""

import json

from playwright.async_api import expect

from tests.foundry.actors import GANG, KIRA, THUG, VEX, WOUNDING, actor
from tests.foundry.world import GM, IN_BROWSER, on, scene, token, until

pytestmark = IN_BROWSER

LOSE_ACKS = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (frame) {
  if (!frame.includes("bridge.ack")) send.call(this, frame);
};"""
SURE_MOVE = {"speed_actions": 1, "difficulty": 5, "faces": {"movement": [3, 3, 3, 3]}}


async def test_d6_edits_and_results_each_count_once(new_world):
    hangar = scene("Hangar", [token("Kira", KIRA, 1, 1), token("Thug", THUG, 21, 1)])
    yard = scene("Yard", [token("Guard", THUG, 1, 1)], walls=[(500, 0, 500, 900)], active=False)
    world = await new_world("od6s", 14, "d6", [KIRA, THUG], [hangar, yard])
    world.table.call("d6.roll", code="3D")
    gm = await world.paired_gm()
    kira = await gm.id_of("Kira")
    await expect(gm.cards).to_have_count(0)

    # The server hears no acknowledgement, so after a reload it sends these results again.
    await gm.run(LOSE_ACKS)
    await gm.pick("Kira", "Thug")
    await gm.api("attack", "pistol", {"faces": WOUNDING})
    await gm.api("move", SURE_MOVE | {"heading": 180})
    await gm.stands_at("Kira", 1, 11)
    await expect(gm.cards).to_have_count(2)
    await gm.page.reload()
    await gm.loaded()
    await expect(gm.light).to_have_class("open")
    await gm.settled()
    await expect(gm.cards).to_have_count(2)
    await gm.stands_at("Kira", 1, 11)
    await gm.has("Thug", "wounds.value", 1)
    assert world.log("combatant.update") == []

    await gm.edit("Thug", {"system.wounds.value": 2})
    await world.server_has("Thug", "wounds", "wounded_twice")
    await gm.run(f"await {on('Thug')}.actor.toggleStatusEffect('prone', {{active: false}})")
    await until(lambda: "prone" in world.combatants()["Thug"]["status"]["conditions"], False)
    await gm.has_icons("Thug", "severely_wounded", "holotable-no_actions")
    await gm.run(f"await {on('Thug')}.update({{hidden: true}})")
    await until(lambda: world.combatants()["Thug"]["hidden"], True)
    world.table.call("undo")
    await gm.shows(f"{on('Thug')}.hidden", False)

    # An edit while the server is off, then results while Foundry is: neither side loses its own.
    await gm.settled()
    world.table.server.kill()
    await expect(gm.light).to_have_class("offline")
    await gm.edit("Kira", {"system.characterpoints.value": 30})
    await gm.run(f"await {on('Thug')}.delete()")
    await gm.page.close()
    await world.restart_server()
    world.table.call("combatant.update", id=kira, status={"wounds": "wounded"})
    gm = await world.open(GM)
    await world.server_has("Kira", "character_points", 30)
    await gm.has("Kira", "wounds.value", 2)
    await until(lambda: list(world.combatants()), ["Kira"])

    # Blaster 5D costs 5 points to raise, and is then 5 pips over Dexterity 3D+2.
    world.table.call("d6.advance", actor=kira, skill="blaster")
    await gm.shows(f"{on('Kira')}.actor.items.getName('Blaster').system.base", 5)
    await gm.has("Kira", "characterpoints.value", 25)
    world.table.call("d6.advance", actor=kira, skill="search")
    await gm.shows(f"{on('Kira')}.actor.items.getName('Search')?.system.total", 10)
    await gm.settled()
    skills = {"blaster": "5D+1", "dodge": "4D", "search": "3D+1"}
    assert world.combatants()["Kira"]["sheet"]["skills"] == skills

    # Armor's effect is in the live scores, so it counts once.
    armor = "{changes: [{key: 'system.attributes.agi.mod', value: -3}]}"
    await gm.run(f"await {on('Kira')}.actor.createEmbeddedDocuments('ActiveEffect', [{armor}])")
    await until(lambda: world.combatants()["Kira"]["sheet"]["skills"]["dodge"], "3D")

    # A wall holds on a scene that the GM is no longer looking at.
    await gm.run("game.scenes.getName('Yard').view()")
    await gm.open_panel("Guard")
    guard = await gm.id_of("Guard")
    await gm.run("game.scenes.active.view()")
    faces = {"movement": [3, 3]}
    world.table.call("d6.move", actor=guard, **SURE_MOVE | {"faces": faces}, heading=90)
    await gm.shows("game.scenes.getName('Yard').tokens.getName('Guard').x", 400)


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


async def test_other_sheet_layouts(new_world):
    """The adapters by themselves, on settings and layouts that the fights do not use."""
    printed = {
        "HP": 33,
        "hp": {"value": 10, "max": 10},
        "reflexDefense": "19",
        "skills": {"Use Computer": 9},
    }
    beast = {
        "melee": "Gore +6 (1d8+3); Hooves (2) +4 (1d4+1)",
        "skills": ["Jump +9, Perception +2"],
    }
    droid = actor("Loader", "droid", printed, flags={"swse": {"beastData": beast}})
    world = await new_world("od6s", 13, "d6", [THUG], [scene("Dock", [token("Thug", THUG, 1, 1)])])
    gm = await world.open(GM)
    adapters = '(await import("/modules/holotable/scripts/systems/index.js")).ADAPTERS'
    sheet = await gm.value(f"{adapters}['foundryvtt-swse'].sheet({json.dumps(droid)})")
    assert (sheet["max_hit_points"], sheet["defenses"]["reflex"], sheet["nature"]) == (
        33,
        19,
        "droid",
    )
    assert sheet["skills"] == {"use computer": 9, "jump": 9, "perception": 2}
    attacks = [(one["name"], one["attack"], one["damage"]) for one in sheet["weapons"]]
    assert attacks == [("Gore", 6, "1d8+3"), ("Hooves (2)", 4, "1d4+1")]

    async def written(path, **settings):
        """What each level from wounded to dead puts on the sheet."""
        levels = ["wounded", "wounded_twice", "incapacitated", "mortally_wounded", "dead"]
        return await gm.run(
            f"""const settings = Object.entries({json.dumps(settings)});
            for (const pair of settings) await game.settings.set("od6s", ...pair);
            const {{ actor }} = {on("Thug")};
            const [field] = {adapters}.od6s.fields(actor);
            const values = [];
            for (const wounds of {levels}) {{
              await field.write(field.want({{ status: {{ wounds }} }}));
              values.push(actor.system.wounds.{path});
            }}
            return values;"""
        )

    await gm.run("await game.settings.set('od6s', 'auto_status', false)")
    assert await written("value", **{"npc-deadliness": 1}) == [2, 5, 6, 7, 8]
    assert await written("value", **{"npc-deadliness": 2}) == [2, 4, 5, 6, 7]
    assert await written("value", **{"npc-deadliness": 5}) == [1, 2, 2, 3, 4]
    # Just under 60, 40, 20 and 10 percent of 30 points.
    assert await written("body_points.current", bodypoints=2) == [17, 11, 5, 2, 0]
