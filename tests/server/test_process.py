"""The server as a process: starting, stopping, crashing, and being hosted."""

import asyncio
import re
import signal
import socket
import ssl
import stat
import subprocess

import pytest
from websockets.exceptions import ConnectionClosed

from holotable.client import Client, Offline
from holotable.settings import Settings
from tests.support.peer import Peer
from tests.support.server import Server, free_port, refused


def serve(server, *arguments):
    """A second server that is expected to give up."""
    command = [*server.command, "serve", *map(str, arguments)]
    done = subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


async def test_the_first_start_makes_a_table_and_prints_codes_but_no_key(tmp_path):
    server = Server(tmp_path, HOLOTABLE_ADMIN_KEY="").start()
    try:
        output = server.output.read_text("utf-8")
        assert f"running at {server.url}" in output
        console, bridge = re.findall(r"\b\w{4}-\w{4}\b", output)[:2]
        assert server.call(None, "pair.redeem", code=console)["role"] == "admin"
        key = server.call(None, "pair.redeem", code=bridge)["key"]
        peer = await Peer.open(server.url, key)
        table = await peer.call("table.get")
        assert (table["game"], table["packs"]) == ("d6", ["cinematic", "companion"])
        assert len(table["combatants"]) >= 3
        with refused("unauthorized"):
            server.call(key + "x", "table.get")

        server.process.send_signal(signal.SIGINT)
        assert (await peer.close_code(), server.process.wait(30)) == (1001, 0)
        admin_file = server.data / "admin.key"
        admin, output = admin_file.read_text().strip(), server.output.read_text("utf-8")
        assert stat.S_IMODE(admin_file.stat().st_mode) == 0o600
        assert output.endswith("Everything is saved.\n")
        assert (key in output, admin in output) == (False, False)
        assert len(server.start().call(admin, "table.list")["tables"]) == 1
    finally:
        server.kill()


def test_a_second_server_a_busy_port_and_a_damaged_file_each_get_a_clear_message(server, tmp_path):
    assert "already using" in serve(server, "--data", server.data, "--port", free_port())
    other = tmp_path / "other"
    assert f"Port {server.port} is already in use" in serve(
        server, "--data", other, "--port", server.port
    )
    (other / "holotable.db").write_bytes(b"not a database" * 100)
    assert "has not been changed" in serve(server, "--data", other, "--port", free_port())
    assert server.call(server.admin_key, "table.list")["tables"]


async def test_every_answered_request_outlives_repeated_kills_and_none_is_applied_twice(server):
    cast = {
        "pilot": {
            "kind": "pc",
            "sheet": {"attributes": {"dexterity": "3D"}},
            "status": {"character_points": 900},
        }
    }
    tables = [server.new_table("d6", cast, packs=[]) for _ in range(6)]
    answered = {table.id: {} for table in tables}

    async def roll(table, count=None):
        """Go on from the first unanswered request, which may or may not have landed."""
        results, peer = answered[table.id], await Peer.open(server.url, table.gm)
        for _ in range(count or 200):
            params = {"actor": "pilot", "skill": "dexterity", "character_points": 1}
            results[len(results)] = await peer.call("d6.roll", **params, request_key=len(results))
        await peer.socket.close()

    for kills in range(1, 4):
        load = asyncio.gather(*map(roll, tables), return_exceptions=True)
        while min(map(len, answered.values())) < 15 * kills and not load.done():  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        server.kill()
        assert all(isinstance(end, ConnectionClosed) for end in await load)
        server.start()
    for table in tables:
        await roll(table, count=1)
        results = list(answered[table.id].values())
        logged = [table.call("log.get", seq=result["seq"])["events"][0] for result in results]
        assert logged == results
        assert table.status("pilot")["character_points"] == 900 - len(results)


async def test_tls_serves_those_who_trust_its_certificate(tmp_path, monkeypatch):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    names = "-subj /CN=holotable -addext subjectAltName=IP:127.0.0.1"
    making = await asyncio.create_subprocess_exec(
        *f"{request} {names}".split(), "-keyout", key, "-out", cert
    )
    assert await making.wait() == 0
    server = Server(tmp_path)
    assert "both --tls-cert and --tls-key" in serve(server, "--tls-cert", cert)
    assert "PEM certificate" in serve(server, "--tls-cert", key, "--tls-key", cert)
    arguments = ["--port", server.port, "--data", server.data, "--tls-cert", cert, "--tls-key", key]
    process = await asyncio.create_subprocess_exec(
        *server.command, "serve", *map(str, arguments), env=server.env, stdout=subprocess.PIPE
    )
    try:
        address = f"https://127.0.0.1:{server.port}"
        assert address in (await process.stdout.readline()).decode()
        with pytest.raises(Offline) as untrusted:
            await Client(address, server.admin_key).__aenter__()
        assert isinstance(untrusted.value.__cause__, ssl.SSLCertVerificationError)
        monkeypatch.setenv("SSL_CERT_FILE", str(cert))
        async with Client(address, server.admin_key, table="My table") as client:
            assert (await client.play("d6.roll", code="3D"))["seq"] == 1
    finally:
        process.kill()
        await process.wait()


@pytest.mark.parametrize(
    ("settings", "exposed"),
    [
        ({}, False),
        ({"host": "localhost"}, False),
        ({"host": "0.0.0.0"}, True),
        ({"host": "0.0.0.0", "tls_cert": "cert.pem"}, False),
        ({"public_url": "https://table.example"}, False),
        ({"public_url": "http://table.example"}, True),
    ],
)
def test_the_server_knows_when_keys_would_travel_unencrypted(settings, exposed):
    assert Settings(**settings).exposes_keys is exposed


def test_the_warning_is_printed_and_a_broken_request_does_not_log_its_key(tmp_path):
    server = Server(tmp_path, HOLOTABLE_PUBLIC_URL="http://table.example").start()
    try:
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(
                f"POST /rpc HTTP/1.1\r\nAuthorization: Bearer {server.admin_key}\0\r\n\r\n".encode()
            )
            assert b" 400 " in raw.recv(1000)
        output = server.output.read_text("utf-8")
        assert ("unencrypted" in output, server.admin_key in output) == (True, False)
    finally:
        server.kill()
