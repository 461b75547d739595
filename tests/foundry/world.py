"""A world in the stand-in Foundry, and its browser tabs, driven as a user would."""

import asyncio
import inspect
import json
import time

import pytest
from playwright.async_api import expect

PATIENCE = 45
expect.set_options(timeout=PATIENCE * 1000)
IN_BROWSER = pytest.mark.asyncio(loop_scope="session")
"""Runs a test in the loop that the shared browser lives in."""


def ident(name):
    """A document's 16-character id."""
    return "".join(filter(str.isalnum, name.encode("ascii", "ignore").decode())).ljust(16, "0")[:16]


GM, ASSISTANT, PLAYER, OTHER = map(ident, ("gm", "assistant", "player", "other"))
USERS = [
    {"_id": GM, "name": "Gamemaster", "role": 4},
    {"_id": ASSISTANT, "name": "Assistant", "role": 3},
    {"_id": PLAYER, "name": "Player", "role": 1},
    {"_id": OTHER, "name": "Other", "role": 1},
]


def token(name, actor, column, row, **more):
    """A token on a grid of 100 pixels, linked if a player owns its actor."""
    linked = bool(actor and "ownership" in actor)
    place = {"x": column * 100, "y": row * 100}
    link = {"actorId": actor and actor["_id"], "actorLink": linked}
    return {"_id": ident(name), "name": name, **place, **link, **more}


def scene(name, tokens, distance=1, units="m", walls=(), active=True):
    return {
        "_id": ident(name),
        "name": name,
        "active": active,
        "grid": {"size": 100, "distance": distance, "units": units},
        "tokens": tokens,
        "walls": [{"_id": ident(f"wall{n}"), "c": ends} for n, ends in enumerate(walls)],
    }


async def until(read, expected):
    """Wait for `read()` to give `expected`."""
    deadline = time.monotonic() + PATIENCE
    pause = 0.04
    while True:
        found = read()
        found = await found if inspect.isawaitable(found) else found
        if found == expected or time.monotonic() > deadline:
            assert found == expected, f"{found!r} is not {expected!r}"
            return
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, 0.4)


class Tab:
    def __init__(self, page):
        self.page = page
        self.cards = page.locator(".chat-message:has(.holotable-card)")
        self.light = page.locator("#holotable-light")
        self.window = page.locator(".application.holotable")
        self.notices = page.locator("#notifications")

    async def run(self, script):
        """Run a macro once this tab has heard what the others did, and return what it returns."""
        return await self.page.evaluate(f"async () => {{ await user.catchUp(); {script} }}")

    async def value(self, expression):
        return await self.run(f"return {expression}")

    async def shows(self, expression, expected):
        await until(lambda: self.value(expression), expected)

    async def pick(self, selected, *targets):
        selected = [selected] if isinstance(selected, str) else selected
        await self.run(
            f"user.select(...{json.dumps(selected)}); user.target(...{json.dumps(targets)})"
        )

    async def api(self, function, *arguments):
        """Call the macro API, which must not refuse."""
        result = await self.value(f"game.holotable.{function}(...{json.dumps(arguments)})")
        assert result is not None, await self.notices.all_inner_texts()
        return result

    async def refused(self, reason, function, *arguments):
        assert await self.value(f"game.holotable.{function}(...{json.dumps(arguments)})") is None
        await expect(self.notices.locator("li").last).to_contain_text(reason)

    async def say(self, line):
        await self.run(f"user.say({json.dumps(line)})")

    async def id_of(self, name):
        return await self.value(f"game.holotable.idOf({on(name)})")

    async def edit(self, name, changes):
        await self.run(f"await {on(name)}.actor.update({json.dumps(changes)})")

    async def has(self, name, path, expected):
        await self.shows(f"{on(name)}.actor.system.{path}", expected)

    async def has_icons(self, name, *expected):
        icons = f"{on(name)}.actor.effects.contents.flatMap((one) => one.statuses).sort()"
        await self.shows(icons, sorted(expected))

    async def stands_at(self, name, column, row):
        await self.shows(f"[{on(name)}.x / 100, {on(name)}.y / 100]", [column, row])

    async def settled(self):
        """Wait until the module has nothing left to write."""
        await self.run(
            """const { inTurn, link } = await import("/modules/holotable/scripts/link.js");
            await link.client.call("table.get");
            await link.client.idle();
            await inTurn(async () => {});"""
        )

    async def open_panel(self, name):
        await self.run(f"user.hud({json.dumps(name)})")
        await self.page.locator("#token-hud").get_by_label("Holotable").click()
        await expect(self.window.locator("h2")).to_contain_text(name)

    async def open_sheet(self, name):
        await self.run(f"await user.sheet({json.dumps(name)})")
        return self.page.locator(".application.sheet").last

    async def self_check(self):
        module = 'await import("/modules/holotable/scripts/self-check.js")'
        return await self.value(f"({module}).selfCheck()")

    async def close_windows(self):
        await self.run(
            "document.querySelectorAll('.application .close').forEach((one) => one.click())"
        )
        await expect(self.window).to_have_count(0)

    def card(self, text):
        return self.cards.filter(has_text=text).last

    async def loaded(self):
        await self.page.wait_for_function("globalThis.game?.ready", polling=100)


def on(name):
    """A macro's expression for the token of that name on the scene in view."""
    return f"user.token({json.dumps(name)})"


class World:
    def __init__(self, browser, hub, url, table):
        self.browser, self.hub, self.url, self.table = browser, hub, url, table
        self.browsers = {}
        self.errors = []

    async def open(self, user, other_module=""):
        """Open a tab, with a script that loads ahead of ours. A user's tabs share one storage."""
        if user not in self.browsers:
            self.browsers[user] = await self.browser.new_context(
                viewport={"width": 960, "height": 600}
            )
            self.browsers[user].set_default_timeout(PATIENCE * 1000)
        page = await self.browsers[user].new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note)
        await page.add_init_script(f"globalThis.otherModule = async () => {{ {other_module} }}")
        await page.goto(f"{self.url}/game?user={user}")
        tab = Tab(page)
        await tab.loaded()
        return tab

    def _note(self, message):
        if message.type == "error" and message.text.startswith("Holotable"):
            self.errors.append(message.text)

    async def pair(self, tab):
        await tab.light.click()
        await tab.window.get_by_label("Server address").fill(f"127.0.0.1:{self.table.server.port}")
        await tab.window.get_by_label("Pairing code").fill(self.table.call("pair.create")["code"])
        await tab.window.get_by_role("button", name="Pair").click()
        await expect(tab.window).to_contain_text("This tab applies the results")
        await tab.settled()
        await tab.close_windows()

    async def paired_gm(self, other_module=""):
        """A GM's tab, paired without the window, which `pair` goes through."""
        tab = await self.open(GM, other_module)
        typed = [f"127.0.0.1:{self.table.server.port}", self.table.call("pair.create")["code"]]
        module = 'await import("/modules/holotable/scripts/link.js")'
        await tab.run(f"await ({module}).pair(...{json.dumps(typed)})")
        await tab.shows(f"({module}).isApplying()", True)
        await tab.settled()
        return tab

    def combatants(self):
        """The server's combatants, by name."""
        return {one["name"]: one for one in self.table.call("table.get")["combatants"].values()}

    async def server_has(self, name, field, expected):
        await until(lambda: self.combatants()[name]["status"].get(field), expected)

    def log(self, method=None):
        events = self.table.call("log.get", limit=200)["events"]
        return [event for event in events if method in (None, event["method"])]

    def heard_by(self, user):
        return json.dumps(self.hub.heard[user], ensure_ascii=False)

    async def restart_server(self):
        await asyncio.to_thread(self.table.server.restart)
