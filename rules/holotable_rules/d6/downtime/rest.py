"""A breather, and days of natural healing."""

from typing import Annotated, Literal

from pydantic import Field

from ...common.time import PartyParams, pass_time
from ...engine.timing import DAY, HOUR
from ...features.gathering import is_under
from ...model import AsTyped
from ...names import counted
from ...results import Outcome
from ...state import sides
from ..dice.codes import Code
from ..dice.pool import pool_of
from ..dice.throw import throw
from ..features.bonuses import add_features
from ..harm.wounds import Victim, recover_to, shifted
from ..registry import Character, D6Play, Scene, method
from ..stats import CREWS, attribute, is_droid, is_pc, words
from .upkeep import is_dying

# Days of rest before a Strength roll; the least total that holds steady; the least that heals.
_RECOVERY = {
    "wounded": (3, 5, 7),
    "wounded_twice": (3, 5, 7),
    "incapacitated": (14, 7, 9),
    "mortally_wounded": (35, 7, 9),
}
_CARE_DICE = {"normal": 0, "working": -1, "long": 1}


class RestParams(PartyParams):
    minutes: Annotated[float, Field(ge=1, le=DAY)] = 1


class NewDayParams(PartyParams):
    days: Annotated[int, Field(ge=1, le=365)] = 1
    care: Annotated[Literal["normal", "working", "long"], AsTyped] = "normal"
    """Working meanwhile is -1D on the healing roll; resting twice as long before it is +1D."""


class RestOutcome(Outcome):
    wounds: dict[str, str]
    """The wound level afterwards of each who rests and is not hidden."""


def party(play: D6Play, names: list[str]) -> list[Character]:
    return list(map(CREWS.as_character, sides.party(play, names or None)))


def _wounds(resting: list[Character]) -> dict[str, str]:
    return {who.id: who.status.wounds for who in resting if not who.original.hidden}


def _check_nobody_is_left_to_die(play: D6Play, minutes: float) -> None:
    for who in play.everyone():
        if not is_pc(who) or who.status.wounds != "mortally_wounded" or who.has("in_bacta"):
            continue
        if is_dying(who) or (minutes >= HOUR and who.status.conditions["stabilized"].until):
            message = (
                f"{who.name} is mortally wounded, and may die as time passes. Heal them first."
            )
            play.forbid("mortally_wounded", message)


def _rest(play: D6Play, names: list[str], minutes: float) -> list[Character]:
    resting = party(play, names)
    _check_nobody_is_left_to_die(play, minutes)
    pass_time(play, minutes)
    for who in resting:
        if who.has("rattled"):
            play.step("rest", f"{who.name} shakes off the recent hits")
        who.remove_conditions("dazed", "stunned", "rattled", "dazed_resisted")
        if not play.game.defeated(who):
            who.remove_conditions("prone")
    return resting


@method("d6.rest", moves_time=True)
def rest(play: D6Play, params: RestParams) -> RestOutcome:
    """Rest for a minute or more. Time passes, and dazes and stuns no longer count."""
    resting = _rest(play, params.combatants, params.minutes)
    return RestOutcome(
        summary=f"A rest of {counted(params.minutes, 'minute')}",
        headline="Rest",
        wounds=_wounds(resting),
    )


def _roll_to_heal(play: D6Play, who: Character, care: str) -> None:
    _, steady, better = _RECOVERY[who.status.wounds]
    pool = pool_of(f"{who.name}'s Strength", attribute(who, "strength"), who, "rest")
    pool.add("rest", f"{care.title()} rest", Code(_CARE_DICE[care]))
    add_features(pool, Scene(play, who), "healing")
    total = throw(play, f"healing.{who.id}", pool).total
    who.update(days_rested=0)
    if total >= better:
        recover_to(play, who, shifted(who.status.wounds, -1))
    elif total < steady:
        Victim(play, who, f".{who.id}").decline()
    play.step("rest", f"{total} after resting: {who.name} is {words(who.status.wounds)}")


def _hasten(play: D6Play, who: Character, care: str) -> None:
    """The two rolls of Accelerate Healing, before the day passes and it runs out."""
    for _ in range(2 * is_under(who, "accelerate_healing")):
        if who.status.wounds in _RECOVERY:
            _roll_to_heal(play, who, care)


def _mend(play: D6Play, who: Character, days: int, care: str) -> None:
    if is_droid(who):
        if who.status.wounds in _RECOVERY and not who.original.hidden:
            play.notice("rest", f"{who.name} is a droid, and needs repair")
        return
    while not is_dying(who) and (recovery := _RECOVERY.get(who.status.wounds)):
        wait = max(recovery[0] * (2 if care == "long" else 1) - who.status.days_rested, 0)
        if days < wait:
            who.gain(days_rested=days)
            play.step("rest", f"{who.name} needs {counted(wait - days, 'more day')} of rest")
            return
        days -= wait
        _roll_to_heal(play, who, care)


@method("d6.new_day", rolls=("healing",), moves_time=True)
def new_day(play: D6Play, params: NewDayParams) -> RestOutcome:
    """Let days of rest pass. Medpacs work afresh, and the wounded roll to heal when it is time."""
    before = {who: who.status.wounds for who in party(play, params.combatants)}
    for who in before:
        _hasten(play, who, params.care)
    resting, news = _rest(play, params.combatants, params.days * DAY), []
    for who in resting:
        _mend(play, who, params.days, params.care)
        if who.status.wounds != before[who]:
            news.append(f"{who.name} is {words(who.status.wounds)}")
    passed = "A new day" if params.days == 1 else f"{params.days} days pass"
    return RestOutcome(
        summary=". ".join((passed, *news)),
        headline=passed,
        wounds=_wounds(resting),
    )
