"""Bonuses and penalties, each with the reason that a result gives for it."""

from collections.abc import Iterable
from typing import NamedTuple

from ...play import AnyPlay
from ...state.status import Status


class Modifier(NamedTuple):
    rule: str
    text: str
    amount: int

    def __str__(self) -> str:
        return f"{self.text} {self.amount:+}"


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def explain(play: AnyPlay, roll: str, modifiers: Iterable[Modifier]) -> None:
    for modifier in modifiers:
        if modifier.amount:
            play.step(modifier.rule, str(modifier), roll=roll, amount=modifier.amount)


def itemised(label: str, base: int, modifiers: Iterable[Modifier]) -> str:
    """Write "Reflex 17, cover +5"."""
    return ", ".join([f"{label} {base}", *(str(one) for one in modifiers if one.amount)])


def ad_hoc(amount: int) -> Modifier:
    return Modifier("modifier", "Modifier", amount)


def from_conditions(status: Status, *names: str, general: bool = True) -> list[Modifier]:
    """What the GM's own conditions add to a roll or a score that goes by `names`."""
    found = status.modifiers(*names, general=general)
    return [Modifier("condition", label, int(amount)) for label, amount in found]
