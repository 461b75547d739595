"""Competitive checks: everyone rolls against one difficulty, and the best result wins."""

from typing import Annotated

from pydantic import Field

from ...dice.arrays import Chances, Numbers, np
from ...dice.distributions import Odds
from ...errors import Refusal
from ...limits import MAX_TARGETS
from ...model import CombatantId, Model
from ...results import Outcome
from .. import economy
from ..dice.chances import joint_chances
from ..dice.pool import Pool, assemble, roll_pool
from ..features.bonuses import scene_of
from ..registry import FfgPlay, Someone, method
from ..skills import Skill, title
from . import modifiers, ratings, spending, stages
from .modifiers import Circumstances, Difficulty
from .stages import ROLL

_PLACE = 1_000
"""More than the span of any count in a pool."""
_NEGLIGIBLE = 1e-18
Counts = int | Numbers


class ContestParams(Circumstances):
    combatants: Annotated[list[CombatantId], Field(min_length=2, max_length=MAX_TARGETS)]
    skill: Skill
    difficulty: Difficulty = "average"


class Placing(Model):
    combatant: str
    successes: int
    triumphs: int
    advantages: int


class ContestOutcome(Outcome):
    winner: str | None
    """Nobody wins if nobody passes, or if the best results are equal."""
    ranking: list[Placing]


def _merit(successes: Counts, triumphs: Counts, advantages: Counts) -> Numbers:
    """One number that ranks results by successes, then Triumphs, then Advantage."""
    return np.asarray((successes * _PLACE + triumphs) * _PLACE + advantages)


def _pools(play: FfgPlay, params: ContestParams) -> dict[Someone, Pool]:
    rivals = dict.fromkeys(economy.acting(play, typed) for typed in params.combatants)
    if len(rivals) == 1:
        raise Refusal("invalid_params", "A contest takes at least two different combatants.")
    pools = {}
    for who in rivals:
        parts = [
            *stages.skill_dice(scene_of(play, who, ratings.skill_named(who, params.skill))),
            modifiers.from_difficulty(params.difficulty),
            *modifiers.from_circumstances(who, params),
            *modifiers.take_waiting(who),
        ]
        pools[who] = assemble(play, f"{ROLL}.{who.id}", modifiers.with_senses(who, parts), who)
    return pools


@method("ffg.contest", rolls=(ROLL,))
def contest(play: FfgPlay, params: ContestParams) -> ContestOutcome:
    """A competitive check: all roll against one difficulty, and the best result wins."""
    placings, merits = {}, {}
    for who, pool in _pools(play, params).items():
        score = roll_pool(play, f"{ROLL}.{who.id}", pool, who)
        spending.bank(play, who, score)
        counts = {name: getattr(score, name) for name in ("successes", "triumphs", "advantages")}
        placings[who], merits[who] = Placing(combatant=who.id, **counts), int(_merit(**counts))
    order = sorted(merits, key=merits.__getitem__, reverse=True)
    first, second = order[:2]
    winner = first if placings[first].successes > 0 and merits[first] > merits[second] else None
    headline = f"{winner.name} wins" if winner else "A draw"
    return ContestOutcome(
        summary=f"{title(params.skill)} contest: {headline if winner else 'a draw'}",
        headline=headline,
        winner=winner.id if winner else None,
        ranking=[placings[who] for who in order],
    )


def _passes(pool: Pool) -> tuple[Numbers, Chances]:
    """The merit and the chance of each result that passes."""
    joint = joint_chances(pool)
    successes, advantages, triumphs = joint.axes()
    passing = (successes > 0) & (joint.chances > _NEGLIGIBLE)
    return _merit(successes, triumphs, advantages)[passing], joint.chances[passing]


@contest.odds
def contest_odds(play: FfgPlay, params: ContestParams) -> Odds:
    pools = _pools(play, params)
    passes = [_passes(pool) for pool in pools.values()]
    merits = np.unique(np.concatenate([merit for merit, _ in passes]))
    exactly = np.zeros((len(pools), len(merits)))
    for row, (merit, chances) in zip(exactly, passes, strict=True):
        row[np.searchsorted(merits, merit)] = chances
    below = 1 - np.cumsum(exactly[:, ::-1], axis=1)[:, ::-1]
    # To win with a result, everyone listed earlier and everyone listed later must fall below it.
    exactly[1:] *= np.cumprod(below[:-1], axis=0)
    exactly[:-1] *= np.cumprod(below[:0:-1], axis=0)[::-1]
    wins = {f"wins.{who.id}": float(row.sum()) for who, row in zip(pools, exactly, strict=True)}
    return Odds(chances={**wins, "draw": 1 - sum(wins.values())})
