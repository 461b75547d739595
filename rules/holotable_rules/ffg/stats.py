"""A combatant's figures as they stand now, with injuries and losses counted."""

from typing import TypeGuard

from typing_extensions import TypeIs

from ..errors import Refusal
from ..names import find, match, slug
from .registry import Character, FfgPlay, Someone, Vehicle
from .sheet import Abilities, Minions
from .skills import SKILLS, Characteristic
from .status import Critical, Zone

MAX_GROUP_RANK = 5
_BASE_THRESHOLD = 10
_LARGEST_WITH_TWO_ZONES = 4
_ALONE = Minions()


def is_vehicle(who: Someone) -> TypeIs[Vehicle]:
    return who.kind == "vehicle"


def is_pc(who: Someone) -> TypeGuard[Character]:
    return who.kind == "pc"


def is_group(who: Someone) -> TypeGuard[Character]:
    return not is_vehicle(who) and who.sheet.minions is not None


def _minions(who: Someone) -> Minions:
    """Anyone else counts as a group of one, with no group skills."""
    return (None if is_vehicle(who) else who.sheet.minions) or _ALONE


def has_strain(who: Someone) -> bool:
    """Player characters and nemeses do. Rivals and minions take strain as wounds."""
    return who.kind in ("pc", "key_npc") and not is_group(who)


def character(play: FfgPlay, typed: str) -> Character:
    who = play.combatant(typed)
    if is_vehicle(who):
        raise Refusal("invalid_params", f"{who.name} is a vehicle. Name a character.")
    return who


def vehicle(play: FfgPlay, typed: str) -> Vehicle:
    who = play.combatant(typed)
    if not is_vehicle(who):
        raise Refusal("invalid_params", f"{who.name} is not a vehicle.")
    return who


def vehicle_of(play: FfgPlay, who: Someone) -> Vehicle | None:
    """The vehicle that this combatant is, or is aboard."""
    found = who if is_vehicle(who) else play.find(who.status.aboard)
    return found if found and is_vehicle(found) else None


def operator(play: FfgPlay, who: Someone) -> Someone:
    """Who acts for a combatant: a vehicle's pilot if it has one, or else the combatant."""
    pilot = play.find(who.status.pilot) if is_vehicle(who) else None
    return pilot if pilot and not is_vehicle(pilot) and pilot.status.aboard == who.id else who


def crew(play: FfgPlay, vehicle: Vehicle) -> list[Someone]:
    """Everyone aboard. With no pilot, the vehicle itself stands for its nameless crew."""
    aboard = [
        who for who in play.everyone() if who is not vehicle and vehicle_of(play, who) is vehicle
    ]
    return [vehicle, *aboard] if operator(play, vehicle) is vehicle else aboard


def side(play: FfgPlay, who: Someone) -> str:
    who = operator(play, who)
    slots = play.encounter.slots if play.encounter else ()
    own = (slot.side for slot in slots if slot.combatant == who.id and slot.side)
    return next(own, "pc" if who.kind == "pc" else "npc")


def require_ally(play: FfgPlay, who: Someone, rule: str) -> None:
    """A player may call only their own combatants and the PCs' side allies."""
    if not play.caller.controls(who.id) and side(play, who) != "pc":
        play.forbid(rule, f"{who.name} is not on the players' side. Name an ally, or ask the GM.")


def criticals(who: Someone, critical_id: str) -> list[Critical]:
    return [one for one in who.status.criticals if slug(one.name) == critical_id]


def abilities(who: Someone) -> Abilities:
    return who.sheet.crew if is_vehicle(who) else who.sheet


def skill_names(who: Someone) -> list[str]:
    own = abilities(who)
    in_group = _minions(who).skills
    return list(dict.fromkeys((*SKILLS, *own.skills, *own.skill_characteristics, *in_group)))


def skill_named(who: Someone, typed: str) -> str:
    return match(typed, skill_names(who), "There is no skill")


def rank(who: Someone, skill: str) -> int:
    if is_group(who) and find(skill, _minions(who).skills):
        return min(max(standing(who) - 1, 0), MAX_GROUP_RANK)
    ranks = abilities(who).skills
    return ranks.get(find(skill, ranks) or skill, 0)


def characteristic_for(who: Someone, skill: str) -> Characteristic:
    """A custom skill whose sheet names none is taken for a field of knowledge."""
    moved = abilities(who).skill_characteristics
    return moved.get(find(skill, moved) or skill) or SKILLS.get(skill, "intellect")


def characteristic(who: Someone, name: Characteristic) -> int:
    value: int = getattr(abilities(who).characteristics, name)
    if is_vehicle(who):
        return value
    lost = who.status.lost_characteristics.get(name, 0)
    lost += sum(one.characteristic == name for one in criticals(who, "horrific_injury"))
    return max(value - lost, min(value, 1))


def soak(who: Character) -> int:
    brawn = who.sheet.characteristics.brawn
    listed = brawn if who.sheet.soak is None else who.sheet.soak
    return max(listed - brawn + characteristic(who, "brawn"), 0)


def has_shields(vehicle: Vehicle) -> bool:
    return any(vehicle.sheet.defense.image().values())


def armor(vehicle: Vehicle) -> int:
    lost = 0 if has_shields(vehicle) else len(criticals(vehicle, "shield_overload"))
    return max(vehicle.sheet.armor - lost, 0)


def zone_struck(target: Someone, aimed: Zone) -> Zone:
    """A small vehicle has no port or starboard zone, so a shot from the side meets its fore."""
    has_sides = target.sheet.silhouette > _LARGEST_WITH_TWO_ZONES
    return aimed if has_sides or aimed == "aft" else "fore"


def shields(vehicle: Vehicle, zone: Zone) -> int:
    down = criticals(vehicle, "shields_down")
    if criticals(vehicle, "shield_overload") or any(one.zone == zone for one in down):
        return 0
    lost = len(down) + len(criticals(vehicle, "shields_failing"))
    lost += sum(one.zone == zone for one in criticals(vehicle, "losing_power_to_shields"))
    rating: int = getattr(vehicle.sheet.defense, zone)
    return max(rating - lost, 0)


def top_speed(vehicle: Vehicle) -> int:
    if criticals(vehicle, "engines_down"):
        return 0
    listed = vehicle.sheet.speed
    return max(listed - len(criticals(vehicle, "engine_damaged")), min(listed, 1))


def member_threshold(who: Character) -> int:
    return who.sheet.wound_threshold or _BASE_THRESHOLD + who.sheet.characteristics.brawn


def standing(group: Character) -> int:
    fallen = max(group.status.wounds - 1, 0) // member_threshold(group)
    return max(group.sheet.minions.count - fallen, 0) if group.sheet.minions else 0


def track(who: Someone, *, strain: bool) -> str:
    """The status field in which this kind of harm is counted."""
    if is_vehicle(who):
        return "system_strain" if strain else "hull_trauma"
    return "strain" if strain and has_strain(who) else "wounds"


def taken(who: Someone, field: str) -> int:
    amount: int = getattr(who.status, field)
    return amount


def threshold(who: Someone, field: str) -> int:
    if is_vehicle(who):
        listed: int = getattr(who.sheet, f"{field}_threshold")
        return listed // 2 if criticals(who, "destabilized") else listed
    if field == "wounds":
        return member_threshold(who) * _minions(who).count
    listed = who.sheet.strain_threshold or _BASE_THRESHOLD + who.sheet.characteristics.willpower
    obligation = who.status.conditions.get("obligation")
    return max(listed - ((obligation.amount or 1) if obligation else 0), 0)


def is_lost(who: Someone) -> bool:
    """Dead or destroyed."""
    return who.status.destroyed if is_vehicle(who) else who.status.dead


def defeated(who: Someone) -> bool:
    fields = (track(who, strain=False), track(who, strain=True))
    return is_lost(who) or any(taken(who, field) > threshold(who, field) for field in fields)


def health(who: Someone) -> str:
    vehicle = is_vehicle(who)
    if is_lost(who):
        return "destroyed" if vehicle else "dead"
    if defeated(who):
        return "disabled" if vehicle else "incapacitated" if has_strain(who) else "defeated"
    if is_group(who):
        return f"{standing(who)} standing"
    if who.status.criticals:
        return "critically damaged" if vehicle else "critically injured"
    if taken(who, track(who, strain=False)):
        return "damaged" if vehicle else "wounded"
    if taken(who, track(who, strain=True)):
        return "strained"
    return "intact" if vehicle else "healthy"
