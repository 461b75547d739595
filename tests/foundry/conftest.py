import io
import zipfile

import pytest

from tests.foundry.hub import Hub
from tests.foundry.world import USERS, World


@pytest.fixture
async def new_world(aiohttp_server, server, browser):
    """Makes a stand-in world with the module that the server offers, and a table for it."""
    module = zipfile.ZipFile(io.BytesIO(server.get("/bridge/foundry.zip")))
    worlds = []

    async def make(system, generation, game, actors, scenes, **table):
        kinds = {"User": USERS, "Actor": actors, "Scene": scenes}
        documents = [(kind, one) for kind, listed in kinds.items() for one in listed]
        hub = Hub(module, system, generation, documents)
        site = await aiohttp_server(hub.app())
        url = f"http://127.0.0.1:{site.port}"
        worlds.append(World(browser, hub, url, server.new_table(game, **table)))
        return worlds[-1]

    yield make
    errors = [error for world in worlds for error in world.errors]
    for world in worlds:
        for context in world.browsers.values():
            await context.close()
    assert errors == []
