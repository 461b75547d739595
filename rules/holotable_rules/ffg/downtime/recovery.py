"""Getting better without a doctor: stimpacks, catching one's breath, and rest."""

from typing import Annotated, Literal

from pydantic import Field

from ...common.time import pass_time
from ...dice.distributions import Odds
from ...errors import Refusal
from ...limits import MAX_COMBATANTS
from ...methods import RollParams
from ...model import AsTyped, CombatantId
from ...names import counted
from ...results import Outcome
from .. import economy, stats
from ..checks import spending, stages
from ..checks.stages import ROLL, Check, PoolParams
from ..dice.chances import pool_odds
from ..harm import injuries, wounds
from ..harm.direct import HealOutcome
from ..registry import Character, FfgPlay, Someone, method
from .treatment import HealingOutcome, refuse_if_lost

DAY = 24 * 60
_NIGHT = 8 * 60
_STIMPACKS_A_DAY = 5
_REPAIR_PATCH = 3


class StimpackParams(economy.ManeuverCost):
    actor: CombatantId
    target: CombatantId | None = None
    """The actor if left out."""


@method("ffg.stimpack", actor="actor", rolls=injuries.ROLLS, choices=(injuries.LIMB,))
def stimpack(play: FfgPlay, params: StimpackParams) -> HealOutcome:
    """Spend a maneuver on a stimpack, or on a repair patch for a droid."""
    who = stats.character(play, params.actor)
    patient = stats.character(play, params.target) if params.target else who
    used, item = patient.status.stimpacks, "repair patch" if patient.sheet.droid else "stimpack"
    refuse_if_lost(play, patient)
    if not patient.status.wounds:
        play.forbid("stimpacks", f"{patient.name} has no wounds, so keep the {item}.")
    if used >= _STIMPACKS_A_DAY:
        play.forbid("stimpacks", f"Another {item} does nothing for {patient.name} until a new day.")
    economy.step_up(play, who)
    economy.use_maneuver(play, who, params.pay)
    strength = _REPAIR_PATCH if patient.sheet.droid else max(_STIMPACKS_A_DAY - used, 0)
    play.step("stimpacks", f"Number {used + 1} today heals up to {counted(strength, 'wound')}")
    healed = wounds.mend(play, patient, strength, "wounds")
    patient.update(stimpacks=min(used + 1, _STIMPACKS_A_DAY))
    on, words = "" if patient is who else f" on {patient.name}", counted(healed, "wound")
    return HealOutcome(
        summary=f"{who.name} uses a {item}{on}: {words} healed",
        headline=f"{words} healed",
        tone="success",
        healed=healed,
    )


class RecoverParams(PoolParams):
    actor: CombatantId
    skill: Annotated[Literal["cool", "discipline"], AsTyped] | None = None
    """The one with the better pool if left out."""


def _pool_size(who: Someone, skill: str) -> list[int]:
    value = stats.characteristic(who, stats.characteristic_for(who, skill))
    return sorted((value, stats.rank(who, skill)), reverse=True)


def _recovery(play: FfgPlay, params: RecoverParams) -> tuple[Character, Check]:
    who = stats.character(play, params.actor)
    refuse_if_lost(play, who)
    if not stats.has_strain(who):
        raise Refusal("not_allowed", f"{who.name} takes strain as wounds. Heal those.", "recovery")
    if play.encounter:
        play.forbid("recovery", "Strain is shed after the encounter. End it first.")
    elif who.status.recovered:
        play.forbid("recovery", f"{who.name} has caught their breath already. Rest sheds the rest.")
    cooler = _pool_size(who, "cool") >= _pool_size(who, "discipline")
    skill = params.skill or ("cool" if cooler else "discipline")
    return who, stages.build(play, who, params, stages.skill_dice(play, who, skill))


@method("ffg.recover", actor="actor", rolls=(ROLL,))
def recover(play: FfgPlay, params: RecoverParams) -> HealingOutcome:
    """After an encounter, make a Simple Cool or Discipline check to shed strain."""
    who, check = _recovery(play, params)
    score = stages.throw(play, check)
    spending.bank(play, who, score)
    healed = wounds.mend(play, who, max(score.successes, 0), "strain")
    who.update(recovered=True)
    fields = stages.report(play, check, score)
    fields["summary"] = f"{who.name} recovers {healed} strain ({score.words() or 'no symbols'})"
    fields["headline"] = f"{healed} strain recovered"
    return HealingOutcome(**fields, healed=healed)


@recover.odds
def recover_odds(play: FfgPlay, params: RecoverParams) -> Odds:
    return pool_odds(_recovery(play, params)[1].pool)


class PartyParams(RollParams):
    combatants: Annotated[list[CombatantId], Field(max_length=MAX_COMBATANTS)] = []
    """Every player character if left out."""


def party(play: FfgPlay, params: PartyParams) -> list[Someone]:
    if params.combatants:
        return list(dict.fromkeys(map(play.combatant, params.combatants)))
    return [who for who in play.everyone() if who.kind == "pc" and not who.original.hidden]


def start_afresh(who: Someone, *, new_day: bool) -> None:
    """Open again what can be done once an encounter and, on a new day, the stimpacks."""
    who.update(treated=False)
    if not stats.is_vehicle(who):
        who.update(recovered=False, stimpacks=0 if new_day else who.status.stimpacks)


class RestParams(PartyParams):
    nights: Annotated[int, Field(ge=1, le=365)] = 1


@method("ffg.rest", moves_time=True)
def rest(play: FfgPlay, params: RestParams) -> Outcome:
    """Rest: all strain goes, each night heals a wound, and the clock moves on."""
    if play.encounter:
        play.forbid("rest", "Nobody rests during an encounter. End it first.")
    resting = [who for who in party(play, params) if not stats.is_lost(who)]
    for who in resting:
        if who.has("doomed") or stats.criticals(who, "bleeding_out"):
            play.forbid("rest", f"{who.name} would not last the night. Treat that critical first.")
    pass_time(play, _NIGHT + DAY * (params.nights - 1))
    for who in resting:
        if stats.is_vehicle(who):
            wounds.mend(play, who, params.nights, "system_strain")
        else:
            wounds.mend(play, who, params.nights, "wounds")
            wounds.mend(play, who, who.status.strain, "strain")
        start_afresh(who, new_day=True)
    span = counted(params.nights, "night")
    return Outcome(summary=f"{span} of rest", headline="Rested")


@method("ffg.new_day")
def new_day(play: FfgPlay, params: PartyParams) -> Outcome:
    """Begin a new day with no rest: stimpacks work at full strength again."""
    for who in party(play, params):
        start_afresh(who, new_day=True)
    return Outcome(summary="A new day: stimpacks work at full strength again", headline="A new day")
