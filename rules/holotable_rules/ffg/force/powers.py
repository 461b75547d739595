"""Force dice: drawing points for a power, and committing dice to one that lasts."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from ...dice.distributions import Odds
from ...engine.choices import Choice, Question
from ...methods import RollParams
from ...model import CombatantId, Name
from ...names import counted
from ...results import Outcome
from .. import economy
from ..dice.chances import pips
from ..dice.pool import Modifier, Pool, assemble, dice_in, roll_pool
from ..harm import injuries, wounds
from ..registry import Character, FfgPlay, method
from ..vehicles import crews
from . import destiny
from .destiny import ForceSide

OTHER_PIPS = Choice(
    "dark_pips",
    "How many pips of the other side of the Force to use, for a Destiny Point and 1 strain each.",
    range(21),
    by="actor",
    telling=True,
)


class ForceParams(RollParams):
    actor: CombatantId
    power: Name | None = None
    """What to call it."""
    cost: Annotated[int, Field(ge=1, le=20)] | None = None
    """The Force points needed. Without it, 1 counts as success and any more are welcome."""


class ForceOutcome(Outcome):
    success: bool
    points: int
    light: int
    dark: int
    converted: int
    """Pips of the other side that were paid for."""


def _free_dice(play: FfgPlay, params: ForceParams, *, rolling: bool) -> tuple[Character, Pool]:
    who = crews.character(play, params.actor)
    dice = who.sheet.force_rating - who.status.committed
    if dice < 1:
        message = (
            f"{who.name} has no Force die to roll. It takes a Force rating, not all committed."
        )
        play.forbid("force", message)
    economy.step_up(play, who, rolling=rolling)
    economy.use_action(play, who)
    rating = Modifier("force", "Force rating not committed", {"force": max(dice, 1)})
    return who, assemble(play, "force", [rating])


def _own_side(who: Character) -> ForceSide:
    return "dark" if who.sheet.dark_side else "light"


def _convert(play: FfgPlay, who: Character, own: int, other: int, cost: int | None) -> int:
    purse = destiny.force_side(play, who)
    able = (
        destiny.points(play, purse)
        and destiny.may_spend(play, purse)
        and not economy.why_no_strain(who)
    )
    useful = range(1, other + 1) if cost is None else range(max(cost - own, 1), other + 1)
    if not able or not useful or (cost and own >= cost):
        return 0
    pip = f"{destiny.OTHER[_own_side(who)]} pip"
    options = {0: "None", **{n: f"{counted(n, pip)} for {n} strain" for n in useful}}
    text = f"{who.name} has {counted(own, 'Force point')}. Flip a Destiny Point to use {pip}s?"
    converted = play.choose(Question(OTHER_PIPS, who, text, options, 0))
    if converted:
        play.step("force", f"{who.name} draws on {counted(converted, pip)}")
        destiny.flip(play, purse)
        wounds.suffer(play, who, converted, strain=True)
    return converted


@method(
    "ffg.force",
    actor="actor",
    rolls=("force", *injuries.ROLLS),
    choices=(OTHER_PIPS, injuries.LIMB),
)
def force(play: FfgPlay, params: ForceParams) -> ForceOutcome:
    """Spend an action to roll Force dice for a power."""
    who, pool = _free_dice(play, params, rolling=True)
    score = roll_pool(play, "force", pool, who)
    shown, side = Counter(score.symbols()), _own_side(who)
    converted = _convert(play, who, shown[side], shown[destiny.OTHER[side]], params.cost)
    points = shown[side] + converted
    success, words = points >= (params.cost or 1), counted(points, "Force point")
    return ForceOutcome(
        summary=f"{who.name} uses {params.power or 'the Force'}: {words} ({score.words()})",
        headline=words,
        tone="success" if success else "failure",
        success=success,
        points=points,
        light=score.light,
        dark=score.dark,
        converted=converted,
    )


@force.odds
def force_odds(play: FfgPlay, params: ForceParams) -> Odds:
    who, pool = _free_dice(play, params, rolling=False)
    points, cost = pips(pool, _own_side(who)), params.cost or 1
    chances = {
        "success": points.at_least(cost),
        "with_every_pip": pips(pool, "light", "dark").at_least(cost),
    }
    return Odds(
        chances=chances, totals={"force": points.plot()}, difficulty=cost, dice=dice_in(pool)
    )


class CommitParams(RollParams):
    actor: CombatantId
    dice: Annotated[int, Field(ge=0, le=10)] = 1
    """How many Force dice are committed from now on; 0 frees them all."""


@method(
    "ffg.commit", actor="actor", while_down=True, rolls=injuries.ROLLS, choices=(injuries.LIMB,)
)
def commit(play: FfgPlay, params: CommitParams) -> Outcome:
    """Commit Force dice to an ongoing power, which takes an action, or free them."""
    who = crews.character(play, params.actor)
    if params.dice > who.sheet.force_rating:
        play.forbid("force", f"That is more than {who.name}'s Force rating. Commit fewer dice.")
    if params.dice > who.status.committed:
        economy.check_able(play, who)
        economy.step_up(play, who)
        economy.use_action(play, who)
    who.update(committed=params.dice)
    words = f"{counted(params.dice, 'Force die', 'Force dice')} committed"
    return Outcome(summary=f"{who.name} has {words}", headline=words)
