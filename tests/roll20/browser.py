"""A GM's Chromium with the real extension loaded, and tabs of a stand-in Roll20 editor."""

import asyncio
import contextlib

from playwright.async_api import Error, expect

from tests.roll20.stand_in import HERE, PATIENCE, Seat, until
from tests.roll20.worker import paste
from tests.support import chromium

EDITOR = "https://app.roll20.net/editor/"
STORED_MESSAGES = 100
CATCH_PASTE = """{
  document.body.appendChild(document.createElement("textarea")).focus();
  addEventListener("paste", (event) => {
    window.pasted = event.clipboardData.getData("text");
    event.preventDefault();
  });
}"""


def launch_args(extension):
    return [*chromium.LAUNCH_ARGS, f"--load-extension={extension}", "--no-proxy-server"]


class Browser:
    @classmethod
    async def open(cls, playwright, extension, profile):
        browser = cls()
        browser.context = await playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium.executable(),
            channel=None if chromium.executable() else "chromium",
            ignore_default_args=["--disable-extensions"],
            args=[
                *launch_args(extension),
                "--autoplay-policy=no-user-gesture-required",
                # The editor is answered by a route. Nothing but loopback can be reached at all.
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ],
        )
        context = browser.context
        context.set_default_timeout(PATIENCE * 1000)
        await context.route(
            "https://app.roll20.net/**", lambda route: route.fulfill(path=HERE / "editor.html")
        )
        [worker, *_] = await until(lambda: context.service_workers, "the extension")
        browser.popup_url = worker.url.replace("worker.js", "popup.html")
        browser.extension, browser.tabs = extension, []
        return browser

    async def close(self):
        for tab in self.tabs:
            tab.showing.cancel()
        await self.context.close()

    async def popup(self):
        page = await self.context.new_page()
        await page.goto(self.popup_url)
        return page

    async def pair(self, table):
        """Pair in the popup, and put its Mod where the game will read it."""
        popup = await self.popup()
        await popup.get_by_label("Server address").fill(table.server.url)
        await popup.get_by_label("Pairing code").fill(table.call("pair.create")["code"])
        await popup.get_by_role("button", name="Pair").click()
        await shows(popup, "#table", table.server.url)
        await popup.get_by_role("button", name="Copy the Mod").click()
        await shows(popup, "#copied", "Copied")
        await popup.evaluate(CATCH_PASTE)
        await popup.keyboard.press("ControlOrMeta+V")
        paste(self.extension, await popup.evaluate("window.pasted"))
        await popup.close()

    async def join(self, game, player):
        tab = Tab(await self.context.new_page(), game, player)
        self.tabs.append(tab)
        await tab.page.expose_function("sendLine", tab.send)
        await tab.page.expose_function("storedMessages", tab.stored)
        await tab.page.goto(EDITOR)
        return tab

    async def stop_worker(self, tab):
        session = await self.context.new_cdp_session(tab.page)
        await session.send("ServiceWorker.enable")
        await session.send("ServiceWorker.stopAllWorkers")
        await session.detach()


class Tab(Seat):
    """Carries chat between one page and the sandbox."""

    def __init__(self, page, game, player):
        super().__init__(game, player)
        self.page = page
        self._incoming = asyncio.Queue()
        self.showing = asyncio.create_task(self._show())
        game.listeners.append(self._incoming.put_nowait)

    def stored(self):
        """Even what was sent with `noarchive`, which is the worst that Roll20 could do."""
        return [one for one in self.game.chat if self.sees(one)][-STORED_MESSAGES:]

    async def _show(self):
        while True:
            message = await self._incoming.get()
            if self.receives(message):
                # A page that is loading or closed misses the message, as it would in Roll20.
                with contextlib.suppress(Error):
                    await self.page.evaluate("message => receive(message)", message)


async def shows(page, selector, words):
    await expect(page.locator(selector)).to_contain_text(words, timeout=PATIENCE * 1000)
