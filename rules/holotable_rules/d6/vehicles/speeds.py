"""Movement in the base game: one move a round, at one of four speeds."""

from dataclasses import dataclass

from ...dice.distributions import Odds
from ...engine import timing
from ...results import tone_of
from .. import economy, points
from ..checks import pools
from ..checks.ratings import Rating, rating
from ..combat.ranges import cruising_meters
from ..dice.chances import chances
from ..dice.codes import Code
from ..dice.difficulty import DIFFICULT, level_of, number
from ..dice.pool import Pool
from ..dice.throw import throw
from ..harm.wrecks import IMMOBILE
from ..registry import D6Play, Someone
from ..stats import is_vehicle, words
from ..status import SPEEDS, Motion, Speed
from . import movers
from .movers import CourseParams, MoveOutcome, MoveParams
from .systems import maneuverability
from .units import Unit, piloting

_TIMES_MOVE = {"cautious": 0.5, "cruising": 1, "high": 2, "all_out": 4}
# Levels harder, over terrain up to Moderate and over worse. None needs no roll.
_HARDER = {"cautious": (None, -1), "cruising": (None, 0), "high": (0, 1), "all_out": (1, 2)}
_COLLISION_DICE = {"cautious": (1, 2), "cruising": (2, 4), "high": (3, 6), "all_out": (4, 10)}
_MISHAPS = (
    (21, "major_collision"),
    (16, "collision"),
    (11, "minor_collision"),
    (7, "fall"),
    (4, "slip"),
    (1, "slight_slip"),
)
_COLLISION_SHIFT = {"minor_collision": (-3, -3), "collision": (0, 0), "major_collision": (2, 4)}


def collision_dice(body: Someone, speed: Speed) -> int:
    return _COLLISION_DICE[speed][is_vehicle(body)]


def _space(unit: Unit, medium: str | None) -> float | None:
    return unit.craft.sheet.space if unit.craft and medium != "atmosphere" else None


def distance_at(unit: Unit, speed: Speed, medium: str | None) -> float:
    slowed = 2 if medium in ("water", "crawl") and not unit.craft else 1
    return (_space(unit, medium) or cruising_meters(unit.body) / slowed) * _TIMES_MOVE[speed]


def steering_pool(
    play: D6Play, unit: Unit, params: CourseParams, medium: str | None = None
) -> tuple[Pool, Rating]:
    if unit.craft:
        skill = piloting(play, unit, unit.craft, params.specialization)
    else:
        name = "swimming" if medium == "water" else "running"
        skill = rating(play, unit.operator, name, params.specialization)
    pool = pools.acting_pool(play, unit.operator, skill, "movement")
    if unit.craft:
        pool.add("maneuverability", "Maneuverability", maneuverability(unit.craft))
    return pool, skill


def difficulty_at(play: D6Play, params: CourseParams, speed: Speed) -> int | None:
    terrain = movers.terrain_difficulty(play, params)
    harder = _HARDER[speed][level_of(terrain) >= DIFFICULT]
    return None if harder is None else number(terrain, harder)


def _mishap(short_by: int, params: MoveParams) -> str | None:
    mishap = next((name for least, name in _MISHAPS if short_by >= least), None)
    return "fall" if mishap in _COLLISION_SHIFT and not params.obstacle else mishap


def _speed(play: D6Play, unit: Unit, params: MoveParams) -> Speed:
    """The speed given, or else the one that covers the distance. All-out has to be asked for."""
    if params.speed:
        return params.speed
    wanted = params.meters or 0
    if wanted > distance_at(unit, "high", params.medium):
        message = f"{unit.name} cannot get that far at high speed. Go less far, or go all-out."
        play.forbid("movement", message)
    return "high" if wanted > distance_at(unit, "cruising", params.medium) else "cruising"


def _check_speed(play: D6Play, unit: Unit, speed: Speed) -> None:
    body, level = unit.body, SPEEDS.index(speed)
    if economy.this_round(body).motion:
        play.forbid("one_move", f"{unit.name} has made this round's move. Wait for the next round.")
    if unit.craft and level >= (allowed := IMMOBILE - unit.craft.status.moves_lost):
        fastest = words(SPEEDS[max(allowed - 1, 0)])
        play.forbid(
            "lost_moves", f"{body.name} is too damaged for that. Go no faster than {fastest}."
        )
    last, step = body.status.last_motion, 1 if unit.craft else 2
    if last and last.speed and abs(level - SPEEDS.index(last.speed)) > step:
        play.forbid(
            "speed_change",
            f"{unit.name} was at {words(last.speed)} speed, and can change by only "
            f"{'one level' if unit.craft else 'two levels'} a round. Pick a speed between.",
        )


@dataclass(frozen=True, slots=True)
class Attempt:
    pool: Pool
    difficulty: int


def _set_off(play: D6Play, unit: Unit, params: MoveParams, speed: Speed) -> Attempt | None:
    """None for a move that needs no roll."""
    who = unit.operator
    if params.speed_actions is not None or params.overspeed or params.reserved:
        economy.check_speed_actions_allowed(play)
    _check_speed(play, unit, speed)
    if (needed := difficulty_at(play, params, speed)) is None:
        play.unused(params, "this move needs no roll", "terrain_scale", *pools.FOR_A_ROLL)
    if speed == "all_out":
        play.unused(params, "this move takes the whole round", "actions")
        economy.take_whole_round(play, who, "an all-out move")
        if params.force_point:
            points.use_force_point(play, who)
    elif speed == "cautious" and needed is None:
        play.unused(params, "this move is no action", "actions", "force_point")
        economy.check_able(play, who)
        return None
    else:
        pools.begin(play, who, params)
    if needed is None:
        pools.end_action(who)
        return None
    play.step("terrain", f"This terrain at {words(speed)} speed: difficulty {needed}")
    pool, skill = steering_pool(play, unit, params, params.medium)
    movers.add_terrain_scale(play, pool, unit, params)
    return Attempt(pools.commit(play, who, pool, skill, params), needed)


def _stumble(play: D6Play, unit: Unit, mishap: str) -> None:
    who = unit.operator
    rounds_ahead = {"slight_slip": (0,), "slip": (0, 0, 1)}.get(mishap, ())
    for ahead in rounds_ahead:
        who.add_condition("stumbling", timing.end_of_round(play, ahead), stack=True)
    if not rounds_ahead:
        who.add_condition("no_actions", timing.end_of_round(play))
        if not unit.craft:
            who.add_condition("prone")


def go(play: D6Play, unit: Unit, params: MoveParams) -> MoveOutcome:
    body, speed = unit.body, _speed(play, unit, params)
    attempt = _set_off(play, unit, params, speed)
    space = _space(unit, params.medium)
    distance = movers.limited(distance_at(unit, speed, params.medium), params)
    total, mishap, collision, result = None, None, None, ""
    if attempt:
        roll = throw(play, "movement", attempt.pool)
        roll.improve(points.POINTS, attempt.difficulty)
        total, mishap = roll.total, _mishap(attempt.difficulty - roll.total, params)
    if mishap and mishap != "slight_slip":
        distance /= 2
    fast = distance > distance_at(unit, "cruising", params.medium)
    economy.update_round(
        body, motion=Motion(meters=0 if space else distance, fast=fast, speed=speed)
    )
    gaps = movers.travel(play, body, distance, params)
    if mishap:
        result = ": " + ("spin" if mishap == "fall" and unit.craft else words(mishap))
        _stumble(play, unit, mishap)
    if shift := _COLLISION_SHIFT.get(mishap or ""):
        code = Code(max(collision_dice(body, speed) + shift[is_vehicle(body)], 1))
        collision, effect = movers.collide(play, body, code, None)
        collision, result = collision.but(at_meters=distance), f"{result}, {effect}"
    covered = f"{distance:g} {'units' if space else 'm'}"
    return MoveOutcome(
        summary=f"{unit.name} moves {covered} at {words(speed)} speed{result}",
        headline=words(mishap).capitalize() if mishap else covered,
        tone=tone_of(mishap is None),
        success=mishap is None,
        meters=distance,
        total=total,
        difficulty=attempt.difficulty if attempt else None,
        penalty_dice=economy.action_penalty(play, unit.operator)[0],
        speed=speed,
        mishap=mishap,
        collision=collision,
        gaps=gaps,
    )


def go_odds(play: D6Play, unit: Unit, params: MoveParams) -> Odds:
    attempt = _set_off(play, unit, params, _speed(play, unit, params))
    if attempt is None:
        return Odds(chances={"success": 1})
    totals = chances(play, "movement", attempt.pool)
    results = totals.tally(lambda total: _mishap(attempt.difficulty - total, params) or "success")
    names = ("success", *(name for _, name in reversed(_MISHAPS)))
    return Odds(
        chances={name: results.get(name, 0.0) for name in names},
        totals={"movement": totals.plot()},
        difficulty=attempt.difficulty,
    )
