"""Whatever befalls the tabs, the worker, the sandbox or the server, each click happens once."""

import asyncio
import re

from holotable.limits import MAX_REPLAY_EVENTS
from tests.roll20 import casts
from tests.roll20.browser import shows
from tests.roll20.frames import typed_lines
from tests.roll20.hits import Hits
from tests.roll20.stand_in import RETRY_MS, is_served, until

RESEND_MS = 3000
FRAME = re.compile(r"HOLOTABLE[MR][A-Z0-9]+")


async def test_tabs_reloads_and_restarts(game, begin_in_chromium, new_browser, server):
    evening = await begin_in_chromium("saga")
    browser, tab, table = evening.relay, evening.tab, evening.table
    hits = await Hits.on_a_guard(game, table)

    # The editor is a public site: a socket of its own to this computer is blocked.
    async with tab.page.expect_console_message(lambda line: "LOCAL_NETWORK_ACCESS" in line.text):
        await tab.page.evaluate(
            "url => void new WebSocket(url)", f"ws://127.0.0.1:{server.port}/ws"
        )

    second_tab = await browser.join(game, game.gm)
    other_gm = await new_browser()
    await other_gm.pair(table)
    far_tab = await other_gm.join(game, game.gm)
    popup = await other_gm.popup()
    await shows(popup, "#server", "Standing by")
    await hits.from_chat()

    for page in (tab.page, second_tab.page):
        await page.reload()
    await shows(popup, "#server", "Linked")
    await hits.from_chat()
    await far_tab.page.close()
    await tab.page.close()
    await hits.from_chat()

    await browser.stop_worker(second_tab)
    hits.from_the_console()
    await hits.landed()

    await game.do("stop")
    hits.from_the_console()
    await game.start()
    await hits.landed()

    # An edit made while the server is down waits for it, even through a restart of the sandbox.
    server.kill()
    popup = await browser.popup()
    await shows(popup, "#server", "No answer")
    await game.set(hits.token, bar3_value="2")
    await game.say(game.gm, "!ht damage 1", hits.token)
    since = len(game.chat)
    await game.do("elapse", RETRY_MS)
    await game.give_up("offline", since)
    await game.card("server is not answering", since)
    await game.start()
    await asyncio.to_thread(server.start)
    await until(lambda: table.status(hits.token)["force_points"] == 2, "the waiting edit")
    await hits.from_chat()

    [relay, _] = [key for key in table.call("key.list")["keys"] if "Roll20" in key["name"]]
    stored = await popup.evaluate("chrome.storage.local.get('pairing')")
    assert '"method":"saga.damage"' in game.everything_said()
    assert stored["pairing"]["key"] not in game.everything_said()
    assert stored["pairing"]["secret"] == table.call("pair.secret")["secret"]
    assert stored["pairing"]["secret"] not in game.everything_said()
    table.call("key.revoke", id=relay["id"])
    await shows(popup, "#server", "Pair it again")


async def test_lost_replayed_and_forged_frames(game, other_game, begin):
    evening = await begin("saga")
    table = evening.table
    hits = await Hits.on_a_guard(game, table)
    await hits.from_chat()

    async def click_and_lose(number):
        """Drop one of the frames to come, counted over both directions."""
        passed = []

        def lose(text):
            passed.extend(FRAME.findall(text))
            return bool(FRAME.search(text)) and len(passed) == number + 1

        evening.tab.lose = lose
        await game.say(game.gm, "!ht damage 1", hits.token)
        await until(lambda: len(passed) > number, "the frame to lose")
        evening.relay.do("elapse", RESEND_MS)
        await game.do("elapse", RETRY_MS)
        await hits.landed()

    # Meanwhile the same Mod runs in a second game, which must not be mistaken for the first.
    await other_game.start()
    other_tab = await evening.relay.join(other_game, other_game.gm)
    await other_game.say(other_game.gm, "!ht roll 2d6")

    # A click is a call, its result with the reply, and the result's confirmation.
    for lost in (0, 1, 2):
        await click_and_lose(lost)
    await other_game.give_up("elsewhere")
    await other_game.card("serving another Roll20 game")

    frames = [found[0] for one in game.chat if (found := FRAME.search(one["content"]))]
    for frame in frames:
        if frame.startswith("HOLOTABLER"):
            await game.say(game.gm, f"!ht-relay {frame}")
            continue
        await game.say(game.ben, f"/w gm {frame}")
        # As another Mod could, which is the only way for one to arrive in an element.
        for copy in (frame, frame[:45] + "9" + frame[46:]):
            await game.do("run", f"sendChat('Other', '/w gm <div>{copy}</div>', null, {{}})")
    await hits.happened_once_each()

    # A true frame that the Mod has yet to see still does nothing unless a GM says it.
    held = []
    evening.tab.lose = lambda text: text.startswith("!ht-relay") and not held.append(text)
    hits.from_the_console()
    await until(lambda: held, "the event")
    await game.say(game.ben, held[0])
    await game.say(game.ben, "!ht help", expect="!ht check")
    assert (await game.get(hits.token))["bar1_value"] == 30 - hits.count
    await game.say(game.gm, held[0])
    evening.tab.lose = lambda text: False
    await hits.landed()

    # After too long away, a snapshot restores the tokens without any cards.
    other_tab.leave()
    evening.tab.leave()
    await until(lambda: not is_served(table), "the lease to be given up")
    for _ in range(MAX_REPLAY_EVENTS):
        table.call("saga.roll", dice="1d6")
    table.call("saga.damage", target=hits.token, amount=10)
    await evening.relay.join(game, game.gm)
    await game.shows(hits.token, bar1_value=20 - hits.count)
    assert len(hits.cards()) == hits.count


async def test_each_missing_piece_is_named(game, new_browser, server):
    await game.start()
    await game.say(game.ben, "!ht roll 3D", expect="This copy of the Mod has no secret")
    assert "HOLOTABLE" not in game.everything_said()

    table, browser = server.new_table("d6", name=casts.AWKWARD), await new_browser()
    popup = await browser.popup()
    await shows(popup, "#mod", "Open your game")
    await popup.get_by_label("Server address").fill(server.url)
    await popup.reload()
    await popup.get_by_label("Pairing code").fill(table.call("pair.create", role="viewer")["code"])
    await popup.keyboard.press("Enter")
    await shows(popup, "#fault", "needs a GM's code")
    await popup.keyboard.press("Enter")
    await shows(popup, "#fault", "wrong, used or out of date")

    await browser.pair(server.new_table("d6"))
    await game.start()
    await game.say(game.ben, "!ht roll 3D")
    await game.give_up()
    await game.card("relay is not answering", to=game.ben)
    await popup.get_by_role("button", name="Forget this table").click()
    await browser.join(game, game.gm)
    await shows(popup, "#mod", "once paired")

    # The game still runs the first table's Mod.
    await browser.pair(table)
    await game.say(game.ben, "!ht roll 3D")
    await shows(popup, "#mod", "another table or version")
    await until(lambda: typed_lines(game), "the relay's knock")
    await game.give_up()
    await game.card("another table or version", to=game.ben)

    await game.start()
    await shows(popup, "#mod", "is answering")
    await shows(popup, "#server", "Linked")
    await shows(popup, "#table", casts.AWKWARD)

    # Two players with one name: a whisper to it could reach either, so the GM gets it.
    lookalike = await game.player("ana")
    await game.say(lookalike, "!ht help", expect="For ana", to="gm")
    await game.say(game.gm, "!ht check", expect="✕ Whispers")

    # A pairing of release 0.1.0, whose folder was overwritten with today's files, has no secret.
    old = {"address": server.url, "key": table.gm, "table": "Old"}
    await popup.evaluate("pairing => chrome.storage.local.set({ pairing })", old)
    await shows(popup, "#table", "Not paired")
