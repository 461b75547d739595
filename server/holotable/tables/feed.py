"""A table's subscribers, and the lease of the one bridge that applies its changes."""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from ..access.audience import Audience
from ..access.keys import Key
from ..protocol.jsonrpc import notification
from ..store.threads import off_loop, to_the_end

Frames = Callable[[Audience], list[bytes]]
_FEW_SOCKETS = 16
_SLICE_SECONDS = 0.003
_WHOLE_TEXT = b"\x81"
"""A frame's first byte. The second is its length, or says that two or eight more hold that."""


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
    if size < 126:
        length = size.to_bytes(1)
    else:
        length = b"\x7e" + size.to_bytes(2) if size < 2**16 else b"\x7f" + size.to_bytes(8)
    # A long join lets other threads run.
    return b"".join([_WHOLE_TEXT, length, *parts])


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

    async def publish(self, adopt: Callable[[], None], frames_for: Frames, *, bulky: bool) -> None:
        """Call `adopt` and send its events, with nothing between. No cancellation stops this."""
        if bulky or self.turn.locked() or sum(map(len, self._audiences.values())) > _FEW_SOCKETS:
            await to_the_end(asyncio.create_task(self._publish_in_turn(adopt, frames_for, bulky)))
            return
        # This never waits, so it needs neither the turn nor a task to shield it.
        adopt()
        for audience, group in self._audiences.items():
            for frame in frames_for(audience):
                for subscriber in group:
                    if subscriber not in self.behind:
                        subscriber.send(frame)

    async def _publish_in_turn(
        self, adopt: Callable[[], None], frames_for: Frames, bulky: bool
    ) -> None:
        async with self.turn:
            adopt()
            await self._send_in_slices(frames_for, bulky)

    async def _send_in_slices(self, frames_for: Frames, bulky: bool) -> None:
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
