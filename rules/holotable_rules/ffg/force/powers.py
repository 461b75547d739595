"""Force dice: drawing points for a power, and committing dice to one that lasts."""

from typing import Annotated

from pydantic import Field

from ...dice.distributions import Odds
from ...features import lasting
from ...methods import RollParams
from ...model import CombatantId, Name
from ...names import counted
from ...results import Outcome, tone_of
from .. import economy
from ..dice.chances import pips
from ..dice.pool import Modifier, Pool, assemble, dice_in, roll_pool
from ..harm import injuries
from ..registry import Character, FfgPlay, method
from ..vehicles import crews
from .pips import OTHER_PIPS, draw, free_dice, own_side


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


def _free_dice(play: FfgPlay, params: ForceParams) -> tuple[Character, Pool]:
    who = crews.character(play, params.actor)
    dice = free_dice(play, who)
    economy.step_up(play, who)
    economy.use_action(play, who)
    rating = Modifier("force", "Force rating not committed", {"force": dice})
    return who, assemble(play, "force", [rating])


@method(
    "ffg.force",
    actor="actor",
    rolls=("force", *injuries.ROLLS),
    choices=(OTHER_PIPS, injuries.LIMB),
)
def force(play: FfgPlay, params: ForceParams) -> ForceOutcome:
    """Spend an action to roll Force dice for a power."""
    who, pool = _free_dice(play, params)
    score = roll_pool(play, "force", pool, who)
    points, converted = draw(play, who, score, params.cost)
    success, words = points >= (params.cost or 1), counted(points, "Force point")
    return ForceOutcome(
        summary=f"{who.name} uses {params.power or 'the Force'}: {words} ({score.words()})",
        headline=words,
        tone=tone_of(success),
        success=success,
        points=points,
        light=score.light,
        dark=score.dark,
        converted=converted,
    )


@force.odds
def force_odds(play: FfgPlay, params: ForceParams) -> Odds:
    who, pool = _free_dice(play, params)
    points, cost = pips(pool, own_side(who)), params.cost or 1
    chances = {
        "success": points.at_least(cost),
        "with_every_pip": pips(pool, "light", "dark").at_least(cost),
    }
    return Odds(
        chances=chances, totals={"force": points.plot()}, difficulty=cost, dice=dice_in(pool)
    )


def _let_go(play: FfgPlay, who: Character) -> None:
    """End the features to which someone has committed dice."""
    for bearer in play.everyone():
        for key, one in list(bearer.status.conditions.items()):
            kept = play.book.definitions.get(one.feature or "")
            if kept and one.source == who.id and "committed_die" in kept.cost:
                lasting.end(play, bearer, key)
                play.step("force", f"{kept.feature.name} ends")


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
    if params.dice < who.status.committed:
        _let_go(play, who)
    who.update(committed=params.dice)
    words = f"{counted(params.dice, 'Force die', 'Force dice')} committed"
    return Outcome(summary=f"{who.name} has {words}", headline=words)
