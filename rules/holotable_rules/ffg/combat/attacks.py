"""An attack from declaration to damage, and its odds."""

from dataclasses import dataclass

from ...dice.distributions import Distribution, Odds
from ...engine import turns
from ...errors import Refusal
from ...model import Json
from ...names import counted
from .. import economy, stats
from ..checks import spending, stages
from ..checks.deal import Deal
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
from .weapons import Arm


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
class Declared:
    """An attack that has passed every rule, and is ready to roll."""

    who: Someone
    target: Someone
    arm: Arm
    check: Check
    shot: Shot
    ally: Someone | None = None

    def hit(self, successes: int) -> Hit:
        return self.arm.hit(self.arm.base_damage(self.who) + successes, stun=self.shot.stun)


def _weapon(play: FfgPlay, who: Someone, params: AttackParams) -> Arm:
    named = play.combatant(params.attacker)
    arm = weapons.chosen(play, named, params.weapon)
    weapon, name = arm.weapon, arm.name
    if params.stun and not (
        weapon.rating("stun_setting") or weapon.rating("stun_damage") or weapon.skill == "brawl"
    ):
        play.forbid("stun_setting", f"The {name} has no stun setting. Attack without it.")
    if params.auto_fire and not weapon.rating("auto_fire"):
        play.forbid("auto_fire", f"The {name} has no Auto-fire. Attack without it.")
    if arm.mounted and stats.defeated(arm.owner):
        play.forbid(
            "incapacitated", f"{arm.owner.name} is {stats.health(arm.owner)}. Repair it first."
        )
    if who.has("disarmed") and not arm.mounted and weapon is not UNARMED:
        play.forbid("disarmed", f"{who.name} is disarmed. Spend a maneuver to ready a weapon.")
    if arm.state.damage >= weapons.UNUSABLE:
        state = weapons.DAMAGE_STEPS[arm.state.damage]
        play.forbid("item_damage", f"The {name} is {state}. Repair it, or use another weapon.")
    if arm.empty:
        play.forbid("ammunition", f"The {name} is out of ammunition. Spend a maneuver to reload.")
    return arm


def _fire(play: FfgPlay, who: Someone, arm: Arm) -> None:
    weapon, state = arm.weapon, arm.state
    if turns.takes_part(play, who):
        if state.cooldown:
            wait = counted(state.cooldown, "round")
            play.forbid("slow_firing", f"The {weapon.name} is slow-firing, and is ready in {wait}.")
        if (missing := weapon.rating("prepare") - state.prepared) > 0:
            play.forbid(
                "prepare", f"Spend {counted(missing, 'maneuver')} to prepare the {weapon.name}."
            )
        slow = weapon.rating("slow_firing")
        arm.update(prepared=0, cooldown=slow + 1 if slow else 0)
    if limit := weapon.rating("limited_ammo"):
        arm.update(shots=min(state.shots + 1, limit))
    arm.owner.update(held=weapon.name)


def _repeated(play: FfgPlay, who: Someone, target: Someone) -> Declared:
    deal = Deal(play, who)
    last = None if deal.locked else deal.attack()
    if not last or last.target is not target or not spending.may_repeat(who, target):
        message = f"{who.name} has not just overpowered {target.name}. Make an ordinary attack."
        raise Refusal("not_allowed", message, "overpowered")
    target.remove_conditions("overpowered")
    same = {term: last.shot.pool.get(term, 0) for term in (*FACES, *SYMBOLS)}
    pool = assemble(play, ROLL, [Modifier("overpowered", "The same pool again", same)])
    shot = last.shot.but(successes=0, damage=0, dealt=0, criticals_open=0, blasted=())
    return Declared(who, target, last.arm, Check(who, pool, ()), shot)


def _declare(play: FfgPlay, params: AttackParams, *, rolling: bool) -> Declared:
    who, target = economy.acting(play, params.attacker), play.combatant(params.target)
    if params.repeat:
        return _repeated(play, who, target)
    ally = play.combatant(params.engaged_ally) if params.engaged_ally else None
    if ally:
        crews.require_ally(play, ally, "engaged")
    arm = _weapon(play, who, params)
    if target in (who, arm.owner, ally):
        raise Refusal("invalid_params", f"{target.name} cannot be on both sides of this attack.")
    if stats.is_lost(target):
        play.forbid(
            "target", f"{target.name} is already {stats.health(target)}. Pick another target."
        )
    band = attack_pool.distance(play, arm, params)
    economy.step_up(play, who, rolling=rolling)
    economy.use_action(play, who)
    _fire(play, who, arm)
    ally = None if arm.weapon.is_melee else ally
    parts = [
        *stages.skill_dice(play, who, arm.weapon.skill, "attack", assistant=params.assistant),
        *attack_pool.difficulty(play, arm, target, band, params),
        *attack_pool.from_target(play, target, arm, params),
        *attack_pool.from_weapon(play, who, arm, params),
        *attack_pool.from_attacker(who, arm),
        Modifier("engaged", "Shooting into a melee", {"difficulty_upgrade": int(bool(ally))}),
    ]
    check = stages.build(play, who, params, parts)
    shot = Shot(
        weapon=arm.name,
        owner=arm.owner.id,
        pool=check.pool,
        stun=params.stun,
        auto_fire=params.auto_fire,
        zone=systems.zone_struck(target, params.zone),
    )
    return Declared(who, target, arm, check, shot, ally)


def _strike(play: FfgPlay, declared: Declared, score: Score) -> Json:
    """Land a successful attack, and return what the outcome says of it."""
    who, arm, deal = declared.who, declared.arm, Deal(play, declared.who)
    struck = declared.ally if declared.ally and score.despairs else declared.target
    on_target, hit = struck is declared.target, declared.hit(score.successes)
    sum_ = f"{hit.damage - score.successes} + {symbol_words('success', score.successes)}"
    play.step("damage", f"Damage with {arm.name}: {sum_} = {hit.damage}")
    if not on_target:
        play.step("engaged", f"The Despair sends the shot into {struck.name}")
        deal.note(despair=score.despairs - 1)
    field = stats.track(struck, strain=hit.strains)
    before = stats.taken(struck, field)
    suffered = injuries.land(play, struck, hit, who, arm.vicious(), declared.shot.zone)
    if on_target:
        figures = {
            "successes": score.successes,
            "damage": hit.damage,
            "criticals_open": min(suffered, 1),
        }
        deal.note(shot=declared.shot.but(dealt=stats.taken(struck, field) - before, **figures))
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


@method("ffg.attack", actor="attacker", rolls=(ROLL, *injuries.ROLLS), choices=(injuries.LIMB,))
def attack(play: FfgPlay, params: AttackParams) -> AttackOutcome:
    """Attack with a weapon, apply the damage, and offer what the symbols can buy."""
    declared = _declare(play, params, rolling=True)
    score = stages.throw(play, declared.check)
    spending.bank(play, declared.who, score, declared.target, declared.shot)
    if score.success:
        fields = _strike(play, declared, score)
    else:
        summary = f"{declared.who.name} misses {declared.target.name}"
        fields = {"summary": summary, "headline": stages.verdict(score, failed="Miss")}
    if rest := score.words("success", "failure"):
        fields["summary"] += f" ({rest})"
    return AttackOutcome(**stages.report(play, declared.check, score) | fields)


@attack.odds
def attack_odds(play: FfgPlay, params: AttackParams) -> Odds:
    declared = _declare(play, params, rolling=False)
    target, pool = declared.target, declared.check.pool
    odds = pool_odds(pool)
    on_target = joint_chances(pool, without_despair=declared.ally is not None)
    _, advantages, triumphs = on_target.axes()
    rating = declared.arm.weapon.critical
    can_buy = (triumphs > 0) | ((advantages >= rating) & (rating > 0))

    def suffered(successes: int) -> int:
        return wounds.gets_through(target, declared.hit(successes)) if successes > 0 else 0

    hit = on_target.successes().at_least(1)
    harms = on_target.successes().tally(suffered)
    harmed = sum(chance for amount, chance in harms.items() if amount)
    field = stats.track(target, strain=declared.hit(0).strains)
    to_fell = stats.threshold(target, field) - stats.taken(target, field) + 1
    chances = {
        "hit": hit,
        "harmed": harmed,
        "critical": sum(p for n, p in on_target.successes(can_buy).items() if suffered(n)),
        "defeated": hit
        if stats.defeated(target)
        else sum(p for n, p in harms.items() if n >= to_fell),
    }
    if declared.ally:
        chances["ally_hit"] = odds.chances["success"] - hit
    spread = Distribution.of({**harms, 0: 1 - harmed})
    return odds.but(
        chances=chances | odds.chances, totals={**odds.totals, "suffered": spread.plot()}
    )
