"""Keys, restarts, reloads and the saved file."""

import json

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from holotable.downloads.overlay_file import render
from tests.overlay.screen import CAST, frames_of, history, record_latest, report, shown
from tests.support import chromium

pytestmark = pytest.mark.asyncio(loop_scope="module")
# OBS serves a "Local file" from this made-up host, which is neither secure nor on loopback.
LOCAL_FILE = "http://absolute/home/gm/overlay.html"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    """As in OBS, whose Chromium lets any page open a socket to this computer."""
    unchecked = ",LocalNetworkAccessChecksWebSockets"
    args = [arg + unchecked * arg.startswith("--disable-features") for arg in chromium.LAUNCH_ARGS]
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium.executable(), args=args)


async def test_after_a_restart_the_next_roll_shows_unaided(server, page, watch):
    table = server.new_table(cast=CAST)
    await watch(table)
    first = report(table, 11)
    await shown(page, first)
    await record_latest(page)

    server.kill()
    await expect(page.get_by_test_id("notice")).to_have_text("Waiting for Holotable…")
    server.start()
    second = report(table, 22)

    await shown(page, second)
    await expect(page.get_by_test_id("notice")).to_be_hidden()
    await expect(page.get_by_test_id("history").locator("li")).to_have_count(2)
    assert await page.evaluate("played") == [second["seq"]]


async def test_a_snapshot_restores_the_table_and_replays_nothing(server, page, watch):
    table = server.new_table(cast=CAST)
    sockets = []

    def relay(socket):
        upstream = socket.connect_to_server()
        sockets.append(socket)

        def forward(frame):
            request = json.loads(frame)
            # A place outside the log gets a snapshot, just as 500 missed results would.
            if "since" in request["params"]:
                request["params"]["since"] = 10_000
            upstream.send(json.dumps(request))

        socket.on_message(forward)

    await page.route_web_socket("**/ws", relay)
    await watch(table, hold=8, character="kira")
    await record_latest(page)
    # The relay cannot let the page back in until these blocking calls are over.
    await sockets[0].close()
    missed = report(table, 11)
    table.call("combatant.update", id="kira", status={"wounds": "wounded"})

    await expect(page.get_by_test_id("card")).to_contain_text("Wounded")
    assert await history(page) == [missed["seq"]]
    following = report(table, 22)
    await shown(page, following)
    assert await page.evaluate("played") == [following["seq"]]


async def test_the_saved_file_waits_for_the_server(server, page):
    name = '"><b>Zoë & 大'
    table = server.new_table(cast={"kira": {**CAST["kira"], "name": name}})
    options = {"key": table.viewer, "panels": "latest,card", "character": name, "hold": "0"}
    saved = render(server.url, options)
    await page.route(LOCAL_FILE, lambda route: route.fulfill(body=saved, content_type="text/html"))
    server.kill()
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    await page.goto(LOCAL_FILE)
    assert await page.evaluate("[origin, isSecureContext]") == ["http://absolute", False]
    await expect(page.get_by_test_id("notice")).to_have_text("Waiting for Holotable…")
    server.start()

    await expect(page.get_by_test_id("card").locator("h2")).to_have_text(name)
    latest = await shown(page, report(table, 42))
    await expect(latest.locator(".headline")).to_have_css("font-weight", "800")
    assert [url for url in requests if not url.startswith("data:")] == [LOCAL_FILE]


async def test_a_reload_restores_the_table_and_replays_nothing(server, page, watch):
    table = server.new_table(cast=CAST)
    undone = report(table, 11)
    table.call("undo", seq=undone["seq"])
    kept = report(table, 22)
    table.call("combatant.update", id="kira", status={"wounds": "wounded"})
    for _ in range(110):
        table.call("round.next")

    await watch(table, hold=8, character="kira")
    await expect(page.get_by_test_id("card")).to_contain_text("Wounded")
    assert await history(page) == [kept["seq"], undone["seq"]]
    await expect(page.get_by_test_id("history").locator("li").last).to_contain_text("Undone")
    assert await page.get_by_test_id("latest").get_attribute("data-seq") is None

    await watch(table, hold=0)
    latest = await shown(page, kept)
    assert await latest.locator(".die").count() == 1
    assert await latest.locator(".die-thrown, .reveal").count() == 0


async def test_only_a_viewer_key_shows_anything(server, page, watch):
    table = server.new_table(cast=CAST)
    report(table, 11, visibility="blind")
    notice, panels = page.get_by_test_id("notice"), page.locator("section:visible")

    for key in (table.gm, table.player("kira"), server.admin_key):
        await watch(table, key=key, link="refused")
        await expect(notice).to_contain_text("only a viewer key")
        assert await panels.count() == 0

    made = table.call("key.create", role="viewer", name="Stream")
    await watch(table, key=made["key"], character="kira")
    await expect(page.get_by_test_id("card")).to_be_visible()
    table.call("key.revoke", id=made["id"])
    await expect(notice).to_contain_text("does not know this overlay's key")
    assert await panels.count() == 0

    await page.goto(f"{server.url}/overlay")
    await expect(notice).to_contain_text("This link has no key")


async def test_secrets_reach_neither_the_screen_nor_its_socket(server, page, watch):
    lurker = {**CAST["thug"], "name": "Lurker", "hidden": True}
    table = server.new_table(cast={**CAST, "lurker": lurker})
    frames = frames_of(page)
    await watch(table)
    await record_latest(page)

    report(table, 71, label="Blind omen", visibility="blind")
    report(table, 72, label="Private omen", visibility="private")
    report(table, 73, label="Hidden omen", actor="lurker")
    cloak = {"cloaked": {"until": {"round": 1, "edge": "end"}}}
    table.call("combatant.update", id="lurker", status={"conditions": cloak})
    table.call("round.next")
    public = report(table, 74, label="Open roll")

    await shown(page, public)
    assert table.status("lurker")["conditions"] == {}
    assert await page.evaluate("played") == [public["seq"]]
    received = "".join(frames).lower()
    assert "open roll" in received
    assert [word for word in ("omen", "lurker", "cloaked") if word in received] == []
