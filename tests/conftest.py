import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings
from playwright.async_api import async_playwright

from tests.support import chromium
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Besides those marked by hand, whatever starts a server or draws its cases at random."""
    for item in items:
        if "server" in item.fixturenames or is_hypothesis_test(item.function):
            item.add_marker("slow")


@pytest.fixture
def server(tmp_path):
    """A server process with a data folder of its own."""
    server = Server(tmp_path).start()
    yield server
    server.kill()


@pytest.fixture
async def playwright():
    async with async_playwright() as playwright:
        yield playwright


@pytest.fixture
async def browser(playwright):
    browser = await playwright.chromium.launch(
        executable_path=chromium.executable(), args=chromium.LAUNCH_ARGS
    )
    yield browser
    await browser.close()
