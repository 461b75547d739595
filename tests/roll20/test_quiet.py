"""The relay stays out of the GM's way, and types little."""

from playwright.async_api import expect

from tests.roll20 import casts
from tests.roll20.browser import shows
from tests.roll20.frames import opened, typed_lines
from tests.roll20.hits import Hits
from tests.roll20.stand_in import is_served, until
from tests.roll20.traffic import Duel
from tests.roll20.worker import Worker


async def test_the_gm_does_not_notice_the_relay(game, begin_in_chromium):
    evening = await begin_in_chromium("saga")
    page = evening.tab.page
    box, send = page.locator("textarea"), page.get_by_role("button", name="Send")
    hits = await Hits.on_a_guard(game, evening.table)

    async def say(line):
        await box.fill(line)
        await send.click()

    for line in ("First", "Second"):
        await say(line)
        await hits.from_chat()

    for key, recalled in (("Up", "Second"), ("Up", "First"), ("Up", "First"), ("Down", "Second")):
        await box.press(f"Arrow{key}")
        await expect(box).to_have_value(recalled)

    await box.fill("half sentence")
    await box.evaluate("box => box.setSelectionRange(5, 5)")
    await hits.from_chat()
    await page.keyboard.type("a ")
    weapon = page.frame_locator("iframe").get_by_label("Weapon")
    await weapon.press_sequentially("Blas")
    await hits.from_chat()
    await page.keyboard.type("ter")
    assert (await weapon.input_value(), await box.input_value()) == ("Blaster", "half a sentence")

    beeped = " ".join(await page.evaluate("beeped"))
    assert ("Second" in beeped, "Guard" in beeped, "HOLOTABLE" in beeped) == (True, True, False)
    # No card loses its speaker's name to a hidden row before it.
    assert "Holotable relay" not in await page.locator("#textchat").inner_text()
    cards = page.locator(".message.general:visible", has_text="Guard")
    assert await cards.locator(".by").all_inner_texts() == ["Holotable:"] * hits.count

    # What was played while the relay could not type arrives once it can.
    popup = await evening.relay.popup()
    await say("/talktomyself")
    await shows(popup, "#mod", "Type /talktomyself")
    hits.from_the_console()
    await say("/talktomyself")
    await hits.landed()

    panel = await page.query_selector("#textchat-input")
    await panel.evaluate("panel => panel.remove()")
    await shows(popup, "#mod", "no chat box")
    await until(lambda: not is_served(evening.table), "the lease to be given up")
    hits.from_the_console()
    await panel.evaluate("panel => document.body.append(panel)")
    await hits.landed()
    await shows(popup, "#server", "Linked")


async def test_a_menu_and_an_attack_are_a_quarter_of_9_lines_and_22_kb(game, begin):
    """In the game whose menus and results are longest. The benchmark has all three."""
    duel = await Duel.on_the_map(game, "ffg")
    await begin("ffg")
    lines = await duel.shoot()
    assert len(lines) == 2
    assert len("".join(lines)) <= 5500


async def test_a_menu_is_typed_once_and_never_goes_stale(game, begin):
    evening = await begin("saga")
    guard = await game.character("Guard", casts.GUARD)
    one, other = [await game.token(name, guard) for name in ("One", "Other")]

    async def menu_of(token):
        """Its card, and the JSON that was typed for it."""
        since = len(game.chat)
        card = await game.say(game.gm, "!ht attack", token, expect="With options")
        return card, "".join(opened(" ".join(typed_lines(game, since))))

    first, typed = await menu_of(one)
    assert "Carbine" in typed
    second, typed = await menu_of(other)
    assert "Carbine" not in typed
    await game.press(game.gm, second, "Carbine", one, typed="ask=no", expect="Other", to=None)
    await game.say(game.gm, "!ht undo", expect=" ", to=None)

    evening.tab.leave()
    await game.start()
    relay = await Worker.open(evening.relay.extension)
    await relay.pair(evening.table)
    await relay.join(game, game.gm)
    again, typed = await menu_of(one)
    assert (again.markup, "Carbine" in typed) == (first.markup, False)

    # The server's answer changes, as after an upgrade, with no word of it from Roll20.
    stored = evening.table.call("table.get")["combatants"][one]
    stored["sheet"]["weapons"][0]["name"] = "Rifle"
    evening.table.call("combatant.put", id=one, name="One", kind="npc", sheet=stored["sheet"])
    changed, typed = await menu_of(one)
    assert ("Rifle" in changed.text, "Carbine" in changed.text) == (True, False)
    assert "Endurance" not in typed
    await relay.close()
