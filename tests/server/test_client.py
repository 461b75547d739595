"""The Python client."""

import asyncio

import pytest

from holotable import client as client_module
from holotable.addresses import base_url
from holotable.client import Client, Offline, Refusal, Snapshot
from tests.support.server import free_port

STRIKE = {"attacker": "thug", "targets": ["hero"], "faces": {"damage": [1]}}


def cut_every_socket(site):
    for socket in list(site.hub.sockets):
        socket._transport.abort()


async def test_it_resumes_after_a_lost_connection_with_each_event_once(site, table):
    async with Client(site.url, table.viewer) as client:
        events = client.events()
        await table.strike(1)
        assert (await anext(events))["seq"] == 5
        cut_every_socket(site)
        await table.strike(2)
        await table.strike(3)
        assert [(await anext(events))["rolls"]["damage"]["total"] for _ in range(2)] == [2, 3]


async def test_a_call_whose_answer_is_lost_is_sent_again_and_happens_once(site, table, monkeypatch):
    def damage(rules, total):
        cut_every_socket(site)
        return total

    monkeypatch.setattr("tests.support.toy.damage", damage)
    async with Client(site.url, table.gm) as client:
        assert (await client.play("toy.strike", **STRIKE))["seq"] == 5
        assert (await client.table())["combatants"]["hero"]["status"]["hit_points"] == 19


async def test_a_refusal_carries_its_kind_and_rule(site, table):
    async with Client(site.url, table.gm) as client:
        with pytest.raises(Refusal) as refusal:
            await client.call("encounter.end")
        assert (refusal.value.kind, refusal.value.rule) == ("not_allowed", "encounter")
        with pytest.raises(Refusal, match="KiB at most"):
            await client.call("toy.strike", attacker="x" * 300_000)


async def test_a_call_that_the_server_cannot_read_fails_alone(site, table, monkeypatch):
    # So that the client is like one behind a proxy with a lower limit than its own.
    monkeypatch.setattr(client_module, "MAX_FRAME_BYTES", 10**6)
    # Past the digits that any of the server's parsers reads, so that it cannot find the id.
    framing = client_module._request
    monkeypatch.setattr(
        client_module, "_request", lambda *call: framing(*call).replace('"huge"', "9" * 5000)
    )
    async with Client(site.url, table.gm, patience=10) as client:
        names = ("thug", "\ud83d", "huge", "thug", "x" * 262_144, "thug")
        calls = [client.call("toy.strike", **{**STRIKE, "attacker": name}) for name in names]
        ends = await asyncio.gather(*calls, return_exceptions=True)
    assert [type(end) for end in ends] == [dict, Refusal, Refusal, dict, Refusal, dict]
    assert ("surrogate" in ends[1].message, ends[4].kind) == (True, "limit")
    assert await table.hit_points() == 17


async def test_a_revoked_key_ends_the_events(site, table):
    made = await table.call("key.create", role="viewer", name="Stream")
    async with Client(site.url, made["key"]) as client:
        await table.call("key.revoke", id=made["id"])
        with pytest.raises(Refusal, match="revoked"):
            await asyncio.wait_for(anext(client.events()), 30)


async def test_unread_events_give_way_to_a_snapshot(site, table, monkeypatch):
    monkeypatch.setattr(client_module, "_MAX_UNREAD", 2)
    async with Client(site.url, table.gm) as client:
        for _ in range(4):
            await client.play("toy.strike", **STRIKE)
        events = client.events()
        assert await anext(events) == Snapshot(await client.table())
        await client.play("toy.strike", **STRIKE)
        assert (await anext(events))["seq"] == 9


async def test_no_server_is_said_at_once():
    with pytest.raises(Offline, match="No Holotable server"):
        await Client(f"127.0.0.1:{free_port()}", "key").__aenter__()


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" localhost ", "http://localhost:7770"),
        ("127.0.0.1:80/", "http://127.0.0.1:80"),
        ("ws://127.0.0.1:7770/ws", "http://127.0.0.1:7770"),
        ("WSS://table.example/holotable/", "https://table.example/holotable"),
        ("http://127.0.0.1:7770/#pair=ABCD-EFGH", "http://127.0.0.1:7770"),
    ],
)
def test_addresses_are_read_as_people_type_them(typed, url):
    assert base_url(typed) == url
