"""Gaining Dark Side Points, and calling on the dark side."""

from ...common.time import ActorParams
from ...names import counted
from .. import economy, points
from ..checks.plain import CheckOutcome, checked
from ..checks.pools import skill_pool
from ..checks.ratings import control_or, trained
from ..dice.difficulty import EASY, MODERATE, at_level
from ..dice.throw import WILD_ONE, roll_table
from ..registry import Character, D6Play, method
from ..skills import FORCE_SKILLS
from ..stats import character, in_encounter

_PER_EARLIER_CALL = 3
_NO_HARM_MEANT = 2


def is_sensitive(who: Character) -> bool:
    return who.sheet.force_sensitive or any(trained(who, skill) for skill in FORCE_SKILLS)


def taint(play: D6Play, who: Character, count: int) -> str:
    """Give Dark Side Points, with the roll against turning. Returns what happened, in words."""
    who.gain(dark_side_points=count)
    who.update(atonement=0)
    said = f"{who.name} gains {counted(count, 'Dark Side Point')}"
    if who.has("dark_side"):
        return said
    total = who.status.dark_side_points
    limit = play.figure(who, str(total), "their Dark Side Points")
    why = f"{who.name} turns on a roll below {limit}"
    if roll_table(play, f"dark_side.{who.id}", 1, why, who) >= total:
        return said
    who.add_condition("dark_side")
    return f"{said} and turns to the dark side"


class CallParams(ActorParams):
    harmless: bool = False
    """The caller means no harm, which makes it two levels harder."""


@method("d6.call_dark_side", actor="actor", rolls=("check", "dark_side"), choices=(WILD_ONE,))
def call_dark_side(play: D6Play, params: CallParams) -> CheckOutcome:
    """Call on the dark side for a Force Point to use at once. It always costs a Dark Side Point."""
    who = character(play, params.actor)
    points.check_no_points_spent(play, who)
    level = (EASY if is_sensitive(who) else MODERATE) + _NO_HARM_MEANT * params.harmless
    needed = at_level(level) + _PER_EARLIER_CALL * who.status.dark_side_calls
    pool = skill_pool(play, who, control_or(play, who, "perception"))
    pool.point_limit = 0
    outcome = checked(play, "check", pool, needed, f"{who.name} calls on the dark side")
    who.gain(dark_side_calls=1)
    economy.update_round(who, called_dark_side=True)
    if outcome.success and in_encounter(play, who):
        economy.update_round(who, force_point=True)
        play.step("dark_side", f"{who.name}'s own dice are doubled for this round")
    elif outcome.success:
        who.gain(force_points=1)
        play.step("dark_side", f"{who.name} gains a Force Point, to spend on the next roll")
    return outcome.but(summary=f"{outcome.summary}. {taint(play, who, 1)}")
