"""JSON-RPC over WebSocket."""

import asyncio
import contextlib
from typing import Annotated, Any

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from holotable_rules import Refusal
from holotable_rules.model import Json, Model, Name, validate

from .. import __version__, limits
from ..access.keys import Key
from ..dispatch import Dispatcher, Origin
from ..protocol import jsonrpc
from ..protocol.wire import Role, TableCard
from ..tables import resume
from ..tables.feed import framed, notice
from ..tables.live import LiveTable
from .outbox import FRAGMENT_BYTES, Outbox
from .stalls import Stalls

REVOKED = 4001
_PING_SECONDS = 30
_CLOSING_SECONDS = 2
_HEARTBEAT = notice("heartbeat", b"{}")


class HelloParams(Model):
    key: Annotated[str, Field(max_length=1_000)]
    since: Annotated[int, Field(ge=0, le=2**62)] | None = None
    """Send the events after this seq."""
    apply: bool = False
    """Ask to be the bridge that applies the table's changes."""
    table: Name | None = None
    """For an admin key: the table to act on as its GM."""


class Hello(TypedDict):
    role: Role
    seq: int
    table: TableCard | None
    combatants: list[str]
    """Those that a player's key acts for."""
    applying: bool
    version: str
    public_url: str | None
    network_url: str | None


class Sockets:
    """Every open socket, and the limits on their number."""

    def __init__(self, dispatcher: Dispatcher, stalls: Stalls) -> None:
        self.dispatcher = dispatcher
        self.stalls = stalls
        self.hub = dispatcher.hub
        self.strangers: dict[Socket, asyncio.TimerHandle] = {}
        """Those yet to say hello, oldest first, each with its deadline."""
        self._open: set[Socket] = set()

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if len(self._open) >= limits.MAX_CONNECTIONS:
            raise web.HTTPServiceUnavailable(text="The server has too many connections.")
        # Compression would cost about 200 kB a socket.
        link = web.WebSocketResponse(
            compress=False,
            max_msg_size=limits.MAX_FRAME_BYTES + 1,
            heartbeat=_PING_SECONDS,
            timeout=_CLOSING_SECONDS,
        )
        await link.prepare(request)
        if request.transport is None:
            return link
        socket = Socket(self, link, request.transport, request.remote or "")
        self._welcome(socket)
        try:
            await socket.serve()
        finally:
            self._open.discard(socket)
            socket.leave()
        return link

    async def beat(self) -> None:
        """Send a text frame now and then, since extensions sleep through protocol pings."""
        while True:
            await asyncio.sleep(self.hub.settings.heartbeat)
            for socket in self.hub.sockets:
                socket.send(_HEARTBEAT)
            self.hub.pairing.sweep()
            self.hub.requests.forget_idle()

    async def close_all(self) -> None:
        closing = [
            one.hang_up(WSCloseCode.GOING_AWAY, "The server is stopping.") for one in self._open
        ]
        await asyncio.gather(*closing)

    def _welcome(self, socket: "Socket") -> None:
        # The oldest stranger makes room, so that idle sockets cannot lock everyone else out.
        if len(self.strangers) >= limits.MAX_UNAUTHENTICATED:
            next(iter(self.strangers)).hang_up(WSCloseCode.TRY_AGAIN_LATER, "No hello came.")
        self._open.add(socket)
        self.strangers[socket] = asyncio.get_running_loop().call_later(
            limits.HELLO_SECONDS, socket.hang_up, WSCloseCode.POLICY_VIOLATION, "No hello came."
        )


class Socket:
    def __init__(
        self,
        sockets: Sockets,
        link: web.WebSocketResponse,
        transport: asyncio.Transport,
        address: str,
    ) -> None:
        self.key: Key | None = None
        self._sockets = sockets
        self._link = link
        self._transport = transport
        self._address = address
        self._table: LiveTable | None = None
        self._outbox: Outbox | None = None
        self._closing: asyncio.Task[Any] | None = None

    async def serve(self) -> None:
        async for message in self._link:
            if self._closing:
                break
            if message.type is WSMsgType.TEXT:
                await self._receive(message.data.encode())
            elif message.type is WSMsgType.BINARY:
                fault = jsonrpc.BadFrame(jsonrpc.INVALID_REQUEST, "Send JSON in text frames only.")
                self.send(framed(jsonrpc.error(None, fault)))
        if self._closing:
            await self._closing

    def send(self, frame: bytes) -> None:
        """The transport's own buffer is the queue, so no subscriber ever makes a table wait."""
        if self._is_closed():
            return
        transport, outbox = self._transport, self._outbox
        waiting = outbox.behind if outbox else 0
        if transport.get_write_buffer_size() + waiting > limits.MAX_BACKLOG_BYTES:
            transport.abort()
        elif len(frame) > FRAGMENT_BYTES or (outbox and not outbox.sending.done()):
            self._open_outbox().add_frame(frame)
        else:
            transport.write(frame)

    def _is_closed(self) -> bool:
        return self._link.closed or self._transport.is_closing()

    def _open_outbox(self) -> Outbox:
        if self._outbox is None or self._outbox.sending.done():
            self._outbox = Outbox(self._transport, self._is_closed, self._sockets.stalls)
        return self._outbox

    def dismiss(self, reason: str) -> None:
        self.hang_up(REVOKED, reason)

    def restart(self, reason: str) -> None:
        self.hang_up(WSCloseCode.SERVICE_RESTART, reason)

    def hang_up(self, code: int, reason: str) -> "asyncio.Task[Any]":
        self.leave()
        self._closing = self._closing or asyncio.create_task(self._close(code, reason))
        return self._closing

    def leave(self) -> None:
        """Hear nothing more."""
        self._stop_waiting_for_hello()
        self._sockets.hub.sockets.pop(self, None)
        if self._table and self.key:
            resume.unsubscribe(self._table, self, self.key.audience)

    async def _close(self, code: int, reason: str) -> None:
        try:
            closing = self._link.close(code=code, message=reason.encode(), drain=False)
            await asyncio.wait_for(closing, _CLOSING_SECONDS)
        except TimeoutError:
            self._transport.abort()

    def _stop_waiting_for_hello(self) -> None:
        if deadline := self._sockets.strangers.pop(self, None):
            deadline.cancel()

    async def _receive(self, frame: bytes) -> None:
        try:
            request = jsonrpc.parse(frame)
        except jsonrpc.BadFrame as fault:
            self.send(framed(jsonrpc.error(fault.request_id, fault)))
            return
        try:
            params = request.named_params()
            if request.method == "hello" and self.key is None:
                await self._hello(request, params)
                return
            origin = Origin(self._address, self.key, self._table, self)
            result = await self._sockets.dispatcher.answer(origin, request.method, params)
        except Refusal as refusal:
            if request.wants_reply:
                self.send(framed(jsonrpc.error(request.id, refusal)))
            return
        if request.wants_reply:
            await self._reply(request.id, result)

    async def _reply(self, request_id: jsonrpc.RequestId, result: bytes) -> None:
        parts = jsonrpc.reply(request_id, result)
        if len(result) <= FRAGMENT_BYTES:
            self.send(framed(*parts))
            return
        outbox = self._open_outbox()
        outbox.add_message(*parts)
        # One at a time, so that a peer that does not read cannot pile them up.
        await asyncio.wait([outbox.sending])

    async def _hello(self, request: jsonrpc.RpcRequest, params: Json) -> None:
        hub, hello = self._sockets.hub, validate(HelloParams, params)
        key = hub.keyring.authenticate(hello.key)
        live = self._sockets.dispatcher.table_for(key, hello.table)
        if hello.apply and not (live and key.audience.caller.is_gm):
            raise Refusal("forbidden", "Only a table's GM key may apply its changes.")
        self.key, self._table = key, live
        self._stop_waiting_for_hello()
        hub.sockets[self] = None
        applying = bool(live and hello.apply and not live.feed.holder)
        greeting = Hello(
            role=key.grant.role,
            seq=live.seq if live else 0,
            table=live.card if live else None,
            combatants=list(key.grant.combatants),
            applying=applying,
            version=__version__,
            public_url=hub.settings.public_url and hub.settings.url,
            network_url=hub.reach.network_url if key.audience.caller.is_gm else None,
        )
        self.send(framed(*jsonrpc.reply(request.id, to_json(greeting))))
        if live is None:
            return
        resume.subscribe(live, self, key.audience, hello.since, apply=hello.apply)
        if applying and live.acked is None:
            # A table's first bridge starts here, and so does whichever takes over from it.
            with contextlib.suppress(Refusal):
                await resume.acknowledge(
                    live, min(live.seq if hello.since is None else hello.since, live.seq)
                )
