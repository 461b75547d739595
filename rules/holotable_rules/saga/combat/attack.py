"""An attack, from the roll to the damage on each target."""

from typing import NamedTuple

from ...engine import timing, turns
from ...features import triggers
from ...features.gathering import has_any
from ...results import tone_of
from .. import economy, stats
from ..checks.skill_checks import chance_to_reach
from ..dice.d20 import FORCE_POINT, Throw, Verdict
from ..force import points, suite
from ..harm import damage, injuries
from ..harm.damage import EFFECTS, SURVIVE, Harm
from ..registry import SagaPlay, Someone, method
from . import attack_report, follow_ups, fumbles, reactions, strikes
from .attack_params import AttackParams
from .attack_report import AttackOutcome, TargetOutcome
from .fumbles import BYSTANDER
from .plan import PlannedAttack, Target, prepare
from .reactions import DESTINY_POINT, PROTECT, REACTION
from .strikes import NEGATED, Strike

_ROLLS = ("attack", "reaction", "damage", "injury", "fumble", "distance", "direction", "ally")


def verdict(play: SagaPlay, plan: PlannedAttack) -> Verdict:
    return lambda throw: [strikes.judge(play.rules, plan, target, throw) for target in plan.targets]


@method(
    "saga.attack",
    actor="attacker",
    overt=True,
    rolls=_ROLLS,
    choices=(FORCE_POINT, REACTION, PROTECT, DESTINY_POINT, SURVIVE, BYSTANDER, suite.ABSORB),
)
def attack(play: SagaPlay, params: AttackParams) -> AttackOutcome:
    """Attack one target or an area, and apply the damage."""
    return resolve_attack(play, prepare(play, params))


class Aimed(NamedTuple):
    throw: Throw
    landed: list[Strike]
    protector: Someone | None


def roll_to_hit(play: SagaPlay, plan: PlannedAttack) -> Aimed:
    """Pay for an attack, and play it as far as the reactions that can negate it."""
    _pay(play, plan)
    throw = plan.test.roll(play, "attack", verdict(play, plan))
    landed = [strikes.judge(play.rules, plan, target, throw) for target in plan.targets]
    attack_report.explain_roll(play, plan, throw, landed[0])
    landed = _react(play, plan, throw, landed)
    protector = _step_in(play, plan, throw, landed[0])
    return Aimed(throw, [NEGATED] if protector else landed, protector)


def resolve_attack(play: SagaPlay, plan: PlannedAttack) -> AttackOutcome:
    throw, landed, protector = roll_to_hit(play, plan)
    dice = plan.roll_damage(play) if any(strike.share for strike in landed) else 0
    landed = _defy_destiny(play, plan, landed, dice)
    outcomes = {
        target.who.id: _land(play, plan, target, strike, dice)
        for target, strike in zip(plan.targets, landed, strict=True)
    }
    failed = strikes.is_critical_failure(play.rules, throw)
    fumble = fumbles.roll_fumble(play, plan) if failed else None
    summary, headline = attack_report.in_words(plan, outcomes, fumble, protector)
    _follow(play, plan, throw, outcomes, summary)
    return AttackOutcome(
        **vars(outcomes[plan.targets[0].who.id]),
        summary=summary,
        headline=headline,
        tone=tone_of(any(one.hit for one in outcomes.values())),
        total=throw.total,
        targets=outcomes,
        fumble=fumble,
        protector=protector.id if protector else None,
    )


def _follow(
    play: SagaPlay,
    plan: PlannedAttack,
    throw: Throw,
    outcomes: dict[str, TargetOutcome],
    summary: str,
) -> None:
    for index, target in enumerate(plan.targets):
        if target.who.has("talked_down"):
            target.who.remove_conditions("talked_down")
        if not (has_any(plan.scene, "after_attack") or has_any(target.scene, "after_attacked")):
            continue
        one = outcomes[target.who.id]
        effects = EFFECTS[1 : EFFECTS.index(one.effect) + 1]
        result = ("hit", "success") if one.hit else ("miss", "failure")
        facts = {
            "natural": throw.natural,
            "target": target.scene.facts["target"],
            "result": (*result, *effects, *["critical"] * one.critical),
        }
        triggers.after_attack(
            plan.scene, target.scene, lambda: f"{summary}.", again=index > 0, **facts
        )
    first = outcomes[plan.targets[0].who.id]
    felled = bool(first.hit_points_lost) and not stats.hit_points(plan.targets[0].who)
    follow_ups.offer_more(play, plan, felled=felled)


def _pay_action(play: SagaPlay, plan: PlannedAttack) -> None:
    who, params, turn = plan.attacker, plan.params, plan.attacker.status.turn
    if plan.is_free or params.coup_de_grace:
        economy.pay(play, who, "reaction" if plan.is_free else "full_round")
        return
    is_full = params.action == "full_round" or plan.extra_attacks > 0
    if (is_full and turn.full_attack) or (turn.attacks_left and params.action == "standard"):
        if turn.attacks_left == 0:
            play.forbid("actions", f"{who.name} has made every attack of this full attack.")
        economy.pay(play, who, None)
        play.step("actions", "A further attack of the same full attack")
        who.update(turn=turn.but(attacks_left=turn.attacks_left and turn.attacks_left - 1))
        return
    economy.pay(play, who, "full_round" if is_full else params.action)
    if is_full and turns.takes_part(play, who):
        who.update(
            turn=who.status.turn.but(full_attack=True, attacks_left=plan.extra_attacks or None)
        )


def _pay(play: SagaPlay, plan: PlannedAttack) -> None:
    who, params = plan.attacker, plan.params
    if plan.bearer is not who:
        economy.require_awake(play, plan.bearer)
    if params.mode == "braced":
        economy.pay(play, who, "swift", 2)
    _pay_action(play, plan)
    who.remove_conditions("aiming", "cleaving")
    if params.charge:
        who.add_condition("charging", timing.next_turn(play, who, "start"))


def _react(play: SagaPlay, plan: PlannedAttack, throw: Throw, landed: list[Strike]) -> list[Strike]:
    able = {
        index: reaction
        for index, target in enumerate(plan.targets)
        if (reaction := reactions.open_to(play, plan, target, landed[index]))
        and chance_to_reach(play, reaction.test, throw.total)
    }
    answers = play.choose_all(
        [
            reactions.question(play, plan.targets[index], landed[index], reaction, throw.total)
            for index, reaction in able.items()
        ]
    )
    after = list(landed)
    for (index, reaction), answer in zip(able.items(), answers, strict=True):
        target = plan.targets[index]
        roll = plan.roll_name("reaction", target)
        if answer != "none" and reactions.attempt(play, roll, target, reaction, throw):
            after[index] = reaction.result
            if reaction.id == "deflect":
                follow_ups.offer_redirect(play, plan, target.who)
    return after


def _step_in(play: SagaPlay, plan: PlannedAttack, throw: Throw, strike: Strike) -> Someone | None:
    """Who, if anyone, turns the attack aside for its target."""
    target = plan.targets[0]
    for reaction in reactions.for_ally(play, plan, strike):
        who, can_work = reaction.test.who, chance_to_reach(play, reaction.test, throw.total)
        if can_work and reactions.protects(play, plan, strike, reaction, throw.total):
            points.spend_force_point(play, who)
            play.step(
                "force_points", f"{who.name} spends a Force Point to protect {target.who.name}"
            )
            if reactions.attempt(play, f"reaction.{who.id}", target, reaction, throw):
                return who
    return None


def _defy_destiny(
    play: SagaPlay, plan: PlannedAttack, landed: list[Strike], dice: int
) -> list[Strike]:
    questions = {}
    for index, (target, strike) in enumerate(zip(plan.targets, landed, strict=True)):
        effect = strikes.effect(play.rules, plan, target, strike, dice)
        if question := reactions.destiny_question(play, target, strike, effect):
            questions[index] = question
    after = list(landed)
    for index, answer in zip(questions, play.choose_all(list(questions.values())), strict=True):
        if answer == "yes":
            who = plan.targets[index].who
            points.spend_destiny_point(play, who)
            play.step("destiny_points", f"{who.name} spends a Destiny Point: the attack misses")
            after[index] = NEGATED
    return after


def can_negate(plan: PlannedAttack, target: Target) -> bool:
    """Whether Negate Energy could meet this attack."""
    is_energy = plan.weapon.type in ("blaster", "lightsaber") or plan.hit.damage_type == "energy"
    return is_energy and not plan.params.unaware and not stats.is_flat_footed(target.who)


def _land(
    play: SagaPlay, plan: PlannedAttack, target: Target, strike: Strike, dice: int
) -> TargetOutcome:
    harm, injury = Harm(), None
    if strike.share:
        dealt = strikes.damage(play.rules, plan, target, strike, dice)
        attack_report.explain_damage(play, plan, target, strike, dice)
        if not (can_negate(plan, target) and suite.negates(play, target.who, plan.attacker, dealt)):
            harm = damage.inflict(play, target.resistance, dealt)
    if strike.critical and harm.effect != "unharmed":
        injury = injuries.roll_injury(play, target)
    return TargetOutcome(
        **dict(harm),
        hit=strike.hit,
        critical=strike.critical,
        negated=strike.negated,
        defense=target.defense,
        injury=injury,
    )
