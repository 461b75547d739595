"""Devastating Injuries. The table is the GM's own."""

from ...model import Model
from ...names import slug
from ..combat import strikes
from ..combat.plan import Target
from ..dice import formula
from ..registry import SagaPlay

_DEFAULT_SIDES = 100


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
    is_being = who.kind != "vehicle" and who.sheet.nature != "object"
    if not rules.devastating_injuries or resists == "immune" or not is_being or who.has("dead"):
        return None
    if rules.injury_dice:
        roll = formula.read(rules.injury_dice).roll(play, "injury", None)
    else:
        sides = rules.injury_table[-1].high if rules.injury_table else _DEFAULT_SIDES
        roll = play.roll_plain("injury", 1, sides)
    result = max(roll // 2, 1) if resists == "resistant" else roll
    text = f"Devastating Injury roll for {who.name}: {roll}"
    if resists == "resistant":
        text += f", halved to {result}"
    row = next((row for row in rules.injury_table if row.low <= result <= row.high), None)
    if row:
        who.add_condition(
            slug(row.name),
            label=row.name,
            modifier=f"{row.modifier:+}" if row.modifier else None,
            applies_to=row.applies_to or None,
            note=row.note,
        )
        text += f": {row.name}"
    elif rules.injury_table:
        text += ": no injury"
    play.step("devastating_injuries", text)
    return InjuryRoll(roll=roll, result=result, name=row.name if row else None)
