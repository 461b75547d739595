"""What a player can and cannot do through the GM's tab."""

import json

from playwright.async_api import expect

from tests.foundry.actors.od6s import D6_GRENADE, KIRA, THUG
from tests.foundry.world import IN_BROWSER, OTHER, PLAYER, on, scene, token

pytestmark = IN_BROWSER


async def test_rights_prompts_and_private_rolls(new_world):
    tokens = [token("Kira", KIRA, 1, 1), token("Thug", THUG, 21, 1), token("Mate", THUG, 21, 4)]
    world = await new_world(
        "od6s", 13, "d6", [KIRA, THUG], [scene("Hangar", tokens)], rules={"player_faces": True}
    )
    # Version 13 hands each reply to the first tab, though the second asks.
    await world.open(PLAYER)
    player, other = await world.open(PLAYER), await world.open(OTHER)
    await player.refused("has not connected this world", "check", "dodge")
    gm = await world.paired_gm()
    kira, thug = await gm.id_of("Kira"), await gm.id_of("Thug")
    await expect(player.light).to_have_count(0)

    roll = {"actor": thug, "skill": "blaster"}
    await player.refused("You do not control Thug", "call", "d6.roll", roll)
    posing = {"as": {"user": "x", "combatants": [thug]}}
    await player.refused("You do not control Thug", "call", "d6.roll", roll | posing)
    await player.refused("Only the GM", "call", "combatant.put", {"id": kira, "sheet": {}})
    await player.refused("Only the GM", "call", "key.create", {"role": "gm", "name": "Mine"})
    await player.refused("Only the GM", "undo")
    assert "sheet" not in (await player.api("call", "table.get"))["combatants"][thug]
    await player.api(
        "call", "attack", {"target": " THUG ", "meters": 1, "faces": {"attack": [2] * 5}}
    )
    assert world.log("d6.attack")[0]["params"]["meters"] == 20

    # A card that a player made up gets no buttons.
    flags = {"table": world.table.id, "seq": world.log()[-1]["seq"], "dice": []}
    forged = {"content": '<div class="holotable-card">Forged</div>', "flags": {"holotable": flags}}
    await player.run(f"await ChatMessage.create({json.dumps(forged)})")
    await expect(gm.card("Forged")).to_be_visible()
    await expect(gm.card("Forged").get_by_role("button")).to_have_count(0)

    # 14 against 15: a Character Point may save it, and only Kira's player and the GM are asked.
    await gm.edit("Kira", {"system.characterpoints.value": 1})
    await gm.pick("Kira")
    await gm.api("check", "dodge", {"difficulty": 15, "faces": {"check": [4, 4, 4, 2]}})
    await expect(gm.page.locator(".ht-prompt")).to_have_count(1)
    await expect(other.card("Waiting for Kira").locator(".ht-actions")).to_be_attached()
    await expect(other.page.locator(".ht-prompt")).to_have_count(0)
    await expect(player.page.locator(".ht-prompt")).to_have_count(1)
    await player.run("game.dice3d.shown.length = 0")
    await player.page.locator(".ht-prompt button:not(.ht-default)").first.click()
    await player.has("Kira", "characterpoints.value", 0)
    await expect(other.card("Waiting for Kira")).to_have_count(0)
    final = world.log("d6.roll")[-1]
    assert final["outcome"]["success"]
    added = [f"db:{die['face']}" for die in final["rolls"]["check"]["dice"][4:]]
    await player.shows("game.dice3d.shown", added)

    await player.run("await game.settings.set('core', 'rollMode', 'gmroll')")
    private = await player.api("check", "perception", {"faces": {"check": [4, 3, 2]}})
    for tab in (player, gm):
        await expect(tab.card(private["summary"])).to_be_visible()
    assert private["summary"] not in world.heard_by(OTHER)
    assert (await other.api("call", "log.get", {"seq": private["seq"]}))["events"] == []
    # The grenade flies east, and the second target stands 3 meters south of the first.
    await player.run(
        f"await {on('Kira')}.actor.createEmbeddedDocuments('Item', [{json.dumps(D6_GRENADE)}])"
    )
    await player.pick("Kira", "Thug", "Mate")
    await player.api("attack", "grenade", {"faces": {"attack": [5, 5, 5]}})
    thrown = world.log("d6.grenade")[0]["params"]
    assert (thrown["target"], thrown["meters"]) == (thug, 20)
    assert thrown["targets"] == [{"id": await gm.id_of("Mate"), "meters": 3, "bearing": 90}]

    # A volley is the GM's, so of a player's two tokens the first shoots.
    await gm.api("undo")
    lent = json.dumps({"ownership": {"default": 0, PLAYER: 3}})
    await gm.run(f"await game.actors.get('{THUG['_id']}').update({lent})")
    await player.shows(f"{on('Mate')}.actor.isOwner", True)
    await player.pick(["Mate", "Kira"], "Thug")
    shot = await player.api("attack", "pistol", {"ask": False})
    assert (shot["method"], shot["actor"]) == ("d6.attack", await gm.id_of("Mate"))
    # The panel has no button for "Deal damage", so no name may lead to it.
    await gm.refused('has no "deal"', "use", "deal")

    key = await gm.value("Object.values(game.settings.get('holotable', 'keys'))[0].key")
    assert key not in world.heard_by(PLAYER)

    await gm.settled()
    await gm.page.close()
    await player.shows("game.users.activeGM", None)
    await player.refused("No GM is online", "check", "dodge")
