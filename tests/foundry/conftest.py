"""One server and one browser serve all of these tests, each at a table and a site of its own."""

import io
import zipfile

import pytest_asyncio
from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright

from tests.foundry.hub import Hub
from tests.foundry.world import USERS, World
from tests.support import chromium
from tests.support.sharing import server, shared_server

__all__ = ["server", "shared_server"]


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_browser():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(
            executable_path=chromium.executable(), args=chromium.LAUNCH_ARGS
        )


@pytest_asyncio.fixture(loop_scope="session")
async def new_world(server, shared_browser):
    """Makes a stand-in world with the module that the server offers, and a table for it."""
    offered = zipfile.ZipFile(io.BytesIO(server.get("/bridge/foundry.zip")))
    worlds, sites = [], []

    async def make(system, generation, game, actors, scenes, module=offered, **table):
        kinds = {"User": USERS, "Actor": actors, "Scene": scenes}
        documents = [(kind, one) for kind, listed in kinds.items() for one in listed]
        hub = Hub(module, system, generation, documents)
        sites.append(TestServer(hub.app()))
        await sites[-1].start_server()
        url = f"http://127.0.0.1:{sites[-1].port}"
        worlds.append(World(shared_browser, hub, url, server.new_table(game, **table)))
        return worlds[-1]

    yield make
    errors = [error for world in worlds for error in world.errors]
    for world in worlds:
        for context in world.browsers.values():
            await context.close()
    for site in sites:
        await site.close()
    assert errors == []
