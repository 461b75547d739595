"""What still works on a damaged vehicle."""

from ..dice.codes import PIPS_PER_DIE, Code
from ..registry import D6Play, Vehicle


def less_ionization(craft: Vehicle, code: Code, lost_dice: int = 0) -> Code:
    return code.reduced(PIPS_PER_DIE * (lost_dice + craft.status.count("ionized")))


def maneuverability(craft: Vehicle) -> Code:
    return less_ionization(craft, craft.sheet.maneuverability, craft.status.maneuverability_lost)


def shields(craft: Vehicle) -> Code:
    return less_ionization(craft, craft.sheet.shields, craft.status.shields_lost)


def fault(craft: Vehicle, *also: str) -> str | None:
    """What keeps a vehicle from answering its controls, or from a job that `also` rules out."""
    if craft.status.damage == "destroyed":
        return "it is destroyed"
    faults = ("controls_dead", "controls_frozen", *also)
    return next((one.replace("_", " ") for one in faults if craft.has(one)), None)


def check_working(play: D6Play, craft: Vehicle | None, doing: str, *also: str) -> None:
    if craft and (why := fault(craft, *also)):
        play.forbid("vehicle_damage", f"{craft.name} cannot {doing}: {why}. Wait, or repair it.")
