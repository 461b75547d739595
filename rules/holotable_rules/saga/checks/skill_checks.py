"""Skill and ability checks, against a DC."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ...common.party import PartyCheckOutcome, PartyCheckParams, each_checks, each_ones_odds
from ...common.time import ActorParams
from ...dice.distributions import Distribution, Odds
from ...engine import turns
from ...errors import Refusal
from ...features import gathering, triggers
from ...features.situation import Situation
from ...methods import FeatureParams
from ...model import CombatantId, SkillName
from ...results import Outcome, tone_of
from .. import economy
from ..dice import d20, modifiers
from ..dice.d20 import D20, FORCE_POINT, Throw, reaches
from ..dice.modifiers import Modifier
from ..economy import TypedCost
from ..registry import SagaPlay, Someone, method
from ..sheet import Bonus
from ..skills import Skill, skill_of
from . import naturals
from .naturals import Extension, Natural
from .plain import DC

_AID_DC = 10
_AID_BONUS = 2
_AsNumber = BeforeValidator(lambda typed: {"10": 10, "20": 20}.get(str(typed).strip(), typed))


class AttemptParams(ActorParams, FeatureParams):
    skill: SkillName
    """A skill or an ability."""
    modifier: Bonus = 0
    action: TypedCost | None = None
    """What the check costs in an encounter. Left out, nothing is charged."""
    force_point: bool = False
    """Spend a Force Point on the roll, whatever it shows."""
    take: Annotated[Literal[10, 20], _AsNumber] | None = None
    """Take 10 or 20 in place of rolling."""


class CheckParams(AttemptParams):
    dc: DC | None = None
    """The total to reach: a number, or a word from "very easy" to "nearly impossible"."""
    assistants: Annotated[tuple[CombatantId, ...], Field(max_length=10)] = ()
    """Each one who makes DC 10 with the same skill adds 2."""


class CheckOutcome(Outcome):
    total: int
    dc: int | None = None
    success: bool | None = None
    natural: Natural | None = None
    result: str | None = None
    """`success` or `failure`, led by `advantageous_` or `disadvantageous_` on a natural."""
    time_extension: Extension | None = None


def allies(play: SagaPlay, who: Someone, names: Iterable[str]) -> list[Someone]:
    """Look up others on a combatant's side. A player may name only PCs and their own."""
    named = {one.id: one for one in map(play.combatant, names) if one is not who}
    for one in named.values():
        if one.kind != "pc" and not play.caller.controls(one.id):
            raise Refusal("forbidden", f"Only the GM may name {one.name} as an ally.")
    return list(named.values())


def attempt(
    play: SagaPlay, params: AttemptParams, opponent: Someone | None = None
) -> tuple[Skill, D20]:
    who = play.combatant(params.actor)
    skill = skill_of(who, params.skill)
    if params.take:
        if turns.takes_part(play, who):
            message = (
                f"{who.name} cannot take {params.take} in a fight. Roll, or end the encounter."
            )
            play.forbid(f"take_{params.take}", message)
        longer = ", which takes twenty times as long" if params.take == 20 else ""
        play.step(f"take_{params.take}", f"Takes {params.take}{longer}")
    test = d20.skill_check(
        play, who, skill, modifiers.ad_hoc(params.modifier), other=opponent, own=True
    )
    force_point = d20.declare_force_point(play, who, declared=params.force_point)
    return skill, replace(test, fixed=params.take, force_point=force_point)


def lead_in(who: Someone, skill: Skill, params: AttemptParams, total: int) -> str:
    taking = f", taking {params.take}," if params.take else ""
    return f"{who.name}'s {skill.title}{taking} is {total}"


def _aid_checks(play: SagaPlay, test: D20, params: CheckParams) -> list[D20]:
    helpers = allies(play, test.who, params.assistants)
    for helper in helpers:
        economy.require_awake(play, helper)
    return [d20.skill_check(play, helper, skill_of(helper, params.skill)) for helper in helpers]


def aid_bonus(play: SagaPlay, helper: Someone) -> int:
    return _AID_BONUS + gathering.number(Situation(play, helper), "aid", explained=False)


def _aided(test: D20, bonuses: Iterable[tuple[str, int]]) -> D20:
    aid = (Modifier("aid", f"Aid from {name}", bonus) for name, bonus in bonuses)
    return replace(test, modifiers=(*test.modifiers, *aid))


def follow(test: D20, throw: Throw, success: bool | None) -> None:
    """Run the triggers of a check."""
    if test.scene and gathering.has_any(test.scene, "after_check"):
        scene = test.scene.knowing(natural=throw.natural, result=(tone_of(success),))
        triggers.fire(scene, "after_check", lambda: f"{test.who.name} rolls {throw.total}.")


def explain_odds(play: SagaPlay, roll: str, test: D20) -> None:
    modifiers.explain(play, roll, test.modifiers)
    if test.scene:
        gathering.note_left_out(test.scene, "after_attack" if test.scene.weapon else "after_check")
        for held in gathering.choosable(test.scene, "rolled", "force_point"):
            gathering.note_answered(play, held)


def chance_to_reach(play: SagaPlay, test: D20, dc: int) -> float:
    return sum(chance for throw, chance in test.chances(play, reaches(dc)) if throw.total >= dc)


def _in_words(natural: Natural | None, success: bool | None) -> tuple[str, str]:
    """The end of the summary, and the headline."""
    if success is None:
        return (natural.title(),) * 2 if natural else ("", "")
    word = tone_of(success)
    if natural is None:
        return word, word.title()
    twist = "with an advantage" if natural == "triumph" else "with a drawback"
    return f"{natural.title()}, {word} {twist}", f"{natural.title()}: {word}"


def check_outcome(
    play: SagaPlay, lead: str, throw: Throw, success: bool | None, extension: Extension | None
) -> CheckOutcome:
    natural = naturals.natural_of(play.rules, throw)
    verdict, headline = _in_words(natural, success)
    return CheckOutcome(
        summary=f"{lead}: {verdict}" if verdict else lead,
        headline=headline or str(throw.total),
        tone=tone_of(success),
        total=throw.total,
        success=success,
        natural=natural,
        result=None if success is None else naturals.result_of(natural, success=success),
        time_extension=extension,
    )


def tally(play: SagaPlay, throws: Iterable[tuple[Throw, float, float | None]]) -> Odds:
    """Add up throws, each with its chance and the chance that it then succeeds."""
    chances: dict[str, float] = defaultdict(float)
    totals: dict[int, float] = defaultdict(float)
    for throw, chance, wins in throws:
        totals[throw.total] += chance
        natural = naturals.natural_of(play.rules, throw)
        if wins is not None:
            chances["success"] += chance * wins
        if natural:
            chances[natural] += chance
        if natural and wins is not None:
            chances[naturals.result_of(natural, success=True)] += chance * wins
            chances[naturals.result_of(natural, success=False)] += chance * (1 - wins)
    return Odds(chances=chances, totals={"check": Distribution.of(totals).plot()})


def odds_to_reach(play: SagaPlay, test: D20, dc: int) -> Odds:
    explain_odds(play, "check", test)
    throws = test.chances(play, reaches(dc))
    return tally(play, ((one, p, one.total >= dc) for one, p in throws)).but(difficulty=dc)


@method("saga.check", actor="actor", rolls=("check", "aid"), choices=(FORCE_POINT,))
def check(play: SagaPlay, params: CheckParams) -> CheckOutcome:
    """Roll a skill or an ability, against a DC if there is one."""
    skill, test = attempt(play, params)
    who, aid = test.who, _aid_checks(play, test, params)
    economy.pay(play, who, params.action)
    aids = {one.who: one.roll(play, f"aid.{one.who.id}", reaches(_AID_DC)) for one in aid}
    for helper, its in aids.items():
        naturals.follow_up(play, helper, its, "reaction")
    helpers = [
        (one.name, aid_bonus(play, one)) for one, its in aids.items() if its.total >= _AID_DC
    ]
    throw = _aided(test, helpers).roll(play, "check", reaches(params.dc))
    extension = naturals.follow_up(play, who, throw, params.action)
    against = "" if params.dc is None else f" against DC {params.dc}"
    lead = lead_in(who, skill, params, throw.total) + against
    success = None if params.dc is None else throw.total >= params.dc
    follow(test, throw, success)
    return check_outcome(play, lead, throw, success, extension).but(dc=params.dc)


@check.odds
def check_odds(play: SagaPlay, params: CheckParams) -> Odds:
    _, test = attempt(play, params)
    explain_odds(play, "check", test)
    helping = Distribution.certain(0)
    for aid in _aid_checks(play, test, params):
        helps = chance_to_reach(play, aid, _AID_DC)
        helping += Distribution.of({0: max(1 - helps, 0), aid_bonus(play, aid.who): helps})
    throws = (
        (throw, weight * chance, None if params.dc is None else throw.total >= params.dc)
        for bonus, weight in helping.items()
        for throw, chance in _aided(test, [("helpers", bonus)]).chances(play, reaches(params.dc))
    )
    return tally(play, throws).but(difficulty=params.dc)


class PartyDcParams(PartyCheckParams):
    dc: DC | None = None
    """The total to reach: a number, or a word from "very easy" to "nearly impossible"."""
    modifier: Bonus = 0


@method("saga.party_check", includes=check.name)
def party_check(play: SagaPlay, params: PartyDcParams) -> PartyCheckOutcome:
    """Have the whole party roll one skill. It takes none of their actions."""
    return each_checks(play, params, check)


@party_check.odds
def party_odds(play: SagaPlay, params: PartyDcParams) -> Odds:
    return each_ones_odds(play, params, check)
