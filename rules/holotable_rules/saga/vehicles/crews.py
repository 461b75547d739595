"""Who crews a vehicle."""

from typing import Annotated

from pydantic import Field

from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...methods import Params
from ...model import CombatantId, Json
from ...results import Outcome
from ..registry import Fighter, SagaPlay, method


def bearer_for(play: SagaPlay, who: Fighter, vehicle: str | None) -> Fighter:
    """Whose weapons a combatant is using: their own, or those of a vehicle that they crew."""
    if vehicle is None:
        return who
    bearer = play.combatant(vehicle)
    if bearer.kind != "vehicle":
        raise Refusal("invalid_params", f"{bearer.name} is not a vehicle.")
    if not is_crew(who, bearer) and not play.caller.controls(bearer.id):
        raise Refusal("forbidden", f"Ask the GM to add {who.name} to the crew of {bearer.name}.")
    return bearer


def aboard(who: Fighter, bearer: Fighter) -> Json:
    """The params from which `bearer_for` finds this bearer."""
    return {} if bearer is who else {"vehicle": bearer.id}


def is_crew(who: Fighter, vehicle: Fighter) -> bool:
    return who.id in (vehicle.status.pilot, *vehicle.status.gunners)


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
