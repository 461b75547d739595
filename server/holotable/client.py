"""An async Python client that reconnects, resumes, and never makes a request twice.

async with Client("127.0.0.1:7770", key) as client:
    result = await client.call("d6.roll", code="4D+2", difficulty="moderate")
    async for event in client.events():
        ...
"""

import asyncio
import itertools
import json
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self, cast

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from holotable_rules import Refusal
from holotable_rules.model import Json

from .addresses import base_url, is_local
from .limits import MAX_FRAME_BYTES
from .protocol.wire import Event, TableView

__all__ = ["Client", "Event", "Offline", "Refusal", "Snapshot", "TableView"]

_FIRST_RETRY_SECONDS = 0.1
_LAST_RETRY_SECONDS = 5
_MAX_UNREAD = 10_000


class Offline(ConnectionError):
    """The server cannot be reached."""


@dataclass(frozen=True)
class Snapshot:
    """The whole table, in place of events that were missed."""

    table: TableView


class Client:
    """One socket to a table. A refused call raises `Refusal`.

    Args:
        table: For an admin key, the table to act on.
        since: Begin with the events after this seq.
        patience: Seconds that a call waits for its answer, reconnecting included.
    """

    def __init__(
        self,
        address: str,
        key: str,
        *,
        table: str | None = None,
        since: int | None = None,
        patience: float = 30,
    ) -> None:
        self.url = base_url(address)
        self.hello: Json = {}
        self.seq = since
        """The latest event received."""
        self._credentials = {"key": key, "table": table}
        self._patience = patience
        self._ids = itertools.count(1)
        self._calls: dict[int, tuple[str, asyncio.Future[Json]]] = {}
        self._unanswered: dict[int, int] = {}
        """The size of each call sent on this socket, oldest first, even if it was given up."""
        self._unread: asyncio.Queue[Event | Snapshot | Exception | None] = asyncio.Queue()
        self._socket: ClientConnection | None = None
        self._listening: asyncio.Task[None] | None = None
        self._ended: Exception | None = Offline("Use the client in an `async with` block.")

    async def __aenter__(self) -> Self:
        socket = await self._connect()
        self._ended = None
        self._listening = asyncio.create_task(self._stay_connected(socket))
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._listening:
            self._listening.cancel()
            await asyncio.wait([self._listening])
        self._end(Offline("The client is closed."))

    async def call(self, method: str, /, **params: Any) -> Json:
        """Call a method. After a lost connection it is sent again under the same `request_key`."""
        if self._ended:
            raise self._ended
        call_id = next(self._ids)
        frame = _request(call_id, method, {"request_key": secrets.token_hex(12), **params})
        if len(frame.encode()) > MAX_FRAME_BYTES:
            raise Refusal("limit", f"A request may be {MAX_FRAME_BYTES // 1024} KiB at most.")
        answered: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._calls[call_id] = frame, answered
        try:
            if self._socket:
                with suppress(ConnectionClosed):
                    await self._send(self._socket, call_id, frame)
            return _result(await asyncio.wait_for(answered, self._patience))
        except TimeoutError:
            raise Offline(f"The server at {self.url} did not answer in time.") from None
        finally:
            del self._calls[call_id]

    async def play(self, method: str, /, **params: Any) -> Event:
        """`call`, typed for the methods that roll or change something."""
        return cast(Event, await self.call(method, **params))

    async def table(self) -> TableView:
        return cast(TableView, await self.call("table.get"))

    async def events(self) -> AsyncIterator[Event | Snapshot]:
        """Every event, once and in order. It raises if the key is revoked or the client closed."""
        covered = -1
        while True:
            item = await self._unread.get()
            if isinstance(item, Exception):
                raise item
            item = item or Snapshot(await self.table())
            if isinstance(item, Snapshot):
                covered = item.table["seq"]
                yield item
            elif item["seq"] > covered:
                yield item

    async def _connect(self) -> ClientConnection:
        proxy: Any = None if is_local(self.url) else True
        address = f"ws{self.url.removeprefix('http')}/ws"
        try:
            socket = await connect(address, proxy=proxy, max_size=None, compression=None)
            await socket.send(_request(0, "hello", {**self._credentials, "since": self.seq}))
            reply = json.loads(await asyncio.wait_for(socket.recv(), self._patience))
        except (OSError, WebSocketException) as error:
            raise Offline(f"No Holotable server answers at {self.url} ({error}).") from error
        if "error" in reply:
            await socket.close()
        self.hello = _result(reply)
        if self.seq is None:
            self.seq = self.hello["seq"]
        return socket

    async def _stay_connected(self, socket: ClientConnection) -> None:
        try:
            while True:
                await self._listen(socket)
                socket = await self._reconnect()
        except Refusal as refusal:
            self._end(refusal)

    async def _reconnect(self) -> ClientConnection:
        wait = _FIRST_RETRY_SECONDS
        while True:
            await asyncio.sleep(wait)
            with suppress(Offline):
                return await self._connect()
            wait = min(wait * 2, _LAST_RETRY_SECONDS)

    async def _listen(self, socket: ClientConnection) -> None:
        self._socket, self._unanswered = socket, {}
        try:
            with suppress(ConnectionClosed):
                for call_id, (frame, _) in list(self._calls.items()):
                    await self._send(socket, call_id, frame)
                async for text in socket:
                    self._receive(json.loads(text))
        finally:
            self._socket = None
            await socket.close()
        if socket.close_code == CloseCode.MESSAGE_TOO_BIG and self._unanswered:
            # A proxy may have a lower limit, and would close the next connection too.
            largest = max(self._unanswered, key=self._unanswered.__getitem__)
            fault = {
                "message": "The request is too large for the server.",
                "data": {"kind": "limit"},
            }
            self._settle(largest, {"error": fault})

    async def _send(self, socket: ClientConnection, call_id: int, frame: str) -> None:
        self._unanswered[call_id] = len(frame)
        await socket.send(frame)

    def _receive(self, message: Json) -> None:
        if message.get("method") in ("event", "snapshot"):
            params = message["params"]
            self.seq = params["seq"]
            if self._unread.qsize() < _MAX_UNREAD:
                self._unread.put_nowait(
                    params if message["method"] == "event" else Snapshot(params)
                )
                return
            # Nobody is reading. None stands for a snapshot to fetch when somebody does.
            self._unread = asyncio.Queue()
            self._unread.put_nowait(None)
        elif "id" in message:
            # Calls are answered in order, so an error with no id is that of the oldest.
            self._settle(message["id"] or next(iter(self._unanswered), 0), message)

    def _settle(self, call_id: int, reply: Json) -> None:
        self._unanswered.pop(call_id, None)
        if (call := self._calls.get(call_id)) and not call[1].done():
            call[1].set_result(reply)

    def _end(self, reason: Exception) -> None:
        self._ended = reason
        self._unread.put_nowait(reason)
        for _, answered in self._calls.values():
            if not answered.done():
                answered.set_exception(reason)


def _request(call_id: int, method: str, params: Json) -> str:
    message = {"jsonrpc": "2.0", "id": call_id, "method": method, "params": params}
    return json.dumps(message, allow_nan=False)


def _result(reply: Json) -> Json:
    if error := reply.get("error"):
        raise Refusal(error["data"]["kind"], error["message"], error["data"].get("rule"))
    result: Json = reply["result"]
    return result
