"""Finding a weapon, its range bands, and putting it back in order."""

import math
import re
from typing import Literal, get_args

from ...common.time import ActorParams
from ...errors import Refusal
from ...methods import Params
from ...model import CombatantId, Json, WeaponName
from ...names import counted, fold
from ...results import Outcome
from ...state.weapons import WeaponStates, by_name, weapon_named
from .. import economy
from ..economy import Cost
from ..registry import SagaPlay, Someone, method
from ..sheet import Weapon
from ..status import WeaponStatus
from ..vehicles.crews import bearer_for, bearer_params

STATES = WeaponStates(WeaponStatus())
Band = Literal["point_blank", "short", "medium", "long"]
BANDS: tuple[Band, ...] = get_args(Band)
METERS_PER_SQUARE = 1.5

BANDS_BY_CLASS = {
    "pistol": (20, 40, 60, 80),
    "simple": (20, 40, 60, 80),
    "rifle": (30, 60, 150, 300),
    "heavy": (50, 100, 250, 500),
    "thrown": (6, 8, 10, 12),
}
_CLASS_BY_WORD = {
    "pistol": "pistol",
    "rifle": "rifle",
    "carbine": "rifle",
    "cannon": "heavy",
    "launcher": "heavy",
    "heavyrepeating": "heavy",
    "repeating": "rifle",
}


KINDS = (
    *("pistols", "rifles", "heavy weapons", "lightsabers", "advanced melee weapons"),
    *("simple weapons", "blaster", "slugthrower", "thrown", "unarmed"),
    *("light", "two_handed", "mounted", "full_attack"),
)
_GROUPS = {"pistol": "pistols", "rifle": "rifles", "heavy": "heavy weapons"}
_ADVANCED = re.compile(r"(?i)vibro|electro|force pike|power ?hammer|shock|energy")
_LIGHT = re.compile(r"(?i)knife|dagger|short lightsaber|shoto|gloves?\b")


def is_light(weapon: Weapon) -> bool:
    by_name = weapon.type == "unarmed" or bool(_LIGHT.search(weapon.name))
    return by_name if weapon.light is None else weapon.light


def _group(bearer: Someone, weapon: Weapon) -> str:
    if weapon.type == "lightsaber":
        return "lightsabers"
    if weapon.is_melee:
        return "advanced melee weapons" if _ADVANCED.search(weapon.name) else "simple weapons"
    if bearer.kind == "vehicle":
        return "heavy weapons"
    usual = "pistol" if weapon.type in ("blaster", "slugthrower") else ""
    return _GROUPS.get(weapon.range or range_in_name(weapon.name) or usual, "simple weapons")


def kinds(bearer: Someone, weapon: Weapon) -> list[str]:
    """What a feature can know it by. A feat's choice may leave out "weapons", or give its name."""
    group = _group(bearer, weapon)
    traits = {
        "light": is_light(weapon),
        "two_handed": weapon.two_handed
        or (not weapon.is_melee and group in ("rifles", "heavy weapons")),
        "mounted": is_mounted(bearer, weapon),
        "full_attack": weapon.full_attack,
    }
    return [
        group,
        group.removesuffix(" weapons"),
        weapon.type,
        weapon.name,
        *filter(traits.get, traits),
    ]


def has_two(who: Someone) -> bool:
    """Whether there is a weapon for each hand, or a double weapon."""
    listed = [one for one in who.sheet.weapons if one.type != "unarmed" and not one.area]
    one_handed = [one for one in listed if not {"two_handed", "mounted"} & set(kinds(who, one))]
    return len(one_handed) > 1 or any("double" in one.name.lower() for one in listed)


def has_lightsaber(who: Someone) -> bool:
    return any(one.type == "lightsaber" and is_usable(who, one) for one in who.sheet.weapons)


def weapon_of(bearer: Someone, typed: str | None) -> Weapon:
    names = list(by_name(bearer.sheet.weapons))
    if not names:
        raise Refusal("not_found", f"{bearer.name} has no weapon. Add one to the sheet.")
    if typed is None and len(names) > 1:
        raise Refusal("invalid_params", f"Say which weapon {bearer.name} uses: {', '.join(names)}.")
    return weapon_named(bearer, bearer.sheet.weapons, typed or names[0])


def is_mounted(bearer: Someone, weapon: Weapon) -> bool:
    return weapon.mounted or bearer.kind == "vehicle"


def can_stun(bearer: Someone, weapon: Weapon) -> bool:
    if weapon.stun_setting is None:
        is_hand_blaster = weapon.type == "blaster" and not is_mounted(bearer, weapon)
        return bool(weapon.stun_damage) or (
            is_hand_blaster and fold(weapon.damage_type or "") != "ion"
        )
    return weapon.stun_setting


def range_bands(bearer: Someone, weapon: Weapon) -> tuple[int, ...] | None:
    """Where each band ends, in squares. A vehicle's guns have no usual bands."""
    if weapon.range_squares:
        return weapon.range_squares
    if weapon.range or weapon.type == "thrown":
        return BANDS_BY_CLASS[weapon.range or "thrown"]
    if bearer.kind == "vehicle":
        return None
    return BANDS_BY_CLASS[range_in_name(weapon.name) or "pistol"]


def range_in_name(name: str) -> str | None:
    return next((kind for word, kind in _CLASS_BY_WORD.items() if word in fold(name)), None)


def squares(meters: float) -> int:
    # To the nearest, since a grid in feet makes a square 1.524 m.
    return math.floor(meters / METERS_PER_SQUARE + 0.5)


def is_disabled(bearer: Someone, weapon: Weapon) -> bool:
    return weapon.hit_points is not None and STATES.of(bearer, weapon).damage >= weapon.hit_points


def is_usable(bearer: Someone, weapon: Weapon) -> bool:
    return not STATES.of(bearer, weapon).state and not is_disabled(bearer, weapon)


def remedy(play: SagaPlay, state: WeaponStatus) -> tuple[str, Cost]:
    """What puts a weapon back in use, and the action that it takes."""
    if state.state in ("dropped", "disarmed"):
        return "Pick up", "move"
    if state.state == "empty":
        return "Reload", "move"
    return "Free" if state.state == "stuck" else "Clear", play.rules.clear_weapon_action


def require_usable(play: SagaPlay, bearer: Someone, weapon: Weapon) -> None:
    state, whose = STATES.of(bearer, weapon), f"{bearer.name}'s {weapon.name}"
    if is_disabled(bearer, weapon):
        play.forbid("weapon_disabled", f"{whose} is disabled. The GM must repair it first.")
    if state.state:
        verb, cost = remedy(play, state)
        where = {
            "dropped": "lies on the ground",
            "disarmed": f"lies {counted(state.squares or 1, 'square')} away",
        }.get(state.state, f"is {state.state}")
        way_out = f"{verb} the weapon first, which takes a {economy.in_words(cost)}."
        play.forbid(state.state, f"{whose} {where}. {way_out}")


def clearing(play: SagaPlay, who: Someone, bearer: Someone, weapon: Weapon) -> tuple[str, Json]:
    """The label and the params of the request that puts a weapon back in use."""
    verb, cost = remedy(play, STATES.of(bearer, weapon))
    params = {"actor": who.id, "weapon": weapon.name} | bearer_params(who, bearer)
    return f"{verb} {weapon.name} ({economy.in_words(cost)})", params


class ClearParams(ActorParams):
    weapon: WeaponName | None = None
    """Left out, the one weapon that needs it."""
    vehicle: CombatantId | None = None
    """The vehicle whose weapon it is."""


@method("saga.clear_weapon", actor="actor")
def clear_weapon(play: SagaPlay, params: ClearParams) -> Outcome:
    """Pick up a dropped weapon, reload an empty one, or clear one: Overheated, Jammed or Stuck."""
    who = play.combatant(params.actor)
    bearer = bearer_for(play, who, params.vehicle)
    faulty = [name for name, one in bearer.status.weapons.items() if one.state]
    weapon = weapon_of(bearer, params.weapon or (faulty[0] if len(faulty) == 1 else None))
    state = STATES.of(bearer, weapon)
    if not state.state:
        play.forbid("clear_weapon", f"{bearer.name}'s {weapon.name} needs no clearing.")
    economy.pay(play, who, remedy(play, state)[1])
    STATES.update(bearer, weapon, state=None, squares=None, heading=None)
    return Outcome(summary=f"{who.name} has the {weapon.name} ready again", headline="Weapon ready")


class RepairParams(Params):
    target: CombatantId
    weapon: WeaponName | None = None


@method("saga.repair_weapon")
def repair_weapon(play: SagaPlay, params: RepairParams) -> Outcome:
    """Mend all the damage that a weapon has taken. Call for a Mechanics check first if you like."""
    bearer = play.combatant(params.target)
    weapon = weapon_of(bearer, params.weapon)
    STATES.update(bearer, weapon, damage=0)
    return Outcome(summary=f"{bearer.name}'s {weapon.name} is repaired", headline="Repaired")
