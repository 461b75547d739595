"""The maneuvers of a pilot."""

from ...engine import turns
from ...errors import Refusal
from .. import economy, stats
from ..conditions import through_turns
from ..harm import wounds
from ..registry import FfgPlay, Someone, Vehicle
from . import crews, systems

_LARGEST_NIMBLE = 4
_EVASION_SPEED = 3


def _helm(play: FfgPlay, who: Someone) -> Vehicle:
    vehicle = crews.vehicle_of(play, who)
    if not vehicle or crews.operator(play, vehicle) is not who:
        raise Refusal(
            "not_allowed", f"{who.name} is piloting nothing. Board as the pilot.", "pilot"
        )
    stalled = stats.defeated(vehicle) or stats.criticals(vehicle, "engines_down")
    if stalled or (vehicle is not who and vehicle.has("immobilized")):
        play.forbid("pilot", f"{vehicle.name} does not answer the helm. Repair it, or wait.")
    if not turns.takes_part(play, who):
        return vehicle
    # A vehicle with a nameless crew has counted this maneuver, and paid for it, as its own.
    earlier = vehicle.status.maneuvers - (vehicle is who)
    if earlier and vehicle.sheet.silhouette > _LARGEST_NIMBLE:
        play.forbid("pilot", f"{vehicle.name} is too large for a second maneuver this round.")
    if vehicle is not who:
        if earlier and (barred := economy.why_no_strain(vehicle)):
            play.forbid("pilot", f"{barred} Repair it to take a second maneuver.")
        wounds.suffer(play, vehicle, economy.MANEUVER_STRAIN if earlier else 0, strain=True)
        vehicle.update(maneuvers=min(earlier + 1, economy.MAX_MANEUVERS))
    return vehicle


def at_the_helm(play: FfgPlay, who: Someone, maneuver: str) -> str:
    vehicle = _helm(play, who)
    speed = vehicle.status.speed
    if maneuver == "evade":
        if speed < _EVASION_SPEED or vehicle.sheet.silhouette > _LARGEST_NIMBLE:
            needs = f"speed {_EVASION_SPEED} or more, and silhouette {_LARGEST_NIMBLE} or less"
            play.forbid("evasive", f"Evading takes {needs}. Accelerate, or take another maneuver.")
        vehicle.add_condition("evasive", through_turns(play, who))
        return "flies evasively"
    if maneuver == "fly":
        return f"flies at speed {speed}"
    if maneuver == "accelerate" and speed >= systems.top_speed(vehicle):
        play.forbid("speed", f"{vehicle.name} is at its top speed.")
    vehicle.update(speed=speed + 1 if maneuver == "accelerate" else max(speed - 1, 0))
    return f"{maneuver}s to speed {vehicle.status.speed}"
