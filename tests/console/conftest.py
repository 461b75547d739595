import pytest_asyncio
from playwright.async_api import expect

from tests.console.driver import DESKTOP, PATIENCE_MS, Console
from tests.support.sharing import browser, server, shared_server

__all__ = ["browser", "server", "shared_server"]

# Stands outside the page's own scripts, so the policy cannot silence it.
WATCH_POLICY = """
addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`Blocked by ${event.violatedDirective}: ${event.blockedURI}`));
});
"""


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser, server):
    """Opens a path of the server in a browser profile of its own.

    The test fails if any page threw, broke the content security policy or left the server.
    """
    expect.set_options(timeout=PATIENCE_MS)
    faults = []

    def check_address(request):
        if not request.url.removeprefix("blob:").startswith(server.url):
            faults.append(f"Fetched {request.url}")

    def check_message(message):
        # The client logs what its handlers throw.
        if message.text.startswith("Holotable:"):
            faults.append(message.text)

    async def visit(path, size=DESKTOP):
        context = await browser.new_context(viewport=size, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: faults.append(fault.error.stack or str(fault.error)))
        context.on("request", check_address)
        context.on("console", check_message)
        await context.add_init_script(WATCH_POLICY)
        page = await context.new_page()
        reply = await page.goto(server.url + path.removeprefix(server.url))
        assert "default-src 'none'" in reply.headers["content-security-policy"]
        assert "unsafe" not in reply.headers["content-security-policy"]
        return Console(page)

    yield visit
    for context in browser.contexts:
        await context.close()
    assert faults == []
