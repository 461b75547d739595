"""The stand-in Foundry's server: serves the module's zip and keeps all tabs in one order."""

import asyncio
import contextlib
import json
import mimetypes
from collections import defaultdict
from pathlib import Path

from aiohttp import web

STANDIN = Path(__file__).parent / "standin"


class Hub:
    def __init__(self, module, system, generation, documents):
        self.module = module
        self.settings = {"system": system, "generation": generation}
        self.history = [
            {"kind": "write", "action": "create", "path": [[kind, data["_id"]]], "data": data}
            for kind, data in documents
        ]
        self.tabs = {}
        self.heard = defaultdict(list)
        """Every frame sent to each user's browsers."""

    def app(self):
        app = web.Application()
        app.router.add_get("/game", self.page)
        app.router.add_get("/world", self.world)
        app.router.add_get("/hub", self.socket)
        app.router.add_get("/modules/holotable/{path:.*}", self.module_file)
        app.router.add_static("/standin", STANDIN)
        return app

    async def page(self, request):
        return web.FileResponse(STANDIN / "index.html")

    async def world(self, request):
        return web.json_response(self.settings)

    async def module_file(self, request):
        path = request.match_info["path"]
        return web.Response(
            body=self.module.read(path),
            content_type=mimetypes.guess_type(path)[0],
            headers={"Cache-Control": "max-age=3600"},
        )

    async def socket(self, request):
        tab, user = web.WebSocketResponse(compress=False), request.query["user"]
        await tab.prepare(request)
        # aiohttp cancels this handler if the tab drops its connection, and the others must be told.
        await asyncio.shield(self.serve(tab, user))
        return tab

    async def serve(self, tab, user):
        self.tabs[tab] = user
        await self.send(tab, {"kind": "start", "history": self.history, "online": self.online()})
        await self.announce_presence()
        async for message in tab:
            frame = {**json.loads(message.data), "user": user}
            if frame["kind"] in ("write", "setting"):
                self.history.append({**frame, "ticket": None})
            for other in self.audience(tab, frame):
                await self.send(other, {**frame, "own": other is tab})
        del self.tabs[tab]
        await self.announce_presence()

    def audience(self, sender, frame):
        if frame["kind"] == "echo":
            return [sender]
        if frame["kind"] == "socket":
            return [tab for tab in self.tabs if tab is not sender]
        if "to" not in frame:
            return list(self.tabs)
        own = [tab for tab, user in self.tabs.items() if user == frame["to"]]
        # Whether a query runs in all of a user's tabs is not confirmed, so the versions differ.
        return own[:1] if frame["kind"] == "query" and self.settings["generation"] == 13 else own

    def online(self):
        return list(self.tabs.values())

    async def announce_presence(self):
        for tab in list(self.tabs):
            await self.send(tab, {"kind": "presence", "online": self.online()})

    async def send(self, tab, frame):
        if tab in self.tabs and not tab.closed:
            self.heard[self.tabs[tab]].append(frame)
            # A tab that is closing must not take the sender down with it.
            with contextlib.suppress(ConnectionResetError):
                await tab.send_json(frame)
