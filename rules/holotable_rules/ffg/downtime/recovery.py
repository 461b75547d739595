"""Getting better without a doctor: stimpacks, and catching one's breath."""

from typing import Annotated, Literal

from ...dice.distributions import Odds
from ...errors import Refusal
from ...model import AsTyped, CombatantId
from ...names import counted
from .. import economy, stats
from ..checks import ratings, stages
from ..checks.odds import check_odds
from ..checks.stages import ROLL, Check, PoolParams
from ..harm import injuries, wounds
from ..harm.direct import HealOutcome
from ..registry import Character, FfgPlay, Someone, method
from ..vehicles import crews
from .treatment import HealingOutcome, more_mended, refuse_if_lost

_STIMPACKS_A_DAY = 5
_REPAIR_PATCH = 3


class StimpackParams(economy.ManeuverCost):
    actor: CombatantId
    target: CombatantId | None = None
    """The actor if left out."""


@method("ffg.stimpack", actor="actor", rolls=injuries.ROLLS, choices=(injuries.LIMB,))
def stimpack(play: FfgPlay, params: StimpackParams) -> HealOutcome:
    """Spend a maneuver on a stimpack, or on a repair patch for a droid."""
    who = crews.character(play, params.actor)
    patient = crews.character(play, params.target) if params.target else who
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
    on = "" if patient is who else f" on {patient.name}"
    words = wounds.gauged(play, patient, healed, "wounds")
    return HealOutcome(
        summary=f"{who.name} uses a {item}{on}: {words} healed",
        headline=f"{words} healed".capitalize(),
        tone="success",
        healed=healed,
    )


class RecoverParams(PoolParams):
    actor: CombatantId
    skill: Annotated[Literal["cool", "discipline"], AsTyped] | None = None
    """The one with the better pool if left out."""


def _pool_size(who: Someone, skill: str) -> list[int]:
    value = ratings.characteristic(who, ratings.characteristic_for(who, skill))
    return sorted((value, ratings.rank(who, skill)), reverse=True)


def _recovery(play: FfgPlay, params: RecoverParams) -> tuple[Character, Check]:
    who = crews.character(play, params.actor)
    refuse_if_lost(play, who)
    if stats.taken(who, "wounds") > stats.threshold(who, "wounds"):
        economy.check_able(play, who)
    if not stats.has_strain(who):
        raise Refusal("not_allowed", f"{who.name} takes strain as wounds. Heal those.", "recovery")
    if play.encounter:
        play.forbid("recovery", "Strain is shed after the encounter. End it first.")
    elif who.status.recovered:
        play.forbid("recovery", f"{who.name} has caught their breath already. Rest sheds the rest.")
    cooler = _pool_size(who, "cool") >= _pool_size(who, "discipline")
    skill = params.skill or ("cool" if cooler else "discipline")
    scene = stages.attempt(play, who, skill, params, mends=("strain",))
    return who, stages.build(play, who, params, stages.skill_dice(scene), scene)


@method("ffg.recover", actor="actor", while_down=True, rolls=(ROLL,))
def recover(play: FfgPlay, params: RecoverParams) -> HealingOutcome:
    """After an encounter, make a Simple Cool or Discipline check to shed strain."""
    who, check = _recovery(play, params)
    score = stages.throw(play, check)
    healed = wounds.mend(play, who, max(max(score.successes, 0) + more_mended(check), 0), "strain")
    who.update(recovered=True)
    fields = stages.report(play, check, score)
    words = wounds.gauged(play, who, healed, "strain")
    fields["summary"] = f"{who.name} recovers {words} ({score})"
    fields["headline"] = f"{words} recovered".capitalize()
    return HealingOutcome(**fields, healed=healed)


@recover.odds
def recover_odds(play: FfgPlay, params: RecoverParams) -> Odds:
    return check_odds(_recovery(play, params)[1])
