from urllib.parse import urlencode

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.sharing import browser, server, shared_server

__all__ = ["browser", "server", "shared_server"]

expect.set_options(timeout=30_000)

ALL_PANELS = "latest,history,order,destiny,chase,card"


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser):
    """A small page, which is quick to draw. A script error or a policy breach fails the test."""
    page = await browser.new_page(viewport={"width": 960, "height": 540})
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on(
        "console",
        lambda message: (
            message.type == "error"
            and "WebSocket connection" not in message.text
            and page.faults.append(message.text)
        ),
    )
    yield page
    await page.close()
    assert page.faults == []


@pytest.fixture
def watch(page):
    """Open a table's overlay, with every panel and no fading unless the options say otherwise."""

    async def watch(table, link="open", **options):
        options = {"key": table.viewer, "panels": ALL_PANELS, "hold": 0, **options}
        await page.goto("about:blank")
        await page.goto(f"{table.server.url}/overlay#{urlencode(options)}")
        await expect(page.locator("body")).to_have_attribute("data-link", link)

    return watch
