"""The stages of every check: building its pool, rolling it and reporting it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...model import CombatantId
from ...results import Outcome
from .. import stats
from ..dice.pool import Modifier, Pool, assemble, dice_in, roll_pool
from ..dice.symbols import Score
from ..force import destiny
from ..registry import FfgPlay, Someone
from ..skills import Characteristic
from ..vehicles import crews
from . import modifiers, ratings, spending
from .modifiers import Circumstances
from .spending import Option

ROLL = "check"


class PoolParams(Circumstances):
    destiny: bool = False
    """The roller's side spends a Destiny Point to upgrade the pool."""
    opposing_destiny: bool = False
    """The other side spends a Destiny Point to upgrade the difficulty."""


class SkillParams(PoolParams):
    assistant: CombatantId | None = None
    """Lends a better characteristic or rank, or else a boost die."""


class CheckOutcome(Outcome):
    success: bool
    successes: int
    """Net; below zero for uncancelled failures."""
    advantages: int
    """Net; below zero for uncancelled Threat."""
    triumphs: int
    despairs: int
    light: int
    dark: int
    pool: dict[str, int]
    """How many of each die."""
    options: list[Option]
    """What the symbols can buy."""


@dataclass(frozen=True)
class Check:
    """A pool that is ready to roll. The odds are taken from here."""

    who: Someone | None
    pool: Pool
    flips: tuple[destiny.ForceSide, ...]


def build(
    play: FfgPlay,
    who: Someone | None,
    params: PoolParams,
    own: Iterable[Modifier],
    *,
    impossible: bool = False,
) -> Check:
    """Add the circumstances, the waiting dice and Destiny to a check's `own` modifiers."""
    parts = [*own, *modifiers.from_circumstances(who, params)]
    if who:
        parts += [*modifiers.take_waiting(who), *modifiers.take_passed_boosts(play, who)]
    ours = destiny.force_side(play, who)
    flips = []
    if impossible and params.destiny:
        play.forbid(
            "impossible", "An Impossible check allows no second Destiny Point. Leave it out."
        )
    if impossible:
        play.step("impossible", "Trying the impossible costs a Destiny Point")
    if impossible or params.destiny:
        flips.append(ours)
    if params.opposing_destiny:
        flips.append(destiny.OTHER[ours])
    for side in flips:
        destiny.require(play, side)
    parts += [
        Modifier("destiny", "Destiny Point", {"upgrade": int(params.destiny)}),
        Modifier(
            "destiny",
            "Opposing Destiny Point",
            {"difficulty_upgrade": int(params.opposing_destiny)},
        ),
    ]
    return Check(who, assemble(play, ROLL, modifiers.with_senses(who, parts)), tuple(flips))


def skill_dice(
    play: FfgPlay,
    who: Someone,
    skill: str,
    *names: str,
    based_on: Characteristic | None = None,
    assistant: str | None = None,
) -> list[Modifier]:
    """A combatant's own dice for a skill, with all that lastingly bears on it."""
    helper = play.combatant(assistant) if assistant else None
    if helper and (helper is who or stats.defeated(helper)):
        play.forbid("assistance", f"{helper.name} cannot assist with this. Name someone else.")
    elif helper:
        crews.require_ally(play, helper, "assistance")
    characteristic = based_on or ratings.characteristic_for(who, skill)
    return [
        *modifiers.from_skill(who, skill, characteristic, helper),
        *modifiers.bearing_on(play, who, skill, characteristic, *names),
    ]


def throw(play: FfgPlay, check: Check) -> Score:
    score = roll_pool(play, ROLL, check.pool, check.who)
    for side in check.flips:
        destiny.flip(play, side)
    return score


def verdict(score: Score, failed: str = "Failure") -> str:
    """Write "Success with Threat", naming only the weightiest of the other symbols."""
    left = score.symbols()
    rare: list[str] = [symbol for symbol in ("triumph", "despair") if symbol in left]
    named = rare or [symbol for symbol in ("advantage", "threat") if symbol in left]
    rest = " and ".join(symbol.title() for symbol in named)
    return ("Success" if score.success else failed) + (f" with {rest}" if rest else "")


def report(play: FfgPlay, check: Check, score: Score, lead: str = "") -> dict[str, Any]:
    """The fields of a `CheckOutcome`. The roller's symbols must have been banked."""
    result = "success" if score.success else "failure"
    return {
        "summary": f"{lead}: {result} ({score.words() or 'no symbols'})",
        "headline": verdict(score),
        "tone": result,
        "success": score.success,
        "successes": score.successes,
        "advantages": score.advantages,
        "triumphs": score.triumphs,
        "despairs": score.despairs,
        "light": score.light,
        "dark": score.dark,
        "pool": dice_in(check.pool),
        "options": spending.offer(play, check.who)
        if check.who
        else spending.listed_for_nobody(score),
    }
