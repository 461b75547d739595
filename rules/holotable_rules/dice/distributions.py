"""Exact distributions of totals, and the shape of a request's odds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from pydantic import Field, SkipValidation

from ..model import Model
from .arrays import Chances, np

K = TypeVar("K", bound=Hashable)
_TOO_SMALL_TO_PLOT = 1e-13


class Totals(Model):
    """The chance of each total, from `first` upward."""

    first: int
    chances: list[float]


class Odds(Model):
    """The chances of a request."""

    chances: dict[str, float]
    """By outcome, each as a chance of the whole request. The first is the one to show."""
    totals: dict[str, Totals] = {}
    """By roll name. The first is the one to plot."""
    difficulty: int | None = None
    """The total that the first roll needs, where that is a fixed number."""
    dice: dict[str, int] | None = None
    """How many of each kind of die the first roll has, where faces differ by kind."""
    # Tens of thousands of rows, which pydantic would copy without letting other threads run.
    joint: SkipValidation[list[dict[str, float]] | None] = Field(default=None, exclude=True)
    """Rows of symbol counts, each with its `chance`, for dice that score on several axes."""


@dataclass(frozen=True)
class Distribution:
    """The chance of each whole number, from `first` upward. Sums assume independent rolls."""

    first: int
    chances: Chances

    @classmethod
    def certain(cls, value: int) -> "Distribution":
        return cls(value, np.ones(1))

    @classmethod
    def dice(cls, count: int, sides: int) -> "Distribution":
        return cls(1, np.full(sides, 1 / sides)).repeated(count)

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Distribution":
        first = min(chances)
        return cls(first, np.array([chances.get(n, 0.0) for n in range(first, max(chances) + 1)]))

    @classmethod
    def mix(cls, parts: Iterable[tuple[float, "Distribution"]]) -> "Distribution":
        """One of several distributions, each taken with its own chance."""
        weighted = list(parts)
        first = min(part.first for _, part in weighted)
        chances = np.zeros(max(part.last for _, part in weighted) - first + 1)
        for weight, part in weighted:
            chances[part.first - first : part.last - first + 1] += weight * part.chances
        return cls(first, chances)

    @property
    def last(self) -> int:
        return self.first + len(self.chances) - 1

    def __add__(self, other: "Distribution | int") -> "Distribution":
        if isinstance(other, int):
            return Distribution(self.first + other, self.chances)
        return Distribution(self.first + other.first, np.convolve(self.chances, other.chances))

    def __neg__(self) -> "Distribution":
        return Distribution(-self.last, self.chances[::-1])

    def __sub__(self, other: "Distribution | int") -> "Distribution":
        return self + -other

    def repeated(self, count: int) -> "Distribution":
        total = Distribution.certain(0)
        for _ in range(count):
            total += self
        return total

    def items(self) -> Iterator[tuple[int, float]]:
        """Each value that can occur, with its chance."""
        return ((n, p) for n, p in enumerate(self.chances.tolist(), self.first) if p > 0)

    def at_least(self, value: int) -> float:
        return float(self.chances[max(value - self.first, 0) :].sum())

    def tally(self, stage: Callable[[int], K]) -> dict[K, float]:
        """Feed every value to a stage of the rules, and add up the chance of each answer."""
        chances: dict[K, float] = defaultdict(float)
        for value, chance in self.items():
            chances[stage(value)] += chance
        return dict(chances)

    def map(self, stage: Callable[[int], int]) -> "Distribution":
        return Distribution.of(self.tally(stage))

    def plot(self) -> Totals:
        shown = np.flatnonzero(self.chances > _TOO_SMALL_TO_PLOT)
        low, high = (int(shown[0]), int(shown[-1])) if len(shown) else (0, 0)
        return Totals(first=self.first + low, chances=self.chances[low : high + 1].tolist())
