"""Hand edits, lost acknowledgements and advancement."""

from playwright.async_api import expect

from tests.foundry.actors.od6s import KIRA, THUG, WOUNDING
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
    rules = {"specialization_six": False}
    world = await new_world("od6s", 14, "d6", [KIRA, THUG], [hangar, yard], rules=rules)
    world.table.call("d6.roll", code="3D")
    gm = await world.paired_gm()
    kira = await gm.id_of("Kira")
    await expect(gm.cards).to_have_count(0)

    # The server hears no acknowledgement, so after a reload it sends these results again.
    await gm.run(LOSE_ACKS)
    await gm.pick("Kira", "Thug")
    sheet = world.combatants()["Thug"]["sheet"]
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
    await gm.has_icons("Thug", "wounded", "prone", "holotable-no_actions")
    assert world.combatants()["Thug"]["sheet"] == sheet, "a penalty has reached the sheet"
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
    # What is raised while it is worn goes on top of the stored figures, and the effect stays one.
    under_maximum = {"attribute": [2, 2, 2], "maximum": [5, 5, 5, 5]}
    world.table.call("d6.advance", actor=kira, skill="dexterity", cost=0, faces=under_maximum)
    await gm.has("Kira", "attributes.agi.base", 12)
    await gm.settled()
    world.table.call("d6.advance", actor=kira, skill="dodge", specialization="Grenades", cost=0)
    ranked = f"{on('Kira')}.actor.items.filter((item) => item.type !== 'weapon')"
    pips = f"Object.fromEntries({ranked}.map(({{name, system}}) => [name, system.base]))"
    await gm.shows(pips, {"Blaster": 5, "Dodge": 1, "Search": 1, "Grenades": 2})

    # A wall holds on a scene that the GM is no longer looking at.
    await gm.run("game.scenes.getName('Yard').view()")
    await gm.open_panel("Guard")
    guard = await gm.id_of("Guard")
    await gm.run("game.scenes.active.view()")
    faces = {"movement": [3, 3]}
    world.table.call("d6.move", actor=guard, **SURE_MOVE | {"faces": faces}, heading=90)
    await gm.shows("game.scenes.getName('Yard').tokens.getName('Guard').x", 400)
