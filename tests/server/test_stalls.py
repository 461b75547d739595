"""A peer that stops reading is let go, with all that was waiting for it."""

import asyncio
import socket
import ssl

import pytest
from aiohttp import web
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from holotable import limits
from holotable.tables.feed import notice
from holotable.transport import stalls
from holotable.transport.app import make_app
from holotable.transport.outbox import FRAGMENT_BYTES
from tests.support.peer import Peer

BULK = notice("bulk", b'"%b"' % (b"x" * 500_000))
LONG = notice("bulk", b'"%b"' % (b"x" * 12_000_000))


@pytest.fixture(autouse=True)
def impatience(monkeypatch):
    monkeypatch.setattr(stalls, "_LOOK_SECONDS", 0.02)


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


def stall(site, peer):
    """Stop reading, with a backlog under the limit. Returns the server's side of the socket."""
    peer.socket.transport.pause_reading()
    [held] = site.hub.sockets
    raw = held._transport.get_extra_info("socket")
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    for _ in range(6):
        held.send(BULK)
    return held, raw


def send(peer, opcode, data):
    peer.socket.transport.write(Frame(opcode, data).serialize(mask=True))


ENDINGS = {
    "nothing": lambda peer, held: None,
    "no pong": lambda peer, held: held._link._pong_not_received(),
    "its own close": lambda peer, held: send(peer, Opcode.CLOSE, b""),
    "a ping of its own": lambda peer, held: send(peer, Opcode.PING, b""),
    "a broken frame": lambda peer, held: send(peer, Opcode.TEXT, b"\xff"),
    "too much": lambda peer, held: send(peer, Opcode.TEXT, bytes(limits.MAX_FRAME_BYTES + 9)),
    "half a hang-up": lambda peer, held: peer.socket.transport.write_eof(),
    "dismissal": lambda peer, held: held.dismiss("Revoked."),
}


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
async def test_a_stalled_socket_is_let_go_however_it_ends(site, table, end):
    await site.restart(heartbeat=0.01)
    peer = await site.peer(table.viewer)
    held, raw = stall(site, peer)
    end(peer, held)
    await until(lambda: raw.fileno() == -1 and not site.hub.sockets)
    assert held._transport.get_write_buffer_size() == 0


async def test_a_socket_that_stalls_within_a_long_message_is_let_go(site, table):
    peer = await site.peer(table.viewer)
    peer.socket.transport.pause_reading()
    [held] = site.hub.sockets
    held._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    held.send(LONG)
    await until(lambda: not site.hub.sockets and held._outbox.sending.done())


async def test_a_stalled_socket_is_let_go_under_tls(site, table, tmp_path, aiohttp_server):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    names = "-subj /CN=holotable -addext subjectAltName=IP:127.0.0.1"
    making = await asyncio.create_subprocess_exec(
        *f"{request} {names}".split(), "-keyout", key, "-out", cert
    )
    await making.wait()
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(cert, key)
    server = await aiohttp_server(make_app(site.hub), ssl=tls)
    trust = ssl.create_default_context(cafile=cert)
    peer = Peer(await connect(f"wss://127.0.0.1:{server.port}/ws", ssl=trust, proxy=None))
    await peer.call("hello", key=table.viewer)
    held, raw = stall(site, peer)
    held._link._pong_not_received()
    await until(lambda: raw.fileno() == -1)
    peer.socket.transport.abort()


async def test_a_response_that_nobody_reads_is_let_go(site, aiohttp_server):
    app, served = make_app(site.hub), asyncio.Queue()

    async def bulk(request):
        served.put_nowait(request.transport.get_extra_info("socket"))
        return web.Response(body=bytes(30_000_000))

    app.router.add_get("/bulk", bulk)
    _, writer = await asyncio.open_connection("127.0.0.1", (await aiohttp_server(app)).port)
    writer.write(b"GET /bulk HTTP/1.1\r\nHost: here\r\n\r\n")
    raw = await served.get()
    await until(lambda: raw.fileno() == -1)
    writer.close()


@pytest.fixture
async def watcher(site, table, monkeypatch):
    """It looks only when it is told to."""
    watcher = stalls.Stalls()
    monkeypatch.setattr("holotable.transport.app.Stalls", lambda: watcher)
    monkeypatch.setattr(stalls, "_LOOK_SECONDS", 3600)
    await site.restart()
    return watcher


async def test_the_slow_reader_of_a_long_message_is_kept(site, table, watcher):
    peer = await site.peer(table.viewer)
    reading, [held] = peer.socket.transport, site.hub.sockets
    reading.pause_reading()
    held._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
    held.send(LONG)
    unsent = held._transport.get_write_buffer_size
    await until(lambda: unsent() > FRAGMENT_BYTES)
    with reading.get_extra_info("socket").dup() as sipping:
        for look in range(stalls._LOOKS * 2):
            # Each look finds more waiting than the last did, though a fragment has been read.
            watcher._watched[held._transport].unsent = 0
            watcher.look()
            assert not held._transport.is_closing(), look
            while unsent() > FRAGMENT_BYTES:
                await asyncio.get_running_loop().sock_recv(sipping, 65536)
                await asyncio.sleep(0)
            await until(lambda: unsent() > FRAGMENT_BYTES)
    reading.abort()


async def test_an_idle_peer_and_a_slow_reader_are_kept(site, table, watcher):
    peer = await site.peer(table.viewer)
    for _ in range(stalls._LOOKS * 2):
        watcher.look()
    held, raw = stall(site, peer)
    unsent, reading = held._transport.get_write_buffer_size, peer.socket.transport
    with reading.get_extra_info("socket").dup() as sipping:
        for _ in range(3):
            for _ in range(stalls._LOOKS - 1):
                watcher.look()
            before = unsent()
            while unsent() == before:
                await asyncio.get_running_loop().sock_recv(sipping, 4096)
                await asyncio.sleep(0)
    assert (raw.fileno() != -1, unsent() > 0) == (True, True)
    reading.abort()
    await until(lambda: watcher.look() or not watcher._watched)
