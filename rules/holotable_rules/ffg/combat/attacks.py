"""An attack from declaration to damage, and its odds."""

from dataclasses import dataclass

from ...dice.distributions import Distribution, Odds
from ...engine import turns
from ...errors import Refusal
from ...methods import RollParams
from ...model import Json
from ...names import counted
from .. import economy, stats
from ..checks import spending, stages
from ..checks.spender import Spender
from ..checks.stages import ROLL, Check, CheckOutcome
from ..dice.chances import joint_chances, pool_odds
from ..dice.pool import Modifier, assemble
from ..dice.symbols import FACES, SYMBOLS, Score, symbol_words
from ..gear import UNARMED
from ..harm import injuries, wounds
from ..harm.wounds import Hit
from ..registry import FfgPlay, Someone, method
from ..status import Shot
from ..vehicles import crews, systems
from . import attack_pool, weapons
from .attack_pool import AttackParams
from .weapons import CarriedWeapon

_SAME_AGAIN = ("attacker", "target", "weapon", "meters", "repeat")


class AttackOutcome(CheckOutcome):
    hit: bool = False
    damage: int = 0
    """Before soak; 0 on a miss."""
    suffered: int = 0
    """What got past soak or armor."""
    effect: str | None = None
    """The state in which the hit leaves whoever it struck."""
    struck: str | None = None
    """Who was hit: the target or, with a Despair, the ally engaged with it."""


@dataclass(frozen=True)
class PlannedAttack:
    """An attack that has passed every rule, and is ready to roll."""

    who: Someone
    target: Someone
    carried: CarriedWeapon
    check: Check
    shot: Shot
    ally: Someone | None = None

    def hit(self, successes: int) -> Hit:
        return self.carried.hit(self.carried.base_damage(self.who) + successes, stun=self.shot.stun)


def _weapon(play: FfgPlay, who: Someone, params: AttackParams) -> CarriedWeapon:
    named = play.combatant(params.attacker)
    carried = weapons.chosen(play, named, params.weapon)
    weapon, name = carried.weapon, carried.name
    if params.stun and not (
        weapon.rating("stun_setting") or weapon.rating("stun_damage") or weapon.skill == "brawl"
    ):
        play.forbid("stun_setting", f"The {name} has no stun setting. Attack without it.")
    if params.auto_fire and not weapon.rating("auto_fire"):
        play.forbid("auto_fire", f"The {name} has no Auto-fire. Attack without it.")
    if carried.mounted and stats.defeated(carried.owner):
        play.forbid(
            "incapacitated",
            f"{carried.owner.name} is {stats.health(carried.owner)}. Repair it first.",
        )
    if who.has("disarmed") and not carried.mounted and weapon is not UNARMED:
        play.forbid("disarmed", f"{who.name} is disarmed. Spend a maneuver to ready a weapon.")
    if carried.state.damage >= weapons.UNUSABLE:
        state = weapons.DAMAGE_STEPS[carried.state.damage]
        play.forbid("item_damage", f"The {name} is {state}. Repair it, or use another weapon.")
    if carried.empty:
        play.forbid("ammunition", f"The {name} is out of ammunition. Spend a maneuver to reload.")
    return carried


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


def _repeated(play: FfgPlay, who: Someone, target: Someone) -> PlannedAttack:
    spender = Spender(play, who)
    last = None if spender.locked else spender.attack()
    if not last or last.target is not target or not spending.may_repeat(who, target):
        message = f"{who.name} has not just overpowered {target.name}. Make an ordinary attack."
        raise Refusal("not_allowed", message, "overpowered")
    target.remove_conditions("overpowered")
    same = {term: last.shot.pool.get(term, 0) for term in (*FACES, *SYMBOLS)}
    pool = assemble(play, ROLL, [Modifier("overpowered", "The same pool again", same)])
    shot = last.shot.but(successes=0, damage=0, dealt=0, criticals_open=0, blasted=())
    return PlannedAttack(who, target, last.carried, Check(who, pool, ()), shot)


def _plan(play: FfgPlay, params: AttackParams, *, rolling: bool) -> PlannedAttack:
    who, target = economy.acting(play, params.attacker), play.combatant(params.target)
    if params.repeat:
        others = type(params).model_fields.keys() - {*_SAME_AGAIN, *RollParams.model_fields}
        play.unused(params, "the same pool is rolled again", *sorted(others))
        return _repeated(play, who, target)
    ally = play.combatant(params.engaged_ally) if params.engaged_ally else None
    if ally:
        crews.require_ally(play, ally, "engaged")
    carried = _weapon(play, who, params)
    if target in (who, carried.owner, ally):
        raise Refusal("invalid_params", f"{target.name} cannot be on both sides of this attack.")
    if stats.is_lost(target):
        play.forbid(
            "target", f"{target.name} is already {stats.health(target)}. Pick another target."
        )
    band = attack_pool.distance(play, carried, params)
    economy.step_up(play, who, rolling=rolling)
    economy.use_action(play, who)
    _fire(play, who, carried)
    if carried.weapon.is_melee:
        play.unused(params, "this is a melee attack", "cover", "engaged", "engaged_ally")
        ally = None
    elif carried.mounted:
        play.unused(params, "this is a vehicle's weapon", "engaged")
    if not stats.is_vehicle(target):
        play.unused(params, "the target is no vehicle", "zone")
    names = ("attack", carried.style, carried.name)
    parts = [
        *stages.skill_dice(play, who, carried.weapon.skill, *names, assistant=params.assistant),
        *attack_pool.difficulty(play, carried, target, band, params),
        *attack_pool.from_target(play, target, carried, params),
        *attack_pool.from_weapon(play, who, carried, params),
        *attack_pool.from_attacker(who, carried),
        Modifier("engaged", "Shooting into a melee", {"difficulty_upgrade": int(bool(ally))}),
    ]
    check = stages.build(play, who, params, parts)
    shot = Shot(
        weapon=carried.name,
        owner=carried.owner.id,
        pool=check.pool,
        stun=params.stun,
        auto_fire=params.auto_fire,
        zone=systems.zone_struck(target, params.zone),
    )
    return PlannedAttack(who, target, carried, check, shot, ally)


def _strike(play: FfgPlay, plan: PlannedAttack, score: Score) -> Json:
    """Land a successful attack, and return what the outcome says of it."""
    who, carried, spender = plan.who, plan.carried, Spender(play, plan.who)
    struck = plan.ally if plan.ally and score.despairs else plan.target
    on_target, hit = struck is plan.target, plan.hit(score.successes)
    sum_ = f"{hit.damage - score.successes} + {symbol_words('success', score.successes)}"
    play.step("damage", f"Damage with {carried.name}: {sum_} = {hit.damage}")
    if not on_target:
        play.step("engaged", f"The Despair sends the shot into {struck.name}")
        spender.update(despair=score.despairs - 1)
    field = stats.track(struck, strain=hit.strains)
    before = stats.taken(struck, field)
    suffered = injuries.land(play, struck, hit, who, carried.vicious(), plan.shot.zone)
    if on_target:
        figures = {
            "successes": score.successes,
            "damage": hit.damage,
            "criticals_open": min(suffered, 1),
        }
        spender.update(shot=plan.shot.but(dealt=stats.taken(struck, field) - before, **figures))
    result = wounds.in_words(suffered, field) if suffered else "no harm"
    if stats.defeated(struck) or (suffered and stats.is_group(struck)):
        result += f", {stats.health(struck)}"
    return {
        "summary": f"{who.name} hits {struck.name}: {result}",
        "headline": f"Hit: {result}" if on_target else f"Hits {struck.name} instead",
        "tone": "success" if on_target else "failure",
        "hit": on_target,
        "damage": hit.damage,
        "suffered": suffered,
        "effect": stats.health(struck),
        "struck": struck.id,
    }


@method(
    "ffg.attack",
    actor="attacker",
    overt=True,
    rolls=(ROLL, *injuries.ROLLS),
    choices=(injuries.LIMB,),
)
def attack(play: FfgPlay, params: AttackParams) -> AttackOutcome:
    """Attack with a weapon, apply the damage, and offer what the symbols can buy."""
    plan = _plan(play, params, rolling=True)
    score = stages.throw(play, plan.check)
    spending.bank(play, plan.who, score, plan.target, plan.shot)
    if score.success:
        fields = _strike(play, plan, score)
    else:
        summary = f"{plan.who.name} misses {plan.target.name}"
        fields = {"summary": summary, "headline": stages.verdict(score, failed="Miss")}
    if rest := score.words("success", "failure"):
        fields["summary"] += f" ({rest})"
    return AttackOutcome(**stages.report(play, plan.check, score) | fields)


@attack.odds
def attack_odds(play: FfgPlay, params: AttackParams) -> Odds:
    plan = _plan(play, params, rolling=False)
    target, pool = plan.target, plan.check.pool
    odds = pool_odds(pool)
    on_target = joint_chances(pool, without_despair=plan.ally is not None)
    _, advantages, triumphs = on_target.axes()
    rating = plan.carried.weapon.critical
    can_buy = (triumphs > 0) | ((advantages >= rating) & (rating > 0))

    def suffered(successes: int) -> int:
        return wounds.gets_through(target, plan.hit(successes)) if successes > 0 else 0

    hit = on_target.successes().at_least(1)
    harms = on_target.successes().tally(suffered)
    harmed = sum(chance for amount, chance in harms.items() if amount)
    field = stats.track(target, strain=plan.hit(0).strains)
    to_fell = stats.threshold(target, field) - stats.taken(target, field) + 1
    chances = {
        "hit": hit,
        "harmed": harmed,
        "critical": sum(p for n, p in on_target.successes(can_buy).items() if suffered(n)),
        "defeated": hit
        if stats.defeated(target)
        else sum(p for n, p in harms.items() if n >= to_fell),
    }
    if plan.ally:
        chances["ally_hit"] = odds.chances["success"] - hit
    spread = Distribution.of({**harms, 0: 1 - harmed})
    return odds.but(
        chances=chances | odds.chances, totals={**odds.totals, "suffered": spread.plot()}
    )
