"""A server inside the test's own process, playing the toy game beside the real ones."""

from contextlib import AsyncExitStack

import pytest

from holotable.hub import open_hub
from holotable.transport.app import make_app
from holotable_rules import SeededDice
from tests.support.direct import WITH_TOY, settings_in
from tests.support.peer import Peer
from tests.support.server import ADMIN_KEY, result_of

CAST = {
    "hero": {"name": "Hero", "kind": "pc", "sheet": {"might": 2}},
    "ally": {"name": "Ally", "kind": "pc", "sheet": {}},
    "thug": {"name": "Thug", "sheet": {}},
    "lurker": {"name": "Lurker", "sheet": {}, "hidden": True},
}


class Site:
    def __init__(self, folder, aiohttp_client):
        self._folder = folder
        self._aiohttp_client = aiohttp_client
        self._stack = AsyncExitStack()

    async def start(self, **settings):
        opening = open_hub(settings_in(self._folder, **settings), WITH_TOY, SeededDice(1))
        self.hub = await self._stack.enter_async_context(opening)
        self.http = await self._aiohttp_client(make_app(self.hub))
        self._stack.push_async_callback(self.http.close)
        self.url = str(self.http.make_url("")).rstrip("/")

    async def stop(self):
        await self._stack.aclose()

    async def restart(self, **settings):
        await self.stop()
        await self.start(**settings)

    async def call(self, key, method, /, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        response = await self.http.post("/rpc", json=request, headers=self.bearer(key))
        return result_of(await response.json())

    def bearer(self, key):
        return {"Authorization": f"Bearer {key}"} if key else {}

    async def peer(self, key=None, **hello):
        peer = await Peer.open(self.url, key, **hello)
        self._stack.callback(peer.socket.transport.abort)
        return peer

    async def new_table(self, name="Toys", **rules):
        made = await self.call(ADMIN_KEY, "table.create", name=name, game="toy", rules=rules)
        table = ToyTable(self, made)
        for key, combatant in CAST.items():
            await table.call("combatant.put", id=key, **combatant)
        return table


class ToyTable:
    def __init__(self, site, made):
        self.site = site
        self.id, self.gm, self.viewer = made["id"], made["keys"]["gm"], made["keys"]["viewer"]

    async def call(self, method, /, **params):
        return await self.site.call(self.gm, method, **params)

    async def player(self, *combatants):
        return (await self.call("key.create", role="player", name="P", combatants=combatants))[
            "key"
        ]

    async def strike(self, face, target="hero", attacker="thug", **params):
        """A blow from someone with one die."""
        targets = [target] if isinstance(target, str) else target
        faces = {"damage": [face]}
        return await self.call(
            "toy.strike", attacker=attacker, targets=targets, faces=faces, **params
        )

    async def hit_points(self, key="hero"):
        return (await self.call("table.get"))["combatants"][key]["status"]["hit_points"]


@pytest.fixture
async def site(tmp_path, aiohttp_client):
    site = Site(tmp_path / "data", aiohttp_client)
    await site.start()
    yield site
    await site.stop()


@pytest.fixture
async def table(site):
    return await site.new_table()
