"""The optional passive check: ranks against difficulty dice, with nothing rolled."""

from ...dice.distributions import Odds
from ...errors import Refusal
from ...methods import RollParams
from ...results import Outcome, tone_of
from .. import economy
from ..dice.pool import assemble, in_words
from ..dice.symbols import symbol_words
from ..harm import injuries
from ..registry import FfgPlay, Someone, method
from ..skills import MELEE, RANGED, form_of, title
from . import modifiers, ratings
from .skill_checks import TaskParams, against

_RULE = "passive_checks"
_COUNTED = ("challenge", "difficulty")
_SAME_TASK = set(TaskParams.model_fields) - set(RollParams.model_fields)


class PassiveParams(economy.ManeuverCost, TaskParams):
    incidental: bool = False
    """It takes no slot and no maneuver, as when the GM checks whether someone notices a thing."""


class PassiveOutcome(Outcome):
    success: bool
    successes: int
    rank: int
    difficulty: int
    """The difficulty and challenge dice that the ranks had to exceed."""


def _compare(play: FfgPlay, params: PassiveParams) -> tuple[Someone, str, int, int]:
    if not play.rules.passive_checks:
        message = (
            "Passive checks are an optional rule. The GM can turn it on once the group agrees. "
            "Until then, make an ordinary check."
        )
        play.forbid(_RULE, message)
    who = economy.acting(play, params.actor)
    skill = ratings.skill_named(who, params.skill)
    if form_of(skill)[0] in (*MELEE, *RANGED):
        play.forbid(_RULE, "A passive check is for mundane tasks. Roll an attack instead.")
    if params.difficulty == "impossible":
        raise Refusal("not_allowed", "The impossible takes a Destiny Point and a roll.", _RULE)
    difficulty, opponent = against(play, skill, params)
    if opponent:
        play.forbid(_RULE, "A passive check is not for contests. Roll an opposed check instead.")
    if not params.incidental:
        economy.warn_of_cost(play, who, "a maneuver")
        economy.step_up(play, who)
        economy.use_maneuver(play, who, params.pay)
    parts = [
        difficulty,
        *modifiers.bearing_on(play, who, skill, ratings.characteristic_for(who, skill)),
        *modifiers.from_circumstances(who, params),
        *modifiers.take_waiting(who, only_difficulty=True),
    ]
    pool = assemble(play, None, parts)
    if ignored := {term: count for term, count in pool.items() if term not in _COUNTED}:
        play.notice(_RULE, f"A passive check ignores {in_words(ignored)}")
    return who, skill, ratings.rank(who, skill), sum(pool[kind] for kind in _COUNTED)


@method("ffg.passive", rolls=injuries.ROLLS, choices=(injuries.LIMB,))
def passive(play: FfgPlay, params: PassiveParams) -> PassiveOutcome:
    """Call for a passive check. It takes a maneuver, and passes if ranks exceed the difficulty."""
    who, skill, rank, dice = _compare(play, params)
    success = rank > dice
    play.step(
        _RULE,
        f"{title(skill)} {rank} {'exceeds' if success else 'does not exceed'} difficulty {dice}",
    )
    if not success:
        retry = params.model_dump(mode="json", exclude_defaults=True, include=_SAME_TASK)
        play.offer(f"Roll {title(skill)} as an action", "ffg.check", retry | {"actor": who.id}, who)
    successes = max(rank - dice, 0)
    verdict = f"success ({symbol_words('success', successes)})" if success else "failure"
    return PassiveOutcome(
        summary=f"{who.name} tries {title(skill)} passively: {verdict}",
        headline="Success" if success else "Failure",
        tone=tone_of(success),
        success=success,
        successes=successes,
        rank=rank,
        difficulty=dice,
    )


@passive.odds
def passive_odds(play: FfgPlay, params: PassiveParams) -> Odds:
    _, _, rank, dice = _compare(play, params)
    return Odds(chances={"success": float(rank > dice)})
