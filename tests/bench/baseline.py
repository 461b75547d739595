"""A bare aiohttp server to compare with: it echoes, and can also commit or broadcast."""

import json
import sqlite3
import sys

from aiohttp import web


def make_app(folder):
    database = sqlite3.connect(f"{folder}/baseline.db")
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (entry TEXT)"
    )
    viewers = []

    async def socket(request):
        link = web.WebSocketResponse(compress=False)
        await link.prepare(request)
        async for message in link:
            call = json.loads(message.data)
            if call["method"] == "commit":
                with database:
                    database.execute("INSERT INTO log VALUES (?)", (message.data,))
            elif call["method"] == "hello" and call["params"]["key"] == "viewer":
                viewers.append(link)
            elif call["method"] == "broadcast":
                event = json.dumps({"jsonrpc": "2.0", "method": "event", "params": call["params"]})
                for viewer in viewers:
                    await viewer.send_str(event)
            await link.send_json({"jsonrpc": "2.0", "id": call["id"], "result": call["params"]})
        return link

    async def health(request):
        return web.Response()

    app = web.Application()
    app.add_routes([web.get("/ws", socket), web.get("/health", health)])
    return app


if __name__ == "__main__":
    port, folder = (sys.argv[sys.argv.index(flag) + 1] for flag in ("--port", "--data"))
    web.run_app(make_app(folder), host="127.0.0.1", port=int(port), access_log=None, print=None)
