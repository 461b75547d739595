"""Bonuses and penalties, each with the reason that a result gives for it."""

from collections.abc import Iterable
from typing import NamedTuple

from ...play import AnyPlay


class Term(NamedTuple):
    number: int
    sides: int
    factor: int
    """What the dice are multiplied by; negative where they are taken off."""

    def __str__(self) -> str:
        times = f"x{abs(self.factor)}" if abs(self.factor) > 1 else ""
        return f"{'-' if self.factor < 0 else '+'}{self.number}d{self.sides}{times}"


class Modifier(NamedTuple):
    rule: str
    text: str
    amount: int
    dice: tuple[Term, ...] = ()

    def __str__(self) -> str:
        return f"{self.text} {self.amount:+}"


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def dice_in(modifiers: Iterable[Modifier]) -> tuple[Term, ...]:
    return tuple(term for modifier in modifiers for term in modifier.dice)


def explain(play: AnyPlay, roll: str, modifiers: Iterable[Modifier], whose: str = "") -> None:
    """`whose` names the steps where several make the same roll."""
    lead = f"{whose}: " if whose else ""
    for one in modifiers:
        if one.dice:
            text, dice = "".join(map(str, one.dice)), sum(term.number for term in one.dice)
            play.step(one.rule, f"{lead}{one.text} {text}", roll=roll, dice=dice)
        if one.amount:
            play.step(one.rule, f"{lead}{one}", roll=roll, amount=one.amount)


def itemised(label: str, base: int, modifiers: Iterable[Modifier]) -> str:
    """Write "Reflex 17, cover +5"."""
    return ", ".join([f"{label} {base}", *(str(one) for one in modifiers if one.amount)])


def ad_hoc(amount: int) -> Modifier:
    return Modifier("modifier", "Modifier", amount)
