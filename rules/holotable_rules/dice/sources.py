"""Sources of dice, and the record of a roll."""

import os
import random
import secrets
from collections.abc import Iterator
from typing import NotRequired, Protocol

from typing_extensions import TypedDict

_BLOCK = 4096


class Die(TypedDict):
    """One toss of one die."""

    kind: str
    sides: int
    face: int
    counted: bool
    fixed: NotRequired[bool]
    """Set by a rule, not tossed."""
    exploded: NotRequired[bool]
    """This face earned the toss that follows it."""
    symbols: NotRequired[list[str]]
    """What the face shows, on dice without numbers."""


class Roll(TypedDict):
    """A named roll, as a result lists it."""

    pool: str
    dice: list[Die]
    total: int
    manual: bool
    """The faces were typed in."""
    roller: NotRequired[str]
    complication: NotRequired[bool]
    natural: NotRequired[int]
    """The face of the one die that a game reads by itself."""
    symbols: NotRequired[dict[str, int]]
    """The symbols left after cancelling."""


class Dice(Protocol):
    def toss(self, sides: int) -> int:
        """Return a face from 1 to `sides`."""


class SystemDice:
    """Fair dice from the operating system's generator."""

    def __init__(self) -> None:
        self._bytes: Iterator[int] = iter(())

    def toss(self, sides: int) -> int:
        if sides > 256:
            return secrets.randbelow(sides) + 1
        # Bytes past the last whole multiple of `sides` would favour the low faces.
        fair = 256 - 256 % sides
        while True:
            for byte in self._bytes:
                if byte < fair:
                    return byte % sides + 1
            self._bytes = iter(os.urandom(_BLOCK))


class SeededDice:
    """Repeatable dice, for tests and simulations."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def toss(self, sides: int) -> int:
        return self._random.randrange(sides) + 1
