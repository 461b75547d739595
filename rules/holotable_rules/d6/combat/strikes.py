"""What ranged and close attacks share: the attack pool, the damage pool and the outcome."""

from collections import defaultdict
from typing import Annotated

from pydantic import Field

from ...dice.distributions import Distribution
from ...engine.params import GmOnly
from ...model import CombatantId, WeaponName
from ...results import Outcome
from .. import points
from ..checks import pools
from ..checks.ratings import Rating, rating
from ..dice.codes import Bonus, Code, CodeModifier
from ..dice.difficulty import Difficulty
from ..dice.pool import Pool
from ..features.bonuses import add_features
from ..harm.infliction import Harm, Injury
from ..harm.resistance import Hit, note_protection
from ..registry import D6Play, Someone
from ..skills import ATTRIBUTE_OF
from ..stats import attribute, is_vehicle
from ..vehicles.scale import SCALE_DICE, is_bike, scale_dice
from ..vehicles.systems import less_ionization
from ..vehicles.units import Unit
from . import lightsabers
from .weapons import Profile

_MARGIN_PER_POINT = 5
_SET_DIFFICULTY = "set or lower an attack's difficulty"
DEFENSE_SKILL = GmOnly("set the skill that a target defends with")


class StrikeOptions(pools.Effort):
    target: CombatantId
    weapon: WeaponName | None = None
    """Leave out for the first that suits."""
    stun: bool = False
    """Set the weapon to stun."""
    difficulty: Annotated[Difficulty | None, GmOnly(_SET_DIFFICULTY)] = None
    """GM only: in place of what the range or the weapon gives."""
    difficulty_modifier: Annotated[int, Field(ge=-100, le=100)] = 0
    """Added to the difficulty. Only the GM may lower it."""
    damage_modifier: CodeModifier | None = None
    damage_points: pools.PointCount = 0
    """Character Points to spend on damage, if the attack hits."""
    armor: Annotated[Bonus | None, GmOnly("set a target's armor")] = None
    """GM only: the target's armor against this attack, in place of the sheet's."""


class AttackOutcome(Outcome, Injury):
    hit: bool
    total: int
    difficulty: int
    """The number to beat, with any defense."""


def check_options(play: D6Play, attacker: Someone, target: Someone, options: StrikeOptions) -> None:
    note_protection(play, options, target)
    if options.difficulty_modifier < 0:
        play.leave_to_gm(_SET_DIFFICULTY)
    if options.damage_points:
        points.check_can_spend(play, attacker, options.damage_points, points.SKILL_LIMIT)
        if play.would_tell(attacker):
            play.step("secret", "In secret, points for damage are spent whether it hits or not")
            points.spend(play, attacker, options.damage_points)


def weapon_rating(play: D6Play, unit: Unit, weapon: Profile, specialization: str | None) -> Rating:
    listed, fallback = weapon.listed, "mechanical" if unit.craft else "dexterity"
    if listed.skill_code:
        name = weapon.parent_skill
        found = Rating(name, listed.skill_code, ATTRIBUTE_OF.get(name, fallback))
    else:
        suited = listed.specialization or listed.name
        who = unit.operator
        found = rating(play, who, weapon.skill, specialization, fallback=fallback, suited=suited)
    return found.using(unit.craft, weapon.name)


def weapon_scale(play: D6Play, bearer: Someone, weapon: Profile) -> int:
    own = weapon.listed.scale
    if own is None or (play.rules.speeder_bikes and is_bike(bearer)):
        return scale_dice(play, bearer)
    return SCALE_DICE[own]


def add_aids(play: D6Play, pool: Pool, unit: Unit, weapon: Profile, target: Someone) -> None:
    """Add fire control, and the ease of hitting something larger."""
    if aid := weapon.listed.fire_control:
        working = less_ionization(unit.craft, aid) if unit.craft else aid
        pool.add("fire_control", "Fire control", working)
    if (larger_by := scale_dice(play, target) - weapon_scale(play, unit.body, weapon)) > 0:
        pool.add("scale", "Larger target", Code(larger_by))


def is_stun(weapon: Profile, options: StrikeOptions) -> bool:
    return options.stun or "stun_only" in weapon.traits


def weapon_hit(
    play: D6Play,
    unit: Unit,
    weapon: Profile,
    options: StrikeOptions,
    attack: Pool,
    control_dice: int | None = None,
) -> Hit:
    """The damage of a hit, before its margin. Its Character Points are spent now."""
    who, stun = unit.operator, is_stun(weapon, options)
    pool = Pool("damage", who)
    _add_weapon(pool, unit.body, weapon, stun=stun)
    if weapon.is_lightsaber:
        lightsabers.add_control(play, pool, who, control_dice)
    if unit.craft:
        pool.add("ionized", "Ionized", Code(-unit.craft.status.count("ionized")))
    if options.damage_modifier:
        pool.add("modifier", "Damage modifier", options.damage_modifier)
    for one in dict.fromkeys((who, unit.body)):
        pools.add_conditions(pool, one, "damage", general=False)
    if scene := attack.scene:
        add_features(pool, scene if scene.weapon else scene._replace(weapon=weapon), "damage")
    if options.damage_points and play.would_tell(who):
        pool.points = options.damage_points
    elif bought := options.damage_points and min(
        options.damage_points, points.available(play, who)
    ):
        points.spend(play, who, bought)
        pool.points = bought
    brawls = weapon.parent_skill == "brawling" and not unit.craft
    return Hit(
        pool,
        weapon.damage_type,
        weapon_scale(play, unit.body, weapon),
        stun=stun,
        ion="ion" in weapon.traits,
        tractor="tractor" in weapon.traits,
        lightsaber=weapon.is_lightsaber,
        brawler=attribute(who, "strength") if brawls else None,
        armor=options.armor,
        theirs=attack.theirs,
    )


def _add_weapon(pool: Pool, bearer: Someone, weapon: Profile, *, stun: bool) -> None:
    label = f"Damage of {weapon.name}"
    if stun and weapon.listed.stun_damage:
        pool.add("weapon", f"{label}, on stun", weapon.listed.stun_damage)
        return
    if weapon.damage.adds_strength and is_vehicle(bearer):
        pool.add("hull", f"{bearer.name}'s hull", bearer.sheet.hull)
    elif weapon.damage.adds_strength:
        pools.add_own(pool, "strength", f"{bearer.name}'s Strength", attribute(bearer, "strength"))
    pool.add("weapon", label, weapon.damage.code)
    most = weapon.listed.max_damage
    if most and pool.code.in_pips > most.in_pips:
        text = f"{weapon.name} does at most {most}"
        pool.explain("max_damage", text, most.dice - pool.dice, most.pips - pool.pips)


def margin_bonus(play: D6Play, margin: int) -> int:
    return margin // _MARGIN_PER_POINT if play.rules.damage_margin else 0


def add_margin(play: D6Play, hit: Hit, total: int, beaten: int) -> Hit:
    if bonus := margin_bonus(play, total - beaten):
        text = f"Beat {beaten} by {total - beaten}: +{bonus} damage"
        hit.pool.explain("damage_margin", text, pips=bonus)
    return hit


def bonus_chances(play: D6Play, margins: Distribution) -> dict[int, float]:
    """The chance of hitting with each damage bonus."""
    bonuses: dict[int, float] = defaultdict(float)
    for margin, chance in margins.items():
        if margin >= 0:
            bonuses[margin_bonus(play, margin)] += chance
    return bonuses


def attack_fields(attacker: str, target: str, harm: Harm | None) -> dict[str, object]:
    """The fields of an attack's outcome that follow from its harm, or from a miss."""
    if harm is None:
        summary = f"{attacker} misses {target}"
        return {"summary": summary, "headline": "Miss", "tone": "failure", "hit": False}
    return {
        "summary": f"{attacker} hits {target}: {harm.in_words}",
        "headline": f"Hit: {harm.in_words}",
        "tone": "success",
        "hit": True,
        **harm.figures,
    }


def stated_modifier(play: D6Play, options: StrikeOptions) -> int:
    if options.difficulty_modifier:
        play.step("modifier", f"Difficulty {options.difficulty_modifier:+}")
    return options.difficulty_modifier
