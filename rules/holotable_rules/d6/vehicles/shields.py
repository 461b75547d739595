"""Raising a craft's shields."""

from typing import Annotated

from pydantic import Field

from ...dice.distributions import Odds
from ...errors import Refusal
from .. import points
from ..checks import pools
from ..checks.plain import CheckOutcome, checked, odds_against
from ..checks.ratings import rating
from ..dice.codes import Bonus, Code
from ..dice.difficulty import at_level
from ..dice.pool import Pool
from ..dice.throw import WILD_ONE
from ..registry import D6Play, Vehicle, method
from ..stats import CREWS
from ..status import Arc
from .movers import DriveParams
from .scale import SCALE_DICE
from .systems import check_working, shields
from .units import acting_unit


class ShieldParams(DriveParams):
    arcs: Annotated[list[Arc], Field(max_length=4)] = []
    """The arcs to cover, sharing the shield dice evenly."""
    split: dict[Arc, Bonus] = {}
    """The dice for each arc, in place of an even share."""


def _shares(play: D6Play, craft: Vehicle, params: ShieldParams) -> dict[Arc, Code]:
    if bool(params.arcs) == bool(params.split):
        raise Refusal("invalid_params", "Give either the arcs to cover or a split of the dice.")
    whole, arcs = shields(craft), list(dict.fromkeys(params.arcs))
    if not whole:
        play.forbid("shields", f"{craft.name} has no shields to raise. Dodge instead.")
    if sum(code.in_pips for code in params.split.values()) > whole.in_pips:
        play.forbid("shields", f"{craft.name} has {whole} of shields. Split no more than that.")
    if params.split:
        return params.split
    each, spare = divmod(whole.in_pips, len(arcs))
    return {arc: Code.from_pips(each + (index < spare)) for index, arc in enumerate(arcs)}


def _angle(play: D6Play, params: ShieldParams) -> tuple[Vehicle, dict[Arc, Code], Pool]:
    unit = acting_unit(play, params.actor, params.vehicle, "gunner")
    who, craft = unit.operator, unit.craft or CREWS.ride_of(play, unit.operator)
    if craft is None:
        raise Refusal("invalid_params", f"{who.name} is aboard no vehicle. Name one.")
    check_working(play, craft, "raise shields")
    shares = _shares(play, craft, params)
    is_capital = SCALE_DICE[craft.sheet.scale] >= SCALE_DICE["capital"]
    name = "capital ship shields" if is_capital else "starship shields"
    skill = rating(play, who, name, params.specialization)
    pools.begin(play, who, params, reaction=True)
    return (
        craft,
        shares,
        pools.commit(play, who, pools.acting_pool(play, who, skill), skill, params),
    )


@method("d6.shields", actor="actor", rolls=("check",), choices=(points.POINTS, WILD_ONE))
def raise_shields(play: D6Play, params: ShieldParams) -> CheckOutcome:
    """Raise a craft's shields on one to four arcs. They stay so until they are moved."""
    craft, shares, pool = _angle(play, params)
    covering = ", ".join(shares)
    outcome = checked(
        play, "check", pool, at_level(len(shares)), f"{craft.name}'s shields ({covering})"
    )
    if outcome.success:
        craft.update(shields=shares)
    return outcome


@raise_shields.odds
def shield_odds(play: D6Play, params: ShieldParams) -> Odds:
    _, shares, pool = _angle(play, params)
    return odds_against(play, "check", pool, at_level(len(shares)))
