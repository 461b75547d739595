"""Die codes, such as 3D+2."""

import functools
import re
from dataclasses import dataclass
from typing import Annotated

from ...errors import Refusal
from ...limits import MAX_POOL
from .notation import AS_TEXT, DASHES, MAX_NOTATION, read_with, written_like

MAX_PIPS = 1_000
PIPS_PER_DIE = 3
_TERM = r"(?:([0-9]*) ?(d)6?|([0-9]+)(?: ?pips?)?)"
_SIGNED_TERM = re.compile(rf"([+-]?) ?{_TERM}")
_CODE = re.compile(rf"[+-]? ?{_TERM}(?: ?[+-] ?{_TERM})*")


@dataclass(frozen=True, slots=True)
class Code:
    """Dice and pips. In play pips stay pips: 3D+2 doubled is 6D+4."""

    dice: int = 0
    pips: int = 0

    @classmethod
    def from_pips(cls, pips: int) -> "Code":
        return cls(*divmod(pips, PIPS_PER_DIE))

    @property
    def in_pips(self) -> int:
        return self.dice * PIPS_PER_DIE + self.pips

    @property
    def signed(self) -> str:
        """As a modifier: "+1D", "-2"."""
        dice = f"{self.dice:+}D" if self.dice else ""
        return dice + (f"{self.pips:+}" if self.pips or not dice else "")

    def reduced(self, pips: int) -> "Code":
        """A rating that has lost some pips, down to nothing."""
        return Code.from_pips(max(self.in_pips - pips, 0)) if pips else self

    def __add__(self, other: "Code") -> "Code":
        return Code(self.dice + other.dice, self.pips + other.pips)

    def __neg__(self) -> "Code":
        return Code(-self.dice, -self.pips)

    def __bool__(self) -> bool:
        return bool(self.dice or self.pips)

    def __str__(self) -> str:
        return written(self.dice, self.pips)


def written(dice: int, pips: int) -> str:
    return f"{dice}D{pips:+}" if pips else f"{dice}D"


NO_DICE = Code()


@functools.lru_cache(maxsize=2048)
def parse_code(text: str) -> Code:
    """Read "3D+2", " 3d6 + 2 ", "-1D" or "+1". A bare number is pips."""
    tidy = " ".join(text.translate(DASHES).lower().split())
    if len(tidy) > MAX_NOTATION:
        raise Refusal("limit", f"A die code has at most {MAX_NOTATION} characters.")
    if not _CODE.fullmatch(tidy):
        raise Refusal("invalid_params", f'"{text}" is not a die code. Write it like 3D+2.')
    dice = pips = 0
    for sign, count, is_dice, number in _SIGNED_TERM.findall(tidy):
        if is_dice:
            dice += int(sign + (count or "1"))
        else:
            pips += int(sign + number)
    if abs(dice) > MAX_POOL or abs(pips) > MAX_PIPS:
        raise Refusal("limit", f"A die code has at most {MAX_POOL} dice and {MAX_PIPS} pips.")
    return Code(dice, pips)


def parse_bonus(text: str) -> Code:
    code = parse_code(text)
    if code.dice < 0 or code.in_pips < 0:
        raise Refusal("invalid_params", f'"{text}" is below zero. Write it like 1D+2.')
    return code


def parse_rating(text: str) -> Code:
    code = parse_bonus(text)
    if code and "d" not in text.lower():
        raise Refusal("invalid_params", f'"{text}" has no D in it. Write it like 3D or 3D+2.')
    return code


DieCode = Annotated[Code, read_with(parse_rating), AS_TEXT, written_like("3D+2", "4D")]
"""A skill, an attribute or the like."""
Bonus = Annotated[Code, read_with(parse_bonus), AS_TEXT, written_like("1D+2", "+2")]
"""What gear adds: it may be pips alone."""
CodeModifier = Annotated[Code, read_with(parse_code), AS_TEXT, written_like("+1D", "-2")]
