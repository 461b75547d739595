"""Bringing copies of templates to the table, and into the turn order."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ..engine import turns
from ..errors import Refusal
from ..limits import MAX_COMBATANTS, MAX_NAME
from ..methods import RollParams, common_method
from ..model import CombatantId, Meters, validate
from ..names import slug
from ..play import AnyPlay
from ..results import Outcome
from ..state.participant import Anyone
from ..state.sides import party
from ..state.status import Combatant
from ..state.templates import Group, Groups, free_names
from .combatants import check_room, read_status

_ROOM_FOR_A_NUMBER = 5


class SpawnParams(RollParams):
    entries: Annotated[Groups, Field(min_length=1)]
    """The earliest wave arrives now, and each later one gets a button."""
    start: bool = False
    """Roll initiative. If an encounter is running, they join it."""
    party: Annotated[list[CombatantId], Field(max_length=MAX_COMBATANTS)] | None = None
    """Who else starts the encounter. Left out, every player character who is not hidden."""
    meters: Meters | None = None
    """How far off they are. The console starts their attacks at that distance."""


class SpawnOutcome(Outcome):
    added: list[str]
    """The ids of the copies."""
    meters: float | None = None


def _copies(play: AnyPlay, group: Group) -> list[Anyone]:
    try:
        sheet = validate(play.game.sheets[group.kind], group.sheet, "sheet")
        status = read_status(play, play.game.statuses[group.kind], group.status)
    except Refusal as refusal:
        raise Refusal(refusal.kind, f"{group.name}: {refusal.message}") from None
    status = status.but(side=group.side or status.side)
    taken = {slug(word) for who in play.everyone() for word in (who.id, who.original.name)}
    names = free_names(group.name[: MAX_NAME - _ROOM_FOR_A_NUMBER], group.count, taken)
    return [
        play.put(Combatant(slug(name), name, group.kind, sheet, status, group.hidden))
        for name in names
    ]


def _listed(groups: Sequence[Group]) -> str:
    return ", ".join(one.name + f" ×{one.count}" * (one.count > 1) for one in groups)


def _offer_waves(play: AnyPlay, later: Sequence[Group], *, start: bool) -> None:
    for round_ in sorted({one.round for one in later}):
        wave = [one for one in later if one.round == round_]
        params = {"entries": [one.image() for one in wave], "start": start}
        play.offer(f"Round {round_}: bring in {_listed(wave)}", spawn.name, params, None)


def _roll_initiative(play: AnyPlay, params: SpawnParams, added: list[Anyone]) -> Outcome:
    others = (
        [] if play.encounter and params.party is None else party(play, params.party, hidden=False)
    )
    ids = dict.fromkeys(who.id for who in (*others, *added) if not turns.takes_part(play, who))
    method = play.game.methods["encounter.join" if play.encounter else "encounter.start"]
    outcome: Outcome = method.run(play, validate(method.params, {"combatants": [*ids]}))
    return outcome


@common_method("combatant.spawn", bookkeeping=True, includes="encounter.start")
def spawn(play: AnyPlay, params: SpawnParams) -> SpawnOutcome:
    """Add fresh, numbered copies of some templates, and roll initiative if asked."""
    first = min(one.round for one in params.entries)
    wave = [one for one in params.entries if one.round == first]
    check_room(play, sum(one.count for one in wave))
    copies = [(group, _copies(play, group)) for group in wave]
    added = [who for _, some in copies for who in some]
    # Naming someone hidden would keep the whole result from the players.
    seen = [pair for pair in copies if not pair[0].hidden] or copies
    names = [who.name for _, some in seen for who in some]
    said = f"{_listed([one for one, _ in seen])} arrive" if names[1:] else f"{names[0]} arrives"
    said += "" if params.meters is None else f", {params.meters:g} m away"
    _offer_waves(play, [one for one in params.entries if one.round > first], start=params.start)
    ids = [who.id for who in added]
    if not params.start:
        play.unused(params, "nobody rolls initiative", "party")
        return SpawnOutcome(summary=said, added=ids, meters=params.meters)
    begun = _roll_initiative(play, params, added)
    return SpawnOutcome(
        summary=f"{said}. {begun.summary}", headline=begun.headline, added=ids, meters=params.meters
    )
