"""Refusals stay off the stream, and notices do not push a result out of its panel."""

import pytest

from tests.overlay.screen import CAST, history, record_latest, shown
from tests.support.server import refused

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_refused_answer_leaves_the_waiting_roll_on_screen(server, page, watch):
    table = server.new_table("d6", samples=True, packs=[])
    await watch(table)
    await record_latest(page)
    shot = {"attacker": "guard-1", "target": "tavi", "weapon": "blaster pistol", "meters": 8}
    waiting = table.call("d6.attack", **shot, ask=True)
    answer = {"prompt": waiting["prompt"]["id"], "value": "dodge"}
    with refused("invalid_params", "needs 4 faces"):
        table.call("prompt.answer", faces={"defense": [5] * 6}, **answer)
    [trace] = table.call("log.get", limit=1)["events"]
    assert trace["summary"].startswith("Refused after its dice were rolled")
    done = table.call("prompt.answer", faces={"defense": [5] * 4}, **answer)
    await shown(page, done)
    assert trace["seq"] not in await page.evaluate("played")
    await watch(table)
    await shown(page, done)
    assert await history(page) == [done["seq"]]


async def test_a_summary_with_many_notices_stays_on_screen(server, page, watch):
    table = server.new_table("d6", CAST)
    spare = {name: [3] for name in ("attack#2", "damage#2", "resist#2", "defense")}
    shot = {"attacker": "kira", "target": "thug", "weapon": "pistol", "meters": 8}
    result = table.call("d6.attack", **shot, modifier=20, faces=spare)
    assert len(result["summary"]) > 250
    await watch(table)
    latest = await shown(page, result)
    for panel in (latest, page.get_by_test_id("history")):
        box, summary = await panel.bounding_box(), await panel.locator(".summary").bounding_box()
        assert 0 <= box["y"] <= box["y"] + box["height"] <= page.viewport_size["height"]
        assert summary["x"] + summary["width"] <= box["x"] + box["width"]
        assert summary["height"] < page.viewport_size["height"] / 10
