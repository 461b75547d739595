"""One d20 with its modifiers and perhaps a Force Point: rolled, or spread out for the odds."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from ...dice.rolls import Die
from ...dice.tray import Hand
from ...engine.choices import Choice, Prospects, Question
from ...errors import Refusal
from ...features import gathering, paying
from ...features.situation import Held, Situation
from ...limits import MAX_AMOUNT
from .. import economy, stats
from ..checks.selectors import from_conditions
from ..features.bonuses import Scene, from_features, from_rules
from ..force import points
from ..registry import SagaPlay, Someone
from ..skills import Skill, skill_of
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
_AVERAGE = 10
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


def reaches(dc: int | None) -> Verdict | None:
    return None if dc is None else lambda throw: throw.total >= dc


class _Cast(NamedTuple):
    hand: Hand
    dice: list[Die]
    throw: Throw


@dataclass(frozen=True)
class D20:
    who: Someone
    modifiers: tuple[Modifier, ...]
    triumphs: bool = False
    """A natural 20 adds the Triumph bonus."""
    fixed: int | None = None
    force_point: ForcePoint = "closed"
    scene: Scene | None = None
    """For the features that can follow the die."""

    @cached_property
    def bonus(self) -> int:
        return modifiers.total(self.modifiers)

    @cached_property
    def extra(self) -> Formula:
        """Dice that conditions and features add."""
        dice = Formula(modifiers.dice_in(self.modifiers))
        if dice.highest > MOST_FROM_DICE:
            message = f"Conditions' dice may come to {MOST_FROM_DICE} at most. Remove some first."
            raise Refusal("limit", message)
        return dice

    def roll(self, play: SagaPlay, name: str, verdict: Verdict | None = None) -> Throw:
        cast = self._cast(play, name)
        added, reroll = self._second_chance(cast.throw, verdict, is_real=True)
        if reroll:
            again = self._cast(play, name)
            is_kept = reroll == "second" or again.throw.total > cast.throw.total
            cast = again if is_kept else cast
            play.step("reroll", f"{self.who.name} rolls again, and keeps {cast.throw.total}")
        hand, dice, throw = cast
        if added:
            modifiers.explain(play, hand.name, added)
            throw = throw._replace(total=throw.total + modifiers.total(added))
            self._record(play, _Cast(hand, dice, throw))
        if not self._boosts(play, throw, verdict):
            return throw
        if self.force_point == "open":
            points.spend_force_point(play, self.who)
        number, sides = self._force_dice(play, is_real=True)
        faces = hand.draw_many("force_point", sides, number)
        best = faces.index(max(faces))
        dice += [
            Die(kind="force_point", sides=sides, face=face, counted=index == best)
            for index, face in enumerate(faces)
        ]
        throw = Throw(throw.natural, throw.total + faces[best], boosted=True)
        self._record(play, _Cast(hand, dice, throw))
        highest = "the highest of " if number > 1 else ""
        text = f"Force Point: {highest}{number}d{sides} adds {faces[best]}"
        play.step("force_points", text, roll=hand.name, dice=number)
        return throw

    def chances(
        self, play: SagaPlay, verdict: Verdict | None = None
    ) -> Iterator[tuple[Throw, float]]:
        """Every throw that `roll` can give, with its chance."""
        for throw, weight in self._before_force_point(verdict).items():
            if not self._boosts(play, throw, verdict):
                yield throw, weight
                continue
            number, sides = self._force_dice(play, is_real=False)
            for best in range(1, sides + 1):
                chance = (best**number - (best - 1) ** number) / sides**number
                yield Throw(throw.natural, throw.total + best, boosted=True), chance * weight

    def _cast(self, play: SagaPlay, name: str) -> _Cast:
        hand = play.hand(name, self.who)
        face = self.fixed or hand.draw("d20", 20)
        more, added = self.extra.toss(play, hand)
        cast = _Cast(
            hand,
            [Die(kind="d20", sides=20, face=face, counted=True), *more],
            self._throw(face, added),
        )
        if self.fixed:
            cast.dice[0]["fixed"] = True
        triumph = Modifier("triumph", "Triumph", cast.throw.total - face - added - self.bonus)
        whose = self.who.name if "." in name else ""
        modifiers.explain(play, hand.name, (*self.modifiers, triumph), whose)
        self._record(play, cast)
        return cast

    def _record(self, play: SagaPlay, cast: _Cast) -> None:
        pool = str(Formula((Term(1, 20, 1), *self.extra.terms), self.bonus))
        natural = {"natural": cast.throw.natural} if cast.throw.natural else {}
        play.record(cast.hand, self.who, pool, cast.dice, cast.throw.total, **natural)

    def _before_force_point(self, verdict: Verdict | None) -> dict[Throw, float]:
        faces = [self.fixed] if self.fixed else range(1, 21)
        pairs = product(faces, self.extra.dice_chances().items())
        first = [(self._throw(face, more), share / len(faces)) for face, (more, share) in pairs]
        after: dict[Throw, float] = defaultdict(float)
        for throw, chance in first:
            added, reroll = self._second_chance(throw, verdict, is_real=False)
            for again, share in first if reroll else [(throw, 1)]:
                kept = again if reroll == "second" or again.total > throw.total else throw
                after[kept._replace(total=kept.total + modifiers.total(added))] += chance * share
        return after

    def _second_chance(
        self, throw: Throw, verdict: Verdict | None, *, is_real: bool
    ) -> tuple[list[Modifier], str | None]:
        """What features add to a roll that falls short, and which roll a reroll keeps."""
        if not (self.scene and throw.natural and gathering.has_any(self.scene, "rolled")):
            return [], None

        def helps(more: int) -> bool:
            # With nothing to beat, a roll falls short if it is below the average.
            if verdict is None:
                return (throw.natural or 0) <= _AVERAGE
            return verdict(throw) != verdict(Throw(max(throw.natural or 0, 2), throw.total + more))

        def worth(held: Held) -> bool | None:
            rules = [(held, one) for one in held.definition.clauses["rolled"]]
            if gathering.words_in(rules, "reroll"):
                return True
            return (
                (throw.natural != 1 or not scene.weapon)
                and helps(modifiers.total(from_rules(scene, rules)))
            ) or None

        if not helps(10**6):
            return [], None
        scene = self.scene.knowing(natural=throw.natural)
        lead = lambda: f"{self.who.name} rolls {throw.total}."  # noqa: E731
        scene = paying.offer(scene, "rolled", lead, paying=is_real, worth=worth, only_one=True)
        rules = gathering.counting(scene, "rolled")
        return from_rules(scene, rules), next(iter(gathering.words_in(rules, "reroll")), None)

    def _force_dice(self, play: SagaPlay, *, is_real: bool) -> tuple[int, int]:
        number, sides = points.force_dice(play, self.who)
        if self.scene:
            lead = lambda: f"{self.who.name} spends a Force Point."  # noqa: E731
            scene = paying.offer(
                self.scene, "force_point", lead, paying=is_real, worth=lambda _: False
            )
            number += gathering.number(scene, "force_point", explained=is_real)
        return min(max(number, 1), MAX_AMOUNT), sides

    def _throw(self, face: int, added: int) -> Throw:
        natural = None if self.fixed else face
        triumph = TRIUMPH_BONUS if self.triumphs and natural == 20 else 0
        return Throw(natural, face + added + self.bonus + triumph)

    def _boosts(self, play: SagaPlay, throw: Throw, verdict: Verdict | None) -> bool:
        if self.force_point != "open" or verdict is None:
            return self.force_point == "spent"
        number, sides = points.force_dice(play, self.who)
        if verdict(throw) == verdict(throw._replace(total=throw.total + sides)):
            return False
        text = f"{self.who.name} falls short with {throw.total}. Spend a Force Point?"
        adds = f"the highest of {number}d{sides}" if number > 1 else f"1d{sides}"
        options = {"no": "Keep the roll", "yes": f"Add {adds}"}

        def prospects() -> Prospects:
            rises = (throw._replace(total=throw.total + more) for more in range(1, sides + 1))
            short = sum(verdict(one) == verdict(throw) for one in rises)
            return Prospects("to be enough", {"yes": 1 - (short / sides) ** number})

        question = Question(FORCE_POINT, self.who, text, options, "no", prospects=prospects)
        return play.choose(question) == "yes"


def declare_force_point(play: SagaPlay, who: Someone, *, declared: bool) -> ForcePoint:
    """Spend a point that is declared ahead, or see whether one can follow the roll."""
    if declared:
        economy.require_free_action(play, who)
        points.spend_force_point(play, who)
        return "spent"
    can = points.has_force_point(who) and economy.has_free_actions(play, who)
    return "open" if can else "closed"


def skill_check(
    play: SagaPlay,
    who: Someone,
    skill: Skill,
    *more: Modifier,
    other: Someone | None = None,
    own: bool = False,
) -> D20:
    """With `own` it is the request's own roll, for which features are chosen and paid."""
    names = (skill.name, skill.ability or skill.name, "check")
    scene = Situation(play, who, other, {"skill": names[:2], "attack": ()})
    if own:
        scene = paying.declare(scene, "check")
    added = [
        Modifier("skill", skill.title, skill.bonus),
        stats.track(who),
        *from_conditions(who, *names),
        *more,
    ]
    if rules := gathering.counting(scene, "check"):
        added += from_rules(scene, rules, added)
        for name, held in gathering.words_in(rules, "instead").items():
            better = skill_of(who, name)
            added.append(
                Modifier(
                    held.id, f"{held.name}, with {better.title}", max(better.bonus - skill.bonus, 0)
                )
            )
    if own and other:
        added += from_features(paying.against(scene, other), "targeted")
    return D20(who, tuple(added), triumphs=play.rules.triumph, scene=scene)
