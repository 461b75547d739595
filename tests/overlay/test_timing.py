"""Bursts, hold time, delay and undo. The page's clock is stopped, and moved by hand."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.overlay.screen import CAST, history, record_latest, report, shown, stop_time

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Wraps the page's socket, so that a test can tell when an event has been taken in.
NOTE_ARRIVALS = """
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const { method, params } = JSON.parse(data);
        if (method === "event") document.documentElement.dataset.arrived = params.seq;
      });
    }
  };"""


@pytest_asyncio.fixture(loop_scope="module")
async def table(server, page):
    await stop_time(page)
    await page.add_init_script(NOTE_ARRIVALS)
    return server.new_table(cast=CAST, packs=[])


async def arrived(page, result):
    await expect(page.locator("html")).to_have_attribute("data-arrived", str(result["seq"]))
    return result


async def test_a_burst_plays_in_order_and_a_flood_catches_up(table, page, watch):
    await watch(table, rows=20)
    await record_latest(page)
    burst = [report(table, total) for total in range(1, 16)]
    order = [result["seq"] for result in burst]
    await arrived(page, burst[-1])

    await page.clock.run_for(2_500)
    assert await page.evaluate("played") == order[:1]
    await page.clock.run_for(37_000)

    played = await page.evaluate("played")
    assert played[:9] == order[:9]
    assert played[-1] == order[-1]
    assert len(played) < len(order)
    assert await history(page) == order[::-1]


async def test_delay_and_hold_and_no_wound_before_the_dice_land(table, page, watch):
    await watch(table, delay=10, hold=5, character="thug")
    latest, card = page.get_by_test_id("latest"), page.get_by_test_id("card")
    await page.clock.run_for(10_000)
    await expect(card).to_contain_text("Healthy")
    hit = table.call("d6.damage", target="thug", amount=11, faces={"resist": [2, 3]})
    await arrived(page, hit)

    await page.clock.run_for(9_900)
    assert await latest.is_hidden()
    await page.clock.run_for(200)
    await shown(page, hit)
    assert "Healthy" in await card.inner_text()
    assert await history(page) == []

    await page.clock.run_for(4_900)
    assert "Wounded" in await card.inner_text()
    assert await latest.is_visible()
    await page.clock.run_for(2_000)
    assert await latest.is_hidden()


async def test_an_undone_roll_comes_back_struck_out(table, page, watch):
    await watch(table, hold=2, character="thug")
    hit = table.call("d6.damage", target="thug", amount=11, faces={"resist": [2, 3]})
    await arrived(page, hit)
    await page.clock.run_for(5_000)
    assert await page.get_by_test_id("latest").is_hidden()

    table.call("undo")

    latest = await shown(page, hit)
    await expect(latest.locator(".stamp")).to_have_text("Undone")
    for words in (latest.locator(".headline"), page.get_by_test_id("history").locator(".summary")):
        await expect(words).to_have_css("text-decoration-line", "line-through")
    await expect(page.get_by_test_id("card")).to_contain_text("Healthy")


async def test_whose_rolls(table, page, watch):
    await watch(table, who="KIRA")
    await record_latest(page)
    report(table, 1, actor="thug")
    report(table, 2)
    hers = await arrived(page, report(table, 3, actor="kira"))
    await page.clock.run_for(1_000)
    assert await page.evaluate("played") == await history(page) == [hers["seq"]]

    await watch(table, who="Kria")
    notice = page.get_by_test_id("notice")
    await expect(notice).to_have_text(
        'The option "who" names nobody who can be seen at this table.'
    )
    await page.clock.run_for(15_000)
    assert await notice.is_hidden()
