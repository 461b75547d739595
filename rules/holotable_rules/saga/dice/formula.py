"""Dice as a sheet or a player writes them: `3d6+4`, `d20-1`, `6d10x2`, `(4d10+2)x2`."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from ...dice.distributions import Distribution
from ...dice.rolls import Die
from ...dice.tray import Hand
from ...limits import MAX_NAME, MAX_POOL
from ...model import Name
from ...play import AnyPlay
from ...state.participant import Anyone
from . import modifiers
from .modifiers import Modifier, Term

MAX_SIDES = 100
MAX_DICE_TOTAL = 10_000
MAX_BONUS = 100_000

_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "x", "*": "x", "%": "100"})
_MULTIPLIED = re.compile(r"\((?P<inner>[^()]+)\)(?:x(?P<factor>[0-9]+))?")
_TERM = re.compile(r"([+-]*)(?:([0-9]*)d([0-9]+)(?:x([0-9]+))?|([0-9]+))(?=[+-]|$)")


@dataclass(frozen=True)
class Formula:
    terms: tuple[Term, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.terms else ""
        return ("".join(map(str, self.terms)) + bonus).removeprefix("+")

    def dice_chances(self) -> Distribution:
        """The distribution of the dice, without the bonus."""
        total = Distribution.certain(0)
        for term in self.terms:
            total += Distribution.dice(term.number, term.sides).map(term.factor.__mul__)
        return total

    @property
    def highest(self) -> int:
        """How far the dice can move a total."""
        return sum(term.number * term.sides * abs(term.factor) for term in self.terms)

    def toss(self, play: AnyPlay, hand: Hand, kind: str = "plain") -> tuple[list[Die], int]:
        """The dice, and what they come to without the bonus."""
        dice: list[Die] = []
        total = 0
        for term in self.terms:
            faces = hand.draw_many(kind, term.sides, term.number)
            dice += [Die(kind=kind, sides=term.sides, face=face, counted=True) for face in faces]
            total += sum(faces) * term.factor
            if term.factor != 1:
                text = f"{str(term).removeprefix('+')}: {sum(faces)} x {term.factor}"
                play.step("dice", text, roll=hand.name, amount=sum(faces) * (term.factor - 1))
        return dice, total

    def roll(
        self, play: AnyPlay, name: str, roller: Anyone | None, more: Sequence[Modifier] = ()
    ) -> int:
        """Roll, record and explain the total, which includes `more`."""
        added = [modifiers.ad_hoc(self.bonus), *more]
        hand = play.hand(name, roller)
        bonus = modifiers.total(added)
        pool = str(Formula(self.terms, bonus))
        dice, total = self.toss(play, hand, "d20" if self.terms == (Term(1, 20, 1),) else "plain")
        total += bonus
        modifiers.explain(play, hand.name, added)
        natural = {"natural": dice[0]["face"]} if dice and dice[0]["kind"] == "d20" else {}
        play.record(hand, roller, pool, dice, total, **natural)
        return total


@functools.lru_cache(maxsize=1024)
def read(typed: str) -> Formula:
    """Read dice, or raise a `ValueError` that says what is wrong with them."""
    # Spaces may stand around a sign, but "3d6 4" must not become 3d64.
    text = re.sub(r"(?<![0-9\s])\s+|\s+(?![0-9\s])", "", typed.lower().translate(_SPELLINGS))
    factor = 1
    if whole := _MULTIPLIED.fullmatch(text):
        text, factor = whole["inner"], int(whole["factor"] or 1)
    parts = list(_TERM.finditer(text))
    if not parts or "".join(part[0] for part in parts) != text:
        raise ValueError(f'"{typed}" is not dice. Write them like 3d6+4, 6d10x2 or (4d10+2)x2')
    terms, bonus = [], 0
    for signs, number, sides, times, flat in (part.groups() for part in parts):
        signed = -factor if signs.count("-") % 2 else factor
        if flat:
            bonus += signed * int(flat)
        else:
            terms.append(Term(int(number or 1), int(sides), signed * int(times or 1)))
    return _bounded(Formula(tuple(terms), bonus), typed)


def _bounded(formula: Formula, typed: str) -> Formula:
    terms = formula.terms
    if not all(term.number and term.factor and 1 <= term.sides <= MAX_SIDES for term in terms):
        raise ValueError(f'"{typed}" needs at least one die, of 1 to {MAX_SIDES} sides')
    if sum(term.number for term in terms) > MAX_POOL:
        raise TooLarge(f"A roll has at most {MAX_POOL} dice")
    # The tidy form is what gets stored, and it has to be readable again.
    if len(str(formula)) > MAX_NAME:
        raise TooLarge(f"Dice are written in at most {MAX_NAME} characters")
    if formula.highest > MAX_DICE_TOTAL or abs(formula.bonus) > MAX_BONUS:
        raise TooLarge(f"Dice add up to at most {MAX_DICE_TOTAL}, and modifiers to {MAX_BONUS}")
    return formula


class TooLarge(ValueError):
    """Dice that can be read, but are past a limit."""


DiceText = Annotated[
    Name,
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
    AfterValidator(lambda text: str(read(text))),
]
"""A field that holds dice or a plain number, stored in its tidy form."""
