"""One evening's fight in each game and each version, with a player and two GM tabs."""

import pytest
from playwright.async_api import expect

from tests.foundry.actors import foundryvtt_swse, od6s, starwarsffg, swse
from tests.foundry.world import GM, IN_BROWSER, PLAYER, on, scene, token, until

pytestmark = IN_BROWSER

MARKUP = 'CT-01 "Ace" }} [[1d6]] <b>@UUID[x] Zoë’s 大 🎲<img src=x onerror=alert(1)>'


@pytest.mark.parametrize(
    ("system", "generation", "fight"),
    [
        ("od6s", 13, od6s.FIGHT),
        ("nonex-ist-od6s", 14, od6s.FIGHT),
        ("swse", 13, swse.FIGHT),
        ("foundryvtt-swse", 14, foundryvtt_swse.FIGHT),
        ("starwarsffg", 13, starwarsffg.FIGHT),
        ("starwarsffg", 14, starwarsffg.FIGHT),
    ],
)
async def test_a_fight(new_world, system, generation, fight):
    mooks = [token(name, fight.mook, 11, row) for row, name in enumerate(["One", "Two", MARKUP], 1)]
    lurker = token("Lurker", fight.mook, 11, 5, hidden=True)
    dock = scene("Dock", [token("Hero", fight.hero, 1, 1), *mooks, lurker], *fight.grid)
    guests = [token("Hero", fight.hero, 2, 2), token("Barfly", fight.mook, 12, 2)]
    cantina = scene("Cantina", guests, *fight.grid, active=False)
    cast = [fight.hero, fight.mook]
    rules = {"player_faces": True}
    world = await new_world(system, generation, fight.game, cast, [dock, cantina], rules=rules)
    first = await world.paired_gm()
    second, player = await world.open(GM), await world.open(PLAYER)
    assert set(world.combatants()) == {"Hero", "One", "Two", MARKUP, "Lurker"}
    sheet = world.combatants()["Two"]["sheet"]

    async def shoot(tab, target, **options):
        await tab.pick("Hero", target)
        return await tab.api("attack", "Blaster Pistol", {"faces": fight.faces, **options})

    # One click is one roll, one card and one token, measured by the GM whatever the player says.
    shot = await shoot(player, "Two", meters=0)
    await player.has("Two", fight.harm, fight.after)
    await player.has_icons("Two", *fight.icons)
    await player.has("One", fight.harm, fight.before)
    base = f"game.actors.get('{fight.mook['_id']}').system.{fight.harm}"
    assert await player.value(base) == fight.before
    for tab in (first, second, player):
        await expect(tab.cards).to_have_count(1)
    [logged] = world.log(f"{fight.game}.attack")
    assert (logged["params"]["meters"], logged["user"]) == (fight.meters, PLAYER)
    await expect(player.cards.get_by_role("button", name="Undo")).to_have_count(0)
    await first.run(f"await {on('Two')}.actor.setFlag('other', 'touched', true)")
    await first.pick("Two")
    await first.open_panel("Two")
    assert world.combatants()["Two"]["sheet"] == sheet, "a penalty has reached the sheet"

    await second.card(shot["summary"]).get_by_role("button", name="Undo").click()
    await player.has("Two", fight.harm, fight.before)
    await player.has_icons("Two")
    await expect(player.cards.first).to_contain_text("Undone")

    # Another module vetoes the write. The wound stands, and arrives once the veto is lifted.
    await first.run("window.veto = Hooks.on('preUpdateActor', () => false)")
    await shoot(second, MARKUP)
    await expect(first.notices).to_contain_text(f"on {MARKUP}; another module")
    await expect(player.cards.last.locator(".ht-summary")).to_contain_text(MARKUP)
    await player.has(MARKUP, fight.harm, fight.before)
    await first.run(
        f"Hooks.off('preUpdateActor', veto); await {on(MARKUP)}.update({{rotation: 5}})"
    )
    await player.has(MARKUP, fight.harm, fight.after)
    for tab in (first, player):
        await expect(tab.page.locator(".inline-roll, img")).to_have_count(0)

    await keep_secrets(world, first, player, fight, generation)

    # The server restarts, and the applying tab closes, while the player's click waits.
    await first.settled()
    world.table.server.kill()
    await expect(second.light).to_have_text("Holotable: no connection")
    await first.page.close()
    await player.pick("Hero", "Two")
    await player.run(f"window.shot = game.holotable.attack('pistol', {{faces: {fight.faces}}})")
    await world.restart_server()
    assert await player.value("window.shot")
    await player.has("Two", fight.harm, fight.after)

    # The hero is the same combatant on the next map.
    hero = await second.id_of("Hero")
    world.table.call("condition.add", target=hero, name="prone")
    await second.run("await game.scenes.getName('Cantina').activate()")
    await player.shows("canvas.scene.name", "Cantina")
    await until(lambda: "Barfly" in world.combatants(), True)
    await player.has_icons("Hero", "holotable-prone" if fight.game == "ffg" else "prone")
    await shoot(player, "Barfly")
    await player.has("Barfly", fight.harm, fight.after)
    await second.run(f"await {on('Barfly')}.delete()")
    await until(lambda: "Barfly" in world.combatants(), False)

    await second.settled()
    told = [event for event in world.log() if not event.get("bookkeeping")]
    assert await second.value("game.messages.size") == len(told)
    assert len(world.log(f"{fight.game}.attack")) == 5
    assert world.log("combatant.update") == [], "a write has echoed back"


async def keep_secrets(world, gm, player, fight, generation):
    """A blind roll never reaches the player's browser, and a hidden token only without its name."""
    key, blind, public = ("rollMode", "blindroll", "publicroll")
    if generation == 14:
        key, blind, public = ("messageMode", "blind", "public")
    seen, dice = await player.cards.count(), await player.value("game.dice3d.shown.length")
    await player.run(f"await game.settings.set('core', '{key}', '{blind}')")
    await player.pick("Hero")
    assert "rolls" not in await player.api("check", fight.skill)
    await player.run(f"await game.settings.set('core', '{key}', '{public}')")
    await expect(gm.cards).to_have_count(seen + 1)
    assert await player.value("game.dice3d.shown.length") == dice
    await expect(player.cards).to_have_count(seen)
    await gm.pick("Hero", "Lurker")
    await gm.api("attack", "pistol", {"faces": fight.faces})
    await gm.has("Lurker", fight.harm, fight.after)
    secrets = [event for event in world.log() if event["secret"] and not event.get("bookkeeping")]
    assert len(secrets) == 2
    for secret in secrets:
        await expect(gm.card(secret["summary"])).to_be_visible()
        assert secret["summary"] not in world.heard_by(PLAYER)
    flags = await player.value("game.messages.contents.at(-1).flags.holotable")
    assert flags == {"table": world.table.id, "seq": secrets[-1]["seq"], "secret": True}
    await expect(player.cards).to_have_count(seen + 1)
    await expect(player.cards.last).to_contain_text("Someone")
    await expect(player.cards.last).not_to_contain_text("Lurker")
    await player.pick("Hero", "Lurker")
    await player.refused("There is no", "attack")
