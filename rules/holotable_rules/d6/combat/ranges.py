"""How hard a shot is before anyone defends: range, movement, cover and light."""

from typing import Annotated, Literal

from ...engine.params import GmOnly
from ...errors import Refusal
from ...model import AsTyped, Meters
from ..dice.codes import Code, DieCode
from ..dice.difficulty import MODERATE, at_level, number
from ..dice.pool import Pool
from ..economy import this_round
from ..gear import Range
from ..registry import D6Play, Someone
from ..stats import CREWS, helpless, is_hero, is_vehicle, words
from ..status import Arc, Motion
from ..vehicles.chases import measure_chase
from ..vehicles.units import Unit
from .strikes import DEFENSE_SKILL, StrikeOptions, is_stun
from .weapons import Profile

Band = Literal["point_blank", "short", "medium", "long"]
BANDS: tuple[Band, ...] = ("point_blank", "short", "medium", "long")
_COVER_DICE = {"none": 0, "quarter": 1, "half": 2, "three_quarters": 4, "full": 4}
_OBSCURED_DICE = {
    "light_smoke": 1,
    "thick_smoke": 2,
    "very_thick_smoke": 4,
    "poor_light": 1,
    "moonlight": 2,
    "darkness": 4,
}
_CALLED_SHOT_DICE = {"small": 1, "tiny": 4, "minute": 8}
_SPEED_BANDS = ((160, 9), (80, 6), (40, 3))
METERS_PER_UNIT = 100
_USUAL_MOVE = 10

DefenseSkill = Annotated[Literal["dodge", "brawling", "melee_combat"], AsTyped]
Cover = Literal["none", "quarter", "half", "three_quarters", "full"]
Obscured = Literal[
    "light_smoke", "thick_smoke", "very_thick_smoke", "poor_light", "moonlight", "darkness"
]


class ShotOptions(StrikeOptions):
    meters: Meters | None = None
    """The distance to the target. Within a chase, the gap is used."""
    units: Meters | None = None
    """The distance in space units."""
    range: Annotated[Band, AsTyped] | None = None
    """The range band, in place of a distance."""
    cover: Annotated[Cover, AsTyped] = "none"
    cover_strength: Annotated[DieCode | None, GmOnly("set the strength of cover")] = None
    """GM only: the cover's body strength, to see whether a shot that strikes it goes through."""
    obscured: Annotated[Obscured, AsTyped] | None = None
    """Smoke or poor light."""
    called_shot: Annotated[Literal["small", "tiny", "minute"], AsTyped] | None = None
    """Aim at something under 50 cm, under 10 cm or under 1 cm."""
    shooter_speed: Meters | None = None
    """Meters this round. Leave out to go by the moves made."""
    target_speed: Meters | None = None
    """Meters this round. Leave out to go by the moves made."""
    stationary: Annotated[bool, GmOnly("rule that a target cannot move")] = False
    """GM only: the target cannot move."""
    arc: Arc = "front"
    """The side of a vehicle that the shot comes at."""
    defense_skill: Annotated[DefenseSkill | None, DEFENSE_SKILL] = None
    """GM only: the skill for the target's automatic defense."""


def band_at(play: D6Play, weapon: Profile, meters: float | None, units: float | None) -> Band:
    bands, distance, unit = _measured(weapon, meters, units)
    if distance > bands.long:
        play.forbid(
            "range",
            f"At {distance:g} {unit} the target is beyond the long range of {weapon.name} "
            f"({bands.long:g} {unit}). Move closer, or use another weapon.",
        )
    if distance < bands.point_blank:
        return "point_blank"
    return "short" if distance <= bands.short else "medium" if distance <= bands.medium else "long"


def _measured(
    weapon: Profile, meters: float | None, units: float | None
) -> tuple[Range, float, str]:
    if meters is not None and units is not None:
        raise Refusal("invalid_params", "Give the distance in meters or in units, not in both.")
    if units is not None and weapon.space_range:
        return weapon.space_range, units, "units"
    if weapon.range and meters is not None:
        return weapon.range, meters, "m"
    if weapon.space_range and meters is not None:
        return weapon.space_range, meters / METERS_PER_UNIT, "units"
    raise Refusal(
        "invalid_params", f"{weapon.name} has no space range. Give the distance in meters."
    )


def band_of(
    play: D6Play, shooter: Someone, target: Someone, weapon: Profile, shot: ShotOptions
) -> Band:
    gap = None if shot.range and play.caller.is_gm else measure_chase(play, shooter, target)
    if gap is not None:
        return band_at(play, weapon, gap, None)
    if shot.range:
        play.unused(shot, "a range band is given", "meters", "units")
        return shot.range
    if shot.meters is not None or shot.units is not None:
        return band_at(play, weapon, shot.meters, shot.units)
    return no_distance(play) if shot.difficulty is None else "short"


def no_distance(play: D6Play) -> Band:
    play.step("assumed", "No distance is given, so the range is taken to be short")
    return "short"


def range_difficulty(
    play: D6Play, band: Band, target: Someone, weapon: Profile, shot: ShotOptions
) -> int:
    if shot.difficulty is not None:
        play.step("difficulty", f"The difficulty is set at {number(shot.difficulty)}")
        return number(shot.difficulty)
    level = BANDS.index(band)
    play.step("range", f"{words(band).capitalize()} range: difficulty {at_level(level)}")
    if play.rules.stun_range and is_stun(weapon, shot):
        if band == "long":
            message = "A stun shot does not carry to long range. Move closer, or shoot to wound."
            play.forbid("stun_range", message)
        level += 1
        play.step(
            "stun_range", f"On stun it counts as a band farther: difficulty {at_level(level)}"
        )
    clumsy = play.rules.rifles and "rifle" in weapon.traits and "carbine" not in weapon.traits
    if clumsy and band == "point_blank" and not shot.stationary and not helpless(play, target):
        level = MODERATE
        play.step("rifles", f"A rifle is clumsy this close: difficulty {at_level(level)}")
    return at_level(level)


def _motion(
    play: D6Play, who: Someone, meters: float | None, *, carried_over: bool
) -> Motion | None:
    made = _moves_made(play, who, carried_over=carried_over)
    # A player may own up to more speed than the moves made show, but not to less.
    if meters is None or (made and meters < made.meters and not play.caller.is_gm):
        return made
    return Motion(meters=meters, fast=meters > cruising_meters(who))


def _moves_made(play: D6Play, who: Someone, *, carried_over: bool) -> Motion | None:
    if play.encounter and not is_vehicle(who):
        who = CREWS.ride_of(play, who) or who
    # Until its turn comes, a target is still moving as it did last round.
    acted = play.encounter and who.id in play.encounter.acted
    earlier = who.status.last_motion if carried_over and not acted else None
    return this_round(who).motion or earlier


def cruising_meters(who: Someone) -> float:
    return _USUAL_MOVE if who.sheet.move is None else who.sheet.move


def movement_modifiers(
    play: D6Play, pool: Pool, unit: Unit, target: Someone, shot: ShotOptions
) -> int:
    """Take dice off the attack for fast movement, and return what it adds to the difficulty."""
    if not (play.rules.moving_combatants or play.rules.overspeed_defense):
        return 0
    added, theirs = 0, _motion(play, target, shot.target_speed, carried_over=True)
    if theirs and (added := theirs.overspeed * play.rules.overspeed_defense):
        play.step("overspeed_defense", f"The target is at overspeed: difficulty +{added}")
    if not play.rules.moving_combatants:
        return added
    own = _motion(play, unit.body, shot.shooter_speed, carried_over=False)
    for motion, who in ((own, "shooter"), (theirs, "target")):
        if motion and motion.fast:
            pool.add("moving_combatants", f"The {who} is faster than cruising", Code(-1))
    if theirs and (more := next((n for least, n in _SPEED_BANDS if theirs.meters >= least), 0)):
        text = f"The target covers {theirs.meters:g} m a round: difficulty +{more}"
        play.step("moving_combatants", text)
        added += more
    return added


def hindrance(shot: ShotOptions) -> tuple[int, str]:
    """The dice that poor sight and a called shot add to the difficulty, and why."""
    if not shot.obscured and not shot.called_shot:
        return 0, ""
    dice = _OBSCURED_DICE.get(shot.obscured or "", 0)
    dice += _CALLED_SHOT_DICE.get(shot.called_shot or "", 0)
    causes = (words(shot.obscured or ""), "a called shot" if shot.called_shot else "")
    return dice, "Added to the difficulty for " + " and ".join(filter(None, causes))


def cover(shot: ShotOptions) -> tuple[int, str]:
    return _COVER_DICE[shot.cover], f"Added to the difficulty for {words(shot.cover)} cover"


def check_target(play: D6Play, target: Someone, shot: ShotOptions) -> None:
    if shot.cover == "full":
        play.forbid("cover", f"{target.name} is behind full cover. Find another angle, or wait.")
    if shot.cover == "none":
        play.unused(shot, "there is no cover", "cover_strength")
    if not play.rules.moving_combatants:
        play.unused(shot, "the rule for moving combatants is off", "shooter_speed", "target_speed")
    if not play.rules.rifles:
        play.unused(shot, "the rule for rifles is off", "stationary")
    if not (play.rules.automatic_defense and is_hero(target)):
        play.unused(shot, "the target has no automatic defense on foot", "defense_skill")
