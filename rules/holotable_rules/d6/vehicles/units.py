"""Who does a job, and the vehicle in which they do it."""

from typing import NamedTuple

from ...errors import Refusal
from ..checks.ratings import Rating, rating
from ..registry import Character, D6Play, Someone, Vehicle
from ..stats import CREWS, helpless, is_vehicle, vehicle
from ..status import Role

_PILOTING = {
    "walker": "walker operation",
    "starfighter": "starfighter piloting",
    "capital": "capital ship piloting",
    "death_star": "capital ship piloting",
}


class Unit(NamedTuple):
    operator: Someone
    """Who rolls: a character, or the vehicle itself for its own crew."""
    craft: Vehicle | None = None

    @property
    def body(self) -> Someone:
        """What moves, and what is hit."""
        return self.craft or self.operator

    @property
    def name(self) -> str:
        if self.craft and self.craft is not self.operator:
            return f"{self.operator.name} ({self.craft.name})"
        return self.operator.name


def unit_of(play: D6Play, who: Someone, role: Role = "pilot") -> Unit:
    """A character on foot, or a vehicle with whoever it remembers in that role."""
    if not is_vehicle(who):
        return Unit(who)
    crew = CREWS.aboard(play, who)
    fit = [one for job in (role, "pilot") for one in crew if who.status.crew[one.id] == job]
    fit.sort(key=lambda one: (helpless(play, one) is not None, not play.caller.controls(one.id)))
    return Unit(fit[0] if fit else who, who)


def piloted(play: D6Play, who: Someone) -> Vehicle | None:
    """The vehicle whose controls a character has."""
    ride = None if is_vehicle(who) else CREWS.ride_of(play, who)
    return ride if ride and ride.status.crew[who.id] == "pilot" else None


def acting_unit(play: D6Play, actor: str, craft_name: str | None, role: Role = "pilot") -> Unit:
    """The unit that a request acts with. Naming a vehicle takes that post in it."""
    who = play.combatant(actor)
    if not craft_name or play.combatant(craft_name) is who:
        unit = unit_of(play, who, role)
        if not play.caller.controls(unit.operator.id):
            raise Refusal(
                "forbidden", f"{who.name} is in someone else's hands. Name your own actor."
            )
        return unit
    craft = vehicle(play, craft_name)
    if role == "pilot" or who.id not in craft.status.crew:
        seat(play, who, craft, role)
    return Unit(who, craft)


def seat(play: D6Play, who: Someone, craft: Vehicle, role: Role) -> None:
    """Put a character aboard. A new pilot makes a passenger of the old one."""
    if is_vehicle(who):
        raise Refusal("invalid_params", f"{who.name} is a vehicle, and cannot crew another.")
    if craft.status.crew.get(who.id) == role:
        return
    _check_welcome(play, who, craft, role)
    CREWS.unseat(play, who)
    others = {
        key: "passenger" if job == role == "pilot" else job
        for key, job in craft.status.crew.items()
    }
    craft.update(crew={**others, who.id: role})


def _check_welcome(play: D6Play, who: Character, craft: Vehicle, role: Role) -> None:
    if play.caller.controls(craft.id):
        return
    crew = CREWS.aboard(play, craft)
    friendly = any(one.kind == "pc" or one is who for one in crew)
    pilot = unit_of(play, craft).operator
    ousts = role == "pilot" and pilot is not craft and not play.caller.controls(pilot.id)
    if (ousts and not helpless(play, pilot)) or not (
        friendly or not (crew or craft.sheet.crew_skills)
    ):
        message = f"{craft.name} is in other hands. Ask the GM to put {who.name} there."
        raise Refusal("forbidden", message)


def is_crewed(unit: Unit) -> bool:
    """False for a vehicle that nobody is driving."""
    return not is_vehicle(unit.operator) or bool(unit.operator.sheet.crew_skills)


def piloting(play: D6Play, unit: Unit, craft: Vehicle, specialization: str | None = None) -> Rating:
    skill = craft.sheet.skill or _PILOTING.get(craft.sheet.scale, "repulsorlift operation")
    return rating(play, unit.operator, skill, specialization, fallback="mechanical").using(craft)
