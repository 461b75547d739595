"""Sending a long message in fragments, since writing it whole would hold up the loop."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator

from websockets.frames import Frame, Opcode

from .stalls import Stalls

FRAGMENT_BYTES = 512 * 1024
_PAUSE_SECONDS = 0.005


class Outbox:
    """It lasts while one socket has long messages to send, and holds the frames behind them."""

    def __init__(
        self, transport: asyncio.Transport, is_closed: Callable[[], bool], stalls: Stalls
    ) -> None:
        self._stalls = stalls
        self._transport = transport
        self._is_closed = is_closed
        self._queue: deque[tuple[int, Iterator[bytes]]] = deque()
        self.behind = 0
        """The bytes that wait behind the message that is being sent."""
        self.sending = asyncio.create_task(self._send())

    def add_message(self, *parts: bytes | memoryview) -> None:
        self._add(sum(map(len, parts)), _fragments(*parts))

    def add_frame(self, frame: bytes) -> None:
        if len(frame) > FRAGMENT_BYTES:
            # The header of a long frame is ten bytes.
            self.add_message(memoryview(frame)[10:])
        else:
            self._add(len(frame), iter([frame]))

    def _add(self, size: int, frames: Iterator[bytes]) -> None:
        size = size if self._queue else 0
        self.behind += size
        self._queue.append((size, frames))

    async def _send(self) -> None:
        while self._queue:
            size, frames = self._queue[0]
            self.behind -= size
            for frame in frames:
                await self._wait_for_room()
                if self._is_closed():
                    self._queue.clear()
                    return
                self._stalls.has_read(self._transport)
                self._transport.write(frame)
            self._queue.popleft()

    async def _wait_for_room(self) -> None:
        await asyncio.sleep(0)
        while self._transport.get_write_buffer_size() > FRAGMENT_BYTES:
            await asyncio.sleep(_PAUSE_SECONDS)
            if self._is_closed():
                return


def _fragments(*parts: bytes | memoryview) -> Iterator[bytes]:
    """Each is a whole frame, so a ping may come between two."""
    opcode = Opcode.TEXT
    for part in parts:
        for start in range(0, len(part), FRAGMENT_BYTES):
            piece = bytes(part[start : start + FRAGMENT_BYTES])
            yield Frame(opcode, piece, fin=False).serialize(mask=False)
            opcode = Opcode.CONT
    yield Frame(opcode, b"").serialize(mask=False)
