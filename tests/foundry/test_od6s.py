"""Playing from OpenD6 Space's own sheets, beside what the system does by itself."""

import json

import pytest
from playwright.async_api import expect

from tests.foundry.actors.documents import item
from tests.foundry.actors.od6s import (
    D6_GRENADE,
    KILLING,
    KIRA,
    SENTRY,
    SKIFF,
    THUG,
    d6_skill,
    d6_specialization,
    d6_weapon,
)
from tests.foundry.world import GM, IN_BROWSER, PLAYER, ident, on, scene, token, until

pytestmark = IN_BROWSER

DIALOGS = "game.system.dialogs.splice(0)"
COMBAT = "game.combats.contents[0]"
HEROINE = KIRA | {
    "items": [
        *KIRA["items"],
        d6_weapon("Boot Knife", 2, "Melee Combat", subtype="Melee"),
        D6_GRENADE,
        d6_skill("Search", "per", 0),
        d6_skill("Sense", "met", 0),
        d6_specialization("Docks", "Streetwise", "kno", 4),
    ]
}
CAR = SKIFF | {"system": SKIFF["system"] | {"embedded_pilot": {"value": False}}}


def rigged(**faces):
    """Has the next request of this tab roll these faces, as if its player had typed them in."""
    return f"""const {{ emit }} = game.socket;
    game.socket.emit = (channel, data) => {{
      if (data.request?.method === "d6.attack") data.request.params.faces = {json.dumps(faces)};
      emit(channel, data);
    }};"""


async def declare(tab, *actions):
    """Fill Kira's list of actions, as a right click on the sheet does."""
    rows = [item(name, "action", subtype=subtype, itemId=key) for name, subtype, key in actions]
    await tab.run(f"await {on('Kira')}.actor.createEmbeddedDocuments('Item', {json.dumps(rows)})")


@pytest.mark.parametrize(("system", "generation"), [("od6s", 13), ("nonex-ist-od6s", 14)])
async def test_a_player_shoots_a_pack_npc_from_the_usual_sheet(new_world, system, generation):
    tokens = [token("Kira", KIRA, 1, 1), token("Near", SENTRY, 6, 1), token("Far", SENTRY, 21, 1)]
    rules = {"player_faces": True}
    world = await new_world(
        system, generation, "d6", [KIRA, SENTRY], [scene("Quay", tokens)], rules=rules
    )
    gm, player = await world.paired_gm(), await world.open(PLAYER)
    far = world.combatants()["Far"]["sheet"]
    assert [one["damage"] for one in far["weapons"]] == ["4D+2", "STR+1D+1"]
    assert far["skills"] == {"blaster": "3D+2"}

    # 25 against medium range's 15 adds 2 to the pistol's 70, with no Strength.
    await player.run(rigged(**KILLING))
    await player.pick([], "Far")
    sheet = await player.open_sheet("Kira")
    await sheet.get_by_text("Blaster Pistol").dblclick()
    await player.has("Far", "wounds.value", 5)
    await gm.settled()
    [shot] = world.log("d6.attack")
    assert (shot["user"], shot["params"]["meters"]) == (PLAYER, 20)
    assert shot["rolls"]["damage"]["total"] == 70 + 2
    # Strength 2D+1 and armor +2.
    assert shot["rolls"]["resist"]["pool"] == "2D+3"
    await player.has("Near", "wounds.value", 0)
    assert await player.value("game.actors.getName('Sentry').system.wounds.value") == 0
    await expect(player.cards).to_have_count(1)
    assert await player.value(DIALOGS) == []
    await player.shows("game.dice3d.shown.includes('dw:5')", True)
    await expect(gm.notices).to_be_empty()


async def test_which_clicks_are_holotables(new_world):
    tokens = [token("Kira", HEROINE, 1, 1), token("Thug", THUG, 2, 1), token("Car", CAR, 9, 1)]
    rules = {"automatic_defense": False}
    world = await new_world(
        "nonex-ist-od6s", 14, "d6", [HEROINE, THUG, CAR], [scene("Quay", tokens)], rules=rules
    )
    gm = await world.paired_gm()
    # Left on, a lucky hit opens a dialog of the system's among those counted here.
    await gm.run("await game.settings.set(game.system.id, 'auto_status', false)")
    kira, car = await gm.id_of("Kira"), await gm.id_of("Car")
    await gm.edit(
        "Car", {"system.crewmembers": [{"uuid": await gm.value(f"{on('Kira')}.actor.uuid")}]}
    )
    await world.server_has("Car", "crew", {kira: "pilot"})
    await gm.pick("Kira", "Thug")
    sheet, actor = await gm.open_sheet("Kira"), f"{on('Kira')}.actor"

    def click(text, **how):
        return sheet.get_by_text(text, exact=True).click(**how)

    async def taken(doing, method, **params):
        before = len(world.log(method))
        await doing
        await until(lambda: len(world.log(method)), before + 1)
        made = max(world.log(method), key=lambda event: event["seq"])
        assert {key: made["params"].get(key) for key in params} == params
        world.table.call("undo")
        await gm.settled()

    async def left(doing, dialog):
        await doing
        await gm.shows(DIALOGS, [dialog])

    await taken(click("Agility"), "d6.roll", skill="dexterity")
    await taken(click("Use Perception"), "d6.roll", skill="perception")
    await taken(click("Search"), "d6.roll", skill="search")
    await taken(click("Docks"), "d6.roll", skill="streetwise", specialization="Docks")
    await taken(click("Dodge"), "d6.roll", skill="dodge")
    await taken(click("Brawl action"), "d6.melee", skill="brawling")
    await taken(click("Grenade"), "d6.grenade", weapon="Grenade")
    await taken(click("Deck Gun"), "d6.attack", attacker=kira, vehicle=car, weapon="Deck Gun")
    knife = f"{actor}.items.getName('Boot Knife').id"
    hotbar = f"game['nonex-ist-od6s'].rollItemMacro({knife})"
    await taken(gm.run(hotbar), "d6.melee", weapon="Boot Knife")
    # Token Action HUD calls these two, and an item's own roll.
    await taken(gm.run(f"{actor}.rollAttribute('tec')"), "d6.roll", skill="technical")
    await taken(gm.run(f"{actor}.rollAction({knife})"), "d6.melee", weapon="Boot Knife")

    for text in ("Resistance", "Metaphysics", "Ranged action", "Vehicle sensors", "Sense"):
        await left(click(text), text)
    await left(click("Boot Knife (Parry)"), "Boot Knife Parry")
    await left(click("Grenade", modifiers=["Shift"]), "Place Grenade")
    # The system's own placing of a grenade ends in a second roll, with no key held.
    await gm.page.keyboard.press("a")
    await left(gm.run(f"{actor}.items.getName('Grenade').roll(false, 'region')"), "Place Grenade")
    # A Force Point that was ticked on the sheet is paid for already.
    await gm.run(f"await {actor}.setFlag(game.system.id, 'fatepointeffect', true)")
    await left(click("Blaster"), "Blaster")
    await gm.run(f"await {actor}.setFlag(game.system.id, 'fatepointeffect', false)")

    world.table.call("encounter.start", combatants=["Kira", "Thug"])
    await gm.settled()
    await declare(gm, ("Look", "skill", ident("Search")), ("Swerve", "vehicledodge", ""))
    await gm.open_sheet("Kira")
    await taken(click("Look"), "d6.roll", skill="search", actions=2)
    await taken(click("Dodge"), "d6.react", vehicle=None, full=None, actions=2)
    await taken(click("Swerve"), "d6.react", vehicle=car, full=None)
    await taken(click("Vehicle ram"), "d6.ram", actor=kira, vehicle=car)
    await gm.close_windows()
    await gm.open_sheet("Car")
    await taken(click("Deck Gun"), "d6.attack", attacker=car, weapon="Deck Gun")
    assert await gm.value(DIALOGS) == []


async def test_the_systems_tracker_and_automatic_statuses(new_world):
    tokens = [token("Kira", KIRA, 1, 1), token("Thug", THUG, 5, 1), token("Car", CAR, 9, 1)]
    world = await new_world("od6s", 13, "d6", [KIRA, THUG, CAR], [scene("Quay", tokens)])
    gm = await world.paired_gm()
    ids = [await gm.id_of(name) for name in ("Kira", "Car", "Thug")]
    place = "game.combats.map((combat) => [combat.round, combat.combatant?.token.name])"
    declared = f"{on('Kira')}.actor.items.filter((item) => item.type === 'action').length"

    async def press_next(turn, marked):
        await gm.run(f"await {COMBAT}.nextTurn()")
        await until(lambda: world.table.call("table.get")["turn"], turn)
        await gm.settled()
        await gm.shows(place, [marked])

    # A vehicle with no embedded pilot is refused a row, and keeps its turn all the same.
    world.table.call("encounter.start", combatants=ids)
    world.table.call("encounter.arrange", order=ids)
    world.table.call("round.next")
    await gm.settled()
    await gm.shows(f"{COMBAT}.turns.map((row) => row.token.name)", ["Kira", "Thug"])
    await declare(gm, ("Duck", "dodge", ""))
    world.table.call("combatant.update", id=ids[2], status={"conditions": {"stunned": {}}})
    await gm.has_icons("Thug", "holotable-stunned")
    await press_next(ids[1], [2, "Kira"])
    await press_next(ids[2], [2, "Thug"])
    await press_next(ids[0], [3, "Kira"])
    await gm.shows(declared, 0)
    await gm.settled()
    await gm.has_icons("Thug", "holotable-stunned")
    assert "stunned" in world.combatants()["Thug"]["status"]["conditions"]

    world.table.call("combatant.update", id=ids[2], status={"wounds": "incapacitated"})
    await gm.shows(DIALOGS, ["Resist Incapacitated"])
    await gm.light.click()
    await gm.window.locator(".ht-automatic").get_by_role("button").click()
    await expect(gm.window.locator(".ht-automatic")).to_have_count(0)
    world.table.call("combatant.update", id=ids[0], status={"wounds": "incapacitated"})
    await gm.has("Kira", "wounds.value", 4)
    await gm.settled()
    await gm.has_icons("Kira", "incapacitated")
    assert world.combatants()["Kira"]["status"]["conditions"] == {}


async def test_each_wound_table_and_body_points(new_world):
    world = await new_world("od6s", 13, "d6", [THUG], [scene("Dock", [token("Thug", THUG, 1, 1)])])
    gm = await world.open(GM)
    adapters = '(await import("/modules/holotable/scripts/systems/index.js")).ADAPTERS'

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
