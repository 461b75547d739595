"""An attack from the roll to the damage, and its odds."""

from collections.abc import Callable
from dataclasses import replace

from ...dice.distributions import Distribution, Odds
from ...features import gathering, paying, triggers
from ...model import Json
from .. import stats
from ..checks import stages
from ..checks.odds import check_odds, outcomes
from ..checks.spender import Spender
from ..checks.stages import ROLL, CheckOutcome
from ..dice.symbols import Score, symbol_words
from ..force.pips import OTHER_PIPS
from ..harm import injuries, wounds
from ..registry import FfgPlay, method
from . import blows
from .attack_pool import AttackParams
from .plan import PlannedAttack, prepare

CHOICES = (injuries.LIMB, OTHER_PIPS, blows.REFLECT_AT)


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


def _strike(play: FfgPlay, plan: PlannedAttack, score: Score) -> Json:
    """Land a successful attack, and return what the outcome says of it."""
    who, carried, spender = plan.who, plan.carried, Spender(play, plan.who)
    struck = plan.ally if plan.ally and score.despairs else plan.target
    on_target, plain = struck is plan.target, plan.hit(score.successes)
    sum_ = f"{plain.damage - score.successes} + {symbol_words('success', score.successes)}"
    play.step("damage", f"Damage with {carried.name}: {sum_} = {plain.damage}")
    if not on_target:
        play.step("engaged", f"The Despair sends the shot into {struck.name}")
        spender.update(despair=score.despairs - 1)
    hit = blows.strengthened(plan.scene, plain) if on_target else plain
    theirs, hit = blows.met(plan.theirs if on_target else plan.scene.as_seen_by(struck), hit)
    field = stats.track(struck, strain=hit.strains)
    before = stats.taken(struck, field)
    suffered = injuries.land(play, struck, hit, who, carried.vicious(plan.scene), plan.shot.zone)
    if on_target:
        figures = {
            "successes": score.successes,
            "damage": plain.damage,
            "criticals_open": min(suffered, 1),
        }
        spender.update(shot=plan.shot.but(dealt=stats.taken(struck, field) - before, **figures))
    blows.strike_back(theirs, hit)
    result = wounds.in_words(suffered, field) if suffered else "no harm"
    if used := [held.name for held in theirs.taken if held not in plan.theirs.taken]:
        result += f" after {' and '.join(used)}"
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


def play_out(
    play: FfgPlay, plan: PlannedAttack, lands: Callable[[Score], bool] = lambda _: True
) -> AttackOutcome:
    """`lands` is for an attack that needs more than a success."""
    play.blow = plan.who, plan.target, plan.carried.name
    score = stages.throw(play, plan.check, plan.target, plan.shot)
    if score.success and lands(score):
        fields = _strike(play, plan, score)
    else:
        summary = f"{plan.who.name} misses {plan.target.name}"
        verdict = stages.verdict(replace(score, successes=0), failed="Miss")
        fields = {"summary": summary, "headline": verdict, "tone": "failure"}
    if rest := score.words("success", "failure"):
        fields["summary"] += f" ({rest})"
    result = ["hit", "success"] if fields.get("hit") else ["miss", "failure"]
    if fields.get("hit") and fields["suffered"]:
        result += ["harmed", *["defeated"] * stats.defeated(plan.target)]
    facts: Json = stages.facts_of(score) | {"result": result}
    triggers.after_attack(plan.scene, plan.theirs, lambda: f"{fields['summary']}.", **facts)
    return AttackOutcome(**stages.report(play, plan.check, score) | fields)


@method("ffg.attack", actor="attacker", overt=True, rolls=(ROLL, *injuries.ROLLS), choices=CHOICES)
def attack(play: FfgPlay, params: AttackParams) -> AttackOutcome:
    """Attack with a weapon, apply the damage, and offer what the symbols can buy."""
    return play_out(play, prepare(play, params))


def _harm(plan: PlannedAttack, successes: int) -> tuple[int, bool]:
    """What a roll would do to the target, and whether that and any price would defeat them."""
    target, hit = plan.target, blows.strengthened(plan.scene, plan.hit(successes), is_real=False)
    theirs, hit = blows.met(plan.theirs, hit, is_real=False)
    amount = wounds.lessened(
        plan.scene.play,
        target,
        wounds.gets_through(target, hit),
        strain=hit.strains,
        explained=False,
    )
    field, used = stats.track(target, strain=hit.strains), theirs.taken[len(plan.theirs.taken) :]
    paid = sum(paying.prices(theirs, held).get("strain", 0) for held in used)
    total = stats.taken(target, field) + amount + paid * (field == stats.track(target, strain=True))
    return amount, stats.defeated(target) or total > stats.threshold(target, field)


def _name_features(play: FfgPlay, plan: PlannedAttack) -> None:
    for scene, moment in (
        (plan.scene, "damage"),
        (plan.scene, "hit"),
        (plan.theirs, "damage_taken"),
    ):
        gathering.number(scene, moment)
        for held in gathering.choosable(scene, moment) if moment != "damage" else ():
            gathering.note_answered(play, held)
    gathering.note_left_out(plan.scene, "after_attack")
    gathering.note_left_out(plan.theirs, "after_attacked")


@attack.odds
def attack_odds(play: FfgPlay, params: AttackParams) -> Odds:
    plan = prepare(play, params)
    both = outcomes(plan.check)
    odds, on_target = check_odds(plan.check, both), both[plan.ally is not None]
    _name_features(play, plan)
    _, advantages, triumphs = on_target.axes()
    rating = plan.carried.weapon.critical
    can_buy = (triumphs > 0) | ((advantages >= rating) & (rating > 0))
    rolls = dict(on_target.successes().items())
    harms = {count: _harm(plan, count) for count in rolls if count > 0}
    hit = sum(rolls[count] for count in harms)
    harmed = sum(rolls[count] for count, (amount, _) in harms.items() if amount)
    chances = {
        "hit": hit,
        "harmed": harmed,
        "critical": sum(
            p for n, p in on_target.successes(can_buy).items() if n > 0 and harms[n][0]
        ),
        "defeated": sum(rolls[count] for count, (_, fells) in harms.items() if fells),
    }
    if plan.ally:
        chances["ally_hit"] = odds.chances["success"] - hit
    amounts = on_target.successes().tally(lambda count: harms[count][0] if count > 0 else 0)
    spread = Distribution.of({**amounts, 0: 1 - harmed})
    return odds.but(
        chances=chances | odds.chances, totals={**odds.totals, "suffered": spread.plot()}
    )
