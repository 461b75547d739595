"""Checks that mend: Medicine on people, and Mechanics on droids, vehicles and weapons."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from ...dice.distributions import Odds
from ...engine.timing import DAY
from ...errors import Refusal
from ...features import gathering
from ...model import AsTyped, CombatantId, Name, WeaponName
from ...names import match
from ...state.weapons import weapon_named
from .. import economy, stats
from ..checks import modifiers, stages
from ..checks.odds import check_odds
from ..checks.spender import Spender
from ..checks.stages import ROLL, Check, CheckOutcome, SkillParams
from ..combat import weapons
from ..dice.pool import Modifier
from ..dice.symbols import Score
from ..harm import injuries, wounds
from ..registry import FfgPlay, Someone, method
from ..status import Critical
from ..vehicles import crews

_WEEK = 7 * DAY
_ON_ONESELF = 2
_ROLLS = (ROLL, *injuries.ROLLS)


class TreatParams(SkillParams):
    actor: CombatantId
    critical: Name | None = None
    """Work on this critical instead."""


class MedicineParams(TreatParams):
    target: CombatantId | None = None
    """The actor if left out."""
    kit: bool = True
    """The actor has a medpac, or tools for a droid."""


class RepairParams(TreatParams):
    target: CombatantId | None = None
    """The vehicle, or the weapon's owner. If left out, the actor or the vehicle they are aboard."""
    damage: Annotated[Literal["hull_trauma", "system_strain"], AsTyped] = "hull_trauma"
    weapon: WeaponName | None = None
    """Work on this weapon instead."""


class HealingOutcome(CheckOutcome):
    healed: int
    """Wounds, strain or hull trauma removed; 1 for a critical or a weapon."""


@dataclass(frozen=True)
class Job:
    """What is being mended: its difficulty, and what a roll does to it."""

    subject: str
    difficulty: Modifier
    finish: Callable[[Score, Check], int]
    field: str = ""
    """The kind of harm, where it is no critical or weapon."""


def more_mended(check: Check) -> int:
    return gathering.number(check.scene, "mending") if check.scene else 0


def critical_named(who: Someone, typed: str) -> Critical:
    known = {one.name: one for one in reversed(who.status.criticals)}
    return known[match(typed, known, f"{who.name} has no critical")]


def refuse_if_lost(play: FfgPlay, patient: Someone) -> None:
    if stats.is_lost(patient):
        message = f"{patient.name} is {stats.health(patient)}. Only the GM can undo that, by hand."
        play.forbid("healing", message)


def _critical_job(play: FfgPlay, patient: Someone, typed: str) -> Job:
    critical = critical_named(patient, typed)
    if critical.retry_at and play.clock < critical.retry_at:
        message = f"{critical.name} was worked on within the week. Advance the clock to try again."
        play.forbid("healing", message)

    def finish(score: Score, check: Check) -> int:
        if score.success:
            injuries.cure(play, patient, critical)
        elif not stats.is_vehicle(patient):
            tried = critical.but(retry_at=play.clock + _WEEK)
            patient.update(
                criticals=tuple(
                    tried if one is critical else one for one in patient.status.criticals
                )
            )
        return int(score.success)

    difficulty = modifiers.from_difficulty(critical.severity, critical.name)
    return Job(f"{patient.name}'s {critical.name}", difficulty, finish)


def _harm_job(play: FfgPlay, who: Someone, patient: Someone, field: str) -> Job:
    taken, limit = stats.taken(patient, field), stats.threshold(patient, field)
    if not taken:
        play.forbid("healing", f"{patient.name} has no {field.replace('_', ' ')} to mend.")
    if field != "system_strain":
        if patient.status.treated:
            message = (
                f"{patient.name} has had this encounter's treatment. Try again after the next."
            )
            play.forbid("healing", message)
        patient.update(treated=True)

    def finish(score: Score, check: Check) -> int:
        if not score.success:
            return 0
        if stats.has_strain(patient) and score.advantages > 0:
            eased = wounds.mend(play, patient, score.advantages, "strain")
            Spender(play, who).update(advantage=score.advantages - eased)
        amount = (1 if field == "system_strain" else score.successes) + more_mended(check)
        return wounds.mend(play, patient, max(amount, 0), field)

    dice = 3 if taken > limit else 2 if 2 * taken > limit else 1
    reason = ("Up to half the threshold", "Over half the threshold", "Past the threshold")[dice - 1]
    return Job(patient.name, modifiers.from_difficulty(dice, reason), finish, field)


def _weapon_job(play: FfgPlay, who: Someone, owner: Someone, typed: str) -> Job:
    own = play.caller.controls(owner.id) or owner is crews.vehicle_of(play, who)
    if not own and owner.kind != "pc":
        raise Refusal("forbidden", f"Ask the GM to roll for work on {owner.name}'s weapons.")
    carried = weapon_named(owner, weapons.own_weapons(owner), typed)
    if carried.state.damage in (0, weapons.DESTROYED):
        state = weapons.DAMAGE_STEPS[carried.state.damage]
        play.forbid("item_damage", f"The {carried.name} is {state}, so there is nothing to repair.")

    def finish(score: Score, check: Check) -> int:
        if score.success:
            carried.update(damage=0)
            play.step("item_damage", f"The {carried.name} is as good as new")
        return int(score.success)

    difficulty = modifiers.from_difficulty(carried.state.damage, "The weapon's damage")
    return Job(f"the {carried.name}", difficulty, finish)


def _check(
    play: FfgPlay, who: Someone, skill: str, params: TreatParams, job: Job, *parts: Modifier
) -> Check:
    economy.use_action(play, who)
    scene = stages.attempt(play, who, skill, params, mends=(job.field,))
    own = stages.skill_dice(scene, assistant=params.assistant)
    return stages.build(play, who, params, [*own, job.difficulty, *parts], scene)


def _medicine(play: FfgPlay, params: MedicineParams) -> tuple[Someone, Job, Check]:
    who = crews.character(play, params.actor)
    patient = crews.character(play, params.target) if params.target else who
    refuse_if_lost(play, patient)
    economy.step_up(play, who)
    if params.critical:
        job = _critical_job(play, patient, params.critical)
    else:
        job = _harm_job(play, who, patient, "wounds")
    harder = (
        Modifier("healing", "Treating oneself", {"difficulty": _ON_ONESELF * (patient is who)}),
        Modifier("healing", "No kit", {"difficulty": int(not params.kit)}),
    )
    skill = "mechanics" if patient.sheet.droid else "medicine"
    return who, job, _check(play, who, skill, params, job, *harder)


def _repair(play: FfgPlay, params: RepairParams) -> tuple[Someone, Job, Check]:
    who = economy.acting(play, params.actor, wreck=True)
    named = play.combatant(params.target) if params.target else None
    vehicle = named or crews.vehicle_of(play, who)
    economy.step_up(play, who)
    if params.weapon:
        owner = named or weapon_named(who, weapons.within_reach(play, who), params.weapon).owner
        job = _weapon_job(play, who, owner, params.weapon)
    elif not vehicle or not stats.is_vehicle(vehicle):
        message = "Name a vehicle or a weapon to repair. A droid is treated like any patient."
        raise Refusal("invalid_params", message)
    else:
        refuse_if_lost(play, vehicle)
        if params.critical:
            job = _critical_job(play, vehicle, params.critical)
        else:
            job = _harm_job(play, who, vehicle, params.damage)
    return who, job, _check(play, who, "mechanics", params, job)


def _work(play: FfgPlay, verb: str, who: Someone, job: Job, check: Check) -> HealingOutcome:
    score = stages.throw(play, check)
    healed = job.finish(score, check)
    fields = stages.report(play, check, score, f"{who.name} {verb} {job.subject}")
    return HealingOutcome(**fields, healed=healed)


@method("ffg.medicine", actor="actor", rolls=_ROLLS, choices=(injuries.LIMB,))
def medicine(play: FfgPlay, params: MedicineParams) -> HealingOutcome:
    """Treat a character's wounds, once an encounter, or one of their critical injuries."""
    return _work(play, "treats", *_medicine(play, params))


@medicine.odds
def medicine_odds(play: FfgPlay, params: MedicineParams) -> Odds:
    return check_odds(_medicine(play, params)[2])


@method("ffg.repair", actor="actor", while_down=True, rolls=_ROLLS, choices=(injuries.LIMB,))
def repair(play: FfgPlay, params: RepairParams) -> HealingOutcome:
    """Repair a vehicle's hull trauma, system strain or critical hit, or a damaged weapon."""
    return _work(play, "works on", *_repair(play, params))


@repair.odds
def repair_odds(play: FfgPlay, params: RepairParams) -> Odds:
    return check_odds(_repair(play, params)[2])
