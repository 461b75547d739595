"""Dice statistics for each roller, with a chi-squared test of fairness."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from typing_extensions import TypedDict

from .told import Told

# The usual floor for the chi-squared approximation to hold.
_EXPECTED_PER_FACE = 5
_Tosses = dict[tuple[int, str], Counter[int]]
"""How often each face came up, by sides and kind."""


class DieStatistics(TypedDict):
    sides: int
    count: int
    mean: float
    faces: list[int]
    """How often each face came up, from face 1."""
    p_value: float | None
    """The chance that fair dice would look at least this uneven. Null with too few tosses."""


class KindStatistics(DieStatistics):
    kind: str | None
    """For dice with symbols, as in `game.describe`. Null for all the numbered ones of that size."""


class Roller(TypedDict):
    id: str | None
    """Null for rolls that no combatant made."""
    name: str
    rolls: int
    dice: list[DieStatistics]
    """By number of sides alone."""
    kinds: list[KindStatistics]
    """The same dice, with each kind that has its own symbols kept apart."""


class Statistics(TypedDict):
    rollers: list[Roller]


def of(results: Iterable[Told], present: Mapping[str, str]) -> Statistics:
    rolls: Counter[str | None] = Counter()
    tosses: dict[str | None, _Tosses] = defaultdict(lambda: defaultdict(Counter))
    names: dict[str, str] = {}
    for result in results:
        names |= result.names
        for new in result.rolls.values():
            if new.roll["manual"] and "topped_up" not in new.roll:
                continue
            rolls[roller := new.roll.get("roller")] += new.is_whole
            for die in new.dice:
                if not die.get("fixed"):
                    kind = die["kind"] if "symbols" in die else ""
                    tosses[roller][die["sides"], kind][die["face"]] += 1
    names |= present
    return Statistics(
        rollers=[
            Roller(
                id=roller,
                name=names.get(roller, roller) if roller else "The table",
                rolls=count,
                dice=_by_sides(tosses[roller]),
                kinds=[
                    KindStatistics(**_die(sides, faces), kind=kind or None)
                    for (sides, kind), faces in sorted(tosses[roller].items())
                ],
            )
            for roller, count in rolls.most_common()
        ]
    )


def _by_sides(tosses: _Tosses) -> list[DieStatistics]:
    merged: dict[int, Counter[int]] = defaultdict(Counter)
    for (sides, _), faces in tosses.items():
        merged[sides] += faces
    return [_die(sides, faces) for sides, faces in sorted(merged.items())]


def _die(sides: int, seen: Counter[int]) -> DieStatistics:
    faces, count = [seen[face] for face in range(1, sides + 1)], seen.total()
    mean = sum(face * times for face, times in seen.items()) / count
    return DieStatistics(sides=sides, count=count, mean=mean, faces=faces, p_value=fairness(faces))


def fairness(faces: Sequence[int]) -> float | None:
    expected = sum(faces) / len(faces)
    if expected < _EXPECTED_PER_FACE or len(faces) < 2:
        return None
    return chi_squared_tail(sum((n - expected) ** 2 for n in faces) / expected, len(faces) - 1)


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """The closed form for whole degrees of freedom, with its terms summed through logarithms."""
    half = statistic / 2
    if half == 0:
        return 1.0
    odd = degrees % 2
    powers = (step + odd / 2 for step in range(degrees // 2))
    series = sum(math.exp(n * math.log(half) - half - math.lgamma(n + 1)) for n in powers)
    return min(series + odd * math.erfc(math.sqrt(half)), 1.0)
