"""The JavaScript client, in Chromium against a real server."""

import pytest

from tests.support.casts import cast_of
from tests.support.peer import Peer

OPEN = """async ([name, options]) => {
  const { Client } = await import("/web/client.js");
  const tab = (window[name] = { applied: [], seen: [], states: [] });
  tab.client = new Client({
    ...options,
    address: location.host,
    onState: (state) => tab.states.push(state),
    onEvent: (event, applying) => (applying ? tab.applied : tab.seen).push(event.seq),
  });
}"""


@pytest.fixture
async def page(browser, server):
    page = await browser.new_page()
    await page.goto(f"{server.url}/health")
    return page


async def test_one_tab_applies_each_event_once_through_a_restart_and_a_handover(server, page):
    table = server.new_table()
    for name in ("first", "second"):
        await page.evaluate(OPEN, [name, {"key": table.gm, "apply": True}])
        await page.wait_for_function(f"{name}.client.state === 'open'")
    await page.evaluate("second.client.call('d6.roll', {code: '3D'})")
    await page.wait_for_function("first.applied.length === 1")
    await page.evaluate("first.client.call('table.get').then(() => first.client.close())")
    await page.wait_for_function("second.client.applying")

    server.kill()
    await page.wait_for_function("second.client.state === 'offline'")
    await page.evaluate("void (window.queued = second.client.call('d6.roll', {code: '3D'}))")
    server.start()
    assert (await page.evaluate("queued"))["seq"] == 2
    await page.evaluate("second.client.idle()")
    assert await page.evaluate("[first.applied, second.applied, second.seen]") == [[1], [2], [1]]


async def test_applying_events_keeps_a_copy_of_the_table_and_errors_carry_their_kind(server, page):
    table = server.new_table("d6", cast_of("d6"))
    viewer = await Peer.open(server.url, table.viewer)
    first = await viewer.call("table.get")
    table.call("encounter.start", combatants=["kira", "thug"])
    table.call("d6.damage", target="kira", amount=20)
    table.call("combatant.update", id="thug", hidden=True)
    table.call("combatant.put", id="new", sheet={})
    script = (
        "async ([at, events]) => events.reduce((await import('/web/client.js')).applyEvent, at)"
    )
    assert await page.evaluate(script, [first, await viewer.heard()]) == await viewer.call(
        "table.get"
    )
    await viewer.socket.close()

    await page.evaluate(OPEN, ["tab", {"key": table.gm}])
    kind_of = (
        "(params) => tab.client.call('d6.roll', params).then(() => 'rolled', (error) => error.kind)"
    )
    kinds = [await page.evaluate(kind_of, {"code": code}) for code in ("x" * 300_000, "?", "3D")]
    assert kinds == ["limit", "invalid_params", "rolled"]
    unreadable = """async () => {
      const huge = JSON.rawJSON("9".repeat(5000));
      const codes = ["3D", "\\ud83d", huge, "3D", "é".repeat(9_000_000)];
      const calls = codes.map((code) => tab.client.call("d6.roll", { code }));
      const ends = Promise.all(calls.map((call) => call.then(() => "rolled", ({ kind }) => kind)));
      return Promise.race([ends, new Promise((giveUp) => setTimeout(giveUp, 30_000))]);
    }"""
    kinds = ["rolled", "invalid_params", "invalid_params", "rolled", "limit"]
    assert await page.evaluate(unreadable) == kinds
    await page.evaluate(OPEN, ["stranger", {"key": "wrong"}])
    await page.wait_for_function("stranger.client.state === 'refused'")
