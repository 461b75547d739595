"""Recharging the shields of a vehicle or a droid."""

from dataclasses import replace

from ...common.time import ActorParams
from ...dice.distributions import Odds
from ...model import CombatantId
from .. import economy, stats
from ..checks import naturals, skill_checks
from ..checks.skill_checks import CheckOutcome
from ..dice import d20, modifiers
from ..dice.d20 import D20, FORCE_POINT
from ..harm.damage import SHIELD_STEP
from ..registry import SagaPlay, Someone, method
from ..sheet import Bonus
from ..skills import skill_of
from . import crews

_RECHARGE_DC = 20


class RechargeParams(ActorParams):
    vehicle: CombatantId | None = None
    """The vehicle whose shields they are. Left out, the actor's own."""
    modifier: Bonus = 0
    force_point: bool = False
    """Spend a Force Point on the roll, whatever it shows."""


def _recharging(play: SagaPlay, params: RechargeParams) -> tuple[Someone, D20]:
    who = play.combatant(params.actor)
    bearer = crews.bearer_for(play, who, params.vehicle)
    if stats.shield_rating(bearer) >= bearer.sheet.shield_rating:
        play.forbid("shields", f"{bearer.name} has no drained shields to recharge.")
    is_droid = bearer is who and who.sheet.nature == "droid"
    skill = skill_of(who, "endurance" if is_droid else "mechanics")
    test = d20.skill_check(play, who, skill, modifiers.ad_hoc(params.modifier))
    force_point = d20.declare_force_point(play, who, declared=params.force_point)
    return bearer, replace(test, force_point=force_point)


@method("saga.recharge_shields", actor="actor", rolls=("check",), choices=(FORCE_POINT,))
def recharge_shields(play: SagaPlay, params: RechargeParams) -> CheckOutcome:
    """Three swift actions and DC 20 Mechanics, or a droid's Endurance, restore 5 shield rating."""
    bearer, test = _recharging(play, params)
    who, rating, full = test.who, stats.shield_rating(bearer), bearer.sheet.shield_rating
    economy.pay(play, who, "swift", 3)
    throw = test.roll(play, "check", d20.reaches(_RECHARGE_DC))
    success = throw.total >= _RECHARGE_DC
    if success:
        bearer.update(shield_rating=min(rating + SHIELD_STEP, full))
        to = play.figure(bearer, f" to {bearer.status.shield_rating}", "")
        play.step("shields", f"{bearer.name}'s shield rating rises{to}")
    extension = naturals.follow_up(play, who, throw, "swift")
    skill_checks.follow(test, throw, success)
    lead = f"{who.name} recharges shields with {throw.total} against DC {_RECHARGE_DC}"
    return skill_checks.check_outcome(play, lead, throw, success, extension).but(dc=_RECHARGE_DC)


@recharge_shields.odds
def recharge_odds(play: SagaPlay, params: RechargeParams) -> Odds:
    return skill_checks.odds_to_reach(play, _recharging(play, params)[1], _RECHARGE_DC)
