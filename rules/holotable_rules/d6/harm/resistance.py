"""What a target sets against damage, and the table that reads the margin."""

from dataclasses import dataclass
from typing import NamedTuple

from ...features.gathering import has_any
from ...features.paying import offer
from ...model import Model
from ..checks.pools import add_conditions, add_own
from ..checks.ratings import rating
from ..dice.codes import NO_DICE, PIPS_PER_DIE, Code
from ..dice.pool import Pool
from ..features.bonuses import add_features
from ..points import HIGH_LIMIT
from ..registry import Character, D6Play, Scene, Someone, Vehicle
from ..stats import attribute, is_droid, is_hero, is_vehicle
from ..vehicles.scale import scale_dice
from ..vehicles.systems import less_ionization, shields

Rows = tuple[tuple[int, str], ...]
"""Each effect, after the lowest margin that gives it."""

_WOUNDS: Rows = ((4, "wounded"), (9, "incapacitated"), (13, "mortally_wounded"), (16, "dead"))
_STUNS: Rows = ((0, "dazed"), (4, "staggered"), (9, "stunned"), (13, "unconscious"))
_WRECKS: Rows = ((4, "light"), (9, "heavy"), (13, "severe"), (16, "destroyed"))
_IONS: Rows = (
    (0, "ionized"),
    (4, "ionized_twice"),
    (9, "ionized_three_times"),
    (13, "ionized_four_times"),
    (16, "controls_dead"),
)
_HELD: Rows = ((0, "held"),)
_SOAK_PER_DIE = 3
_PARTICLE_SHIELDS = Code(2)


@dataclass(slots=True)
class Hit:
    """Damage on its way to a target."""

    pool: Pool
    damage_type: str = "energy"
    scale: int | None = 0
    """In dice. None for damage that is at its target's scale."""
    stun: bool = False
    ion: bool = False
    tractor: bool = False
    lightsaber: bool = False
    is_attack: bool = True
    brawler: Code | None = None
    """The Strength behind a bare-handed blow."""
    arc: str | None = None
    """The side of a vehicle that is hit, if shields can stop it."""
    armor: Code | None = None
    """In place of the target's own."""
    evasion: int = 0
    """A full dodge that adds to the hull roll."""
    theirs: Scene | None = None
    """The attack as the target's features see it."""


class Resistance(NamedTuple):
    """How one target stands up to one hit, with nothing rolled yet."""

    target: Someone
    pool: Pool
    rows: Rows
    resisted: str = "none"
    """The effect of a margin below every row."""

    def effect(self, margin: int) -> str:
        return next((name for low, name in reversed(self.rows) if margin >= low), self.resisted)

    def milder_from(self, damage: int, total: int) -> int:
        """The lowest total that would make this damage do less than it does against `total`."""
        reached = (low for low, _ in reversed(self.rows) if damage - total >= low)
        return damage + 1 - max(next(reached, 0), 0)


def note_protection(play: D6Play, params: Model, target: Someone) -> None:
    """A request's `armor` is for a character, and its `arc` for a vehicle."""
    if is_vehicle(target):
        play.unused(params, "the target is a vehicle", "armor")
    else:
        play.unused(params, "the target is no vehicle", "arc")


def immunity(play: D6Play, hit: Hit, target: Someone) -> tuple[str, str] | None:
    """The rule and the reason, if this kind of damage cannot touch the target."""
    if is_vehicle(target):
        return ("stun", "Stun does nothing to a vehicle") if hit.stun else None
    if hit.stun and play.rules.full_armor_stops_stun:
        armor = target.sheet.armor
        if armor and armor.full and hit.armor is None:
            return "full_armor_stops_stun", "Full armor stops a stun hit"
    if hit.stun and is_droid(target):
        return "stun", "Stun does nothing to a droid"
    if hit.ion and not is_droid(target):
        return "ion", "An ion blast harms only vehicles and droids"
    return None


def resistance_to(play: D6Play, hit: Hit, target: Someone) -> Resistance:
    """Set damage against a target. The larger of the two adds the difference in scale."""
    larger_by = 0 if hit.scale is None else scale_dice(play, target) - hit.scale
    if larger_by < 0:
        hit.pool.add("scale", "Smaller target", Code(-larger_by))
    bulk = Code(max(larger_by, 0))
    if is_vehicle(target):
        pool = _hull(hit, target, bulk)
        _add_features(play, pool, hit, target)
        return Resistance(target, pool, _vehicle_rows(hit, target))
    soaks = play.rules.soak and is_hero(target)
    pool = (_soak if soaks else _strength)(play, hit, target, bulk)
    add_conditions(pool, target, "resist", general=False)
    _add_features(play, pool, hit, target)
    if soaks and pool.dice:
        text = f"In a soak value, each die is worth {_SOAK_PER_DIE}"
        pool.explain("soak", text, -pool.dice, _SOAK_PER_DIE * pool.dice)
    dazes = play.rules.dazed_on_resist and hit.is_attack and not (soaks or hit.tractor)
    if dazes and hit.brawler is not None:
        dazes = attribute(target, "strength").in_pips < 2 * hit.brawler.in_pips
    return Resistance(target, pool, _rows(play, hit), "dazed_resisted" if dazes else "none")


def _add_features(play: D6Play, pool: Pool, hit: Hit, target: Someone) -> None:
    scene = hit.theirs if hit.theirs and hit.theirs.who is target else Scene(play, target)
    if has_any(scene, "resist"):
        add_features(pool, offer(scene, "resist", lambda: f"{target.name} is hit."), "resist")


def wound_at(play: D6Play, margin: int) -> str:
    """The row of the damage table for a margin that no damage roll gave."""
    rows = _rows(play, Hit(Pool("margin")))
    return next((name for low, name in reversed(rows) if margin >= low), "none")


def _rows(play: D6Play, hit: Hit) -> Rows:
    if hit.tractor:
        return _HELD
    if hit.stun and play.rules.stun_effects:
        return _STUNS
    glancing = (0, "dazed" if play.rules.damage_effects else "stunned")
    return (glancing, (4, "unconscious")) if hit.stun else (glancing, *_WOUNDS)


def _vehicle_rows(hit: Hit, craft: Vehicle) -> Rows:
    if hit.ion or hit.tractor:
        return _HELD if hit.tractor else _IONS
    has_shields = craft.sheet.shields.in_pips > PIPS_PER_DIE * craft.status.shields_lost
    return ((0, "shields_blown" if has_shields else "ionized"), *_WRECKS)


def _armor(play: D6Play, hit: Hit, who: Character) -> tuple[str, str, Code]:
    cut = hit.lightsaber and play.rules.lightsaber_armor
    code, armor = hit.armor, who.sheet.armor
    if code is None:
        worn = getattr(armor, "physical" if cut else hit.damage_type) if armor else NO_DICE
        code = worn.reduced(who.status.armor_damage)
    if cut:
        return "lightsaber_armor", "Armor, against a lightsaber", Code(0, code.dice)
    return "armor", "Damaged armor" if who.status.armor_damage else "Armor", code


def _strength(play: D6Play, hit: Hit, who: Character, bulk: Code) -> Pool:
    pool = Pool("resistance", who, point_limit=HIGH_LIMIT)
    add_own(pool, "strength", f"{who.name} resists with Strength", attribute(who, "strength"))
    pool.add(*_armor(play, hit, who))
    pool.add("scale", "Larger target", bulk)
    return pool


def _soak(play: D6Play, hit: Hit, who: Character, bulk: Code) -> Pool:
    def value(code: Code) -> Code:
        return Code(0, _SOAK_PER_DIE * code.dice + code.pips)

    strength = attribute(who, "strength")
    stamina = (rating(play, who, "stamina").code.in_pips - strength.in_pips) // PIPS_PER_DIE
    pool = Pool("stun soak" if hit.stun else "soak", who, is_value=True, point_limit=HIGH_LIMIT)
    own = value(strength) + Code(0, max(stamina, 0))
    add_own(pool, "soak", f"{who.name}'s {pool.label}, from Strength and stamina", own)
    if not hit.stun:
        rule, text, armor = _armor(play, hit, who)
        pool.add(rule, text, value(armor))
    pool.add("scale", "Larger target", value(bulk))
    return pool


def _hull(hit: Hit, craft: Vehicle, bulk: Code) -> Pool:
    pool = Pool(f"{craft.name}'s hull", craft)
    pool.add("hull", pool.label, craft.sheet.hull)
    if craft.has("particle_shields_down"):
        pool.add("shields", "Particle shields are down", -_PARTICLE_SHIELDS)
    raised = next((code for arc, code in craft.status.shields.items() if arc == hit.arc), None)
    if raised and not (hit.ion or hit.tractor):
        working = min(less_ionization(craft, raised), shields(craft), key=lambda one: one.in_pips)
        pool.add("shields", f"Shields to the {hit.arc}", working)
    pool.add("scale", "Larger target", bulk)
    pool.add("starship_explosions", "Full dodge", Code(0, max(hit.evasion, 0)))
    add_conditions(pool, craft, "resist", general=False)
    return pool
