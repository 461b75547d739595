"""Resuming, the applying bridge's lease, and subscribers that fall behind."""

import asyncio
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from holotable import limits
from holotable.tables import resume
from tests.support.server import refused


def seqs(events):
    return [event["seq"] for event in events]


async def test_since_replays_what_the_live_feed_sent(site, table):
    live = await site.peer(table.viewer)
    await table.strike(1)
    await table.strike(2, target="lurker")
    await table.strike(3, visibility="blind")
    sent = await live.heard()
    await site.restart()
    resumed = await site.peer(table.viewer, since=4)
    assert (seqs(sent), await resumed.heard()) == ([5, 7], sent)


async def test_resuming_during_a_burst_gives_each_event_once_and_in_order(site, table):
    burst = asyncio.gather(*(table.call("round.next") for _ in range(40)))
    peers = [await site.peer(table.viewer, since=4) for _ in range(8)]
    await burst
    for peer in peers:
        assert seqs(await peer.heard()) == list(range(5, 45))


async def test_a_snapshot_stands_in_for_too_many_events_or_an_unknown_seq(site, table, monkeypatch):
    monkeypatch.setattr(resume, "MAX_REPLAY_EVENTS", 3)
    for since in (0, 99):
        peer = await site.peer(table.viewer, since=since)
        assert await peer.heard("snapshot") == [await peer.call("table.get")]
        assert await peer.heard() == []


async def test_the_oldest_claimant_applies_and_the_next_takes_over_after_its_last_ack(site, table):
    first, second, third = [await site.peer(table.gm, apply=True) for _ in range(3)]
    assert [peer.hello["applying"] for peer in (first, second, third)] == [True, False, False]
    await table.strike(1)
    await table.strike(2)
    await first.call("bridge.ack", seq=5)
    with refused("forbidden", "lease"):
        await second.call("bridge.ack", seq=6)
    await first.socket.close()
    assert await second.next("lease") == {"applying": True, "since": 5}
    assert (await second.next("event"))["seq"] == 6
    assert await third.heard("lease") == []


async def test_a_bridges_place_survives_a_restart(site, table):
    bridge = await site.peer(table.gm, apply=True)
    assert await bridge.heard() == []
    await table.strike(1)
    await bridge.call("bridge.ack", seq=5)
    await site.restart()
    await table.strike(2)
    assert seqs(await (await site.peer(table.gm, apply=True)).heard()) == [6]


async def test_only_a_gm_key_may_apply(site, table):
    with refused("forbidden"):
        await site.peer(await table.player("hero"), apply=True)


async def test_a_subscriber_that_never_reads_is_dropped_and_can_resume(site, table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BACKLOG_BYTES", 50_000)
    stalled, keen = await site.peer(table.viewer), await site.peer(table.gm)
    stalled.socket.transport.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_RCVBUF, 4096
    )
    stalled.socket.transport.pause_reading()
    notes = {f"note{number}": {"note": "x" * 2000} for number in range(90)}
    await keen.call("combatant.update", id="hero", status={"conditions": notes})
    for edits in range(1, 200):
        await keen.call("combatant.update", id="hero", status={"hit_points": 100 + edits})
        if (await keen.call("key.list"))["keys"][1]["connections"] == 0:
            break
    else:
        raise AssertionError("The stalled subscriber was never dropped.")
    resumed = await site.peer(table.viewer, since=4 + edits)
    [event] = await resumed.heard()
    assert event["changes"][0]["status"]["hit_points"] == 100 + edits


async def test_the_lease_is_not_passed_on_while_the_server_stops(site, table):
    _, heir = [await site.peer(table.gm, apply=True) for _ in range(2)]
    await table.strike(1)
    await site.http.close()
    with pytest.raises(ConnectionClosed):
        await heir.next("lease")


async def test_acknowledgements_are_never_rate_limited(site, table):
    await site.restart(rate_limit=0.001)
    bridge = await site.peer(table.gm, apply=True)
    await table.strike(1)
    assert await bridge.call("bridge.ack", seq=5) == {}
