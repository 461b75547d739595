"""Playing in the starwarsffg system."""

from playwright.async_api import expect

from tests.foundry.actors.starwarsffg import FIGHT, GANG, SKIFF, VEX, WARDEN
from tests.foundry.world import GM, IN_BROWSER, PLAYER, ident, on, scene, token, until

pytestmark = IN_BROWSER

DIALOGS = "game.ffg.DiceHelpers.dialogs"
COMBAT = "game.combats.contents[0]"


def load_dice(tab, faces):
    """Make the next request from this GM's tab roll these faces."""
    return tab.run(
        f"""const {{ client }} = (await import("/modules/holotable/scripts/link.js")).link;
        const call = client.call;
        client.call = (method, params, ...rest) => {{
            if (!method.startsWith("ffg.")) return call.call(client, method, params, ...rest);
            client.call = call;
            return client.call(method, {{ ...params, faces: {faces} }}, ...rest);
        }};"""
    )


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
    assert (vex["skill_modifiers"], vex["durable"]) == ({"cool": "- 1 setback"}, 2)
    knife = vex["weapons"][1]
    assert (knife["damage"], knife["add_brawn"]) == (1, True)
    assert (gang["wound_threshold"], gang["skills"]) == (5, {})
    assert gang["minions"] == {"count": 3, "skills": ["ranged (light)"]}

    # The system's Disoriented adds its own setback die, which must not count twice.
    await gm.api("call", "condition.add", {"name": "disoriented"})
    await gm.has_icons("Vex", "starwarsffg-disoriented")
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
    await gm.has_icons("Gang", "starwarsffg-boost-once")

    # A secret card is filled in, though the system rewrites every message.
    blind = await gm.api("check", "melee", {"visibility": "blind"})
    await expect(gm.card(blind["summary"])).to_be_visible()
    await gm.has_icons("Gang")


async def test_playing_from_the_usual_sheets(new_world):
    roles = [{"actor_id": VEX["_id"], "role": role} for role in ("Gunner", "Pilot")]
    skiff = SKIFF | {"flags": {"starwarsffg": {"crew": roles}}}
    tokens = [token("Vex", VEX, 1, 1), token("One", GANG, 11, 1), token("Two", GANG, 11, 2)]
    dock = scene("Dock", [*tokens, token("Skiff", skiff, 1, 3)], 5, "ft")
    rules = {"player_faces": True}
    world = await new_world("starwarsffg", 13, "ffg", [VEX, GANG, skiff], [dock], rules=rules)
    gm, player = await world.paired_gm(), await world.open(PLAYER)
    ids = {name: one["id"] for name, one in world.combatants().items()}

    async def rolled(method, count):
        await until(lambda: len(world.log(method)), count)
        return world.log(method)[-1]

    # One click on the weapon hurts the targeted token, once.
    sheet = await player.open_sheet("Vex")
    await player.pick("Vex", "Two")
    await load_dice(gm, FIGHT.faces)
    await sheet.get_by_text("Blaster Pistol").click()
    await player.has("Two", "stats.wounds.value", 7)
    await player.has("Two", "quantity.value", 2)
    await player.has("One", "stats.wounds.value", 0)
    assert (await rolled("ffg.attack", 1))["user"] == PLAYER

    # A shot uses up a round and a status for the next check, and Undo gives both back.
    gun = f"{on('Vex')}.actor.items.getName('Slugthrower')"
    await player.run(f"await {on('Vex')}.actor.toggleStatusEffect('starwarsffg-boost-once')")
    await load_dice(gm, {"check": [1] * 9})
    await sheet.get_by_text("Slugthrower").click()
    shot = await rolled("ffg.attack", 2)
    # Accurate, the grip and the status give a boost die each, and minor damage a setback die.
    assert (shot["outcome"]["pool"]["boost"], shot["outcome"]["pool"]["setback"]) == (3, 1)
    await player.shows(f"{gun}.system.ammo.value", 1)
    await player.has_icons("Vex")
    await gm.cards.last.get_by_role("button", name="Undo").click()
    await player.shows(f"{gun}.system.ammo.value", 2)
    await player.has_icons("Vex", "starwarsffg-boost-once")
    await gm.settled()
    await player.run(f"await {gun}.update({{'system.ammo.value': 5, 'system.status': 'None'}})")
    await until(lambda: world.combatants()["Vex"]["status"]["weapons"]["Slugthrower"]["shots"], 1)
    assert world.combatants()["Vex"]["status"]["weapons"]["Slugthrower"]["damage"] == 0

    # A skill asks for its difficulty, unless the click has one.
    def pools():
        checks = world.log("ffg.check") + world.log("prompt.answer")
        done = sorted((one for one in checks if not one.get("pending")), key=lambda one: one["seq"])
        return [one["outcome"]["pool"] for one in done]

    async def pool_of(count):
        await until(lambda: len(pools()), count)
        return pools()[-1]

    await sheet.get_by_text("Stealth").click()
    await player.page.get_by_role("button", name="Hard (3 dice)").dispatch_event("click")
    assert (await pool_of(1))["difficulty"] == 3
    await sheet.get_by_text("Average check").click()
    assert (await pool_of(2))["difficulty"] == 2
    await player.run(
        f"""const {{ system, sheet }} = game.actors.get("{VEX["_id"]}");
        const {{ skills, characteristics }} = system;
        const {{ DiceHelpers }} = game.ffg;
        DiceHelpers.rollSkillDirect(skills.Cool, characteristics.Presence, 4, sheet.getData());"""
    )
    assert (await pool_of(3))["difficulty"] == 4
    steep = "{ difficulty: 1, challenge: 2, setback: 1 }"
    await player.run(f"await tokenActionHud.skill({on('Vex')}, 'Athletics', {steep})")
    pool = await pool_of(4)
    assert (pool["difficulty"], pool["challenge"], pool["setback"]) == (1, 2, 1)

    # The system's own dialog is a key away, and takes a pool that the GM has sent.
    await sheet.get_by_text("Blaster Pistol").click(modifiers=["Shift"])
    await sheet.locator("header").click()
    sent = "{ document: { name: 'Vex' } }, {}, 'Rolling', 'Sent'"
    await player.run(f"await game.ffg.DiceHelpers.displayRollDialog({sent})")
    await player.run(f"await tokenActionHud.skill({on('Vex')}, 'Cool', {{ success: 1 }})")
    assert await player.value(DIALOGS) == ["Blaster Pistol", "Sent", "«Cool»"]

    # The HUD names the world's actor, and the selected token is the one that fires.
    attacks = len(world.log("ffg.attack"))
    await gm.pick("Two", "Vex")
    await load_dice(gm, {"check": [1] * 5})
    await gm.run(f"await tokenActionHud.weapon({on('Two')}, 'Blaster Pistol')")
    assert (await rolled("ffg.attack", attacks + 1))["params"]["attacker"] == ids["Two"]

    # The listed gunner fires the second of two guns of one name.
    await world.server_has("Skiff", "pilot", ids["Vex"])
    await gm.pick("Skiff", "One")
    await (await gm.open_sheet("Skiff")).get_by_text("Light Cannon").last.click()
    params = (await rolled("ffg.attack", attacks + 2))["params"]
    assert (params["attacker"], params["weapon"]) == (ids["Vex"], "Light Cannon 2")
    assert await gm.value(DIALOGS) == []


async def test_a_crew_in_space_and_ashore(new_world):
    roles = [{"actor_id": VEX["_id"], "role": role} for role in ("Gunner", "Pilot")]
    skiff, foe = SKIFF | {"flags": {"starwarsffg": {"crew": roles}}}, SKIFF | {"_id": ident("Foe")}
    flight = [token("Alpha", skiff, 1, 1), token("Beta", skiff, 4, 1), token("Foe", foe, 9, 1)]
    port = scene("Port", [token("Vex", VEX, 1, 1)], active=False)
    world = await new_world(
        "starwarsffg", 13, "ffg", [VEX, skiff, foe], [scene("Space", flight, 100), port]
    )
    gm = await world.paired_gm()
    await world.server_has("Vex", "aboard", await gm.id_of("Beta"))

    async def fire(ship):
        await gm.pick(ship, "Foe")
        await (await gm.open_sheet(ship)).get_by_text("Light Cannon").first.click()

    await fire("Alpha")
    await gm.shows(DIALOGS, ["Light Cannon"])
    await expect(gm.notices).to_contain_text("Vex has no post on this vehicle")
    await gm.close_windows()
    await fire("Beta")
    await until(lambda: [one["params"]["meters"] for one in world.log("ffg.attack")], [500])

    await gm.run(
        """await game.scenes.getName('Space').update({active: false});
        await game.scenes.getName('Port').update({active: true});"""
    )
    await world.server_has("Vex", "aboard", None)


async def test_the_slot_tracker(new_world):
    seats = [{"actor_id": WARDEN["_id"], "role": "Pilot"}]
    skiff = SKIFF | {"flags": {"starwarsffg": {"crew": seats}}}
    tokens = [
        token("Vex", VEX, 1, 1, disposition=1),
        token("Friend", GANG, 1, 2, disposition=1, actorId=WARDEN["_id"]),
        *(token(name, GANG, 5, row, disposition=-1) for row, name in enumerate(["One", "Two"])),
        token("Skiff", skiff, 5, 4, disposition=-1),
    ]
    cast = [VEX, GANG, WARDEN, skiff]
    world = await new_world("starwarsffg", 14, "ffg", cast, [scene("Dock", tokens, 5, "ft")])
    gm, player = await world.paired_gm(), await world.open(PLAYER)
    drawn = f"{COMBAT}.drawn"

    def acting():
        table = world.table.call("table.get")
        return table["turn"] and table["combatants"][table["turn"]]["name"]

    async def next_turn():
        await gm.settled()
        await gm.run(f"await {COMBAT}.nextTurn()")

    # Everyone has rolled in the system's own dialog, and those results stand.
    rolled = {"Vex": 3.01, "One": 2.02, "Friend": 2.02, "Two": 1, "Skiff": 0.01}
    await gm.run(
        f"""const combat = await CONFIG.Combat.documentClass.create({{}});
        for (const [name, initiative] of Object.entries({rolled})) {{
            const {{ id: tokenId, parent, actorId }} = user.token(name);
            const row = {{ tokenId, sceneId: parent.id, actorId, initiative }};
            await combat.createEmbeddedDocuments("Combatant", [row]);
        }}
        await combat.startCombat();"""
    )
    await until(lambda: world.table.call("table.get")["encounter"], True)
    await gm.settled()
    await player.shows(
        drawn, ["Friendly sssa", "Friendly ssaa", "Enemy ssaa", "Enemy s", "Enemy a"]
    )

    await player.pick("Vex")
    await player.run(f"await {COMBAT}.pressClaim()")
    await until(acting, "Vex")
    await next_turn()
    # The last of a side takes its slot unasked.
    await player.shows(f"{drawn}.slice(0, 2)", ["Friendly sssa Vex", "Friendly ssaa Friend"])

    # The button names the first token of the actor, whichever is selected.
    await next_turn()
    await until(acting, None)
    await gm.settled()
    await gm.pick("Two")
    await gm.run(f"await {COMBAT}.pressClaim()")
    await until(acting, "Two")
    await player.shows(f"{drawn}[2]", "Enemy ssaa Two")
    await gm.settled()
    await gm.run(f"await {COMBAT}.unclaimSlot(1, {COMBAT}.combatant.id)")
    await expect(gm.notices).to_contain_text("press Undo")
    await player.shows(f"{drawn}[2]", "Enemy ssaa Two")
    await gm.cards.last.get_by_role("button", name="Undo").click()
    await player.shows(f"{drawn}[2]", "Enemy ssaa")

    # Acting takes the slot. A ship's row is its pilot's.
    await gm.pick("Skiff")
    await gm.api("call", "maneuver", {"maneuver": "aim"})
    await player.shows(f"{drawn}[2]", "Enemy ssaa Skiff")

    # Whoever leaves, by either road, takes the side's last slot along and leaves no empty row.
    await gm.settled()
    await gm.run(f"await {COMBAT}.combatants.find((row) => row.token.name === 'One').delete()")
    await player.shows(f"{drawn}.slice(2)", ["Enemy ssaa Skiff", "Enemy s"])
    world.table.call("encounter.leave", combatant="Two")
    await player.shows(f"{drawn}.slice(2)", ["Enemy ssaa Skiff"])
    await gm.settled()
    assert len(world.log("encounter.leave")) == 2
    assert (world.log("encounter.join"), acting()) == ([], "Warden")

    # The next fight rolls its own initiative.
    world.table.call("encounter.end")
    await gm.shows(f"[...new Set({COMBAT}.combatants.map((row) => row.initiative))]", [None])
