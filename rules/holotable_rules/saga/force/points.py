"""Force Points and Destiny Points."""

from typing import Annotated, Literal

from ...common.time import ActorParams
from ...engine import turns
from ...features.gathering import knows
from ...methods import Params
from ...model import AsTyped, CombatantId, Name
from ...names import counted
from ...results import Outcome
from ...state.figures import Resource
from .. import economy
from ..registry import SagaPlay, Someone, method
from ..status import OncePerEncounter, OncePerRound

FORCE_POINTS = Resource("force_points", "Force Point")
DESTINY_POINTS = Resource("destiny_points", "Destiny Point")


def force_dice(play: SagaPlay, who: Someone) -> tuple[int, int]:
    """The number and the sides of the dice whose highest a Force Point adds."""
    level = who.sheet.level
    return 1 + (level >= 8) + (level >= 15), 8 if knows(play, who, "strong_in_the_force") else 6


def has_force_point(who: Someone) -> bool:
    return who.status.force_points > 0 and "force_point" not in who.status.used_this_round


def spend_force_point(play: SagaPlay, who: Someone, *, to_survive: bool = False) -> None:
    if who.status.force_points and not to_survive and not has_force_point(who):
        play.forbid("force_points", f"{who.name} has spent a Force Point. Wait for the next round.")
    play.spend(who, FORCE_POINTS, "They return at a new level.")
    use_for_round(play, who, "force_point")


def use_for_round(play: SagaPlay, who: Someone, use: OncePerRound) -> None:
    if play.encounter:
        who.update(used_this_round=tuple(sorted({*who.status.used_this_round, use})))


def spend_destiny_point(play: SagaPlay, who: Someone) -> None:
    play.spend(who, DESTINY_POINTS, "A new level brings one.")


class PointParams(ActorParams):
    purpose: Name | None = None
    """What the point is spent on."""


@method("saga.force_point", actor="actor")
def force_point(play: SagaPlay, params: PointParams) -> Outcome:
    """Spend a Force Point on a power or a talent. To add to a roll, spend it with that roll."""
    who = play.combatant(params.actor)
    spend_force_point(play, who)
    purpose = f": {params.purpose}" if params.purpose else ""
    return Outcome(summary=f"{who.name} spends a Force Point{purpose}", headline="Force Point")


class DestinyParams(PointParams):
    use: Annotated[Literal["force_points", "act_out_of_turn", "other"], AsTyped]
    """Gain 3 Force Points, act at once, or anything that the GM applies by hand."""


@method("saga.destiny_point", actor="actor")
def destiny_point(play: SagaPlay, params: DestinyParams) -> Outcome:
    """Spend a Destiny Point. A critical hit or a miss is bought within the attack."""
    who = play.combatant(params.actor)
    spend_destiny_point(play, who)
    gain = f": {params.purpose}" if params.purpose else ""
    if params.use == "force_points":
        who.gain(force_points=3)
        gain = " and gains 3 Force Points"
    elif params.use == "act_out_of_turn":
        _act_now(play, who)
        gain = " and acts out of turn"
    return Outcome(summary=f"{who.name} spends a Destiny Point{gain}", headline="Destiny Point")


def _act_now(play: SagaPlay, who: Someone) -> None:
    if not turns.takes_part(play, who):
        play.forbid("encounter", f"{who.name} is in no turn order. Add them to an encounter first.")
        return
    once_per_encounter(play, who, "act_out_of_turn", "acted out of turn")
    who.remove_conditions("surprised")
    economy.refill(who)


def once_per_encounter(play: SagaPlay, who: Someone, use: OncePerEncounter, done: str) -> None:
    used = who.status.used_this_encounter
    if use in used:
        play.forbid(use, f"{who.name} has {done} in this encounter. It must end first.")
    if turns.takes_part(play, who):
        who.update(used_this_encounter=tuple(sorted({*used, use})))


class LevelParams(Params):
    target: CombatantId
    destiny: bool = False
    """The character has a destiny, and also gains a Destiny Point."""


@method("saga.new_level")
def new_level(play: SagaPlay, params: LevelParams) -> Outcome:
    """Give the points of the level now on the sheet: Force Points become 5 plus half of it."""
    who = play.combatant(params.target)
    level, held = who.sheet.level, who.status.destiny_points
    who.update(force_points=5 + level // 2)
    gains = counted(who.status.force_points, "Force Point")
    if params.destiny:
        who.update(destiny_points=min(held + 1, level))
        gains += f" and {counted(who.status.destiny_points, 'Destiny Point')}"
    reached = play.figure(who, f"level {level}, with {gains}", "a new level")
    return Outcome(summary=f"{who.name} reaches {reached}", headline="New level")
