"""Plain rolls, such as `2d6+3`."""

from typing import Annotated

from pydantic import BeforeValidator, Field, WithJsonSchema

from ...dice.distributions import Odds
from ...errors import Refusal
from ...limits import MAX_NAME
from ...methods import RollParams
from ...model import CombatantId, Name
from ...names import find
from ...results import Outcome, tone_of
from ..dice import formula
from ..registry import SagaPlay, method

_LADDER = (
    "very easy",
    "easy",
    "medium",
    "tough",
    "challenging",
    "formidable",
    "heroic",
    "superheroic",
    "nearly impossible",
)


def _read_dc(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    if rung := find(typed, _LADDER):
        return 5 * _LADDER.index(rung)
    number = typed.strip().lower().removeprefix("dc").strip()
    if not number.removeprefix("-").isdecimal():
        raise ValueError(f"Give a number, or one of: {', '.join(_LADDER)}")
    return number


_LOWEST_DC, _HIGHEST_DC = -1_000, 100_000
DC = Annotated[
    int,
    Field(ge=_LOWEST_DC, le=_HIGHEST_DC),
    BeforeValidator(_read_dc),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string", "maxLength": MAX_NAME},
                {"type": "integer", "minimum": _LOWEST_DC, "maximum": _HIGHEST_DC},
            ],
            "examples": [*_LADDER],
        }
    ),
]


class PlainParams(RollParams):
    dice: Name
    """Such as 2d6+3, d20-1 or 6d10x2."""
    dc: DC | None = None
    """The total to reach: a number, or a word from "very easy" to "nearly impossible"."""
    actor: CombatantId | None = None
    """Who rolls. Nothing on their sheet is added."""
    label: Name | None = None
    """What the roll is for."""


class PlainOutcome(Outcome):
    total: int
    dc: int | None = None
    success: bool | None = None


def _dice(params: PlainParams) -> formula.Formula:
    try:
        return formula.read(params.dice)
    except formula.TooLarge as fault:
        raise Refusal("limit", f"{fault}.") from None
    except ValueError as fault:
        raise Refusal("invalid_params", f"{fault}.") from None


@method("saga.roll", actor="actor", anyone=True, rolls=("roll",))
def roll(play: SagaPlay, params: PlainParams) -> PlainOutcome:
    """Roll any dice. A natural 20 or 1 means nothing here."""
    who, dice = play.combatant(params.actor) if params.actor else None, _dice(params)
    total = dice.roll(play, "roll", who)
    success = None if params.dc is None else total >= params.dc
    what = f"{params.label} ({dice})" if params.label else str(dice)
    verdict = "" if success is None else f" against DC {params.dc}: {tone_of(success)}"
    return PlainOutcome(
        summary=f"{who.name + ' rolls ' if who else ''}{what}: {total}{verdict}",
        headline=str(total) if success is None else f"{tone_of(success).title()}: {total}",
        tone=tone_of(success),
        total=total,
        dc=params.dc,
        success=success,
    )


@roll.odds
def roll_odds(play: SagaPlay, params: PlainParams) -> Odds:
    dice = _dice(params)
    total = dice.dice_chances() + dice.bonus
    chances = {} if params.dc is None else {"success": total.at_least(params.dc)}
    return Odds(chances=chances, totals={"roll": total.plot()}, difficulty=params.dc)
