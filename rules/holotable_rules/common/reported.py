"""Rolls made elsewhere, logged so that the overlay can show them."""

from typing import Annotated

from pydantic import Field

from ..dice.rolls import Die, Roll
from ..errors import Refusal
from ..methods import Params, common_method
from ..model import CombatantId, Model, Name
from ..names import ids_meant
from ..play import AnyPlay
from ..results import Outcome

Face = Annotated[int, Field(ge=0, le=10_000)]


class ReportedDie(Model):
    sides: Face
    face: Face
    kind: Name = "plain"
    counted: bool = True


class ReportParams(Params):
    actor: CombatantId | None = None
    speaker: Name | None = None
    """Who rolled, if it was no combatant of this table."""
    label: Name | None = None
    """What the roll was for."""
    pool: Name
    """The formula, as the VTT wrote it."""
    dice: Annotated[list[ReportedDie], Field(max_length=200)] = []
    total: Annotated[int, Field(ge=-(10**9), le=10**9)]


class ReportOutcome(Outcome):
    total: int


@common_method("roll.report", actor="actor", anyone=True, reported=True)
def report(play: AnyPlay, params: ReportParams) -> ReportOutcome:
    """Log a roll that a VTT's own sheet made. It changes nothing."""
    who = play.combatant(params.actor) if params.actor else None
    if params.speaker and not who:
        _check_speaker(play, params.speaker)
    dice = [Die(kind=d.kind, sides=d.sides, face=d.face, counted=d.counted) for d in params.dice]
    play.rolls["reported"] = roll = Roll(
        pool=params.pool, dice=dice, total=params.total, manual=True
    )
    if who:
        roll["roller"] = who.id
    name = who.name if who else params.speaker or "Someone"
    summary = f"{name} rolls {params.label or params.pool}: {params.total}"
    return ReportOutcome(summary=summary, headline=str(params.total), total=params.total)


def _check_speaker(play: AnyPlay, speaker: str) -> None:
    names = {who.id: who.original.name for who in play.everyone() if play.sees(who)}
    meant = ids_meant(speaker, names)
    if meant and not any(map(play.caller.controls, meant)):
        raise Refusal("forbidden", f"You do not control {names[meant[0]]}. Roll as yourself.")
