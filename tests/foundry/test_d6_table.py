"""What a D6 table does beyond a firefight: a chase, stun against armor, and taking things back."""

import json
import re

from playwright.async_api import expect

from tests.foundry.actors.od6s import KIRA, SKIFF, THUG, WOUNDING, d6_armor, d6_character
from tests.foundry.world import IN_BROWSER, PLAYER, ident, on, scene, token, until

pytestmark = IN_BROWSER


async def test_a_chase_with_crews_from_the_sheets(new_world):
    ace = d6_character("Ace", "npc", {"mec": 12}, [])
    car = SKIFF | {"_id": ident("Car"), "system": SKIFF["system"] | {"embedded_pilot": {}}}
    tokens = [
        token("Kira", KIRA, 1, 5),
        token("Car", car, 11, 1),
        token("Hunter", car, 5, 1, hidden=True),
    ]
    world = await new_world(
        "od6s",
        13,
        "d6",
        [KIRA, ace, car],
        [scene("Dunes", tokens, 50)],
        rules={"player_faces": True},
    )
    gm, player = await world.paired_gm(), await world.open(PLAYER)
    kira, quarry, hunter = [await gm.id_of(name) for name in ("Kira", "Car", "Hunter")]
    pilot = f"actor-{ace['_id']}"

    async def crew(vehicle, *names):
        listed = f"{list(names)}.map((name) => ({{uuid: game.actors.getName(name).uuid}}))"
        await gm.run(f"await {on(vehicle)}.actor.update({{'system.crewmembers': {listed}}})")

    await crew("Car", "Kira", "Ace")
    await world.server_has("Car", "crew", {kira: "pilot", pilot: "gunner"})
    await crew("Car", "Kira")
    await world.server_has("Car", "crew", {kira: "pilot"})
    # Ace has no token, and is as secret as the vehicle.
    await crew("Hunter", "Ace")
    await world.server_has("Hunter", "crew", {pilot: "pilot"})
    assert set((await player.api("call", "table.get"))["combatants"]) == {kira, quarry}
    await gm.run(f"await {on('Hunter')}.update({{hidden: false}})")
    await until(
        lambda: [world.combatants()[one]["hidden"] for one in ("Ace", "Hunter")], [False] * 2
    )

    # Outside a chase, a pilot's move takes the vehicle's token five squares of 50 meters.
    await player.pick("Kira")
    drive = {"heading": 90, "faces": {"movement": [4] * 4}}
    await player.api("use", "Car: Move 250 m", drive)
    await player.stands_at("Car", 16, 1)
    await player.stands_at("Kira", 1, 5)
    await gm.api("undo")
    await gm.stands_at("Car", 11, 1)

    def chase():
        return world.table.call("table.get")["chase"]

    await gm.pick("Hunter", "Car")
    await gm.say("/ht chase")
    await until(chase, {hunter: 0, quarry: 300})
    # Kira has her pursuer targeted, and flees all the same.
    await player.pick("Kira", "Hunter")
    await player.api("use", "Car: Move 250 m", {"faces": drive["faces"]})
    # Ace's Mechanical 4D and the speed code of 2D, less 1D for a second speed action.
    await gm.api("move", {"speed_actions": 2, "faces": {"movement": [4] * 5}})
    assert chase() == {hunter: 500, quarry: 550}
    shot = await player.api("attack", "Deck Gun", {"faces": {"attack": [1, 1, 1, 2]}})
    assert "The gap in the chase is 50 m" in [step["text"] for step in shot["steps"]]
    await gm.settled()
    await gm.stands_at("Car", 11, 1)

    # The sheet does not put back aboard someone who has got out.
    await player.api("call", "disembark")
    await gm.edit("Car", {"system.move.value": 80})
    await until(lambda: world.combatants()["Car"]["sheet"]["move"], 80)
    await gm.settled()
    assert world.combatants()["Car"]["status"]["crew"] == {}
    await expect(gm.notices).to_be_empty()

    # A gun with two ranges is measured in the one whose button is pressed.
    gun = {
        "name": "laser",
        "damage": "4D",
        "space_range": "1-3/12/25",
        "range": "100-300/1200/2500",
    }
    sheet = {"scale": "speeder", "weapons": [gun], "crew_skills": {"starship gunnery": "3D"}}
    world.table.call("d6.end_chase")
    world.table.call("combatant.put", id="ship", name="Ship", kind="vehicle", sheet=sheet)
    await gm.run(f"await game.settings.set('holotable', 'attachments', {{'{quarry}': 'ship'}})")
    await gm.pick("Car", "Hunter")
    fired = (await gm.api("attack", "laser (atmosphere)"))["params"]
    assert (fired["meters"], fired.get("units")) == (300, None)


async def test_full_armor_and_undo(new_world):
    plate = d6_armor("Stormtrooper Armor", 0, 0)
    trooper = THUG | {"items": [plate]}
    hangar = scene("Hangar", [token("Kira", KIRA, 1, 1), token("Thug", trooper, 21, 1)])
    world = await new_world("od6s", 14, "d6", [KIRA, trooper], [hangar])
    gm = await world.paired_gm()
    await gm.refused("nothing left to undo", "undo")

    def is_full():
        return world.combatants()["Thug"]["sheet"]["armor"]["full"]

    assert is_full()
    for names, full in [("vest, ", False), ("vest, TROOPER armor", True)]:
        await gm.run(f"await game.settings.set('holotable', 'fullArmor', {json.dumps(names)})")
        await until(is_full, full)

    # A new token and a sheet's own roll come after the shot, and stay.
    await gm.pick("Kira", "Thug")
    await gm.api("attack", "pistol", {"faces": WOUNDING})
    await gm.has("Thug", "wounds.value", 1)
    late = json.dumps(token("Late", trooper, 9, 9))
    await gm.run(f"await canvas.scene.createEmbeddedDocuments('Token', [{late}])")
    await until(lambda: "Late" in world.combatants(), True)
    world.table.call("roll.report", pool="3D", total=9)
    await gm.say("/ht undo")
    await gm.has("Thug", "wounds.value", 0)
    assert "Late" in world.combatants()
    await gm.refused("nothing left to undo", "call", "undo")

    # A hand edit that builds on the shot is in the way, and the GM is told how to take it back.
    await gm.api("attack", "pistol", {"faces": WOUNDING})
    await gm.settled()
    await gm.edit("Thug", {"system.wounds.value": 2})
    await world.server_has("Thug", "wounds", "wounded_twice")
    await gm.refused("That edit has no card", "undo")
    await gm.say(
        "/ht " + re.search("undo seq=.*", await gm.notices.locator("li").last.inner_text())[0]
    )
    await gm.has("Thug", "wounds.value", 1)
    await gm.api("undo")
    await gm.has("Thug", "wounds.value", 0)
