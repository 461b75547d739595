"""A bare WebSocket client that shares no code with the product, and keeps every frame."""

import asyncio
import itertools
import json

from websockets.asyncio.client import connect

from tests.support.server import result_of

WAIT_SECONDS = 30


class Peer:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.hello = None
        self._ids = itertools.count(1)

    @classmethod
    async def open(cls, url, key=None, **hello):
        address = url.replace("http", "ws", 1) + "/ws"
        peer = cls(await connect(address, proxy=None, max_size=None, max_queue=None))
        if key:
            peer.hello = await peer.call("hello", key=key, **hello)
        return peer

    async def send(self, method, /, **params):
        call_id = next(self._ids)
        request = {"jsonrpc": "2.0", "id": call_id, "method": method, "params": params}
        await self.socket.send(json.dumps(request))
        return call_id

    async def call(self, method, /, **params):
        call_id = await self.send(method, **params)
        return result_of(await self.until(lambda frame: frame.get("id") == call_id))

    async def until(self, wanted):
        async with asyncio.timeout(WAIT_SECONDS):
            while True:
                self.frames.append(json.loads(await self.socket.recv()))
                if wanted(self.frames[-1]):
                    return self.frames[-1]

    async def next(self, method):
        return (await self.until(lambda frame: frame.get("method") == method))["params"]

    async def heard(self, method="event"):
        """Every notification of a kind so far. A round trip first flushes those on their way."""
        await self.call("log.get", seq=0)
        return [frame["params"] for frame in self.frames if frame.get("method") == method]

    async def close_code(self):
        await asyncio.wait_for(self.socket.wait_closed(), WAIT_SECONDS)
        return self.socket.close_code
