"""A pool of dice, with the reason for each part of it."""

from dataclasses import dataclass, field

from ...errors import Refusal
from ...limits import MAX_POOL
from ..registry import Scene, Someone
from .codes import Code

CAP = 5
SURPLUS_DIE = 4
MAX_DICE = 3 * MAX_POOL

Reason = tuple[str, str, int, int]
"""A rule, a text, and the dice and the points that it adds."""


@dataclass(slots=True)
class Pool:
    """All that is known of a roll before the dice fall. Rolls and odds both start here."""

    label: str
    roller: Someone | None = None
    dice: int = 0
    pips: int = 0
    reasons: list[Reason] = field(default_factory=list)
    fixed_six: bool = False
    halved: bool = False
    is_value: bool = False
    """A soak value or a given amount: listed among the rolls only if dice join it."""
    points: int = 0
    """Character Point dice bought before the roll."""
    point_limit: int = 0
    credit: str | None = None
    """The skill in which spent points are invested."""
    scene: Scene | None = None
    """For a skill or an attribute: the roll as the roller's features see it."""
    theirs: Scene | None = None
    """And as those of its target do."""

    def add(self, rule: str, text: str, code: Code) -> None:
        """Add the pool's first part, or a modifier that is not nothing."""
        if not self.reasons:
            self.explain(rule, f"{text}: {code if code.dice else code.pips}", code.dice, code.pips)
        elif code:
            self.explain(rule, f"{text}: {code.signed}", code.dice, code.pips)

    def explain(self, rule: str, text: str, dice: int = 0, pips: int = 0) -> None:
        self.dice += dice
        self.pips += pips
        self.reasons.append((rule, text, dice, pips))

    def close(self, *, capped: bool) -> None:
        """Apply the bounds, which come after every modifier."""
        if self.dice < 0:
            self.explain("no_dice", "The penalties leave no dice to roll", -self.dice)
        self.is_value = self.is_value and not self.dice
        if self.dice > MAX_DICE:
            raise Refusal("limit", f"A roll has at most {MAX_DICE} dice, with all its modifiers.")
        if capped and (surplus := self.dice - CAP) > 0:
            bonus = surplus * SURPLUS_DIE
            self.explain("five_dice_cap", f"{surplus}D over {CAP}D: +{bonus}", -surplus, bonus)

    @property
    def code(self) -> Code:
        return Code(self.dice, self.pips)

    @property
    def has_fixed_six(self) -> bool:
        return self.fixed_six and self.dice > 1

    @property
    def plain_dice(self) -> int:
        """The dice that are neither the Wild Die nor fixed."""
        return max(self.dice - 1 - self.has_fixed_six, 0)

    def total(self, faces: int) -> int:
        total = faces + self.pips
        return total // 2 if self.halved else total


def pool_of(label: str, code: Code, roller: Someone | None = None, rule: str = "code") -> Pool:
    pool = Pool(label, roller)
    pool.add(rule, label[:1].upper() + label[1:], code)
    return pool
