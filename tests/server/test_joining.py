"""Letting the network in, invitations, the first table, and life behind a proxy."""

import asyncio
import copy
import json
import re
import socket
import urllib.error
from types import SimpleNamespace

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed

from holotable.access.keys import Grant
from holotable.access.pairing import Pairing
from holotable.addresses import network_cards, public_address
from holotable.methods import SERVER_METHODS
from holotable_rules import Refusal
from tests.support.caddy import proxying
from tests.support.cli import run
from tests.support.peer import Peer
from tests.support.server import ADMIN_KEY, Refused, free_port, refused


def at(server, url):
    other = copy.copy(server)
    other.url = url
    return other


def configure(server, **params):
    return server.call(ADMIN_KEY, "server.configure", **params)


async def test_the_switch_lets_the_network_in_is_remembered_and_shuts_it_out(server):
    own = next(iter(network_cards()))
    outside, table = at(server, f"http://{own}:{server.port}"), server.new_table()
    inside = await Peer.open(server.url, table.gm)
    assert inside.hello["network_url"] is None
    assert table.call("invitation.addresses") == {"addresses": [], "network": False}
    with pytest.raises(urllib.error.URLError, match="refused"):
        outside.get("/health")

    with socket.create_server((own, server.port)):
        with refused("unavailable", "already in use"):
            configure(server, network=True)
        assert server.call(ADMIN_KEY, "server.get")["network"] is False
    assert configure(server, network=True)["addresses"][0]["url"] == outside.url
    phone = await Peer.open(outside.url, table.gm)
    assert phone.hello["network_url"] == outside.url
    assert configure(server, network=False)["addresses"] == []
    with pytest.raises(ConnectionClosed):
        await phone.call("table.get")
    with pytest.raises(urllib.error.URLError, match="refused"):
        outside.get("/health")
    assert (await inside.call("table.get"))["id"] == table.id

    with refused("invalid_params", "one in each call"):
        configure(server, network=True, public_url="far.example")
    configure(server, network=True)
    configure(server, public_url="far.example")
    server.kill()
    with socket.create_server((own, server.port)):
        seen = server.start().call(ADMIN_KEY, "server.get")
    assert (seen["network"], "already in use" in seen["network_problem"]) == (False, True)
    server.restart()
    assert outside.call(ADMIN_KEY, "server.get")["public_url"] == "https://far.example"
    assert f"reach it at {outside.url}" in server.output.read_text("utf-8")
    where = f"--url {server.url} --key {ADMIN_KEY}"
    invited = await asyncio.to_thread(run, f"key new Al --table {table.id} {where}")
    assert "https://far.example/#key=" in invited.out
    assert (await asyncio.to_thread(run, f"console {where}")).out.startswith(server.url)


async def test_flags_win_over_what_the_console_has_set(site):
    site.hub.settings.choices_file.write_text(
        '{"network": true, "public_url": "https://a.example"}'
    )
    flags = {"host": "127.0.0.1", "public_url": "https://flag.example"}
    await site.restart(**flags)
    hosts = []

    async def listen(host):
        hosts.append(host)

    await site.hub.reach.start(listen)
    seen = await site.call(ADMIN_KEY, "server.get")
    assert (hosts, seen["public_url"], seen["fixed"]) == (["127.0.0.1"], flags["public_url"], flags)
    for params, source in (({"network": True}, "--host"), ({"public_url": ""}, "--public-url")):
        with refused("not_allowed", source):
            await site.call(ADMIN_KEY, "server.configure", **params)


async def test_settings_that_cannot_be_read_or_saved_let_nobody_in(site):
    await site.stop()
    site.hub.settings.choices_file.mkdir()
    await site.start()
    with refused("unavailable", "could not be saved"):
        await site.call(ADMIN_KEY, "server.configure", public_url="far.example")
    seen = await site.call(ADMIN_KEY, "server.get")
    assert (seen["network"], seen["public_url"]) == (False, None)


def test_a_home_networks_card_comes_before_virtual_ones(monkeypatch):
    cards = {
        "Loopback": "127.0.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "docker0": "172.17.0.1",
        "Unplugged": "169.254.3.4",
        "IPv6": ("fe80::1", 0, 2),
        "eth0": "10.0.0.5",
        "Intel(R) Wi-Fi 6": "192.168.1.20",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in cards.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert list(network_cards()) == ["192.168.1.20", "10.0.0.5", "192.168.56.1", "172.17.0.1"]


def test_a_public_address_is_read_as_people_type_it():
    for typed, meant in {
        " a-b.example ": "https://a-b.example",
        "HTTPS://a.example/holotable/#key=x": "https://a.example/holotable",
        "203.0.113.9": "http://203.0.113.9:7770",
        "home.example:8000": "http://home.example:8000",
        " ": None,
    }.items():
        assert public_address(typed) == meant
    for typed in ("my table", "ftp://a.example", "https://a;b", "https://me@a.example", "#", "1.2"):
        with pytest.raises(Refusal, match="is not an address"):
            public_address(typed)


async def test_a_short_code_stands_for_its_links_key_until_that_is_renewed_or_revoked(site):
    table = await site.new_table()

    def invite():
        return table.call("invitation.create", role="player", name="Sam", combatants=["Hero"])

    first = await invite()
    typed = first["code"].lower().replace("-", " ")
    assert (await site.call(None, "pair.redeem", code=typed))["key"] == first["key"]
    old_phone = await site.peer(first["key"])
    second = await table.call("invitation.renew", id=first["id"])
    assert await old_phone.close_code() == 4001
    third = await table.call("invitation.renew", id=first["id"])
    assert (third["id"], (await site.peer(third["key"])).hello["combatants"]) == (
        first["id"],
        ["hero"],
    )
    with refused("unauthorized"):
        await site.call(first["key"], "table.get")
    revoked = await invite()
    await table.call("key.revoke", id=revoked["id"])
    for dead in (first, second, revoked):
        with refused("unauthorized"):
            await site.call(None, "pair.redeem", code=dead["code"])
    with refused("invalid_params", "Only a player"):
        await table.call("invitation.renew", id=(await table.call("key.list"))["keys"][0]["id"])


def test_an_invitations_code_outlasts_a_pairing_code_but_not_its_own_time():
    now = [0.0]
    pairing, grant = Pairing(lambda: now[0]), Grant("t", "player", "Sam")
    early, late = (pairing.offer(grant, secret="key", seconds=3600) for _ in range(2))
    now[0] = 3599
    assert pairing.redeem(early, "a").secret == "key"
    now[0] = 3600
    with pytest.raises(Refusal, match="out of date"):
        pairing.redeem(late, "a")


@pytest.mark.parametrize(
    "use", [None, "table.configure", "shelf.put", "key.create", "table.create"]
)
async def test_a_first_table_replaces_the_starter_only_if_nobody_has_used_it(site, use):
    await site.hub.add_starter()
    starter = (await site.call(ADMIN_KEY, "server.get"))["starter"]["id"]
    code = (await site.call(ADMIN_KEY, "pair.create", table=starter))["code"]
    if use in ("table.configure", "shelf.put"):
        await site.call(ADMIN_KEY, use, table=starter, name="Mine")
    elif use:
        params = {"role": "gm"} if use == "key.create" else {"game": "toy"}
        await site.call(ADMIN_KEY, use, table=starter, name="Mine", **params)
    made = await site.call(ADMIN_KEY, "server.begin", name="Ours", game="toy")
    tables = [one["id"] for one in (await site.call(ADMIN_KEY, "table.list"))["tables"]]
    assert (starter in tables, made["id"] in tables) == (bool(use), True)
    paired = await site.call(None, "pair.redeem", code=code)
    assert paired["table"]["id"] == (starter if use else made["id"])
    assert (await site.call(ADMIN_KEY, "server.get"))["starter"] is None


async def test_behind_a_proxy_loopback_earns_nothing_and_a_guesser_locks_nobody_out(
    server, tmp_path
):
    public = f"http://127.0.0.1:{free_port()}"
    far, table = at(server, public), server.new_table()
    printed = re.search(r"#pair=(\S+)", server.output.read_text("utf-8"))[1]
    configure(server, public_url=f"{public}/holotable")
    far.url += "/holotable"
    async with proxying(tmp_path, public, server, recipe=1):
        player = table.call("invitation.create", role="player", name="Sam")
        assert [name for name, one in SERVER_METHODS.items() if one.who == "anyone"] == [
            "pair.redeem"
        ]
        for name, one in SERVER_METHODS.items():
            if one.who != "anyone":
                with refused("unauthorized"):
                    far.call(None, name)
            if name.startswith("server."):
                with refused("forbidden"):
                    far.call(table.gm, name)
            if name.startswith("invitation."):
                with refused("forbidden"):
                    far.call(player["key"], name)
        for path in ("/table.jsonl", "/shelf.jsonl", "/log.csv", "/log.md"):
            with pytest.raises(urllib.error.HTTPError, match="401"):
                far.get(f"{path}?table={table.id}")

        kinds = []
        for _ in range(30):
            with pytest.raises(Refused) as caught:
                far.call(None, "pair.redeem", code="UUUU-UUUU")
            kinds.append(caught.value.kind)
        assert (kinds[0], "limit" in kinds) == ("unauthorized", True)
        assert server.call(None, "pair.redeem", code=printed)["role"] == "admin"
        key = far.call(None, "pair.redeem", code=player["code"])["key"]
        peer = await Peer.open(far.url, key)
        assert (peer.hello["role"], peer.hello["network_url"]) == ("player", None)
        await peer.socket.close()
        for asker in (far, server):
            manifest = json.loads(asker.get("/bridge/foundry/module.json"))
            assert manifest["download"] == f"{asker.url}/bridge/foundry.zip"
