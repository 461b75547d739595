"""Getting better: healing, first aid, second winds, recovering and waking."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from ...common.time import ActorParams
from ...dice.distributions import Odds
from ...engine import timing, turns
from ...errors import Refusal
from ...features import gathering
from ...features.situation import Situation
from ...methods import FeatureParams, RollParams
from ...model import CombatantId
from ...names import counted
from ...results import Outcome
from .. import economy, stats
from ..checks import naturals, skill_checks
from ..checks.skill_checks import CheckOutcome
from ..dice import d20, modifiers
from ..dice.d20 import D20, FORCE_POINT
from ..dice.formula import DiceText
from ..dice.modifiers import Modifier
from ..force import points
from ..harm import damage
from ..harm.damage import WAKING_DC
from ..registry import SagaPlay, Someone, method
from ..sheet import Bonus, Points
from ..skills import skill_of
from ..stats import HELPLESS_STEP

_FIRST_AID_DC = 15
_UNTIL_TOMORROW = "It returns with a night's rest, or when the GM starts a new day."


def restore(who: Someone, amount: int) -> int:
    """Heal, and return the hit points regained. Any healing wakes the unconscious."""
    had = stats.hit_points(who)
    who.update(hit_points=min(had + amount, who.sheet.max_hit_points))
    if amount:
        who.update(condition_step=min(who.status.condition_step, HELPLESS_STEP - 1))
        who.remove_conditions("unconscious", "knocked_out")
    return stats.hit_points(who) - had


def regained(play: SagaPlay, who: Someone, healed: int) -> str:
    """Healing stops at the maximum, or is a share of it, so its amount gives that away."""
    return play.figure(who, counted(healed, "hit point"), "some health" if healed else "nothing")


def bonus_held(play: SagaPlay, who: Someone) -> str:
    exact = counted(who.status.bonus_hit_points, "bonus hit point")
    return play.figure(who, exact, "bonus hit points")


def _require_alive(play: SagaPlay, who: Someone) -> None:
    if who.has("dead"):
        message = f'{who.name} is {stats.health(who)}. Remove the condition "dead" first.'
        play.forbid("dead", message)
        who.remove_conditions("dead")


class HealOutcome(Outcome):
    healed: int
    """Hit points regained."""


def _healed(play: SagaPlay, who: Someone, lead: str, healed: int) -> HealOutcome:
    gain = regained(play, who, healed)
    summary = f"{lead} regains {gain}: {stats.health(who)}"
    headline = play.figure(who, f"+{gain}", "Healed")
    return HealOutcome(summary=summary, headline=headline, tone="success", healed=healed)


class HealParams(RollParams):
    target: CombatantId
    amount: DiceText = "0"
    """Hit points: a number, or dice such as 2d4+2."""
    steps: Annotated[int, Field(ge=0, le=HELPLESS_STEP)] = 0
    """Steps up the condition track."""
    bonus_hit_points: Points = 0
    """Bonus hit points to grant. They do not stack: the larger amount stands."""


@method("saga.heal", rolls=("healing",))
def heal(play: SagaPlay, params: HealParams) -> HealOutcome:
    """Heal or repair by any means: hit points, steps on the track, or bonus hit points."""
    who = play.combatant(params.target)
    if params.amount == "0" and not params.steps and not params.bonus_hit_points:
        raise Refusal("invalid_params", "Say what to heal: an amount, steps or bonus hit points.")
    _require_alive(play, who)
    status = who.status
    who.update(
        condition_step=max(status.condition_step - params.steps, 0),
        bonus_hit_points=max(status.bonus_hit_points, params.bonus_hit_points),
    )
    gains = {}
    if climbed := status.condition_step - who.status.condition_step:
        gains["condition_track"] = f"{counted(climbed, 'step')} up the track"
    if params.bonus_hit_points:
        gains["bonus_hit_points"] = bonus_held(play, who)
    for rule, text in gains.items():
        play.step(rule, text)
    healed = restore(who, damage.rolled_amount(play, params.amount, "healing"))
    stats.settle(who)
    if healed or not gains:
        return _healed(play, who, who.name, healed)
    gain = " and ".join(gains.values())
    summary = f"{who.name} gains {gain}: {stats.health(who)}"
    return HealOutcome(summary=summary, headline=gain, tone="success", healed=0)


class FirstAidParams(ActorParams, FeatureParams):
    target: CombatantId
    modifier: Bonus = 0
    force_point: bool = False
    """Spend a Force Point on the roll, whatever it shows."""


class FirstAidOutcome(CheckOutcome):
    healed: int


def _treatment(play: SagaPlay, params: FirstAidParams) -> tuple[Someone, D20]:
    medic, patient = play.combatant(params.actor), play.combatant(params.target)
    _require_alive(play, patient)
    if stats.is_machine(patient):
        play.forbid("first_aid", f"{patient.name} needs repair, which the GM gives as healing.")
    if patient.status.first_aid:
        play.forbid("first_aid", f"{patient.name} has had first aid today. {_UNTIL_TOMORROW}")
    if stats.hit_points(patient) == patient.sheet.max_hit_points and not stats.is_down(patient):
        play.forbid("first_aid", f"{patient.name} has lost no hit points, so keep the medpac.")
    more = (
        modifiers.ad_hoc(params.modifier),
        Modifier("first_aid", "Treating oneself", -5 if medic is patient else 0),
    )
    test = d20.skill_check(play, medic, skill_of(medic, "treat injury"), *more, own=True)
    force_point = d20.declare_force_point(play, medic, declared=params.force_point)
    return patient, replace(test, force_point=force_point)


@method("saga.first_aid", actor="actor", rolls=("check",), choices=(FORCE_POINT,))
def first_aid(play: SagaPlay, params: FirstAidParams) -> FirstAidOutcome:
    """Use a medpac: DC 15 Treat Injury heals the patient's level plus the margin, once a day."""
    patient, test = _treatment(play, params)
    medic = test.who
    economy.pay(play, medic, "full_round")
    throw = test.roll(play, "check", d20.reaches(_FIRST_AID_DC))
    margin, healed = throw.total - _FIRST_AID_DC, 0
    if margin >= 0:
        healed = restore(patient, max(patient.sheet.level, 1) + margin)
        patient.update(first_aid=True)
    extension = naturals.follow_up(play, medic, throw, "full_round")
    skill_checks.follow(test, throw, margin >= 0)
    lead = f"{medic.name} treats {patient.name} with {throw.total} against DC {_FIRST_AID_DC}"
    outcome = skill_checks.check_outcome(play, lead, throw, margin >= 0, extension)
    summary = outcome.summary + (f", {regained(play, patient, healed)} regained" if healed else "")
    return FirstAidOutcome(**dict(outcome.but(summary=summary, dc=_FIRST_AID_DC)), healed=healed)


@first_aid.odds
def first_aid_odds(play: SagaPlay, params: FirstAidParams) -> Odds:
    return skill_checks.odds_to_reach(play, _treatment(play, params)[1], _FIRST_AID_DC)


@method("saga.second_wind", actor="actor")
def second_wind(play: SagaPlay, params: ActorParams) -> HealOutcome:
    """At half hit points or less, regain a quarter of them or the Constitution score."""
    who = play.combatant(params.actor)
    sheet, caught = who.sheet, who.status.second_winds
    if not stats.is_heroic(who):
        message = f"Only heroes catch a second wind, and {who.name}'s sheet is not heroic."
        play.forbid("second_wind", message)
    if not stats.is_at_half(who):
        play.forbid("second_wind", f"{who.name} must first be down to half their hit points.")
    if caught > gathering.number(Situation(play, who), "second_wind", explained=False):
        play.forbid("second_wind", f"{who.name} has no second wind left. {_UNTIL_TOMORROW}")
    points.once_per_encounter(play, who, "second_wind", "caught a second wind")
    economy.pay(play, who, "swift")
    who.gain(second_winds=1)
    constitution = 0 if stats.is_machine(who) else sheet.abilities.constitution or 0
    healed = restore(who, max(sheet.max_hit_points // 4, constitution))
    return _healed(play, who, f"{who.name} catches a second wind and", healed)


class RecoverParams(ActorParams):
    swifts: Annotated[int, Field(ge=1, le=3)] | None = None
    """Swift actions to spend now. Left out, as many as are needed and left."""


@method("saga.recover", actor="actor")
def recover(play: SagaPlay, params: RecoverParams) -> Outcome:
    """Spend three swift actions, in one round or in consecutive ones, for a step up the track."""
    who = play.combatant(params.actor)
    if not who.status.condition_step:
        play.forbid("recover", f"{who.name} is at the top of the track and need not recover.")
    if who.has("persistent"):
        play.forbid("persistent", f"{who.name} has a persistent condition. Remove it first.")
    full = 2 if gathering.knows(play, who, "shake_it_off") else 3
    spent = min(who.status.count("recovering"), full - 1)
    left = max(economy.swifts_left(who), 1) if turns.takes_part(play, who) else full
    swifts = min(params.swifts or left, full - spent)
    economy.pay(play, who, "swift", swifts)
    who.remove_conditions("recovering")
    if spent + swifts < full:
        who.add_condition("recovering", timing.next_turn(play, who, "end"), count=spent + swifts)
        summary = f"{who.name} is recovering: {spent + swifts} of {full} swift actions"
        return Outcome(summary=summary, headline="Recovering")
    who.update(condition_step=max(who.status.condition_step - 1, 0))
    summary = f"{who.name} recovers a step: {stats.health(who)}"
    return Outcome(summary=summary, headline="Recovers", tone="success")


def waking_check(play: SagaPlay, who: Someone) -> None:
    """A minute after falling unconscious, and then hourly."""
    constitution = Modifier("ability", "Constitution", who.sheet.abilities.modifier("constitution"))
    throw = D20(who, (constitution,), triumphs=play.rules.triumph).roll(play, f"wake.{who.id}")
    in_danger = not who.has("knocked_out")
    lead = f"{who.name}'s Constitution is {throw.total} against DC {WAKING_DC}"
    if in_danger and (throw.natural == 1 or throw.total <= WAKING_DC - 5):
        damage.die(who)
        play.step("waking", f"{lead}: dead")
    elif throw.total >= WAKING_DC:
        healed = restore(who, max(who.sheet.level, 1))
        play.step("waking", f"{lead}: awake, with {regained(play, who, healed)} regained")
    else:
        who.add_condition("unconscious", timing.in_minutes(play, 60), amount=WAKING_DC)
        if in_danger:
            who.add_condition("persistent")
        lasting = ", and the condition is persistent" if in_danger else ""
        play.step("waking", f"{lead}: unconscious for another hour{lasting}")
