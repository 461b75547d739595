"""What players are told of hidden tokens and secret rolls, and what a slip costs them."""

from playwright.async_api import expect

from tests.foundry.actors.od6s import KIRA, THUG
from tests.foundry.actors.starwarsffg import VEX
from tests.foundry.world import IN_BROWSER, OTHER, PLAYER, scene, token, until
from tests.support.server import refused

pytestmark = IN_BROWSER

REFUSED = "Refused after its dice were rolled"
NO_POINTS = {"defense_points": 0, "resist_points": 0}


async def test_a_hidden_attackers_target_is_whispered_their_own_side(new_world):
    tokens = [token("Kira", KIRA, 1, 1), token("Lurker", THUG, 6, 1, hidden=True)]
    world = await new_world("od6s", 13, "d6", [KIRA, THUG], [scene("Hangar", tokens)], packs=[])
    gm = await world.paired_gm()
    player, other = await world.open(PLAYER), await world.open(OTHER)
    await gm.pick("Lurker", "Kira")
    waiting = await gm.api("attack", None, {"modifier": 60, "choices": NO_POINTS})
    dodge = player.page.locator(".ht-prompt").get_by_role("button", name="Dodge").first
    await expect(dodge).to_be_visible()

    slip = {"prompt": waiting["prompt"]["id"], "value": "dodge", "faces": {"defense": [5] * 20}}
    with refused("invalid_params", "but 20"):
        world.table.call("prompt.answer", **slip)
    await expect(gm.card(REFUSED)).to_be_visible()
    await expect(gm.card(REFUSED).get_by_role("button")).to_have_count(0)

    await dodge.click()
    await expect(player.card("Someone hits Kira")).to_be_visible()
    await expect(player.page.locator(".ht-prompt")).to_have_count(0)
    await gm.card("Lurker hits Kira").get_by_role("button", name="Undo").click()
    await expect(player.card("Undone: Someone hits Kira")).to_be_visible()
    await expect(player.page.locator(".ht-undone")).to_contain_text("Someone hits Kira")
    await expect(other.cards).to_have_count(0)
    assert "Lurker" not in " ".join(await player.cards.all_inner_texts())
    assert "Lurker hits" not in world.heard_by(PLAYER)
    assert "hits Kira" not in world.heard_by(OTHER)


async def test_a_refused_answer_leaves_the_waiting_card_and_its_buttons(new_world):
    tokens = [token("Kira", KIRA, 1, 1), token("Thug", THUG, 6, 1)]
    world = await new_world("od6s", 13, "d6", [KIRA, THUG], [scene("Hangar", tokens)], packs=[])
    gm = await world.paired_gm()
    await gm.pick("Thug", "Kira")
    spare = {"attack#2": [3], "damage#2": [3]}
    waiting = await gm.api("attack", None, {"modifier": 60, "choices": NO_POINTS, "faces": spare})
    slip = {"prompt": waiting["prompt"]["id"], "value": "dodge", "faces": {"defense": [5] * 20}}
    await gm.refused("but 20", "call", "prompt.answer", slip)
    await expect(gm.card(REFUSED).locator(".ht-summary")).to_have_text(REFUSED)
    await expect(gm.card(REFUSED).get_by_role("button")).to_have_count(0)
    await gm.page.locator(".ht-prompt").get_by_role("button", name="Dodge").first.click()
    summary = gm.card("were not used").locator(".ht-summary")
    await expect(summary).to_contain_text("Thug hits Kira")
    assert await summary.evaluate("node => node.scrollWidth <= node.clientWidth")


async def test_faces_may_name_their_dice_and_an_offer_stays_private(new_world):
    dock = scene("Dock", [token("Vex", VEX, 1, 1)])
    world = await new_world("starwarsffg", 13, "ffg", [VEX], [dock])
    gm = await world.paired_gm()
    await gm.pick("Vex")
    await gm.say("/ht roll gr faces.check=ability:4,difficulty:3")
    await expect(gm.notices).to_contain_text("that is a challenge die")
    await gm.say("/ht roll gr faces.check=4,challenge:3")
    typed = [{"check": [4, "challenge:3"]}]
    await until(lambda: [one["params"]["faces"] for one in world.log("ffg.roll")], typed)

    await gm.run("await game.settings.set('core', 'rollMode', 'gmroll')")
    rolled = await gm.api("check", "cool", {"difficulty": 0, "modifier": "2 advantage"})
    await gm.run("await game.settings.set('core', 'rollMode', 'publicroll')")
    offer = gm.card(rolled["summary"]).locator("button", has_text=rolled["offers"][0]["label"])
    await offer.first.dispatch_event("click")
    await until(lambda: [one["visibility"] for one in world.log("ffg.spend")], ["private"])


async def test_only_the_gm_reads_why_a_request_was_called_off(new_world):
    tokens = [token("Kira", KIRA, 1, 1), token("Thug", THUG, 6, 1)]
    world = await new_world("od6s", 13, "d6", [KIRA, THUG], [scene("Hangar", tokens)], packs=[])
    gm = await world.paired_gm()
    await gm.pick("Thug", "Kira")
    waiting = await gm.api("attack", None, {})
    world.table.call("combatant.update", id=waiting["actor"], status={"wounds": "dead"})
    world.table.call("prompt.answer", prompt=waiting["prompt"]["id"], value="dodge")
    await expect(gm.card("Called off").locator(".ht-summary")).to_have_text("Called off")
    await expect(gm.notices).to_contain_text("Called off: Thug is dead")
