"""A table's subscribers, and the lease of the one bridge that applies its changes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from websockets.frames import Frame, Opcode

from ..access.audience import Audience
from ..access.keys import Key
from ..protocol.jsonrpc import notification


class Subscriber(Protocol):
    """A socket that has said hello."""

    key: Key | None

    def send(self, frame: bytes) -> None:
        """Queue a whole WebSocket frame without waiting."""

    def dismiss(self, reason: str) -> None:
        """Close the socket, because its key or its table is gone."""


def framed(message: bytes) -> bytes:
    """A server's frames are neither masked nor compressed, so one serves every socket."""
    return Frame(Opcode.TEXT, message).serialize(mask=False)


def notice(method: str, params: bytes) -> bytes:
    return framed(notification(method, params))


class Feed:
    def __init__(self) -> None:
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

    def publish(self, frames_for: Callable[[Audience], Iterable[bytes]]) -> None:
        for audience, group in self._audiences.items():
            for frame in frames_for(audience):
                for subscriber in group:
                    subscriber.send(frame)
