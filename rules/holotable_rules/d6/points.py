"""Spending Character Points and Force Points."""

from typing import Literal

from ..engine.choices import Choice, Question
from ..errors import Refusal
from ..names import counted
from ..state.figures import Resource
from .economy import this_round, update_round
from .registry import Character, D6Play, Someone
from .stats import helpless, is_vehicle
from .status import MAX_COUNT

FORCE_POINTS = Resource("force_points", "Force Point", rule="force_point")
RESOURCES = (
    Resource("character_points", "Character Point"),
    FORCE_POINTS,
    Resource("dark_side_points", "Dark Side Point"),
)
SKILL_LIMIT = 2
HIGH_LIMIT = 5
"""For a specialization, a dodge or parry, and resisting damage."""


def _choice(name: str, roll: str, by: Literal["actor", "either"]) -> Choice[int]:
    description = f"The most Character Points to spend on {roll} that falls short."
    return Choice(name, description, range(HIGH_LIMIT + 1), by=by, telling=True)


POINTS = _choice("points", "an attack or a check", "actor")
DEFENSE_POINTS = _choice("defense_points", "a dodge, a parry or an opposing roll", "either")
RESIST_POINTS = _choice("resist_points", "a resistance to damage", "either")
HULL_POINTS = _choice("hull_points", "a hull roll", "either")


def available(play: D6Play, who: Someone) -> int:
    """The Character Points that may be spent now."""
    if is_vehicle(who) or _leans_on_the_force(who) or helpless(play, who):
        return 0
    return who.status.character_points


def spend(play: D6Play, who: Someone, count: int, credit: str | None = None) -> None:
    who = _with_points(who)
    who.gain(character_points=-count)
    update_round(who, spent_points=True)
    if credit and play.rules.invest_points:
        invested = min(who.status.invested.get(credit, 0) + count, MAX_COUNT)
        who.update(invested={**who.status.invested, credit: invested})


def buy(play: D6Play, who: Someone, count: int, limit: int, credit: str | None = None) -> None:
    """Spend points that a request declares ahead, or refuse."""
    if count:
        check_can_spend(play, who, count, limit)
        spend(play, who, count, credit)


def check_can_spend(play: D6Play, who: Someone, count: int, limit: int) -> None:
    who = _with_points(who)
    if count > limit:
        message = f"At most {limit} Character Points go on this roll. Spend {limit} or fewer."
        play.forbid("point_limit", message)
    if _leans_on_the_force(who):
        play.forbid(
            "force_point",
            f"{who.name} is drawing on the Force, which rules out Character Points this round. "
            "Roll without them.",
        )
    if count > (held := who.status.character_points):
        exact = f"{counted(held, 'Character Point')}. Spend no more than that"
        has = play.figure(who, exact, "too few Character Points")
        play.forbid("character_points", f"{who.name} has {has}.")


def use_force_point(play: D6Play, who: Someone) -> None:
    """Spend a Force Point, unless one is already in effect this round."""
    who = _with_points(who)
    if this_round(who).force_point:
        return
    check_no_points_spent(play, who)
    play.spend(who, FORCE_POINTS, "Roll without one.")
    who.gain(force_points_spent=1)
    update_round(who, force_point=True)


def check_no_points_spent(play: D6Play, who: Someone) -> None:
    if this_round(who).spent_points:
        play.forbid(
            "force_point",
            f"{who.name} has spent Character Points this round, which rules out a Force Point. "
            "Wait for the next round.",
        )


def _leans_on_the_force(who: Someone) -> bool:
    now = this_round(who)
    return now.force_point or now.called_dark_side


def _with_points(who: Someone) -> Character:
    if is_vehicle(who):
        message = f"{who.name}'s own crew has no points. Put a character aboard to spend some."
        raise Refusal("invalid_params", message)
    return who


def allowance(play: D6Play, choice: Choice[int], who: Someone) -> int | None:
    """The most points that an answer given ahead or for good would spend, if there is one."""
    options = {count: str(count) for count in choice.values}
    answer = play.assume(Question(choice, who, choice.description, options, -1))
    return None if answer < 0 else answer
