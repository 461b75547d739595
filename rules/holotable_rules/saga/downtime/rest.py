"""A night's rest, and a new day."""

from typing import Annotated

from pydantic import Field

from ...common.time import pass_time
from ...limits import MAX_COMBATANTS
from ...methods import RollParams
from ...model import CombatantId
from ...results import Outcome
from ...state import sides
from .. import stats
from ..registry import SagaPlay, Someone, method
from .healing import regained, restore

_REST_HOURS = 8


class PartyParams(RollParams):
    # Unlike the other games, an empty list means nobody.
    combatants: Annotated[tuple[CombatantId, ...], Field(max_length=MAX_COMBATANTS)] | None = None
    """Left out, every PC."""


def renew(who: Someone) -> None:
    """Give back what is limited to once a day."""
    who.update(second_winds=0, first_aid=False)
    who.renew("day")


@method("saga.rest", moves_time=True)
def rest(play: SagaPlay, params: PartyParams) -> Outcome:
    """Rest for eight hours, to clear the track, regain a hit point a level and start a new day."""
    party = sides.party(play, params.combatants)
    if play.encounter:
        play.forbid("rest", "Nobody can rest during an encounter. End it first.")
    pass_time(play, _REST_HOURS * 60)
    for who in party:
        renew(who)
        text = _rested(play, who)
        if not who.original.hidden:
            play.step("rest", f"{who.name} {text}")
    return Outcome(summary="Eight hours of rest pass", headline="Rest")


def _rested(play: SagaPlay, who: Someone) -> str:
    if who.has("dead") or (stats.is_machine(who) and stats.is_down(who)):
        return f"is {stats.health(who)}"
    if who.has("persistent"):
        return "has a persistent condition, and gains nothing until it is removed"
    who.update(condition_step=0)
    if stats.is_machine(who):
        return "clears the condition track, but regains hit points only by repair"
    healed = restore(who, max(who.sheet.level, 1))
    return f"regains {regained(play, who, healed)}: {stats.health(who)}"


@method("saga.new_day")
def new_day(play: SagaPlay, params: PartyParams) -> Outcome:
    """Renew what comes once a day, such as second winds and first aid. The clock does not move."""
    for who in sides.party(play, params.combatants):
        renew(who)
    return Outcome(summary="A new day: second winds and first aid return", headline="A new day")
