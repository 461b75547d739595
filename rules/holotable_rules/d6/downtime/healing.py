"""First aid, medpacs, bacta and repairs."""

from dataclasses import dataclass
from typing import Annotated, Literal

from ...dice.distributions import Odds
from ...engine import timing
from ...engine.timing import DAY, HOUR
from ...errors import Refusal
from ...methods import Params
from ...model import AsTyped, CombatantId
from ...names import counted
from ...results import Outcome
from .. import points
from ..checks import pools
from ..checks.plain import CheckOutcome, checked, odds_against
from ..checks.ratings import rating, trained
from ..dice.codes import Code
from ..dice.difficulty import DIFFICULT, EASY, HEROIC, MODERATE, VERY_EASY, at_level, level_name
from ..dice.pool import Pool
from ..dice.throw import roll_table
from ..harm.infliction import HARM_CHOICES
from ..harm.wounds import STUN_CONDITIONS, STUN_NOTE, WOUND_ROLLS, Victim, recover_to, shifted
from ..registry import Character, D6Play, method
from ..stats import character, is_droid, is_vehicle, words
from ..status import CONDITIONS

Treatment = Literal["medpac", "stabilize", "revive", "bacta"]
_MEDPAC_LEVELS = {
    "healthy": VERY_EASY,
    "wounded": EASY,
    "wounded_twice": EASY,
    "incapacitated": MODERATE,
    "mortally_wounded": DIFFICULT,
}
_BACTA_TIMES = {"incapacitated": (4, "hour"), "mortally_wounded": (1, "day")}
_BARS_MEDPACS = 10


class HealParams(pools.Effort):
    actor: CombatantId
    target: CombatantId
    treatment: Annotated[Treatment, AsTyped] = "medpac"
    """A medpac heals one level; first aid can stabilize the dying or wake the unconscious."""


class HealOutcome(CheckOutcome):
    wounds: str


@dataclass(frozen=True, slots=True)
class Care:
    healer: Character
    patient: Character
    pool: Pool
    difficulty: int


def _unneeded(patient: Character, treatment: Treatment) -> str | None:
    wounds = patient.status.wounds
    if is_droid(patient):
        return "is a droid. Call for a droid repair roll, and then use Repair"
    if wounds == "dead":
        return "is dead, and past any treatment"
    if treatment == "stabilize":
        return None if wounds == "mortally_wounded" else "is not mortally wounded. Use a medpac"
    if treatment == "revive":
        if wounds == "mortally_wounded":
            return "is mortally wounded and cannot be woken. Stabilize them, or use a medpac"
        return None if patient.has("unconscious") else "is awake. Use a medpac for wounds"
    ailing = treatment == "medpac" and any(map(patient.has, (*STUN_CONDITIONS, "unconscious")))
    return None if wounds != "healthy" or ailing else "is healthy. Pick someone who is hurt"


def _level(play: D6Play, healer: Character, patient: Character, treatment: Treatment) -> int:
    if treatment == "bacta":
        return VERY_EASY if trained(healer, "medicine") else HEROIC
    if treatment == "revive":
        by_stun = patient.status.conditions["unconscious"].note == STUN_NOTE
        deep = by_stun or patient.has("stunned_out") or patient.status.wounds == "incapacitated"
        return MODERATE if deep or patient.has("heavily_stunned") else EASY
    if treatment == "stabilize":
        return MODERATE
    if earlier := patient.status.count("medpac_used"):
        play.step("medpac", f"{counted(earlier, 'earlier medpac')} today: a level harder for each")
    return _MEDPAC_LEVELS[patient.status.wounds] + earlier


def _check_supplies(play: D6Play, healer: Character, patient: Character, how: Treatment) -> None:
    if how == "medpac" and patient.has("medpac_barred"):
        play.forbid(
            "medpac", f"Medpacs can do no more for {patient.name} today. Try bacta, or rest."
        )
    if how == "medpac" and healer.status.medpacs == 0:
        play.forbid("medpac", f"{healer.name} has no medpac left. Have someone else use theirs.")
    if how == "stabilize" and patient.has("stabilized"):
        play.forbid("stabilize", f"{patient.name} is stable already. Use a medpac, or bacta.")
    if how == "bacta" and patient.kind != "pc" and not play.caller.controls(patient.id):
        raise Refusal("forbidden", f"Only the GM may put {patient.name} in a bacta tank.")


def _prepare(play: D6Play, params: HealParams) -> Care:
    healer, patient = character(play, params.actor), character(play, params.target)
    how = params.treatment
    if why := _unneeded(patient, how):
        raise Refusal("not_allowed", f"{patient.name} {why}.", "healing")
    _check_supplies(play, healer, patient, how)
    name = "medicine" if how == "bacta" and trained(healer, "medicine") else "first aid"
    skill = rating(play, healer, name, params.specialization)
    pools.begin(play, healer, params)
    level = _level(play, healer, patient, how)
    play.step(how, f"The treatment is {level_name(level)}")
    pool = pools.acting_pool(play, healer, skill)
    if healer is patient:
        pool.add("healing", "Treating oneself", Code(-1))
    return Care(healer, patient, pools.commit(play, healer, pool, skill, params), at_level(level))


def _medpac(play: D6Play, care: Care, margin: int) -> None:
    patient, tomorrow = care.patient, timing.in_minutes(play, DAY)
    if care.healer.status.medpacs is not None:
        care.healer.gain(medpacs=-1)
    patient.add_condition("medpac_used", tomorrow, stack=True)
    if margin >= 0:
        recover_to(play, patient, shifted(patient.status.wounds, -1))
    elif margin < -_BARS_MEDPACS:
        patient.add_condition("medpac_barred", tomorrow)
        play.step("medpac", f"Medpacs can do no more for {patient.name} for a day")


def _bacta(play: D6Play, care: Care, margin: int) -> None:
    patient = care.patient
    if margin >= 0:
        dice, unit = _BACTA_TIMES.get(patient.status.wounds, (1, "hour"))
        span = roll_table(play, "duration", dice, f"{unit.title()}s in the tank", patient)
        patient.add_condition(
            "in_bacta", timing.in_minutes(play, span * (DAY if unit == "day" else HOUR))
        )
        play.step("bacta", f"{patient.name} will be healed in {counted(span, unit)}")
    elif not trained(care.healer, "medicine"):
        play.step("bacta", "Untrained hands botch it: two wound levels worse")
        Victim(play, patient).worsen_to(shifted(patient.status.wounds, 2))


def _revive(play: D6Play, patient: Character) -> None:
    if patient.has("stunned_out"):
        Victim(play, patient).come_round()
    patient.remove_conditions("unconscious", "stunned_out")


@method(
    "d6.heal", actor="actor", rolls=("check", *WOUND_ROLLS), choices=(points.POINTS, *HARM_CHOICES)
)
def heal(play: D6Play, params: HealParams) -> HealOutcome:
    """Treat someone with a medpac, with first aid or in a bacta tank."""
    care = _prepare(play, params)
    patient, treats = care.patient, f"{care.healer.name} treats {care.patient.name}"
    check = checked(play, "check", care.pool, care.difficulty, f"{treats} ({params.treatment})")
    margin = check.total - care.difficulty
    if params.treatment in ("medpac", "bacta"):
        (_medpac if params.treatment == "medpac" else _bacta)(play, care, margin)
    elif check.success and params.treatment == "stabilize":
        patient.add_condition("stabilized", timing.in_minutes(play, HOUR))
        play.step("stabilize", f"{patient.name} is stable, and needs healing within the hour")
    elif check.success:
        _revive(play, patient)
    state = next((words(one) for one in ("in_bacta", "stabilized") if patient.has(one)), None)
    state = state or play.game.health(patient)
    fields = {
        "summary": f"{check.summary}. {patient.name} is {state}",
        "wounds": patient.status.wounds,
    }
    return HealOutcome.model_validate(dict(check) | fields)


@heal.odds
def heal_odds(play: D6Play, params: HealParams) -> Odds:
    care = _prepare(play, params)
    return odds_against(play, "check", care.pool, care.difficulty)


class RepairParams(Params):
    target: CombatantId


@method("d6.repair")
def repair(play: D6Play, params: RepairParams) -> Outcome:
    """Mend all of a vehicle's or a droid's damage, or armor. Call for any repair roll first."""
    who = play.combatant(params.target)
    if not is_vehicle(who):
        who.update(armor_damage=0)
        if is_droid(who):
            recover_to(play, who, "healthy")
            return Outcome(summary=f"{who.name} is repaired")
        return Outcome(summary=f"{who.name}'s armor is repaired")
    who.update(damage="undamaged", weapons={}, weapons_lost=(), shields={})
    who.update(shields_lost=0, maneuverability_lost=0, moves_lost=0)
    who.remove_conditions(*CONDITIONS)
    return Outcome(summary=f"{who.name} is repaired")
