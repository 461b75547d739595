"""Devastating Injuries. The table is the GM's own."""

from ...errors import Refusal
from ...features.situation import Situation
from ...features.triggers import apply_row
from ...model import Model
from ...names import slug
from ...state.conditions import Condition
from .. import stats
from ..checks.selectors import SELECTORS
from ..combat import strikes
from ..combat.plan import Target
from ..dice import formula
from ..registry import SagaPlay
from ..switches import Injury, SagaSwitches

_DEFAULT_SIDES = 100
# These belong to the rules of damage, which a row's name alone must not set off.
_FATES = ("dead", "unconscious", "knocked_out")


class InjuryRoll(Model):
    roll: int
    result: int
    """The roll, halved for a resistant target."""
    name: str | None = None
    """The row of the table that it falls in."""


def roll_injury(play: SagaPlay, target: Target) -> InjuryRoll | None:
    """Follow up a critical hit that has hurt its target. Only beings can be injured."""
    who, rules = target.who, play.rules
    resists = strikes.resistance_to_criticals(rules, target)
    can_be_injured = stats.is_being(who) and resists != "immune" and not who.has("dead")
    if not (rules.devastating_injuries and can_be_injured):
        return None
    if table := play.book.replacing("devastating_injuries"):
        roll = play.roll_plain("injury", *table.dice)
    elif rules.injury_dice and formula.read(rules.injury_dice).terms:
        roll = formula.read(rules.injury_dice).roll(play, "injury", None)
    else:
        sides = rules.injury_table[-1].high if rules.injury_table else _DEFAULT_SIDES
        roll = play.roll_plain("injury", 1, sides)
    result = max(roll // 2, 1) if resists == "resistant" else roll
    text = f"Devastating Injury roll for {who.name}: {roll}"
    if resists == "resistant":
        text += f", halved to {result}"
    if table:
        found = table.look_up(result)
        play.step("devastating_injuries", f"{text}: {apply_row(Situation(play, who), who, found)}")
        return InjuryRoll(roll=roll, result=result, name=found.row.name)
    row = next((row for row in rules.injury_table if row.low <= result <= row.high), None)
    if row:
        key = f"injury_{slug(row.name)}" if slug(row.name) in _FATES else slug(row.name)
        who.add_condition(key, stack=True, **_as_condition(row).image())
        text += f": {row.name}"
    elif rules.injury_table:
        text += ": no injury"
    play.step("devastating_injuries", text)
    return InjuryRoll(roll=roll, result=result, name=row.name if row else None)


def _as_condition(row: Injury) -> Condition:
    modifier = f"{row.modifier:+}" if row.modifier else None
    return Condition(
        label=row.name, modifier=modifier, applies_to=row.applies_to or None, note=row.note
    )


def check_table(play: SagaPlay, before: SagaSwitches) -> None:
    """Only what has just changed is checked, so that a stored table always stays usable."""
    dice = play.rules.injury_dice
    if dice and dice != before.injury_dice and not formula.read(dice).terms:
        raise Refusal(
            "invalid_params", f'"injury_dice": "{dice}" rolls nothing. Give dice, like 1d20.'
        )
    for row in play.rules.injury_table:
        if row in before.injury_table:
            continue
        for text in SELECTORS.warnings(_as_condition(row), None):
            play.notice("devastating_injuries", f"{row.name}: {text}")
        if slug(row.name) in _FATES:
            play.notice(
                "devastating_injuries", f'"{row.name}" is only a label, which the GM applies'
            )
