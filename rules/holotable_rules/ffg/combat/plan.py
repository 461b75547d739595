"""An attack before any die is rolled: whether it is legal, and its pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine import turns
from ...errors import Refusal
from ...features import paying
from ...methods import RollParams
from ...names import counted
from .. import economy, stats
from ..checks import spending, stages
from ..checks.spender import Spender
from ..checks.stages import ROLL, Check
from ..dice.pool import Modifier, assemble
from ..dice.symbols import FACES, SYMBOLS
from ..features.bonuses import BEFORE_THE_ROLL, Scene
from ..gear import UNARMED
from ..harm.wounds import Hit
from ..registry import FfgPlay, Someone
from ..status import Shot
from ..vehicles import crews, systems
from . import attack_pool, blows, weapons
from .attack_pool import AttackParams
from .weapons import CarriedWeapon

_SAME_AGAIN = ("attacker", "target", "weapon", "meters", "repeat", "guided")
_TWO_HANDED = ("ranged (heavy)", "gunnery")


@dataclass(frozen=True)
class PlannedAttack:
    """An attack that has passed every rule, and is ready to roll."""

    scene: Scene
    theirs: Scene
    """The attack as the target's features see it."""
    carried: CarriedWeapon
    check: Check
    shot: Shot
    ally: Someone | None = None

    @property
    def who(self) -> Someone:
        return self.scene.who

    @property
    def target(self) -> Someone:
        return self.theirs.who

    def hit(self, successes: int) -> Hit:
        return self.carried.hit(self.carried.base_damage(self.who) + successes, stun=self.shot.stun)


def _check_usable(play: FfgPlay, who: Someone, carried: CarriedWeapon) -> None:
    name = carried.name
    if carried.mounted and stats.defeated(carried.owner):
        state = stats.health(carried.owner)
        play.forbid("incapacitated", f"{carried.owner.name} is {state}. Repair it first.")
    if who.has("disarmed") and not carried.mounted and carried.weapon is not UNARMED:
        play.forbid("disarmed", f"{who.name} is disarmed. Spend a maneuver to ready a weapon.")
    if carried.state.damage >= weapons.UNUSABLE:
        state = weapons.DAMAGE_STEPS[carried.state.damage]
        play.forbid("item_damage", f"The {name} is {state}. Repair it, or use another weapon.")
    if carried.empty:
        play.forbid("ammunition", f"The {name} is out of ammunition. Spend a maneuver to reload.")


def _weapon(play: FfgPlay, who: Someone, params: AttackParams) -> CarriedWeapon:
    carried = weapons.chosen(play, play.combatant(params.attacker), params.weapon)
    weapon, name = carried.weapon, carried.name
    if params.stun and not (
        weapon.rating("stun_setting") or weapon.rating("stun_damage") or weapon.skill == "brawl"
    ):
        play.forbid("stun_setting", f"The {name} has no stun setting. Attack without it.")
    if params.auto_fire and not weapon.rating("auto_fire"):
        play.forbid("auto_fire", f"The {name} has no Auto-fire. Attack without it.")
    _check_usable(play, who, carried)
    return carried


def is_one_handed(carried: CarriedWeapon) -> bool:
    return carried.weapon.skill not in _TWO_HANDED


def _second(
    play: FfgPlay, who: Someone, first: CarriedWeapon, params: AttackParams
) -> CarriedWeapon | None:
    if not params.second_weapon:
        return None
    second = weapons.chosen(play, who, params.second_weapon)
    for carried in (first, second):
        if not is_one_handed(carried):
            play.forbid(
                "two_weapons", f"The {carried.name} takes both hands. Attack with it alone."
            )
    _check_usable(play, who, second)
    return second


def _fire(play: FfgPlay, who: Someone, carried: CarriedWeapon) -> None:
    weapon, state = carried.weapon, carried.state
    if turns.takes_part(play, who):
        if state.cooldown:
            wait = counted(state.cooldown, "round")
            play.forbid("slow_firing", f"The {weapon.name} is slow-firing, and is ready in {wait}.")
        if (missing := weapon.rating("prepare") - state.prepared) > 0:
            play.forbid(
                "prepare", f"Spend {counted(missing, 'maneuver')} to prepare the {weapon.name}."
            )
        slow = weapon.rating("slow_firing")
        carried.update(prepared=0, cooldown=slow + 1 if slow else 0)
    if limit := weapon.rating("limited_ammo"):
        carried.update(shots=min(state.shots + 1, limit))
    carried.owner.update(held=weapon.name)


def _follow_up(
    play: FfgPlay,
    who: Someone,
    target: Someone,
    carried: CarriedWeapon,
    parts: list[Modifier],
    shot: Shot,
) -> PlannedAttack:
    """An attack with a pool that the rules fix."""
    scene = blows.attack_scene(play, who, target, carried, None)
    pool = assemble(play, ROLL, parts)
    shot = shot.but(pool=pool, successes=0, damage=0, dealt=0, criticals_open=0, blasted=())
    return PlannedAttack(scene, scene.as_seen_by(target), carried, Check(who, pool, ()), shot)


def _repeated(play: FfgPlay, who: Someone, target: Someone) -> PlannedAttack:
    spender = Spender(play, who)
    last = None if spender.locked else spender.attack()
    if not last or last.target is not target or not spending.may_repeat(who, target):
        message = f"{who.name} has not just overpowered {target.name}. Make an ordinary attack."
        raise Refusal("not_allowed", message, "overpowered")
    target.remove_conditions("overpowered")
    same = {term: last.shot.pool.get(term, 0) for term in (*FACES, *SYMBOLS)}
    parts = [Modifier("overpowered", "The same pool again", same)]
    return _follow_up(play, who, target, last.carried, parts, last.shot)


def _homing(play: FfgPlay, who: Someone, target: Someone, params: AttackParams) -> PlannedAttack:
    flight = who.status.conditions.get("missile_homing")
    if not flight or flight.against != target.id:
        message = f"{who.name} has nothing homing on {target.name}. Make an ordinary attack."
        raise Refusal("not_allowed", message, "guided")
    who.remove_conditions("missile_homing")
    carried = weapons.chosen(play, who, flight.note)
    parts = [
        Modifier("guided", "Guided", {"ability": carried.weapon.rating("guided")}),
        attack_pool.by_silhouette(0, target),
        *attack_pool.from_target(play, target, carried, params),
        *attack_pool.from_their_features(
            blows.attack_scene(play, who, target, carried, None).as_seen_by(target)
        ),
    ]
    shot = Shot(
        weapon=carried.name, owner=carried.owner.id, zone=systems.zone_struck(target, params.zone)
    )
    return _follow_up(play, who, target, carried, parts, shot)


def aimed(
    scene: Scene,
    target: Someone,
    carried: CarriedWeapon,
    params: AttackParams,
    own: Sequence[Modifier],
    second: CarriedWeapon | None = None,
    ally: Someone | None = None,
) -> PlannedAttack:
    """Add all that bears on any attack to its `own` difficulty."""
    play, who = scene.play, scene.who
    theirs = paying.against(scene, target)
    names = ("attack", carried.style, carried.name)
    paired = second.weapon.skill if second else None
    parts = [
        *stages.skill_dice(scene, *names, assistant=params.assistant, paired=paired),
        *own,
        *attack_pool.from_target(play, target, carried, params),
        *attack_pool.from_their_features(theirs),
        *attack_pool.from_weapon(play, who, carried, params),
        *attack_pool.from_attacker(who, target, carried),
        Modifier("engaged", "Shooting into a melee", {"difficulty_upgrade": int(bool(ally))}),
    ]
    check = stages.build(play, who, params, parts, scene)
    shot = Shot(
        weapon=carried.name,
        owner=carried.owner.id,
        pool=check.pool,
        stun=params.stun,
        auto_fire=params.auto_fire,
        zone=systems.zone_struck(target, params.zone),
        second=second.name if second else None,
    )
    return PlannedAttack(scene, theirs, carried, check, shot, ally)


def prepare(play: FfgPlay, params: AttackParams) -> PlannedAttack:
    who, target = economy.acting(play, params.attacker), play.combatant(params.target)
    if params.repeat or params.guided:
        kept = {*_SAME_AGAIN, *RollParams.model_fields, "use", *["zone", "cover"] * params.guided}
        play.unused(
            params, "the pool is already settled", *sorted(type(params).model_fields.keys() - kept)
        )
        return _repeated(play, who, target) if params.repeat else _homing(play, who, target, params)
    ally = play.combatant(params.engaged_ally) if params.engaged_ally else None
    if ally:
        crews.require_ally(play, ally, "engaged")
    carried = _weapon(play, who, params)
    second = _second(play, who, carried, params)
    if target in (who, carried.owner, ally):
        raise Refusal("invalid_params", f"{target.name} cannot be on both sides of this attack.")
    if stats.is_lost(target):
        play.forbid(
            "target", f"{target.name} is already {stats.health(target)}. Pick another target."
        )
    band = attack_pool.distance(play, carried, params)
    play.blow = who, target, carried.name
    economy.step_up(play, who)
    economy.use_action(play, who)
    if second and second != carried:
        _fire(play, who, second)
    _fire(play, who, carried)
    if carried.weapon.is_melee:
        play.unused(params, "this is a melee attack", "cover", "engaged", "engaged_ally")
        ally = None
    elif carried.mounted:
        play.unused(params, "this is a vehicle's weapon", "engaged")
    if not stats.is_vehicle(target):
        play.unused(params, "the target is no vehicle", "zone")
    difficulty = list(attack_pool.difficulty(play, carried, target, band, params))
    if second:
        difficulty += attack_pool.for_two_weapons(play, (carried, second), target, band, params)
    scene = blows.attack_scene(play, who, target, carried, band, environment=params.environment)
    return aimed(
        paying.declare(scene, *BEFORE_THE_ROLL), target, carried, params, difficulty, second, ally
    )
