"""One check from the whole party, rolled or passive."""

from typing import Any

from ...common.party import PartyCheckOutcome, PartyCheckParams, each_checks, each_ones_odds
from ...dice.distributions import Odds
from ...methods import Method
from ..registry import FfgPlay, method
from .modifiers import Circumstances, Difficulty
from .passive import passive
from .skill_checks import skill_check


class PartyTaskParams(Circumstances, PartyCheckParams):
    difficulty: Difficulty | None = None
    """Difficulty dice, or a word such as "hard". Average if left out."""
    passive: bool = False
    """Compare each one's ranks with the difficulty, and roll nothing."""


def _check(params: PartyTaskParams) -> Method[Any, Any]:
    return passive if params.passive else skill_check


@method("ffg.party_check", includes=skill_check.name)
def party_check(play: FfgPlay, params: PartyTaskParams) -> PartyCheckOutcome:
    """Have the whole party make one check. It takes no slot, action or maneuver."""
    return each_checks(play, params, _check(params), incidental=True)


@party_check.odds
def party_odds(play: FfgPlay, params: PartyTaskParams) -> Odds:
    return each_ones_odds(play, params, _check(params), incidental=True)
