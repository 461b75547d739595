"""A table's subscribers, and the lease of the one bridge that applies its changes."""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from websockets.frames import Frame, Opcode

from ..access.audience import Audience
from ..access.keys import Key
from ..protocol.jsonrpc import notification
from ..store.threads import off_loop

_SLICE_SECONDS = 0.003
_LONG_TEXT = b"\x81\x7f"
"""The start of a whole text frame whose length takes eight bytes."""


class Subscriber(Protocol):
    """A socket that has said hello."""

    key: Key | None

    def send(self, frame: bytes) -> None:
        """Queue a whole WebSocket frame without waiting."""

    def dismiss(self, reason: str) -> None:
        """Close the socket, because its key or its table is gone."""

    def restart(self, reason: str) -> None:
        """Close the socket so that it says hello again, because its key's rights have changed."""


def framed(*parts: bytes) -> bytes:
    """A server's frames are neither masked nor compressed, so one serves every socket."""
    size = sum(map(len, parts))
    if size < 2**16:
        return Frame(Opcode.TEXT, b"".join(parts)).serialize(mask=False)
    # Unlike the library's copies, a long join lets other threads run.
    return b"".join([_LONG_TEXT, size.to_bytes(8), *parts])


def notice(method: str, params: bytes) -> bytes:
    return framed(*notification(method, params))


class Feed:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        """Held while an event, a replay or a view is built and sent, so that none overtakes."""
        self.behind: dict[Subscriber, asyncio.Task[None]] = {}
        """Those who hear nothing live until a task has brought them up to date."""
        self._audiences: dict[Audience, dict[Subscriber, None]] = {}
        self._claimants: list[Subscriber] = []

    def __iter__(self) -> Iterator[Subscriber]:
        return (one for group in list(self._audiences.values()) for one in list(group))

    @property
    def holder(self) -> Subscriber | None:
        """The oldest live claimant."""
        return next(iter(self._claimants), None)

    def is_bridge(self, subscriber: Subscriber | None) -> bool:
        return subscriber in self._claimants

    def has(self, subscriber: Subscriber, audience: Audience) -> bool:
        return subscriber in self._audiences.get(audience, ())

    def add(self, subscriber: Subscriber, audience: Audience, *, claims_lease: bool) -> None:
        self._audiences.setdefault(audience, {})[subscriber] = None
        if claims_lease:
            self._claimants.append(subscriber)

    def remove(self, subscriber: Subscriber, audience: Audience) -> None:
        group = self._audiences.get(audience, {})
        group.pop(subscriber, None)
        if not group:
            self._audiences.pop(audience, None)
        self._claimants = [one for one in self._claimants if one is not subscriber]

    async def caught_up(self, subscriber: Subscriber) -> None:
        while subscriber in self.behind:
            await asyncio.wait([self.behind[subscriber]])

    async def publish(self, frames_for: Callable[[Audience], list[bytes]], *, bulky: bool) -> None:
        """Send to those who are listening now. Whoever joins meanwhile starts after this."""
        listening = [
            (audience, group, [one for one in group if one not in self.behind])
            for audience, group in self._audiences.items()
        ]
        pause = time.perf_counter() + _SLICE_SECONDS
        for audience, group, subscribers in listening:
            build = partial(frames_for, audience)
            frames = await off_loop(build) if bulky else build()
            for subscriber in subscribers:
                for frame in frames if subscriber in group else ():
                    subscriber.send(frame)
                if time.perf_counter() > pause:
                    await asyncio.sleep(0)
                    pause = time.perf_counter() + _SLICE_SECONDS
