"""One d20 with its modifiers and perhaps a Force Point: rolled, or spread out for the odds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from ...dice.rolls import Die
from ...engine.choices import Choice, Question
from ...errors import Refusal
from .. import economy, stats
from ..checks.selectors import from_conditions
from ..force import points
from ..registry import SagaPlay, Someone
from ..skills import Skill
from . import modifiers
from .formula import Formula
from .modifiers import Modifier, Term

FORCE_POINT = Choice(
    "force_point",
    "Spend a Force Point on a roll that has fallen short by no more than its die can add.",
    ("no", "yes"),
    by="actor",
    telling=True,
)
TRIUMPH_BONUS = 10
MOST_FROM_DICE = 60
"""What the dice of conditions may add to one roll. It keeps the odds quick."""

ForcePoint = Literal["spent", "open", "closed"]
"""Declared before the roll; to be offered if it can matter; or neither."""


class Throw(NamedTuple):
    natural: int | None
    """The face, unless a rule set it."""
    total: int
    boosted: bool = False


Verdict = Callable[[Throw], object]
"""What a throw achieves. A Force Point is offered only if it could change this."""


@dataclass(frozen=True)
class D20:
    who: Someone
    modifiers: tuple[Modifier, ...]
    triumphs: bool = False
    """A natural 20 adds the Triumph bonus."""
    fixed: int | None = None
    force_point: ForcePoint = "closed"

    @cached_property
    def bonus(self) -> int:
        return modifiers.total(self.modifiers)

    @cached_property
    def extra(self) -> Formula:
        """Dice that conditions add."""
        dice = Formula(modifiers.dice_in(self.modifiers))
        if dice.highest > MOST_FROM_DICE:
            message = f"Conditions' dice may come to {MOST_FROM_DICE} at most. Remove some first."
            raise Refusal("limit", message)
        return dice

    def roll(self, play: SagaPlay, name: str, verdict: Verdict | None = None) -> Throw:
        hand, extra = play.hand(name, self.who), self.extra
        face = self.fixed or hand.draw("d20", 20)
        more, added = extra.toss(play, hand)
        throw = self._throw(face, added)
        dice = [Die(kind="d20", sides=20, face=face, counted=True), *more]
        if self.fixed:
            dice[0]["fixed"] = True
        triumph = Modifier("triumph", "Triumph", throw.total - face - added - self.bonus)
        whose = self.who.name if "." in name else ""
        modifiers.explain(play, hand.name, (*self.modifiers, triumph), whose)
        pool = str(Formula((Term(1, 20, 1), *extra.terms), self.bonus))
        natural = {"natural": face} if throw.natural else {}
        play.record(hand, self.who, pool, dice, throw.total, **natural)
        if not self._boosts(play, throw, verdict):
            return throw
        if self.force_point == "open":
            points.spend_force_point(play, self.who)
        number, sides = points.force_dice(self.who)
        faces = hand.draw_many("force_point", sides, number)
        best = faces.index(max(faces))
        dice += [
            Die(kind="force_point", sides=sides, face=face, counted=index == best)
            for index, face in enumerate(faces)
        ]
        throw = Throw(throw.natural, throw.total + faces[best], boosted=True)
        play.record(hand, self.who, pool, dice, throw.total, **natural)
        highest = "the highest of " if number > 1 else ""
        text = f"Force Point: {highest}{number}d{sides} adds {faces[best]}"
        play.step("force_points", text, roll=hand.name, dice=number)
        return throw

    def chances(
        self, play: SagaPlay, verdict: Verdict | None = None
    ) -> Iterator[tuple[Throw, float]]:
        """Every throw that `roll` can give, with its chance."""
        faces = [self.fixed] if self.fixed else range(1, 21)
        number, sides = points.force_dice(self.who)
        added = list(self.extra.dice_chances().items())
        for face, (more, share) in product(faces, added):
            throw, weight = self._throw(face, more), share / len(faces)
            if not self._boosts(play, throw, verdict):
                yield throw, weight
                continue
            for best in range(1, sides + 1):
                chance = (best**number - (best - 1) ** number) / sides**number
                yield Throw(throw.natural, throw.total + best, boosted=True), chance * weight

    def _throw(self, face: int, added: int) -> Throw:
        natural = None if self.fixed else face
        triumph = TRIUMPH_BONUS if self.triumphs and natural == 20 else 0
        return Throw(natural, face + added + self.bonus + triumph)

    def _boosts(self, play: SagaPlay, throw: Throw, verdict: Verdict | None) -> bool:
        if self.force_point != "open" or verdict is None:
            return self.force_point == "spent"
        number, sides = points.force_dice(self.who)
        if verdict(throw) == verdict(throw._replace(total=throw.total + sides)):
            return False
        text = f"{self.who.name} falls short with {throw.total}. Spend a Force Point?"
        adds = f"the highest of {number}d{sides}" if number > 1 else f"1d{sides}"
        options = {"no": "Keep the roll", "yes": f"Add {adds}"}
        return play.choose(Question(FORCE_POINT, self.who, text, options, "no")) == "yes"


def declare_force_point(play: SagaPlay, who: Someone, *, declared: bool) -> ForcePoint:
    """Spend a point that is declared ahead, or see whether one can follow the roll."""
    if declared:
        economy.require_free_action(play, who)
        points.spend_force_point(play, who)
        return "spent"
    can = points.has_force_point(who) and economy.has_free_actions(play, who)
    return "open" if can else "closed"


def skill_check(play: SagaPlay, who: Someone, skill: Skill, *more: Modifier) -> D20:
    names = (skill.name, skill.ability or skill.name, "check")
    return D20(
        who,
        (
            Modifier("skill", skill.title, skill.bonus),
            stats.track(who),
            *from_conditions(who, *names),
            *more,
        ),
        triumphs=play.rules.triumph,
    )
