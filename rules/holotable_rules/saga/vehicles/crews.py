"""Who crews a vehicle."""

from typing import Annotated

from pydantic import Field

from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...methods import Params
from ...model import CombatantId, Json
from ...results import Outcome
from ...state.crews import Crews, Seats, pilot_in
from ...state.roster import Roster
from ..registry import SagaPlay, Someone, method


class SagaCrews(Crews[Someone, Someone]):
    def seats(self, roster: Roster[Someone], vehicle: Someone) -> Seats:
        gunners: Seats = dict.fromkeys(vehicle.status.gunners, "gunner")
        return {**gunners, vehicle.status.pilot: "pilot"} if vehicle.status.pilot else gunners

    def store(self, roster: Roster[Someone], vehicle: Someone, seats: Seats) -> None:
        # A pilot who was listed among the gunners as well stays so.
        gunners = (key for key in seats if seats[key] == "gunner" or key in vehicle.status.gunners)
        vehicle.update(pilot=pilot_in(seats), gunners=tuple(gunners))


CREWS = SagaCrews()


def bearer_for(play: SagaPlay, who: Someone, vehicle: str | None) -> Someone:
    """Whose weapons a combatant is using: their own, or those of a vehicle that they crew."""
    if vehicle is None:
        return who
    bearer = CREWS.vehicle(play, vehicle)
    if who.id not in CREWS.seats(play, bearer) and not play.caller.controls(bearer.id):
        raise Refusal("forbidden", f"Ask the GM to add {who.name} to the crew of {bearer.name}.")
    return bearer


def bearer_params(who: Someone, bearer: Someone) -> Json:
    """The params from which `bearer_for` finds this bearer."""
    return {} if bearer is who else {"vehicle": bearer.id}


class CrewParams(Params):
    vehicle: CombatantId
    pilot: CombatantId | None = None
    """Left out, the vehicle flies on the skills and talents of its own sheet."""
    gunners: Annotated[tuple[CombatantId, ...], Field(max_length=MAX_TARGETS)] = ()
    """Who else may fire its weapons and recharge its shields."""


@method("saga.crew")
def crew(play: SagaPlay, params: CrewParams) -> Outcome:
    """Say who crews a vehicle, in place of whoever did."""
    vehicle = CREWS.vehicle(play, params.vehicle)
    pilot = play.combatant(params.pilot) if params.pilot else None
    gunners = list(dict.fromkeys(map(play.combatant, params.gunners)))
    aboard = list(dict.fromkeys(filter(None, (pilot, *gunners))))
    for who in aboard:
        if who.kind == "vehicle":
            raise Refusal("invalid_params", f"{who.name} is a vehicle, and cannot be crew.")
    vehicle.update(pilot=pilot.id if pilot else None, gunners=tuple(who.id for who in gunners))
    names = ", ".join(who.name for who in aboard) or "nobody at the table"
    return Outcome(summary=f"{vehicle.name} is crewed by {names}", headline="Crew aboard")
