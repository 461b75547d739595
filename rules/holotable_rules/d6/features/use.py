"""Using a feature that is an action, other than a Force power."""

from ...dice.distributions import Odds
from ...errors import Refusal
from ...features import actions, paying
from ...features.actions import Use, UseOutcome, UseParams
from ...features.situation import Situation
from ...results import tone_of
from .. import economy, points
from ..checks import pools
from ..checks.plain import check_pool, checked, odds_against
from ..checks.ratings import rating
from ..dice.difficulty import number
from ..dice.pool import Pool
from ..force.powers import is_power
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS
from ..registry import D6Play, Someone, method


class D6UseParams(UseParams, pools.Effort):
    pass


def _begin(play: D6Play, params: D6UseParams) -> tuple[Use[D6Play, Someone], Pool | None, int]:
    who = play.combatant(params.actor)
    held = actions.action_of(play, who, params.name)
    if is_power(held):
        raise Refusal("invalid_params", f"{held.name} is a Force power. Use it as one.")
    use = actions.prepare(Situation(play, who), held, params)
    economy.declare(play, who, params.actions)
    paying.pay(use.situation, use.held)
    if not (skill := use.word("skill")):
        play.unused(params, "it takes no roll", *pools.FOR_A_ROLL, "force_point")
        return use, None, 0
    found = rating(play, who, skill, params.specialization)
    if "action" not in held.definition.cost:
        pool = check_pool(play, who, found, params.but(actions=None), free=True)
    else:
        if params.force_point:
            points.use_force_point(play, who)
        pool = pools.commit(play, who, pools.acting_pool(play, who, found), found, params)
    return use, pool, number(use.word("difficulty") or 0)


@method(
    "feature.use",
    actor="actor",
    overt=True,
    positional=("name",),
    rolls=("check", *HARM_ROLLS),
    choices=(points.POINTS, *HARM_CHOICES),
)
def use_feature(play: D6Play, params: D6UseParams) -> UseOutcome:
    """Use a feature that is an action, and apply what it does. A Force power is not one."""
    use, pool, needed = _begin(play, params)
    check = checked(play, "check", pool, needed, "") if pool else None
    facts = {"result": (tone_of(not check or check.success),)}
    if use.held.definition.key == "prolong":
        _prolong(use.situation.who)
    affected = actions.take_effect(
        use, dict.fromkeys(use.targets, facts), actions.strengthen(use, **facts)
    )
    rolled = f"{check.total} against {needed}" if check else ""
    return actions.outcome(use, affected, rolled, check.total if check else None)


def _prolong(who: Someone) -> None:
    if enhanced := who.status.conditions.get("enhance_attribute"):
        later = enhanced.retimed(lambda at: at.but(round=(at.round or 0) + 1))
        who.update(conditions={**who.status.conditions, "enhance_attribute": later})


@use_feature.odds
def use_odds(play: D6Play, params: D6UseParams) -> Odds:
    _, pool, needed = _begin(play, params)
    return odds_against(play, "check", pool, needed) if pool else Odds(chances={})
