"""How the server's own methods are registered, and what each is given."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin, get_type_hints

from holotable_rules import Refusal
from holotable_rules.model import Model

from ..access.audience import Audience
from ..access.keys import Key
from ..hub import Hub
from ..log.entries import Entry
from ..protocol.wire import Event, Visibility
from ..tables.feed import Subscriber
from ..tables.live import LiveTable, Receipt
from ..tables.transaction import Transaction

Who = Literal["anyone", "viewer", "player", "gm", "admin"]
"""The least role that may call a method."""
T = TypeVar("T")


@dataclass(slots=True)
class Call:
    """Who is calling, and the params that any method takes."""

    hub: Hub
    address: str
    socket: Subscriber | None
    key: Key | None
    audience: Audience
    chosen_table: LiveTable | None
    receipt: Receipt | None = None
    visibility: Visibility | None = None

    @property
    def table(self) -> LiveTable:
        if self.chosen_table is None:
            raise Refusal("invalid_params", 'An admin key has no table of its own. Give "table".')
        return self.chosen_table

    @property
    def is_admin(self) -> bool:
        return self.key is not None and self.key.grant.role == "admin"

    async def change(self, work: Callable[[Transaction], Entry]) -> bytes:
        return await self.table.change(self.audience, self.receipt, work)


@dataclass(frozen=True)
class Encoded(Generic[T]):
    """A result that can be large, and so has been made JSON off the loop."""

    text: bytes


class NoParams(Model):
    pass


@dataclass(frozen=True)
class ServerMethod:
    run: Callable[[Call, Any], Awaitable[object]]
    params: type[Model]
    result: Any
    description: str
    who: Who
    takes_visibility: bool
    makes_secret: bool
    relayed: bool
    unmetered: bool


SERVER_METHODS: dict[str, ServerMethod] = {}
F = TypeVar("F", bound=Callable[[Call, Any], Awaitable[object]])


def method(
    name: str,
    who: Who,
    *,
    takes_visibility: bool = False,
    makes_secret: bool = False,
    relayed: bool = False,
    unmetered: bool = False,
) -> Callable[[F], F]:
    """Register `async def run(call, params)`. One that returns `bytes` returns an event.

    `makes_secret` marks a method whose result holds a key, and so can never be stored. `relayed`
    marks one that a bridge may pass on for its users, and `unmetered` one with no rate limit.
    """

    def register(run: F) -> F:
        hints = get_type_hints(run)
        result = Event if hints["return"] is bytes else hints["return"]
        if get_origin(result) is Encoded:
            [result] = get_args(result)
        description = " ".join((inspect.getdoc(run) or "").split())
        SERVER_METHODS[name] = ServerMethod(
            run,
            hints["params"],
            result,
            description,
            who,
            takes_visibility,
            makes_secret,
            relayed,
            unmetered,
        )
        return run

    return register
