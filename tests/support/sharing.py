"""Fixtures for browser tests that share what is slow to start."""

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.support import chromium
from tests.support.server import Server


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("shared")).start()
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """One process serves all of these tests, each at a table of its own."""
    stopped = shared_server.process.poll() is not None
    return shared_server.start() if stopped else shared_server


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    """One for each file, since starting it costs more than most of these tests."""
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(
            executable_path=chromium.executable(), args=chromium.LAUNCH_ARGS
        )
