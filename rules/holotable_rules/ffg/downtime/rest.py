"""Nights of rest, and what a new encounter or a new day gives back."""

from typing import Annotated

from pydantic import Field

from ...common.time import PartyParams, pass_time
from ...engine.timing import DAY, HOUR
from ...names import counted
from ...results import Outcome
from ...state import sides
from .. import stats
from ..harm import wounds
from ..registry import FfgPlay, Someone, method

_NIGHT = 8 * HOUR


def party(play: FfgPlay, params: PartyParams) -> list[Someone]:
    return sides.party(play, params.combatants or None, hidden=False)


def start_afresh(who: Someone, *, new_day: bool) -> None:
    """Open again what can be done once an encounter and, on a new day, the stimpacks."""
    who.update(treated=False)
    if new_day:
        who.renew("day")
    if not stats.is_vehicle(who):
        who.update(recovered=False, stimpacks=0 if new_day else who.status.stimpacks)


class RestParams(PartyParams):
    nights: Annotated[int, Field(ge=1, le=365)] = 1


@method("ffg.rest", moves_time=True)
def rest(play: FfgPlay, params: RestParams) -> Outcome:
    """Rest: all strain goes, each night heals a wound, and the clock moves on."""
    if play.encounter:
        play.forbid("rest", "Nobody rests during an encounter. End it first.")
    resting = [who for who in party(play, params) if not stats.is_lost(who)]
    for who in resting:
        if who.has("doomed") or stats.criticals(who, "bleeding_out"):
            play.forbid("rest", f"{who.name} would not last the night. Treat that critical first.")
    pass_time(play, _NIGHT + DAY * (params.nights - 1))
    for who in resting:
        if stats.is_vehicle(who):
            wounds.mend(play, who, params.nights, "system_strain")
        else:
            wounds.mend(play, who, params.nights, "wounds")
            wounds.mend(play, who, who.status.strain, "strain")
        start_afresh(who, new_day=True)
    span = counted(params.nights, "night")
    return Outcome(summary=f"{span} of rest", headline="Rested")


@method("ffg.new_day")
def new_day(play: FfgPlay, params: PartyParams) -> Outcome:
    """Begin a new day with no rest: stimpacks work at full strength again."""
    for who in party(play, params):
        start_afresh(who, new_day=True)
    return Outcome(summary="A new day: stimpacks work at full strength again", headline="A new day")
