"""The Force Push power."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from ...dice.distributions import Odds
from ...limits import MAX_TARGETS
from ...model import CombatantId, Meters, Model
from ...results import Outcome, tone_of
from .. import points
from ..checks import pools
from ..checks.ratings import control_or, rating
from ..dice.chances import chances
from ..dice.codes import Code
from ..dice.pool import Pool
from ..dice.throw import throw
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS
from ..registry import Character, D6Play, method
from ..stats import character, distinct, helpless, is_droid
from ..vehicles.movers import Collision, collide
from .dark_side import taint
from .powers import FORCE_PUSH, ForceParams, check_known, force_pool, levels_harder

# The least margin, the meters pushed and the dice of a collision.
_PUSHES = ((21, 15, 6), (16, 10, 5), (11, 5, 4), (6, 3, 3), (0, 2, 2))
_PER_FIVE_METERS = 3
_PER_LEVEL = 5


class PushTarget(Model):
    id: CombatantId
    meters: Meters = 0
    """From the Jedi."""
    wall: Meters | None = None
    """Meters from the target to something solid behind it."""


class PushParams(ForceParams):
    targets: Annotated[list[PushTarget], Field(min_length=1, max_length=MAX_TARGETS)]
    """Each after the first costs 1D."""
    dice: Annotated[int, Field(ge=1, le=100)] | None = None
    """Roll no more than this many dice, so as not to kill."""
    wall: Meters | None = None
    """The same, for every target that gives none of its own."""


class Pushed(Model):
    difficulty: int
    meters: float
    collision: Collision | None = None


class PushOutcome(Outcome):
    total: int
    targets: dict[str, Pushed]
    dark_side_points: int = 0


@dataclass(frozen=True, slots=True)
class Braced:
    who: Character
    pool: Pool
    added: int
    wall: float | None


def _brace(play: D6Play, place: PushTarget, params: PushParams, harder: int) -> Braced:
    who = character(play, place.id)
    skill = control_or(play, who, "strength")
    if distance := _PER_FIVE_METERS * int(place.meters // 5):
        play.step("force_push", f"{who.name} is {place.meters:g} m away: difficulty +{distance}")
    wall = params.wall if place.wall is None else place.wall
    pool = (
        Pool("resistance", is_value=True)
        if helpless(play, who)
        else pools.skill_pool(play, who, skill)
    )
    return Braced(who, pool, distance + _PER_LEVEL * harder, wall)


def _gather(play: D6Play, params: PushParams) -> tuple[Character, Pool, list[Braced]]:
    jedi = character(play, params.actor)
    pools.require(play, "force_push", "Force Push")
    check_known(play, jedi, FORCE_PUSH)
    harder = levels_harder(play, jedi, params)
    targets = [_brace(play, place, params, harder) for place in params.targets]
    distinct((jedi, *(one.who for one in targets)))
    skill = rating(play, jedi, "alter")
    pools.begin(play, jedi, params)
    pool = force_pool(play, jedi, skill, params)
    pool.add("force_push", f"{len(targets)} targets", Code(1 - len(targets)))
    if params.dice and params.dice < pool.dice:
        text = f"{jedi.name} holds back, and rolls {params.dice}D"
        pool.explain("force_push", text, params.dice - pool.dice, -pool.pips)
    return jedi, pools.commit(play, jedi, pool, skill, params), targets


def _hurl(
    play: D6Play, jedi: Character, target: Braced, total: int, needed: int
) -> tuple[Pushed, str]:
    who = target.who
    row = next((row for row in _PUSHES if total - needed >= row[0]), None)
    if row is None:
        return Pushed(difficulty=needed, meters=0), f"{who.name} stands firm"
    meters: float = row[1]
    who.add_condition("prone")
    collision, crash = None, ""
    if target.wall is not None and target.wall <= meters:
        meters = target.wall
        collision, effect = collide(play, who, Code(row[2]), 0, f".{who.id}")
        collision, crash = collision.but(at_meters=meters), f" into something solid: {effect}"
    play.move(who, meters, away_from=jedi)
    pushed = Pushed(difficulty=needed, meters=meters, collision=collision)
    return pushed, f"{who.name} is thrown {meters:g} m{crash}"


@method(
    "d6.force_push",
    actor="actor",
    overt=True,
    positional=("dice",),
    rolls=("alter", "oppose", "dark_side", *HARM_ROLLS),
    choices=(points.POINTS, points.DEFENSE_POINTS, *HARM_CHOICES),
)
def force_push(play: D6Play, params: PushParams) -> PushOutcome:
    """Throw targets back with one alter roll, against each one's control or Strength."""
    jedi, pool, targets = _gather(play, params)
    alter = throw(play, "alter", pool)
    rolls = [(one, throw(play, f"oppose.{one.who.id}", one.pool)) for one in targets]
    alter.improve(points.POINTS, max(roll.total + one.added for one, roll in rolls))
    results, news, killed = {}, [], 0
    for one, roll in rolls:
        roll.improve(points.DEFENSE_POINTS, alter.total - one.added + 1)
        living = one.who.status.wounds != "dead" and not is_droid(one.who)
        results[one.who.id], said = _hurl(play, jedi, one, alter.total, roll.total + one.added)
        news.append(said)
        killed += living and one.who.status.wounds == "dead"
    if killed:
        news.append(taint(play, jedi, killed))
    moved = any(alter.total >= result.difficulty for result in results.values())
    return PushOutcome(
        summary=f"{jedi.name} pushes with the Force. {'; '.join(news)}",
        headline="Pushed" if moved else "Resisted",
        tone=tone_of(moved),
        total=alter.total,
        targets=results,
        dark_side_points=killed,
    )


@force_push.odds
def push_odds(play: D6Play, params: PushParams) -> Odds:
    """The chance of moving each target, in the order given."""
    _, pool, targets = _gather(play, params)
    alter = chances(play, "alter", pool)
    odds = {
        f"pushes_{one.who.id}": (alter - chances(play, f"oppose.{one.who.id}", one.pool)).at_least(
            one.added
        )
        for one in targets
    }
    return Odds(chances=odds, totals={"alter": alter.plot()})
