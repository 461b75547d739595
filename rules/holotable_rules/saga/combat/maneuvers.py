"""The lesser actions of a turn."""

from ...common.time import ActorParams
from ...engine import timing
from ...model import Name
from ...results import Outcome
from .. import economy
from ..economy import TypedCost
from ..registry import SagaPlay, method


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
