"""Bad frames get the right error, change nothing, and leave the server serving."""

import asyncio
import json

import pytest
from websockets.exceptions import InvalidStatus

from holotable import limits
from tests.support.server import ADMIN_KEY, refused

STRIKE = {"attacker": "thug", "targets": ["hero"]}


def request(**fields):
    return json.dumps(
        {"jsonrpc": "2.0", "id": 7, "method": "toy.strike", "params": STRIKE, **fields}
    )


def nested(depth):
    return json.loads('{"a":' * depth + "1" + "}" * depth)


BAD_FRAMES = {
    "malformed": (request()[:-1], -32700, "invalid_params"),
    "empty": ("", -32700, "invalid_params"),
    "not a number": (request().replace("7", "NaN"), -32700, "invalid_params"),
    "half a character": (request().replace("thug", "\\ud800"), -32700, "invalid_params"),
    "endless brackets": ("[" * 100_000, -32700, "invalid_params"),
    "batch": (f"[{request()}]", -32600, "invalid_params"),
    "bare value": ("3", -32600, "invalid_params"),
    "old version": (request(jsonrpc="1.0"), -32600, "invalid_params"),
    "object as id": (request(id={}), -32600, "invalid_params"),
    "param beside the method": (request(visibility="blind"), -32600, "invalid_params"),
    "params by position": (request(params=["thug"]), -32602, "invalid_params"),
    "unknown param": (request(params={**STRIKE, "atacker": 1}), -32602, "invalid_params"),
    "unknown visibility": (
        request(params={**STRIKE, "visibility": "whisper"}),
        -32602,
        "invalid_params",
    ),
    "unknown method": (request(method="toy.fly"), -32601, "unknown_method"),
    "another game's method": (request(method="d6.roll"), -32601, "unknown_method"),
    "too deep": (request(params={**STRIKE, "choices": nested(40)}), -32005, "limit"),
    "name too long": (request(params={**STRIKE, "attacker": "x" * 201}), -32005, "limit"),
}


@pytest.mark.parametrize(("frame", "code", "kind"), BAD_FRAMES.values(), ids=BAD_FRAMES)
async def test_a_bad_frame_is_refused_on_both_transports(site, table, frame, code, kind):
    peer = await site.peer(table.gm)
    before = await peer.call("table.get")
    await peer.socket.send(frame)
    on_socket = await peer.until(lambda reply: "error" in reply)
    over_http = await (
        await site.http.post("/rpc", data=frame, headers=site.bearer(table.gm))
    ).json()
    assert on_socket == over_http
    assert (on_socket["error"]["code"], on_socket["error"]["data"]["kind"]) == (code, kind)
    assert await peer.call("table.get") == before


@pytest.mark.parametrize(
    ("frame", "request_id", "saying"),
    [
        (request(params={"attacker": "half \ud83d"}), 7, "lone surrogate"),
        (request(params={"\udcff": 1}), 7, "lone surrogate"),
        (request(id="\ud83d"), None, "lone surrogate"),
        (request(params={"meters": float("nan")}), 7, "not valid JSON"),
        (request(params=nested(300)), 7, "not valid JSON"),
    ],
    ids=["in a value", "in a name", "in the id", "not a number", "very deep"],
)
async def test_an_unreadable_request_is_answered_by_its_id(site, frame, request_id, saying):
    peer = await site.peer()
    await peer.socket.send(frame)
    reply = await peer.until(lambda reply: "error" in reply)
    assert (reply["id"], saying in reply["error"]["message"]) == (request_id, True)


async def test_a_binary_frame_is_refused(site, table):
    peer = await site.peer(table.gm)
    await peer.socket.send(request().encode())
    assert (await peer.until(lambda reply: "error" in reply))["error"]["code"] == -32600
    assert (await peer.call("table.get"))["seq"] == peer.hello["seq"]


async def test_a_frame_may_reach_the_limit_but_not_pass_it(site, table):
    peer = await site.peer(table.gm)
    await peer.socket.send(request(method="table.get", params={}).ljust(limits.MAX_FRAME_BYTES))
    assert "result" in await peer.until(lambda reply: reply.get("id") == 7)
    oversized = request().ljust(limits.MAX_FRAME_BYTES + 1)
    await peer.socket.send(oversized)
    assert await peer.close_code() == 1009
    response = await site.http.post("/rpc", data=oversized, headers=site.bearer(table.gm))
    assert (response.status, (await response.json())["error"]["data"]["kind"]) == (413, "limit")
    assert await table.hit_points() == 20


async def test_a_misspelt_param_or_name_gets_a_suggestion(table):
    with refused("invalid_params", 'Did you mean "attacker"?'):
        await table.call("toy.strike", atacker="thug", targets=[])
    with refused("not_found", 'Did you mean "Thug"?'):
        await table.call("toy.strike", attacker="thugg", targets=[])


async def test_a_wrong_or_missing_key_is_refused_and_the_socket_can_try_again(site, table):
    peer = await site.peer()
    with refused("unauthorized"):
        await peer.call("toy.strike", **STRIKE)
    with refused("unauthorized"):
        await peer.call("hello", key=table.gm + "x")
    for key in (None, "wrong"):
        response = await site.http.post("/rpc", data=request(), headers=site.bearer(key))
        assert response.status == 401
    assert (await peer.call("hello", key=table.gm))["role"] == "gm"
    with refused("invalid_params", "first call"):
        await peer.call("hello", key=table.viewer)
    assert await table.hit_points() == 20


async def test_a_notification_is_played_but_not_answered(site, table):
    peer = await site.peer(table.gm)
    await peer.socket.send(json.dumps({"jsonrpc": "2.0", "method": "round.next"}))
    assert (await peer.call("table.get"))["round"] == 2
    assert [frame.get("id", frame.get("method")) for frame in peer.frames] == [1, "event", 2]


async def test_a_socket_that_never_says_hello_is_closed(site, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.01)
    assert await (await site.peer()).close_code() == 1008


async def test_the_oldest_stranger_makes_room_for_a_newcomer(site, table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNAUTHENTICATED", 2)
    oldest, _ = await site.peer(), await site.peer()
    assert (await site.peer(table.gm)).hello["role"] == "gm"
    assert await oldest.close_code() == 1013


async def test_connections_are_limited(site, table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 1)
    first = await site.peer(table.gm)
    with pytest.raises(InvalidStatus, match="503"):
        await site.peer()
    assert (await first.call("table.get"))["id"] == table.id


async def test_each_key_has_its_own_rate_limit(site, table):
    await site.restart(rate_limit=0.001)
    await table.call("table.get")
    with refused("limit", "Too many requests"):
        await table.call("table.get")
    assert (await site.call(table.viewer, "table.get"))["id"] == table.id


async def test_a_table_holds_500_combatants(site, table):
    peer = await site.peer(table.gm)
    site.hub.database.writer.execute("PRAGMA synchronous = OFF")
    for number in range(496):
        await peer.call("combatant.put", id=f"mook{number}", sheet={})
    with refused("limit", "500"):
        await peer.call("combatant.put", id="one more", sheet={})


async def test_sockets_get_a_text_heartbeat_and_no_compression(site, table):
    await site.restart(heartbeat=0.01)
    peer = await site.peer(table.viewer)
    assert await peer.next("heartbeat") == {}
    assert "permessage-deflate" in peer.socket.request.headers["Sec-WebSocket-Extensions"]
    assert "Sec-WebSocket-Extensions" not in peer.socket.response.headers


async def test_a_fault_in_a_rule_is_reported_and_changes_nothing(site, table, monkeypatch):
    monkeypatch.setattr("tests.support.toy.damage", lambda rules, total: 1 // 0)
    with refused("internal"):
        await table.strike(3)
    monkeypatch.undo()
    await asyncio.gather(table.strike(3), site.call(ADMIN_KEY, "table.list"))
    assert await table.hit_points() == 17


@pytest.mark.parametrize("path", ["/web/../settings.py", "/web/%2e%2e/settings.py", "/web/none.js"])
async def test_only_the_pages_files_are_served(site, path):
    assert (await site.http.get(path)).status == 404
    assert (await site.http.get("/web/client.js")).content_type == "text/javascript"
