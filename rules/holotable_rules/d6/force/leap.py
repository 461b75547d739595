"""The Super Leap power."""

import math
from typing import Annotated

from pydantic import Field

from ...dice.distributions import Odds
from ...model import CombatantId, Heading
from .. import points
from ..checks import pools
from ..checks.plain import CheckOutcome, checked, odds_against
from ..checks.ratings import rating
from ..dice.difficulty import at_level, level_name
from ..dice.pool import Pool
from ..dice.throw import WILD_ONE
from ..registry import Character, D6Play, method
from ..stats import character
from .powers import SUPER_LEAP, ForceParams, check_known, force_pool, levels_harder

_METERS_PER_LEVEL = 5


class LeapParams(ForceParams):
    meters: Annotated[float, Field(gt=0, le=500)]
    """The leap's length or height."""
    upward: bool = False
    """The leap goes up, so the token stays where it is."""
    heading: Heading | None = None
    toward: CombatantId | None = None


def _crouch(play: D6Play, params: LeapParams) -> tuple[Character, Pool, int]:
    who = character(play, params.actor)
    pools.require(play, "super_leap", "Super Leap")
    check_known(play, who, SUPER_LEAP)
    skill = rating(play, who, "control")
    pools.begin(play, who, params)
    level = max(math.ceil(params.meters / _METERS_PER_LEVEL) - 1, 0)
    play.step("super_leap", f"A leap of {params.meters:g} m is {level_name(level)}")
    pool = pools.commit(play, who, force_pool(play, who, skill, params), skill, params)
    return who, pool, at_level(level + levels_harder(play, who, params))


@method("d6.super_leap", actor="actor", rolls=("control",), choices=(points.POINTS, WILD_ONE))
def super_leap(play: D6Play, params: LeapParams) -> CheckOutcome:
    """Leap with the Force, on a control roll that is a level harder for each 5 meters."""
    toward = play.combatant(params.toward) if params.toward else None
    who, pool, needed = _crouch(play, params)
    outcome = checked(play, "control", pool, needed, f"{who.name} leaps {params.meters:g} m")
    if outcome.success and not params.upward:
        play.move(who, params.meters, heading=params.heading, toward=toward)
    return outcome


@super_leap.odds
def leap_odds(play: D6Play, params: LeapParams) -> Odds:
    _, pool, needed = _crouch(play, params)
    return odds_against(play, "control", pool, needed)
