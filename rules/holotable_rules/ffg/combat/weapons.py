"""The weapons within a combatant's reach, and the state that they are in."""

from dataclasses import dataclass

from ...errors import Refusal
from ...model import FieldOf
from ...names import counted, find
from ...state.weapons import WeaponStates, by_name, weapon_named
from .. import stats
from ..checks import ratings
from ..checks.selectors import added_to
from ..gear import UNARMED, Weapon
from ..harm.injuries import PER_RANK, CriticalModifier
from ..harm.wounds import DamageType, Hit
from ..registry import FfgPlay, Someone
from ..status import WeaponState
from ..vehicles import crews

DAMAGE_STEPS = ("undamaged", "slightly damaged", "damaged", "badly damaged", "destroyed")
UNUSABLE, DESTROYED = 3, 4
STATES = WeaponStates(WeaponState())


@dataclass(frozen=True, slots=True)
class CarriedWeapon:
    """A weapon with its owner, who is a character or a vehicle."""

    owner: Someone
    weapon: Weapon

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def mounted(self) -> bool:
        return stats.is_vehicle(self.owner)

    @property
    def style(self) -> str:
        return "melee" if self.weapon.is_melee else "ranged"

    @property
    def state(self) -> WeaponState:
        return STATES.of(self.owner, self.weapon)

    def update(self, **fields: FieldOf[WeaponState]) -> None:
        STATES.update(self.owner, self.weapon, **fields)

    @property
    def empty(self) -> bool:
        return self.state.out_of_ammo or 0 < self.weapon.rating("limited_ammo") <= self.state.shots

    def base_damage(self, wielder: Someone) -> int:
        weapon = self.weapon
        brawn = ratings.characteristic(wielder, "brawn") if weapon.adds_brawn else 0
        craft = bool(weapon.rating("superior")) - bool(weapon.rating("inferior"))
        added = sum(added_to(who, "damage") for who in {wielder, self.owner})
        return max(weapon.damage + brawn + craft + added, 0)

    def hit(self, damage: int, *, stun: bool) -> Hit:
        rating = self.weapon.rating
        type_: DamageType = "stun" if stun or rating("stun_damage") else "wounds"
        type_ = "ion" if rating("ion") else type_
        return Hit(damage, type_, self.mounted, rating("pierce"), rating("breach"))

    def vicious(self) -> list[CriticalModifier]:
        return [("vicious", "Vicious", PER_RANK * self.weapon.rating("vicious"))]

    def notes(self) -> list[str]:
        state = self.state
        notes = [DAMAGE_STEPS[state.damage]] if state.damage else []
        if self.empty:
            notes.append("out of ammunition")
        elif limit := self.weapon.rating("limited_ammo"):
            notes.append(f"{counted(limit - state.shots, 'shot')} left")
        return notes


def own_weapons(owner: Someone) -> list[CarriedWeapon]:
    return [CarriedWeapon(owner, weapon) for weapon in owner.sheet.weapons]


def within_reach(play: FfgPlay, who: Someone) -> list[CarriedWeapon]:
    """A combatant's own weapons, those of the vehicle that they are aboard, and their fists."""
    if stats.is_vehicle(who):
        return own_weapons(who)
    vehicle = crews.vehicle_of(play, who)
    weapons = [*own_weapons(who), *(own_weapons(vehicle) if vehicle else ())]
    return (
        weapons if find(UNARMED.name, by_name(weapons)) else [*weapons, CarriedWeapon(who, UNARMED)]
    )


def in_hand(who: Someone) -> CarriedWeapon | None:
    """The weapon last used or, before any, the first on the sheet."""
    if who.has("disarmed") or who.status.held == UNARMED.name:
        return None
    usable = [carried for carried in own_weapons(who) if carried.state.damage < DESTROYED]
    return by_name(usable).get(who.status.held or "") or next(iter(usable), None)


def chosen(play: FfgPlay, who: Someone, typed: str | None) -> CarriedWeapon:
    """The weapon that a request names, or else the one in hand."""
    if typed:
        return weapon_named(who, within_reach(play, who), typed)
    if carried := in_hand(who):
        return carried
    if stats.is_vehicle(who):
        raise Refusal("not_found", f"{who.name} has no weapon to fire.")
    return CarriedWeapon(who, UNARMED)
