"""One shot, from its difficulty to its damage. Attacks, volleys and redirected bolts all use it."""

from dataclasses import replace
from typing import Any, NamedTuple

from ...engine import timing
from ...engine.choices import Choice
from .. import points
from ..checks import pools
from ..checks.ratings import Rating, trained
from ..dice.codes import Code
from ..dice.pool import Pool, pool_of
from ..dice.throw import roll_table, throw
from ..features.bonuses import add_targets
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS, Harm, inflict
from ..harm.resistance import Hit
from ..registry import D6Play, Someone
from ..stats import distinct, words
from ..vehicles.systems import check_working
from ..vehicles.units import Unit
from . import ranges, strikes
from .defenses import REACTION, Defense, Threat, defenses, short_by, to_beat
from .ranges import Band, ShotOptions
from .weapons import Profile, count_shot, drawn

SHOT_ROLLS = (
    *("defense", "scale", "hindrance", "cover", "attack", "cover_damage", "cover_body"),
    *HARM_ROLLS,
)
SHOT_CHOICES: tuple[Choice[Any], ...] = (
    *(REACTION, points.POINTS, points.DEFENSE_POINTS),
    *HARM_CHOICES,
)
ON_STUN = 1
"""The `amount` of a parried bolt that was fired on stun."""
# By how much the damage beats the cover's body roll, and the dice that the shot then loses.
_THROUGH_COVER = ((16, 0), (13, 1), (9, 2), (4, 4))


class ShotOutcome(strikes.AttackOutcome):
    range: Band


class PlannedShot(NamedTuple):
    """A shot that the rules allow, paid for but not yet rolled."""

    shooter: Unit
    target: Someone
    weapon: Profile
    source: Unit
    """Whose weapon it is: the shooter's, unless the bolt has been redirected."""
    options: ShotOptions
    pool: Pool
    band: Band
    difficulty: int
    added: int


def aim(play: D6Play, shooter: Unit, target: Someone, options: ShotOptions) -> PlannedShot:
    """Check a shot with the shooter's own weapon, and count its action."""
    check_working(play, shooter.craft, "fire", "weapons_offline")
    weapon = drawn(play, shooter.body, options.weapon)
    skill = strikes.weapon_rating(play, shooter, weapon, options.specialization)
    pools.begin(play, shooter.operator, options)
    shot = line_up(play, shooter, target, (shooter, weapon), skill, options)
    if play.rules.ammunition:
        count_shot(play, shooter.body, weapon)
    return shot


def line_up(
    play: D6Play,
    shooter: Unit,
    target: Someone,
    fired: tuple[Unit, Profile],
    skill: Rating,
    options: ShotOptions,
) -> PlannedShot:
    who, (source, weapon) = shooter.operator, fired
    distinct((shooter.body, target))
    ranges.check_target(play, target, options)
    band = ranges.band_of(play, shooter.body, target, weapon, options)
    difficulty = ranges.range_difficulty(play, band, target, weapon, options)
    pool = pools.acting_pool(
        play, who, skill, "ranged", pools.Strike("ranged", weapon, source.body, target, band)
    )
    if source is shooter:
        strikes.add_aids(play, pool, shooter, weapon, target)
    added = ranges.movement_modifiers(play, pool, shooter, target, options)
    added += strikes.stated_modifier(play, options)
    pool = pools.commit(play, who, pool, skill, options)
    strikes.check_options(play, who, target, options)
    add_targets(pool, target)
    return PlannedShot(shooter, target, weapon, source, options, pool, band, difficulty, added)


def fire(play: D6Play, shot: PlannedShot, suffix: str = "") -> ShotOutcome:
    play.blow = shot.shooter.body, shot.target, shot.weapon.name
    defense = defense_against(play, shot)
    if defense:
        defense.make(play, suffix)
    dice, why = ranges.hindrance(shot.options)
    added = shot.added + (roll_table(play, "hindrance" + suffix, dice, why) if dice else 0)
    dice, why = ranges.cover(shot.options)
    cover = roll_table(play, "cover" + suffix, dice, why) if dice else 0

    def needed(with_cover: int = cover) -> int:
        total = defense.total if defense else 0
        return to_beat(defense, total, shot.difficulty, added + with_cover)

    attack = throw(play, "attack" + suffix, shot.pool)
    attack.improve(points.POINTS, bar := needed())
    if defense and attack.total >= bar:
        defense.improve(short_by(defense, attack.total, shot.difficulty, added + cover))
        bar = needed()
    play.step("attack", f"Attack {attack.total} against {bar}")
    harm: Harm | None = None
    if attack.total >= bar:
        hit = strikes.add_margin(play, hit_of(play, shot), attack.total, bar)
        harm = inflict(play, hit, shot.target, suffix)
    elif attack.total >= needed(0):
        harm = _strike_cover(play, shot, suffix)
    elif defense and defense.skill == "lightsaber" and defense.total > attack.total:
        _parried(play, shot, defense)
    attack.settle(hit=harm is not None)
    figures = {"total": attack.total, "difficulty": bar, "range": shot.band}
    attack_fields = strikes.attack_fields(shot.shooter.name, shot.target.name, harm)
    return ShotOutcome.model_validate(attack_fields | figures)


def defense_against(play: D6Play, shot: PlannedShot) -> Defense | None:
    weapon, target = shot.weapon, shot.target
    # The commonest shot is at an extra who is not asked and has no answer ready.
    has_answer = shot.options.choices or target.status.standing or target.status.reactions
    if (
        target.kind == "npc"
        and play.rules.automatic_defense
        and not has_answer
        and not target.status.auto_react
    ):
        return None
    scale = strikes.weapon_scale(play, shot.source.body, weapon)
    is_bolt = weapon.damage_type == "energy" and scale == 0
    skill = shot.options.defense_skill and words(shot.options.defense_skill)
    return defenses(play, [target], Threat("ranged", scale, is_bolt, skill))[0]


def hit_of(play: D6Play, shot: PlannedShot) -> Hit:
    hit = strikes.weapon_hit(play, shot.source, shot.weapon, shot.options, shot.pool)
    hit.arc = shot.options.arc
    return hit


def dice_lost(margin: int) -> int | None:
    return next((dice for least, dice in _THROUGH_COVER if margin >= least), None)


def against_cover(hit: Hit) -> Pool:
    code = hit.pool.code
    return pool_of("damage to the cover", code, hit.pool.roller, "cover")


def cover_body(shot: PlannedShot) -> Pool:
    return pool_of("the cover's body strength", shot.options.cover_strength or Code(), rule="cover")


def weakened(hit: Hit, dice: int) -> Hit:
    weaker = replace(hit, pool=replace(hit.pool, reasons=[*hit.pool.reasons]))
    weaker.pool.add("cover", "Through the cover", Code(-dice))
    return weaker


def _strike_cover(play: D6Play, shot: PlannedShot, suffix: str) -> Harm | None:
    play.step("cover", "The shot strikes the cover")
    if shot.options.cover_strength is None:
        return None
    hit = hit_of(play, shot)
    damage = throw(play, "cover_damage" + suffix, against_cover(hit)).total
    lost = dice_lost(damage - throw(play, "cover_body" + suffix, cover_body(shot)).total)
    if lost is None:
        play.step("cover", "The cover stops it")
        return None
    return inflict(play, weakened(hit, lost), shot.target, suffix)


def _parried(play: D6Play, shot: PlannedShot, defense: Defense) -> None:
    jedi, shooter = defense.defender, shot.source.body
    play.step("parry", f"{jedi.name} parries the bolt")
    if defense.mode == "full" or not trained(jedi, "control") or shooter is jedi:
        return
    until = timing.end_of_round(play)
    setting = ON_STUN if shot.options.stun else None
    jedi.add_condition(
        "parried_bolt", until, source=shooter.id, note=shot.weapon.name, amount=setting
    )
    # Of a volley's bolts, only the last one parried can still be sent back.
    play.offers = [one for one in play.offers if one["method"] != "d6.redirect"]
    params = {"actor": jedi.id, "target": shooter.id, "range": shot.band}
    play.offer(f"Redirect the bolt at {shooter.name}", "d6.redirect", params, jedi)
