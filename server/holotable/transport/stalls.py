"""Letting go of peers that have stopped reading.

Closing a connection waits for what is unsent, so such a peer would keep it, and that memory,
for ever. Watching the connections themselves covers every way in which one can end.
"""

import asyncio
from dataclasses import dataclass

from aiohttp import web

_LOOK_SECONDS = 5.0
_LOOKS = 6


@dataclass(slots=True)
class _Watched:
    is_socket: bool
    unsent: int = 0
    stalled_looks: int = 0


class Stalls:
    def __init__(self) -> None:
        self._watched: dict[asyncio.Transport, _Watched] = {}

    async def watch(self, request: web.Request, response: web.StreamResponse) -> None:
        if transport := request.transport:
            is_socket = isinstance(response, web.WebSocketResponse)
            self._watched[_beneath(transport)] = _Watched(is_socket)

    def has_read(self, transport: asyncio.Transport) -> None:
        """For a sender that tops up what waits as it is read, which would look like a stall."""
        if watched := self._watched.get(_beneath(transport)):
            watched.stalled_looks = 0

    async def keep_looking(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self.look()

    def look(self) -> None:
        for transport, watched in list(self._watched.items()):
            unsent = transport.get_write_buffer_size()
            # A response is topped up only as it is read, while events pile up regardless.
            moved = unsent < watched.unsent if watched.is_socket else unsent != watched.unsent
            watched.stalled_looks = 0 if moved or not unsent else watched.stalled_looks + 1
            watched.unsent = unsent
            if watched.stalled_looks >= _LOOKS:
                transport.abort()
            elif unsent or not transport.is_closing():
                continue
            del self._watched[transport]


def _beneath(transport: asyncio.Transport) -> asyncio.Transport:
    """A TLS transport neither counts nor, once closed, drops what waits beneath it."""
    tls = getattr(transport, "_ssl_protocol", None)
    return getattr(tls, "_transport", None) or transport
