"""The melee method, which plays whichever melee the table has chosen."""

from typing import TypeGuard

from ...dice.distributions import Odds
from .. import points
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS, WORST_EFFECT
from ..registry import Character, D6Play, Someone, method
from ..stats import helpless, is_vehicle
from .defenses import PARRY
from .duels import PRESS
from .exchanges import RESULT, exchange, exchange_odds
from .lightsabers import DEVIATION_ROLLS, LOSE_GRIP
from .swings import MeleeOutcome, MeleeParams, swing, swing_odds


def _is_opposed(target: Someone, play: D6Play) -> TypeGuard[Character]:
    """Someone who cannot fight back is simply attacked."""
    return play.rules.melee == "opposed" and not is_vehicle(target) and not helpless(play, target)


@method(
    "d6.melee",
    actor="attacker",
    overt=True,
    rolls=("attack", "defense", "scale", *HARM_ROLLS, *DEVIATION_ROLLS),
    choices=(
        *(RESULT, WORST_EFFECT, PARRY, PRESS, LOSE_GRIP, points.POINTS, points.DEFENSE_POINTS),
        *HARM_CHOICES,
    ),
)
def melee(play: D6Play, params: MeleeParams) -> MeleeOutcome:
    """Attack with fists, a melee weapon or a lightsaber, and apply the result."""
    target = play.combatant(params.target)
    if _is_opposed(target, play):
        return exchange(play, params, target)
    return swing(play, params, target)


@melee.odds
def melee_odds(play: D6Play, params: MeleeParams) -> Odds:
    target = play.combatant(params.target)
    if _is_opposed(target, play):
        return exchange_odds(play, params, target)
    return swing_odds(play, params, target)
