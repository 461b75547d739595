"""Serves the stand-in Roll20 editor over TLS, for browsers that no test harness may keep awake."""

import asyncio
import json
import ssl
import subprocess

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.roll20.stand_in import HERE, Seat

CHAT_SOCKET = """<script>
  const socket = new WebSocket("wss://app.roll20.net/chat");
  const opened = new Promise((resolve) => (socket.onopen = resolve));
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  const sendLine = (line) => opened.then(() => socket.send(line));
  const storedMessages = async () => [];
</script>
"""


async def editor_site(game, folder, port):
    """Whoever opens the editor is the game's GM. The browser must take its certificate on trust."""
    seat = Seat(game, game.gm)

    async def page(request):
        markup = (HERE / "editor.html").read_text("utf-8")
        return web.Response(
            text=markup.replace("<script>", CHAT_SOCKET + "<script>"), content_type="text/html"
        )

    async def chat(request):
        socket, incoming = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)

        async def show():
            while True:
                if seat.receives(message := await incoming.get()):
                    await socket.send_str(json.dumps(message))

        game.listeners.append(incoming.put_nowait)
        showing = asyncio.create_task(show())
        try:
            async for line in socket:
                await seat.send(line.data)
        finally:
            showing.cancel()
        return socket

    app = web.Application()
    app.add_routes([web.get("/editor/", page), web.get("/chat", chat)])
    site = TestServer(app, port=port)
    await site.start_server(ssl=_certified(folder))
    return site


def _certified(folder):
    key, certificate = folder / "editor.key", folder / "editor.crt"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=app.roll20.net"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run(["openssl", *request, *files], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    return context
