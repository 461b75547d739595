"""The lesser actions of a turn, and the running of a vehicle."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ...common.time import ActorParams
from ...dice.distributions import Odds
from ...engine import timing
from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...methods import Params
from ...model import CombatantId, Name
from ...results import Outcome
from .. import economy, stats
from ..checks import naturals, skill_checks
from ..checks.skill_checks import CheckOutcome
from ..dice import d20, modifiers
from ..dice.d20 import D20, FORCE_POINT
from ..economy import TypedCost
from ..harm.damage import SHIELD_STEP
from ..registry import SagaPlay, method
from ..sheet import Bonus
from ..skills import skill_of
from ..status import Fighter
from . import weapons

_RECHARGE_DC = 20


class ActParams(ActorParams):
    action: TypedCost
    label: Name | None = None
    """What the combatant does: moving, drawing a weapon, reloading."""


@method("saga.act", actor="actor")
def act(play: SagaPlay, params: ActParams) -> Outcome:
    """Spend an action on something that needs no roll."""
    who = play.combatant(params.actor)
    economy.pay(play, who, params.action)
    action, label = economy.in_words(params.action), f": {params.label}" if params.label else ""
    summary = f"{who.name} takes a {action}{label}"
    return Outcome(summary=summary, headline=params.label or action.capitalize())


@method("saga.aim", actor="actor")
def aim(play: SagaPlay, params: ActorParams) -> Outcome:
    """Spend two swift actions so that the next shot at one target ignores cover."""
    who = play.combatant(params.actor)
    economy.pay(play, who, "swift", 2)
    who.add_condition("aiming", timing.next_turn(play, who, "end"))
    return Outcome(summary=f"{who.name} takes aim", headline="Aiming")


@method("saga.stand_up", actor="actor")
def stand_up(play: SagaPlay, params: ActorParams) -> Outcome:
    """Get up from prone, as a move action."""
    who = play.combatant(params.actor)
    if not who.has("prone"):
        play.forbid("prone", f"{who.name} is not prone, and need not stand up.")
    economy.pay(play, who, "move")
    who.remove_conditions("prone")
    return Outcome(summary=f"{who.name} stands up", headline="Stands up")


class RechargeParams(ActorParams):
    vehicle: CombatantId | None = None
    """The vehicle whose shields they are. Left out, the actor's own."""
    modifier: Bonus = 0
    force_point: bool = False
    """Spend a Force Point on the roll, whatever it shows."""


def _recharging(play: SagaPlay, params: RechargeParams) -> tuple[Fighter, D20]:
    who = play.combatant(params.actor)
    bearer = weapons.bearer_for(play, who, params.vehicle)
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
    throw = test.roll(play, "check", skill_checks.reaches(_RECHARGE_DC))
    success = throw.total >= _RECHARGE_DC
    if success:
        bearer.update(shield_rating=min(rating + SHIELD_STEP, full))
        play.step(
            "shields", f"{bearer.name}'s shield rating rises to {bearer.status.shield_rating}"
        )
    extension = naturals.follow_up(play, who, throw, "swift")
    lead = f"{who.name} recharges shields with {throw.total} against DC {_RECHARGE_DC}"
    return skill_checks.check_outcome(play, lead, throw, success, extension).but(dc=_RECHARGE_DC)


@recharge_shields.odds
def recharge_odds(play: SagaPlay, params: RechargeParams) -> Odds:
    return skill_checks.odds_to_reach(play, _recharging(play, params)[1], _RECHARGE_DC)


class CrewParams(Params):
    vehicle: CombatantId
    pilot: CombatantId | None = None
    """Left out, the vehicle flies on the skills and talents of its own sheet."""
    gunners: Annotated[tuple[CombatantId, ...], Field(max_length=MAX_TARGETS)] = ()
    """Who else may fire its weapons and recharge its shields."""


@method("saga.crew")
def crew(play: SagaPlay, params: CrewParams) -> Outcome:
    """Say who crews a vehicle, in place of whoever did."""
    vehicle = play.combatant(params.vehicle)
    if vehicle.kind != "vehicle":
        raise Refusal("invalid_params", f"{vehicle.name} is not a vehicle.")
    pilot = play.combatant(params.pilot) if params.pilot else None
    gunners = list(dict.fromkeys(map(play.combatant, params.gunners)))
    aboard = list(dict.fromkeys(filter(None, (pilot, *gunners))))
    for who in aboard:
        if who.kind == "vehicle":
            raise Refusal("invalid_params", f"{who.name} is a vehicle, and cannot be crew.")
    vehicle.update(pilot=pilot.id if pilot else None, gunners=tuple(who.id for who in gunners))
    names = ", ".join(who.name for who in aboard) or "nobody at the table"
    return Outcome(summary=f"{vehicle.name} is crewed by {names}", headline="Crew aboard")
