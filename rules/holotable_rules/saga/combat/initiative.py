"""Initiative, and the surprise round."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ...common.time import EntryParams, TurnOutcome, turn_outcome
from ...engine import timing, turns
from ...errors import Refusal
from ...limits import MAX_COMBATANTS
from ...model import CombatantId
from ...state.conditions import Moment
from ...state.table import Slot
from .. import economy, stats
from ..checks import naturals
from ..checks.opposed import roll_off
from ..dice import d20
from ..registry import SagaPlay, Someone, method
from ..skills import skill_of

_ROLLS = ("initiative", "tiebreak")


class StartParams(EntryParams):
    unaware: Annotated[tuple[CombatantId, ...], Field(max_length=MAX_COMBATANTS)] = ()
    """Who is caught unaware. The others then get a surprise round."""


def _slots(play: SagaPlay, entrants: Sequence[Someone]) -> list[Slot]:
    by_rank: dict[tuple[int, int], list[Someone]] = defaultdict(list)
    slots = []
    for who in entrants:
        if stats.is_down(who):
            slots.append(Slot(combatant=who.id, rank=(0, 0)))
            continue
        test = d20.skill_check(play, who, skill_of(who, "initiative"))
        throw = test.roll(play, f"initiative.{who.id}")
        naturals.follow_up(play, who, throw, "reaction")
        by_rank[throw.total, test.bonus].append(who)
        economy.refill(who)
    for rank, level in by_rank.items():
        faces = roll_off(play, level) if len(level) > 1 else {}
        slots += [Slot(combatant=who.id, rank=(*rank, *faces.get(who.id, ()))) for who in level]
    return slots


def _surprise(play: SagaPlay, entrants: Sequence[Someone], names: Sequence[str]) -> bool:
    unaware = list(map(play.combatant, names))
    for who in unaware:
        if who not in entrants:
            raise Refusal("invalid_params", f"{who.name} is unaware, but not among the combatants.")
    if not unaware or all(who in unaware for who in entrants):
        return False
    for who in entrants:
        who.add_condition(
            "surprised" if who in unaware else "surprise_round", timing.end_of_round(play)
        )
        if who in unaware:
            who.add_condition(
                "flat_footed", Moment(round=play.round + 1, turn=who.id, edge="start")
            )
    return True


@method("encounter.start", rolls=_ROLLS, moves_time=True)
def start(play: SagaPlay, params: StartParams) -> TurnOutcome:
    """Roll Initiative and begin the first turn."""
    entrants = turns.entrants(play, params.combatants, joining=False)
    surprise = _surprise(play, entrants, params.unaware)
    # The surprised have nothing to do in their round, so the GM need not click past them.
    idle = {who.id for who in entrants if surprise and who.has("surprised")}
    slots = _slots(play, entrants)
    turns.start(play, (one.but(state="done") if one.combatant in idle else one for one in slots))
    return turn_outcome(play, "Surprise round. " if surprise else "")


@method("encounter.join", rolls=_ROLLS)
def join(play: SagaPlay, params: EntryParams) -> TurnOutcome:
    """Roll Initiative for latecomers."""
    entrants = turns.entrants(play, params.combatants, joining=True)
    turns.join(play, _slots(play, entrants))
    return turn_outcome(play, f"Joining: {', '.join(who.name for who in entrants)}. ")
