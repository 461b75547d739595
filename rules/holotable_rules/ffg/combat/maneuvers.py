"""Maneuvers on foot and at the helm, and getting aboard a vehicle."""

from typing import Annotated, Literal

from ...engine import turns
from ...errors import Refusal
from ...methods import RollParams
from ...model import AsTyped, CombatantId, WeaponName
from ...results import Outcome
from .. import economy, stats
from ..conditions import pile_on, through_turns
from ..harm import injuries, wounds
from ..registry import FfgPlay, Someone, Vehicle, method
from . import weapons
from .attack_pool import MAX_AIM

ManeuverId = Literal[
    "move", "aim", "take_cover", "drop_prone", "stand", "guarded_stance", "assist", "ready_weapon",
    "reload", "prepare", "fly", "accelerate", "decelerate", "evade", "other",
]  # fmt: skip
_WITH_WEAPON = ("ready_weapon", "reload", "prepare")
_AT_THE_HELM = ("fly", "accelerate", "decelerate", "evade")
_LARGEST_NIMBLE = 4
_EVASION_SPEED = 3


class ManeuverParams(economy.ManeuverCost):
    actor: CombatantId
    maneuver: Annotated[ManeuverId, AsTyped] = "move"
    ally: CombatantId | None = None
    """Who is assisted."""
    weapon: WeaponName | None = None
    """What is readied, reloaded or prepared; the one last used if left out."""


class ManeuverOutcome(Outcome):
    maneuvers: int
    """How many the actor has taken this round."""


def _on_foot(play: FfgPlay, who: Someone, maneuver: ManeuverId) -> str:
    if maneuver == "aim":
        pile_on(who, "aiming", int(who.status.count("aiming") < MAX_AIM))
        return "aims"
    if maneuver == "move":
        who.remove_conditions("cover")
        return "moves"
    if maneuver == "take_cover":
        pile_on(who, "cover", int(not who.has("cover")))
        return "takes cover"
    if maneuver == "drop_prone":
        who.add_condition("prone")
        return "drops prone"
    if maneuver == "stand":
        who.remove_conditions("prone")
        return "stands up"
    if maneuver == "guarded_stance":
        who.add_condition("guarded", through_turns(play, who))
        return "takes a guarded stance"
    return "takes a maneuver"


def _assist(play: FfgPlay, who: Someone, typed: str | None) -> str:
    ally = stats.operator(play, play.combatant(typed)) if typed else who
    if ally is who:
        raise Refusal("invalid_params", f"Name the ally whom {who.name} assists.")
    pile_on(ally, "boost_next")
    return f"assists {ally.name}"


def _with_weapon(play: FfgPlay, who: Someone, params: ManeuverParams) -> str:
    if params.maneuver == "ready_weapon":
        who.remove_conditions("disarmed")
    arm = weapons.chosen(play, play.combatant(params.actor), params.weapon)
    arm.owner.update(held=arm.weapon.name)
    if params.maneuver == "reload":
        arm.update(shots=0, out_of_ammo=False)
        return f"reloads the {arm.weapon.name}"
    if params.maneuver == "prepare":
        arm.update(prepared=min(arm.state.prepared + 1, arm.weapon.rating("prepare")))
        return f"prepares the {arm.weapon.name}"
    return f"readies the {arm.weapon.name}"


def _helm(play: FfgPlay, who: Someone) -> Vehicle:
    vehicle = stats.vehicle_of(play, who)
    if not vehicle or stats.operator(play, vehicle) is not who:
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


def _at_the_helm(play: FfgPlay, who: Someone, maneuver: ManeuverId) -> str:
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
    if maneuver == "accelerate" and speed >= stats.top_speed(vehicle):
        play.forbid("speed", f"{vehicle.name} is at its top speed.")
    vehicle.update(speed=speed + 1 if maneuver == "accelerate" else max(speed - 1, 0))
    return f"{maneuver}s to speed {vehicle.status.speed}"


@method("ffg.maneuver", actor="actor", rolls=injuries.ROLLS, choices=(injuries.LIMB,))
def maneuver(play: FfgPlay, params: ManeuverParams) -> ManeuverOutcome:
    """Take a maneuver. In an encounter the second costs 2 strain or the action."""
    who = economy.acting(play, params.actor)
    economy.step_up(play, who)
    strain = stats.track(who, strain=True)
    before = stats.taken(who, strain)
    economy.use_maneuver(play, who, params.pay, keeps_aim=params.maneuver == "aim")
    paid = stats.taken(who, strain) - before
    if params.maneuver in _AT_THE_HELM:
        deed = _at_the_helm(play, who, params.maneuver)
    elif params.maneuver in _WITH_WEAPON:
        deed = _with_weapon(play, who, params)
    elif params.maneuver == "assist":
        deed = _assist(play, who, params.ally)
    else:
        deed = _on_foot(play, who, params.maneuver)
    cost = f", for {wounds.in_words(paid, strain)}" if paid else ""
    return ManeuverOutcome(
        summary=f"{who.name} {deed}{cost}",
        headline=deed[0].upper() + deed[1:],
        maneuvers=who.status.maneuvers,
    )


class BoardParams(RollParams):
    actor: CombatantId
    vehicle: CombatantId | None = None
    """Leave out to step off."""
    pilot: bool | None = None
    """Take the helm. If left out, the actor does unless someone else has it."""


@method("ffg.board", actor="actor")
def board(play: FfgPlay, params: BoardParams) -> Outcome:
    """Put a character aboard a vehicle, to fly it or to fire its weapons, or take them off."""
    who = stats.character(play, params.actor)
    last = stats.vehicle_of(play, who)
    vehicle = stats.vehicle(play, params.vehicle) if params.vehicle else None
    if vehicle and vehicle is not last and not play.caller.controls(vehicle.id):
        raise Refusal(
            "forbidden", f"You do not control {vehicle.name}. Ask the GM to let you aboard."
        )
    if last and last.status.pilot == who.id:
        last.update(pilot=None)
    who.update(aboard=vehicle.id if vehicle else None)
    if not vehicle:
        return Outcome(summary=f"{who.name} is on foot", headline="On foot")
    vacant = stats.operator(play, vehicle) is vehicle
    if params.pilot and not vacant and not play.caller.controls(vehicle.id):
        raise Refusal("forbidden", f"{vehicle.name} has a pilot. Ask the GM to swap you in.")
    if vacant if params.pilot is None else params.pilot:
        vehicle.update(pilot=who.id)
        return Outcome(
            summary=f"{who.name} takes the helm of {vehicle.name}", headline="At the helm"
        )
    return Outcome(summary=f"{who.name} is aboard {vehicle.name}", headline="Aboard")
