"""Who is aboard a vehicle, and who acts for it."""

from ...engine.authority import check_carried
from ...errors import Refusal
from ...methods import RollParams
from ...model import CombatantId
from ...results import Outcome
from ...state.crews import Crews, Seats, pilot_in
from ...state.roster import Roster
from ...state.sides import PCS
from ..registry import Character, FfgPlay, Someone, Vehicle, method
from ..stats import is_vehicle


class FfgCrews(Crews[Character, Vehicle]):
    """Each character names the vehicle that they are aboard, and a vehicle names its pilot."""

    def seats(self, roster: Roster[Someone], vehicle: Vehicle) -> Seats:
        return {
            who.id: "pilot" if who.id == vehicle.status.pilot else "gunner"
            for who in roster.everyone()
            if not is_vehicle(who) and who.status.aboard == vehicle.id
        }

    def store(self, roster: Roster[Someone], vehicle: Vehicle, seats: Seats) -> None:
        for who in roster.everyone():
            if not is_vehicle(who) and (who.id in seats or who.status.aboard == vehicle.id):
                who.update(aboard=vehicle.id if who.id in seats else None)
        vehicle.update(pilot=pilot_in(seats))


CREWS = FfgCrews()
character, operator = CREWS.character, CREWS.operator


def vehicle_of(play: FfgPlay, who: Someone) -> Vehicle | None:
    """The vehicle that this combatant is, or is aboard."""
    found = who if is_vehicle(who) else play.find(who.status.aboard)
    return found if found and is_vehicle(found) else None


def crew(play: FfgPlay, vehicle: Vehicle) -> list[Someone]:
    """Everyone aboard. With no pilot, the vehicle itself stands for its nameless crew."""
    aboard = list(filter(None, map(play.find, CREWS.seats(play, vehicle))))
    return [vehicle, *aboard] if operator(play, vehicle) is vehicle else aboard


def require_ally(play: FfgPlay, who: Someone, rule: str) -> None:
    """A player may call only their own combatants and the PCs' side allies."""
    if not play.caller.controls(who.id) and play.game.side(play, who) != PCS:
        play.forbid(rule, f"{who.name} is not on the players' side. Name an ally, or ask the GM.")


class BoardParams(RollParams):
    actor: CombatantId
    vehicle: CombatantId | None = None
    """Leave out to step off."""
    pilot: bool | None = None
    """Take the helm. If left out, the actor does unless someone else has it."""


@method("ffg.board", actor="actor", while_down=True)
def board(play: FfgPlay, params: BoardParams) -> Outcome:
    """Put a character aboard a vehicle, to fly it or to fire its weapons, or take them off."""
    who = character(play, params.actor)
    check_carried(play, who)
    last = vehicle_of(play, who)
    vehicle = CREWS.vehicle(play, params.vehicle) if params.vehicle else None
    if vehicle and vehicle is not last and not play.caller.controls(vehicle.id):
        raise Refusal(
            "forbidden", f"You do not control {vehicle.name}. Ask the GM to let you aboard."
        )
    if last and last.status.pilot == who.id:
        last.update(pilot=None)
    who.update(aboard=vehicle.id if vehicle else None)
    if not vehicle:
        return Outcome(summary=f"{who.name} is on foot", headline="On foot")
    vacant = operator(play, vehicle) is vehicle
    if params.pilot and not vacant and not play.caller.controls(vehicle.id):
        raise Refusal("forbidden", f"{vehicle.name} has a pilot. Ask the GM to swap you in.")
    if vacant if params.pilot is None else params.pilot:
        vehicle.update(pilot=who.id)
        return Outcome(
            summary=f"{who.name} takes the helm of {vehicle.name}", headline="At the helm"
        )
    return Outcome(summary=f"{who.name} is aboard {vehicle.name}", headline="Aboard")
