"""A close attack against a difficulty or a parry, as the base game plays it."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from ...dice.distributions import Distribution, Odds
from ...errors import Refusal
from ...model import AsTyped, CombatantId, Heading
from .. import points
from ..checks import pools
from ..checks.ratings import Rating, rating
from ..dice.chances import chances
from ..dice.difficulty import number
from ..dice.pool import Pool
from ..dice.throw import Throw
from ..features.bonuses import add_targets
from ..harm.infliction import Injury, effect_chances, inflict
from ..harm.resistance import Hit
from ..registry import Character, D6Play, Someone
from ..stats import character, distinct, words
from ..vehicles.units import Unit
from . import duels, lightsabers, strikes, weapons
from .defenses import Defense, Threat, defenses, short_by, to_beat
from .weapons import Profile

MeleeSkill = Annotated[Literal["brawling", "melee_combat", "lightsaber", "dodge"], AsTyped]
_BASE_INJURY = 10
_HOUSE_INJURY = 20
_ARMED_PARRY = 5
_BARE_HANDED_PARRY = -10


class MeleeParams(strikes.StrikeOptions):
    attacker: CombatantId
    skill: MeleeSkill | None = None
    """Leave out for the weapon's own. `brawling` with no weapon fights bare-handed."""
    defense_skill: Annotated[MeleeSkill | None, strikes.DEFENSE_SKILL] = None
    """GM only: what the target rolls in opposed melee, in place of its best."""
    control_dice: Annotated[int, Field(ge=0, le=100)] | None = None
    """Add no more than this many dice of control to a lightsaber's damage."""
    heading: Heading | None = None
    """The way to force the target back. Leave out for straight away."""


class MeleeOutcome(strikes.AttackOutcome):
    winner: str | None = None
    margin: int | None = None
    result: str | None = None
    """In opposed melee: `tie`, `forced_back`, `off_balance`, `wounded` or `tricked`."""
    self_injury: Injury | None = None
    lost_grip: lightsabers.Deviation | None = None


@dataclass(frozen=True, slots=True)
class Fighter:
    who: Character
    weapon: Profile
    skill: Rating

    @property
    def wields_lightsaber(self) -> bool:
        return self.skill.name == "lightsaber" and self.weapon.is_lightsaber


def melee_weapons(play: D6Play, who: Character) -> list[Profile]:
    """Those in hand, then bare hands."""
    armed = [one for one in weapons.in_hand(play, who) if one.is_melee]
    return [*armed, weapons.profile(play, who, weapons.FISTS)]


def fighter_with(play: D6Play, who: Character, skill: str) -> Fighter:
    """Fight with a skill, and with whichever weapon goes with it."""
    held = melee_weapons(play, who)
    weapon = next((one for one in held if one.parent_skill == skill), held[0])
    return Fighter(who, weapon, rating(play, who, skill, suited=weapon.name))


def attacker_of(play: D6Play, params: MeleeParams, target: Someone) -> Fighter:
    who = character(play, params.attacker)
    distinct((who, target))
    if params.weapon:
        weapon = weapons.named(play, who, params.weapon)
        if not weapon.is_melee and not weapon.damage.adds_strength:
            raise Refusal("invalid_params", f"{weapon.name} is no melee weapon. Shoot or throw it.")
    elif params.skill:
        weapon = fighter_with(play, who, words(params.skill)).weapon
    else:
        weapon = melee_weapons(play, who)[0]
    weapons.ready(play, who, weapon)
    play.blow = who, target, weapon.name
    if params.skill or not weapon.is_melee:
        name = words(params.skill or "melee_combat")
        return Fighter(
            who, weapon, rating(play, who, name, params.specialization, suited=weapon.name)
        )
    return Fighter(
        who, weapon, strikes.weapon_rating(play, Unit(who), weapon, params.specialization)
    )


def attack_pool(
    play: D6Play, attacker: Fighter, target: Someone, params: MeleeParams, *, dueling: bool = False
) -> Pool:
    who = attacker.who
    pools.begin(play, who, params)
    strike = pools.Strike("melee", attacker.weapon, who, target, "")
    pool = pools.acting_pool(
        play, who, attacker.skill.using(None, attacker.weapon.name), "melee", strike
    )
    if attacker.wields_lightsaber:
        lightsabers.add_sense(play, pool, who, parrying=dueling)
    strikes.add_aids(play, pool, Unit(who), attacker.weapon, target)
    pool = pools.commit(play, who, pool, attacker.skill, params)
    strikes.check_options(play, who, target, params)
    add_targets(pool, target)
    if not attacker.weapon.is_lightsaber:
        play.unused(params, "this is no lightsaber", "control_dice")
    return pool


def own_hit(play: D6Play, attacker: Fighter, params: MeleeParams, pool: Pool) -> Hit:
    return strikes.weapon_hit(
        play, Unit(attacker.who), attacker.weapon, params, pool, params.control_dice
    )


def mishaps(
    play: D6Play, attacker: Fighter, attack: Throw, needed: int, *, opposed: bool = False
) -> dict[str, Any]:
    """The outcome's fields for a badly swung lightsaber."""
    who, weapon = attacker.who, attacker.weapon
    if not weapon.is_lightsaber:
        return {}
    missed_by = needed - attack.total
    fields: dict[str, Any] = {
        "lost_grip": lightsabers.check_grip(play, who, weapon, attack, missed_by)
    }
    if play.rules.lightsaber_injury:
        cut = missed_by >= _HOUSE_INJURY
    else:
        cut = not opposed and attack.total < min(needed, weapon.difficulty - _BASE_INJURY)
    if cut:
        play.step("lightsaber_injury", f"{who.name} misses so badly as to be cut by the blade")
        pool = Pool("damage", who)
        pool.add("weapon", f"Damage of {weapon.name}", weapon.damage.code)
        harm = inflict(play, Hit(pool, lightsaber=True), who, f".{who.id}")
        fields["self_injury"] = harm.figures
    return fields


def with_mishaps(fields: dict[str, Any]) -> MeleeOutcome:
    for field, news in (
        ("self_injury", "is cut by the blade"),
        ("lost_grip", "drops the lightsaber"),
    ):
        if fields.get(field):
            fields["summary"] += f"; the attacker {news}"
    return MeleeOutcome.model_validate(fields)


@dataclass(frozen=True, slots=True)
class PlannedSwing:
    attacker: Fighter
    target: Someone
    pool: Pool
    difficulty: int
    added: int
    defense: Defense | None

    def needed(self, parry: int) -> int:
        return to_beat(self.defense, parry, self.difficulty, self.added)


def _wind_up(play: D6Play, params: MeleeParams, target: Someone) -> PlannedSwing:
    attacker = attacker_of(play, params, target)
    weapon = attacker.weapon
    play.unused(params, "this melee is not opposed", "defense_skill", "heading")
    if params.skill == "dodge":
        play.forbid("melee", "Dodge wins only an opposed melee. Attack with a fighting skill.")
    if params.skill and weapon.is_melee and attacker.skill.name != weapon.parent_skill:
        play.leave_to_gm(f"let {weapon.name} be used with {attacker.skill.name}")
    pool = attack_pool(play, attacker, target, params)
    difficulty = weapon.difficulty if params.difficulty is None else number(params.difficulty)
    play.step("difficulty", f"Difficulty with {weapon.name}: {difficulty}")
    added = strikes.stated_modifier(play, params)
    scale = strikes.weapon_scale(play, attacker.who, weapon)
    parry = defenses(play, [target], Threat("melee", scale))[0]
    if parry and (parry.skill == "brawling parry") != (weapon.parent_skill == "brawling"):
        parry.bonus = _ARMED_PARRY if weapon.parent_skill == "brawling" else _BARE_HANDED_PARRY
        play.step("parry", f"A weapon against bare hands: {parry.bonus:+} to the parry")
    return PlannedSwing(attacker, target, pool, difficulty, added, parry)


def swing(play: D6Play, params: MeleeParams, target: Someone) -> MeleeOutcome:
    made = _wind_up(play, params, target)
    parry, attack = made.defense, Throw(play, "attack", made.pool)
    if parry and parry.pool:
        dueling = made.attacker.wields_lightsaber and parry.skill == "lightsaber"
        parry.roll = Throw(play, "defense", parry.pool)
        duels.finish(play, attack, parry.roll, dueling=dueling)
    else:
        attack.finish()
    if parry:
        parry.make(play)
    attack.improve(points.POINTS, needed := made.needed(parry.total if parry else 0))
    if parry and attack.total >= needed:
        parry.improve(short_by(parry, attack.total, made.difficulty, made.added))
        needed = made.needed(parry.total)
    play.step("attack", f"Attack {attack.total} against {needed}")
    harm = None
    if attack.total >= needed:
        hit = strikes.add_margin(
            play, own_hit(play, made.attacker, params, made.pool), attack.total, needed
        )
        harm = inflict(play, hit, target)
    attack.settle(hit=harm is not None)
    fields = strikes.attack_fields(made.attacker.who.name, target.name, harm)
    fields |= {"total": attack.total, "difficulty": needed}
    return with_mishaps(fields | mishaps(play, made.attacker, attack, needed))


def swing_odds(play: D6Play, params: MeleeParams, target: Someone) -> Odds:
    made = _wind_up(play, params, target)
    parry = made.defense.chances(play) if made.defense else Distribution.certain(0)
    attack = chances(play, "attack", made.pool)
    bonuses = strikes.bonus_chances(play, attack - parry.map(made.needed))
    effects = effect_chances(play, own_hit(play, made.attacker, params, made.pool), target, bonuses)
    return Odds(
        chances={"hit": sum(bonuses.values()), **effects},
        totals={"attack": attack.plot()},
        difficulty=None if made.defense else made.needed(0),
    )
