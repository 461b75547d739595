"""How much of a hit gets through, and counting wounds and strain up and down."""

from dataclasses import dataclass
from typing import Literal

from ...features.gathering import number
from ...features.situation import Situation
from ...names import counted
from .. import stats
from ..checks.ratings import characteristic
from ..checks.selectors import added_to
from ..registry import Character, FfgPlay, Someone
from ..status import MAX_HARM
from ..vehicles import systems

SCALE = 10
"""A point of damage or armor on the vehicle scale is this many on the personal scale."""

DamageType = Literal["wounds", "strain", "stun", "ion"]


@dataclass(frozen=True, slots=True)
class Hit:
    damage: int
    type: DamageType = "wounds"
    vehicle_scale: bool = False
    pierce: int = 0
    breach: int = 0
    soaked: bool = True
    lessened: int = 0
    """What the target's features take off it, on the personal scale."""

    @property
    def strains(self) -> bool:
        return self.type != "wounds"


def immune(target: Someone, hit: Hit) -> bool:
    if stats.is_vehicle(target):
        return hit.type == "stun"
    return hit.type == "ion" and not target.sheet.droid


def _protection(target: Someone, hit: Hit) -> tuple[int, int]:
    """Soak or armor on the personal scale, and how much of it this hit ignores."""
    if not hit.soaked:
        return 0, 0
    if stats.is_vehicle(target):
        whole = SCALE * max(systems.armor(target) + added_to(target, "soak"), 0)
    elif target.sheet.cortosis:
        return soak(target), 0
    else:
        whole = soak(target)
    return whole, min(hit.pierce + SCALE * hit.breach, whole)


def gets_through(target: Someone, hit: Hit) -> int:
    """The harm that a hit does, on the target's own scale."""
    whole, ignored = _protection(target, hit)
    left = max(hit.damage * (SCALE if hit.vehicle_scale else 1) - hit.lessened - whole + ignored, 0)
    return 0 if immune(target, hit) else left // (SCALE if stats.is_vehicle(target) else 1)


def explain(play: FfgPlay, target: Someone, hit: Hit) -> None:
    if immune(target, hit):
        play.step("soak", f"{hit.type.capitalize()} damage does nothing to {target.name}")
        return
    vehicle = stats.is_vehicle(target)
    if hit.vehicle_scale != vehicle:
        play.step("scale", f"One point on the vehicle scale is {SCALE} on the personal scale")
    if hit.soaked:
        whole, ignored = (one / (SCALE if vehicle else 1) for one in _protection(target, hit))
        pierced = f", of which {ignored:g} is ignored" if ignored else ""
        guard = "armor" if vehicle else "soak"
        damage = hit.damage * SCALE ** (hit.vehicle_scale - vehicle)
        damage = max(damage - hit.lessened / SCALE**vehicle, 0)
        play.step("soak", f"{damage:g} damage against {guard} {whole:g}{pierced}")


def in_words(amount: int, field: str) -> str:
    return counted(amount, "wound") if field == "wounds" else f"{amount} {field.replace('_', ' ')}"


def gauged(play: FfgPlay, who: Someone, amount: int, field: str) -> str:
    """For an amount that follows from a threshold or from all that was taken, as healing can."""
    vague = f"{'some' if amount else 'no'} {field.replace('_', ' ')}"
    return play.figure(who, in_words(amount, field), vague)


def lessened(
    play: FfgPlay, who: Someone, amount: int, *, strain: bool, explained: bool = True
) -> int:
    """Harm that is not chosen, after the features that lessen strain."""
    if not (strain and amount):
        return amount
    return max(amount + number(Situation(play, who), "strain_taken", explained=explained), 1)


def suffer(
    play: FfgPlay,
    who: Someone,
    amount: int,
    *,
    strain: bool,
    chosen: bool = False,
    telling: bool = False,
) -> None:
    """Add harm, up to twice the threshold. A `telling` amount follows from the threshold."""
    amount = amount if chosen else lessened(play, who, amount, strain=strain)
    field = stats.track(who, strain=strain)
    before, limit = stats.taken(who, field), stats.threshold(who, field)
    added = max(min(amount, min(2 * limit or 1, MAX_HARM) - before), 0)
    if amount:
        state = stats.health(who)
        who.update(**{field: before + added})
        taken_as = " in place of strain" if strain and field == "wounds" else ""
        change = "" if stats.health(who) == state else f": {stats.health(who)}"
        harm = gauged(play, who, amount, field) if telling else in_words(amount, field)
        play.step(field, f"{who.name} suffers {harm}{taken_as}{change}")


def mend(play: FfgPlay, who: Someone, amount: int, field: str) -> int:
    """Take harm away, and return how much there was to take."""
    healed = min(amount, stats.taken(who, field))
    if healed:
        who.update(**{field: stats.taken(who, field) - healed})
        play.step("healing", f"{who.name} recovers {gauged(play, who, healed, field)}")
    return healed


def soak(who: Character) -> int:
    brawn = who.sheet.characteristics.brawn
    listed = brawn if who.sheet.soak is None else who.sheet.soak
    return max(listed - brawn + characteristic(who, "brawn") + added_to(who, "soak"), 0)
