"""The extension's relay in a Node process, for tests that have no need of a browser."""

import asyncio
import json
import re

from tests.roll20.stand_in import HERE, Seat

MOD_FRAME = re.compile(r"HOLOTABLEM[0-9A-Z]+")


def paste(extension, script):
    """Save a Mod as the script that `Game.start` runs."""
    (extension.parent / "holotable.js").write_text(script, "utf-8")


class Worker:
    def __init__(self, process, extension):
        self.process, self.extension = process, extension
        self.tabs = []
        self._typing = asyncio.create_task(self._type())

    @classmethod
    async def open(cls, extension):
        (extension.parent / "package.json").write_text('{"type": "module"}')
        command = ("node", "--experimental-websocket", "--no-warnings", HERE / "worker.js")
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*command, extension, stdin=pipe, stdout=pipe)
        return cls(process, extension)

    async def close(self):
        for tab in self.tabs:
            tab.leave()
        self.process.stdin.close()
        assert await self.process.wait() == 0
        await self._typing

    def do(self, *command):
        self.process.stdin.write(json.dumps(command).encode() + b"\n")

    async def pair(self, table):
        """Pair, and put the Mod that the popup would give where the game will read it."""
        secret = table.call("pair.secret")["secret"]
        self.do("pair", {"address": table.server.url, "key": table.gm, "secret": secret})
        # The download of 0.1.0 has no such file, since its Mod is ready as it is.
        if (blank := self.extension / "holotable.js").exists():
            paste(self.extension, blank.read_text("utf-8").replace("$secret", secret))

    async def join(self, game, player):
        self.tabs.append(BareTab(self, game, player))
        return self.tabs[-1]

    async def _type(self):
        async for line in self.process.stdout:
            tab, text = json.loads(line)
            await self.tabs[tab].send(text)


class BareTab(Seat):
    def __init__(self, worker, game, player):
        super().__init__(game, player)
        self.worker, self.number = worker, len(worker.tabs)
        worker.do("join", self.number)
        game.listeners.append(self._show)

    def leave(self):
        if self._show in self.game.listeners:
            self.game.listeners.remove(self._show)
            self.worker.do("leave", self.number)

    def _show(self, message):
        if self.receives(message) and (frame := MOD_FRAME.search(message["content"])):
            self.worker.do("hear", self.number, frame[0])
