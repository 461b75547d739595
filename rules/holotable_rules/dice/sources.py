"""Sources of dice: fair ones for play, and seeded ones for tests."""

import os
import random
import secrets
from collections.abc import Iterator
from typing import Protocol

_BLOCK = 4096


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
