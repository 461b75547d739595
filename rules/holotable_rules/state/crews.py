"""Who is aboard which vehicle. Each game stores that in its own way."""

from collections.abc import Mapping
from typing import Generic, Literal, TypeVar, cast

from ..errors import Refusal
from .participant import Anyone
from .roster import Roster

CrewRole = Literal["pilot", "gunner", "passenger"]
Seats = Mapping[str, CrewRole]
CharacterT = TypeVar("CharacterT", bound=Anyone)
VehicleT = TypeVar("VehicleT", bound=Anyone)


def next_role(seats: Seats) -> CrewRole:
    """The first aboard pilots, and the rest are gunners."""
    return "gunner" if "pilot" in seats.values() else "pilot"


def pilot_in(seats: Seats) -> str | None:
    return next((key for key, role in seats.items() if role == "pilot"), None)


class Crews(Generic[CharacterT, VehicleT]):
    """A game that has crews overrides `seats` and `store`. The rest follows from those."""

    def seats(self, roster: Roster[CharacterT | VehicleT], vehicle: VehicleT) -> Seats:
        return {}

    def store(self, roster: Roster[CharacterT | VehicleT], vehicle: VehicleT, seats: Seats) -> None:
        raise Refusal("invalid_params", "The vehicles of this game have no crews.")

    def as_character(self, who: CharacterT | VehicleT) -> CharacterT:
        if who.kind == "vehicle":
            raise Refusal("invalid_params", f"{who.name} is a vehicle. Name a character.")
        return cast(CharacterT, who)

    def character(self, roster: Roster[CharacterT | VehicleT], typed: str) -> CharacterT:
        return self.as_character(roster.combatant(typed))

    def vehicle(self, roster: Roster[CharacterT | VehicleT], typed: str) -> VehicleT:
        who = roster.combatant(typed)
        if who.kind != "vehicle":
            raise Refusal("invalid_params", f"{who.name} is not a vehicle.")
        return cast(VehicleT, who)

    def vehicles(self, roster: Roster[CharacterT | VehicleT]) -> list[VehicleT]:
        return [cast(VehicleT, one) for one in roster.everyone() if one.kind == "vehicle"]

    def aboard(self, roster: Roster[CharacterT | VehicleT], vehicle: VehicleT) -> list[CharacterT]:
        """The crew, pilot first."""
        seats = self.seats(roster, vehicle)
        crew = map(roster.find, sorted(seats, key=lambda key: seats[key] != "pilot"))
        return [cast(CharacterT, who) for who in crew if who and who.kind != "vehicle"]

    def rides(self, roster: Roster[CharacterT | VehicleT], who: Anyone) -> list[VehicleT]:
        return [one for one in self.vehicles(roster) if who.id in self.seats(roster, one)]

    def ride_of(self, roster: Roster[CharacterT | VehicleT], who: Anyone) -> VehicleT | None:
        return next(iter(self.rides(roster, who)), None)

    def operator(
        self, roster: Roster[CharacterT | VehicleT], who: CharacterT | VehicleT
    ) -> CharacterT | VehicleT:
        """Who acts for a combatant: a vehicle's pilot if it has one, or else the combatant."""
        if who.kind != "vehicle":
            return who
        pilot = roster.find(pilot_in(self.seats(roster, cast(VehicleT, who))))
        return pilot if pilot and pilot.kind != "vehicle" else who

    def vacate(self, roster: Roster[CharacterT | VehicleT], vehicle: VehicleT, who: Anyone) -> None:
        if who.id in (seats := self.seats(roster, vehicle)):
            self.store(roster, vehicle, {key: seats[key] for key in seats if key != who.id})

    def unseat(self, roster: Roster[CharacterT | VehicleT], who: Anyone) -> None:
        for vehicle in self.vehicles(roster):
            self.vacate(roster, vehicle, who)
