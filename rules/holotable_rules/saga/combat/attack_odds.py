"""The exact chances of an attack, from the stages that resolve a real one."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...dice.distributions import Distribution, Odds
from ...features import gathering
from ..checks.skill_checks import chance_to_reach, explain_odds
from ..dice import modifiers
from ..dice.d20 import Throw
from ..harm import damage
from ..harm.damage import EFFECTS, Effect
from ..registry import SagaPlay
from . import reactions, strikes
from .attack import attack, can_negate, verdict
from .attack_params import AttackParams
from .plan import PlannedAttack, Target, prepare
from .reactions import OpenReaction
from .strikes import Strike

Throws = Sequence[tuple[Throw, float]]


@attack.odds
def attack_odds(play: SagaPlay, params: AttackParams) -> Odds:
    return planned_odds(play, prepare(play, params))


def planned_odds(play: SagaPlay, plan: PlannedAttack) -> Odds:
    explain_odds(play, "attack", plan.test)
    modifiers.explain(
        play, "damage", (one for one in plan.damage_modifiers if one.rule in play.book.definitions)
    )
    for target in plan.targets:
        gathering.note_left_out(target.scene, "after_attacked")
        if can_negate(plan, target) and (
            held := gathering.knows(play, target.who, "negate_energy")
        ):
            gathering.leave_out(play, held)
    throws = list(plan.test.chances(play, verdict(play, plan)))
    dice = plan.dice.dice_chances()
    by_target = {
        target.who.id: _chances(play, plan, target, throws, dice) for target in plan.targets
    }
    chances = dict(by_target[plan.targets[0].who.id])
    if play.rules.critical_failures:
        chances["fumble"] = sum(
            p for one, p in throws if strikes.is_critical_failure(play.rules, one)
        )
    if len(by_target) > 1:
        chances |= {f"{name}.{key}": p for key, its in by_target.items() for name, p in its.items()}
    totals: dict[int, float] = defaultdict(float)
    for throw, chance in throws:
        totals[throw.total] += chance
    return Odds(
        chances=chances,
        totals={
            "attack": Distribution.of(totals).plot(),
            "damage": (dice + plan.damage_bonus).plot(),
        },
        difficulty=plan.targets[0].defense,
    )


def _chances(
    play: SagaPlay, plan: PlannedAttack, target: Target, throws: Throws, dice: Distribution
) -> dict[str, float]:
    chances = dict.fromkeys(("hit", "critical", *EFFECTS[1:]), 0.0)
    for strike, weight in _strikes(play, plan, target, throws).items():
        for effect, chance in _effects(play, plan, target, strike, dice).items():
            question = reactions.destiny_question(play, target, strike, effect)
            if question and play.choose(question) == "yes":
                continue
            chances["hit"] += weight * chance * strike.hit
            chances["critical"] += weight * chance * strike.critical
            if effect != "unharmed":
                survives = effect == "dead" and damage.survives(play, target.who)
                chances["down" if survives else effect] += weight * chance
    return chances


def _strikes(
    play: SagaPlay, plan: PlannedAttack, target: Target, throws: Throws
) -> dict[Strike, float]:
    """The chance of each strike, after a reaction that is chosen ahead or for good."""
    totals_by_strike: dict[Strike, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for throw, chance in throws:
        totals_by_strike[strikes.judge(play.rules, plan, target, throw)][throw.total] += chance
    after: dict[Strike, float] = defaultdict(float)
    for strike, totals in totals_by_strike.items():
        for reaction in _chosen(play, plan, target, strike, min(totals)):
            for dc, chance in totals.items():
                works = chance * chance_to_reach(play, reaction.test, dc)
                totals[dc] -= works
                after[reaction.result] += works
        after[strike] += sum(totals.values())
    return after


def _chosen(
    play: SagaPlay, plan: PlannedAttack, target: Target, strike: Strike, dc: int
) -> Iterator[OpenReaction]:
    own = reactions.open_to(play, plan, target, strike)
    if own and play.choose(reactions.question(play, target, strike, own, dc)) != "none":
        yield own
    for reaction in reactions.for_ally(play, plan, strike):
        if reactions.protects(play, plan, strike, reaction, dc):
            yield reaction


def _effects(
    play: SagaPlay, plan: PlannedAttack, target: Target, strike: Strike, dice: Distribution
) -> dict[Effect, float]:
    """Effects only worsen as the dice rise, so a search finds the sum at which each begins."""
    sums = range(dice.first, dice.last + 1)

    def severity(total: int) -> int:
        return EFFECTS.index(strikes.effect(play.rules, plan, target, strike, total))

    starts = [bisect_left(sums, level, key=severity) for level in range(len(EFFECTS) + 1)]
    return {
        effect: float(dice.chances[start:end].sum())
        for effect, (start, end) in zip(EFFECTS, pairwise(starts), strict=True)
        if start < end
    }
