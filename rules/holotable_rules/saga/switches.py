"""The house rules on natural rolls. With every switch at its default the base game is played."""

from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field, field_validator

from ..model import AsTyped, Model, Name, Note
from ..state.switches import Pack, Switches
from .dice.formula import DiceText
from .sheet import Bonus

_Result = Annotated[int, Field(ge=1, le=1_000)]


class Injury(Model):
    """A row of the table of Devastating Injuries."""

    low: _Result
    high: _Result
    name: Name
    """The condition that the target gains."""
    modifier: Bonus = 0
    """What it adds to the target's rolls."""
    applies_to: Annotated[tuple[Name, ...], Field(max_length=50)] = ()
    """Limit the modifier to these skills, rolls or defenses."""
    note: Note | None = None


class SagaSwitches(Switches):
    threat_range_hits: bool = False
    """Any roll in a weapon's threat range hits automatically, as a natural 20 does."""
    multiply_dice_only: bool = False
    """A critical hit multiplies the damage dice, and modifiers are added afterwards."""
    object_criticals: bool = True
    """Objects can take critical hits."""
    negate_criticals: bool = True
    """Block, Deflect, Vehicular Combat and automatic misses work against critical hits."""
    area_natural_20: bool = True
    """A natural 20 on an area attack hits everyone in the area, for unmultiplied damage."""
    critical_resistance: bool = False
    """A resistant target halves a critical hit's damage, and an immune one takes normal damage."""
    resistant_floor: bool = False
    """A resistant target never takes less from a critical hit than from a normal one."""
    devastating_injuries: bool = False
    """A critical hit also rolls for a Devastating Injury, halved for a resistant target."""
    injury_table: Annotated[tuple[Injury, ...], Field(max_length=100)] = ()
    """Your Devastating Injuries, as ranges of the roll. Without any, the roll is only reported."""
    injury_dice: DiceText | None = None
    """The injury roll. Left out, it is one die as large as the injury table, or else 1d100."""
    critical_failures: bool = False
    """A natural 1 on an attack rolls 1d6 for a mishap."""
    clear_weapon_action: Annotated[Literal["swift", "move", "standard", "full_round"], AsTyped] = (
        "standard"
    )
    """The action that clears an Overheated, Jammed or Stuck weapon."""
    triumph: bool = False
    """A natural 20 on a check adds 10 and, pass or fail, turns out for the best."""
    triumph_action: bool = False
    """After a natural 20 on a check, a Force Point buys an immediate standard action."""
    despair: bool = False
    """A natural 1 on a check, pass or fail, comes with a drawback."""
    time_extensions: Annotated[Literal["none", "offered", "charged"], AsTyped] = "none"
    """A natural 1 makes a check take longer: as a button for the GM, or charged at once."""

    @field_validator("injury_table")
    @classmethod
    def _in_order(cls, table: tuple[Injury, ...]) -> tuple[Injury, ...]:
        rows = tuple(sorted(table, key=lambda row: row.low))
        for row in rows:
            if row.low > row.high:
                raise ValueError(f'"{row.name}" runs from {row.low} down to {row.high}')
        for row, following in pairwise(rows):
            if row.high >= following.low:
                raise ValueError(f'"{row.name}" and "{following.name}" both cover {following.low}')
        return rows


PACKS = {
    "natural_rolls": Pack(
        title="Natural 20s and 1s",
        description="Criticals, injuries and mishaps on attacks; Triumph and Despair on checks.",
        switches={
            "threat_range_hits": True,
            "multiply_dice_only": True,
            "object_criticals": True,
            "negate_criticals": True,
            "area_natural_20": True,
            "critical_resistance": True,
            "devastating_injuries": True,
            "critical_failures": True,
            "triumph": True,
            "triumph_action": True,
            "despair": True,
            "time_extensions": "offered",
        },
    )
}
