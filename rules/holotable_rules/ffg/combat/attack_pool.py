"""What range, size, defense and the weapon put into an attack's pool."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from ...model import CombatantId, Meters, WeaponName
from ...names import in_words
from .. import stats
from ..checks import ratings
from ..checks.selectors import added_to, dice_from
from ..checks.stages import SkillParams
from ..conditions import use_up
from ..dice.notation import parse_terms
from ..dice.pool import Modifier
from ..features.bonuses import Scene, from_features
from ..gear import BANDS, QUALITIES, Band
from ..registry import FfgPlay, Someone
from ..status import Zone
from ..vehicles import crews, systems
from . import weapons
from .weapons import CarriedWeapon

MAX_DEFENSE = 4
MAX_AIM = 2
_SHORT = BANDS.index("short")
_MELEE_DIFFICULTY = 2
_WHILE_ENGAGED = {"ranged (light)": 1, "ranged (heavy)": 2, "gunnery": 2}
_SIZE_GAP = 2


class AttackParams(SkillParams):
    attacker: CombatantId
    """A character, or a vehicle, which its pilot or its nameless crew then fires."""
    target: CombatantId
    weapon: WeaponName | None = None
    """The one in hand if left out. Every character has "unarmed"."""
    second_weapon: WeaponName | None = None
    """Attack with this one-handed weapon too. It is harder, and 2 Advantage buys its hit."""
    range: Band | None = None
    """In place of `meters`. With neither, the nearest band at which the weapon is at ease."""
    meters: Meters | None = None
    cover: Annotated[int, Field(ge=0, le=MAX_DEFENSE)] = 0
    """The ranged defense that the target's cover gives."""
    stun: bool = False
    """Use the weapon's stun setting."""
    auto_fire: bool = False
    """Take +1 difficulty, so that Advantage can buy more hits."""
    engaged: bool = False
    """The shooter is engaged with a foe other than the target."""
    engaged_ally: CombatantId | None = None
    """An ally engaged with the target, whom a hit with a Despair strikes instead."""
    zone: Zone = "fore"
    """The side of a vehicle that is struck. Up to silhouette 4 it has only fore and aft."""
    repeat: bool = False
    """The free attack, with the same pool, on a target that the attacker has just overpowered."""
    guided: bool = False
    """The free attack of a Guided weapon that has missed."""


def band_index(band: str) -> int:
    return 0 if band == "close" else BANDS.index(band)


def _reach(carried: CarriedWeapon) -> int:
    return band_index(carried.weapon.range or ("engaged" if carried.weapon.is_melee else "extreme"))


def _band_name(index: int, carried: CarriedWeapon) -> str:
    return "close" if carried.mounted and index == 0 else BANDS[index]


def distance(play: FfgPlay, carried: CarriedWeapon, params: AttackParams) -> int:
    """The target's range band, counted from engaged. One out of the weapon's reach is refused."""
    weapon = carried.weapon
    if params.range:
        band = band_index(params.range)
        play.unused(params, "a range band is given", "meters")
    elif params.meters is not None:
        band = play.rules.bands(mounted=carried.mounted).band_at(params.meters)
        play.step("range", f"{params.meters:g} m is {_band_name(band, carried)} range")
    else:
        band = 0 if weapon.is_melee or carried.mounted else _SHORT
    reach = _reach(carried)
    if band > reach:
        play.forbid(
            "range",
            f"The target is at {_band_name(band, carried)} range, and {weapon.name} reaches only "
            f"{_band_name(reach, carried)} range. Move closer, or use another weapon.",
        )
    if params.stun and weapon.rating("stun_setting") and band > _SHORT:
        play.forbid("stun_setting", "A stun setting reaches only short range. Move closer.")
    return band


def by_silhouette(own: int, target: Someone) -> Modifier:
    gap = own - target.sheet.silhouette
    dice = 1 if gap <= -_SIZE_GAP else min(max(gap, 1) + 1, 5)
    return Modifier(
        "silhouette", f"Silhouette {own} against {target.sheet.silhouette}", {"difficulty": dice}
    )


def for_two_weapons(
    play: FfgPlay,
    both: tuple[CarriedWeapon, CarriedWeapon],
    target: Someone,
    band: int,
    params: AttackParams,
) -> Iterator[Modifier]:
    if band > _reach(both[1]):
        play.forbid("range", f"The {both[1].name} does not reach that far. Attack with one weapon.")
    first, second = (
        sum(one.terms["difficulty"] for one in difficulty(play, carried, target, band, params))
        for carried in both
    )
    yield Modifier(
        "two_weapons", f"The {both[1].name} is the harder", {"difficulty": max(second - first, 0)}
    )
    is_mixed = both[0].weapon.skill != both[1].weapon.skill
    yield Modifier(
        "two_weapons", "Two weapons" + ", of two skills" * is_mixed, {"difficulty": 1 + is_mixed}
    )


def difficulty(
    play: FfgPlay, carried: CarriedWeapon, target: Someone, band: int, params: AttackParams
) -> Iterator[Modifier]:
    gap = carried.owner.sheet.silhouette - target.sheet.silhouette
    if carried.mounted:
        yield by_silhouette(carried.owner.sheet.silhouette, target)
        return
    melee = carried.weapon.is_melee
    dice = _MELEE_DIFFICULTY if melee else max(band, 1)
    reason = "Melee" if melee else f"{BANDS[band].capitalize()} range"
    if abs(gap) >= _SIZE_GAP:
        # Size sets the base difficulty, so it counts before any upgrade does.
        dice += 1 if gap > 0 else -1
        reason += f", against a much {'smaller' if gap > 0 else 'larger'} target"
    yield Modifier("range", reason, {"difficulty": dice}, base=True)
    if not melee and (band == 0 or params.engaged):
        if carried.weapon.skill == "gunnery":
            play.forbid("engaged", "Gunnery weapons cannot fire while engaged. Move away first.")
        dice = _WHILE_ENGAGED.get(carried.weapon.skill, 1)
        yield Modifier("engaged", "Shooting while engaged", {"difficulty": dice})


def _defense(target: Someone, carried: CarriedWeapon, params: AttackParams) -> int:
    """Armor and cover each grant a rating, so the better counts. The rest add to it."""
    if stats.is_vehicle(target):
        rating = max(
            systems.shields(target, systems.zone_struck(target, params.zone)), params.cover
        )
    else:
        melee, held = carried.weapon.is_melee, weapons.in_hand(target)
        if melee:
            rating = target.sheet.defense.melee + target.has("guarded")
        else:
            rating = max(target.sheet.defense.ranged, params.cover, target.has("cover"))
        if held and held.state.damage < weapons.UNUSABLE:
            rating += held.weapon.rating("defensive" if melee else "deflection")
    rating += target.status.count("defense_up") + added_to(target, *_defenses(carried))
    return min(max(rating, 0), MAX_DEFENSE)


def _defenses(carried: CarriedWeapon) -> tuple[str, str]:
    return "defense", f"{carried.style} defense"


def _outflies(craft: Someone, target: Someone) -> bool:
    return (
        craft.has("has_the_advantage")
        and craft.status.conditions["has_the_advantage"].against == target.id
    )


def from_their_features(theirs: Scene) -> list[Modifier]:
    added = from_features(theirs, "targeted")
    if stats.is_vehicle(theirs.who):
        added += from_features(
            theirs._replace(who=crews.operator(theirs.play, theirs.who)), "craft_targeted"
        )
    return added


def from_target(
    play: FfgPlay, target: Someone, carried: CarriedWeapon, params: AttackParams
) -> Iterator[Modifier]:
    if target.has("exposed"):
        play.step("defense", f"{target.name} has no defense this round")
    else:
        zoned = stats.is_vehicle(target)
        reason = f"Defense, {systems.zone_struck(target, params.zone)}" if zoned else "Defense"
        yield Modifier(
            "defense", reason, {"setback": _defense(target, carried, params)}, base=zoned
        )
        yield from dice_from(target, *_defenses(carried), general=False)
    if target.has("prone"):
        yield Modifier(
            "prone", "Prone target", {"boost" if carried.weapon.is_melee else "setback": 1}
        )
    if target.has("evasive") and not _outflies(carried.owner, target):
        yield Modifier("evasive", "The target is evading", {"difficulty_upgrade": 1})
    if target.has("staying_on_target"):
        yield Modifier("on_target", "The target stays on its own", {"upgrade": 1})


def from_attacker(who: Someone, target: Someone, carried: CarriedWeapon) -> Iterator[Modifier]:
    yield Modifier("aim", "Aiming", {"boost": min(use_up(who, "aiming"), MAX_AIM)})
    if carried.owner is not who:
        yield from dice_from(
            carried.owner, "check", "attack", "gunnery", carried.style, carried.name
        )
    if who.has("guarded"):
        yield Modifier("guarded", "Guarded stance", {"setback": 1})
    if carried.owner.has("staying_on_target"):
        yield Modifier("on_target", "Staying on target", {"upgrade": 1})
    if _outflies(carried.owner, target):
        yield Modifier("advantage", "With the advantage, no evasion counts", {}, base=True)
    elif carried.owner.has("evasive"):
        yield Modifier("evasive", "Firing while evading", {"difficulty_upgrade": 1})
    if carried.owner.has("tailspin"):
        yield Modifier("tailspin", "Tailspin", {"setback": 2})


def from_weapon(
    play: FfgPlay, who: Someone, carried: CarriedWeapon, params: AttackParams
) -> Iterator[Modifier]:
    weapon = carried.weapon
    too_heavy = weapon.rating("cumbersome") - ratings.characteristic(who, "brawn")
    for quality, term, count in (
        ("accurate", "boost", weapon.rating("accurate")),
        ("inaccurate", "setback", weapon.rating("inaccurate")),
        ("cumbersome", "difficulty", max(too_heavy, 0)),
        (
            "unwieldy",
            "difficulty",
            max(weapon.rating("unwieldy") - ratings.characteristic(who, "agility"), 0),
        ),
        ("superior", "advantage", min(weapon.rating("superior"), 1)),
        ("inferior", "threat", min(weapon.rating("inferior"), 1)),
        ("auto_fire", "difficulty", int(params.auto_fire)),
    ):
        yield Modifier(quality, in_words(quality), {term: count})
    if damage := carried.state.damage:
        yield Modifier(
            "item_damage", "Damaged weapon", {"setback" if damage == 1 else "difficulty": 1}
        )
    if weapon.modifier:
        yield Modifier("talent", "Talents and attachments", parse_terms(weapon.modifier))
    if unknown := [in_words(quality) for quality in weapon.qualities if quality not in QUALITIES]:
        play.step("qualities", f"Left to the GM: {', '.join(unknown)}")
