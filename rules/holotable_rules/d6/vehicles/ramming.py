"""Ramming: an opposed roll under speed actions, and a hard move under the base game."""

from collections import defaultdict
from typing import Annotated, Literal

from ...dice.distributions import Odds
from ...model import AsTyped, CombatantId, Meters
from ...results import Outcome, tone_of
from .. import economy, points
from ..checks import pools
from ..checks.opposed import contest
from ..checks.plain import odds_against
from ..combat.defenses import can_defend
from ..dice.chances import chances, combined
from ..dice.codes import Code
from ..dice.difficulty import lowest_number, number
from ..dice.pool import Pool
from ..dice.throw import throw
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS, hurt_crew, reinforce_hull, suffer
from ..harm.wrecks import wreck
from ..registry import D6Play, method
from ..stats import attribute, helpless, words
from . import movers, speed_actions, speeds
from .chases import measure_chase
from .maneuvers import TRIPLE, contender, rival, rung
from .movers import Collision, CourseParams
from .moves import limping_meters
from .scale import scale_dice
from .units import Unit

_HARDER_PER_RUNG = 5
_BASE_RAM = 10
_RAMMERS_SHARE = -3
_ANGLE_DICE = {"head_on": 3, "side": 0, "sideswipe": -3, "rear": -3}
_WOUNDS = ("wounded", "incapacitated", "mortally_wounded")
_WRECKS = ("heavy", "severe", "destroyed")


class RamParams(CourseParams):
    opponent: CombatantId
    """A character, or a vehicle with its pilot."""
    opponent_vehicle: CombatantId | None = None
    meters: Meters | None = None
    """The distance to the opponent. Within a chase, the gap is used."""
    angle: Annotated[Literal["head_on", "side", "sideswipe", "rear"], AsTyped] = "side"
    """Where the table moves by speeds: how the two meet."""


class RamOutcome(Outcome):
    winner: str | None = None
    total: int
    difficulty: int
    """The opposing total, or what the ram needs."""
    result: str
    """What becomes of the loser: `none`, `keeps_control`, or a level of damage or wounds."""
    collisions: dict[str, Collision] = {}


def _close_in(play: D6Play, params: RamParams) -> tuple[Unit, Unit]:
    unit = contender(play, params, "ram")
    other = rival(play, unit, params.opponent, params.opponent_vehicle)
    if play.rules.movement == "speed_actions" and (params.terrain or params.difficulty is not None):
        # The loser rolls against it, so a hard one would wreck them for certain.
        play.leave_to_gm("set the terrain of a ram")
    if (gap := measure_chase(play, unit.body, other.body)) is None:
        gap = params.meters
    if not unit.craft and pools.barely_able(unit.operator):
        reach = limping_meters(unit.operator)
    elif play.rules.movement == "speed_actions":
        reach = speed_actions.meters_per_action(unit.body)
    else:
        reach = speeds.distance_at(unit, params.speed or "cruising", None)
    if gap is not None and gap > reach:
        message = f"A ram reaches one move, {reach:g} m, and the gap is {gap:g} m. Close in first."
        play.forbid("ramming", message)
    pools.begin(play, unit.operator, params)
    return unit, other


def _add_bulk(play: D6Play, pool: Pool, unit: Unit, other: Unit) -> None:
    if helpless(play, unit.body):
        return
    if unit.craft:
        pool.add("hull", f"{unit.craft.name}'s hull", unit.craft.sheet.hull)
    else:
        pools.add_own(pool, "strength", "Strength", attribute(unit.operator, "strength"))
    larger_by = scale_dice(play, unit.body) - scale_dice(play, other.body)
    pool.add("scale", "Larger than the opponent", Code(max(larger_by, 0)))


def _ram_pools(play: D6Play, params: RamParams, unit: Unit, other: Unit) -> tuple[Pool, Pool]:
    skill = speed_actions.movement_rating(play, unit, None, params.specialization)
    pool = pools.acting_pool(play, unit.operator, skill, "ram")
    _add_bulk(play, pool, unit, other)
    opposing = Pool("bulk", None if helpless(play, other.body) else other.body)
    if can_defend(play, other):
        their_skill = speed_actions.movement_rating(play, other)
        opposing = pools.skill_pool(play, other.operator, their_skill, "ram")
    _add_bulk(play, opposing, other, unit)
    return pools.commit(play, unit.operator, pool, skill, params), opposing


def _recovery(play: D6Play, loser: Unit) -> Pool | None:
    """The movement roll with which a loser can keep control."""
    if not can_defend(play, loser):
        return None
    skill = speed_actions.movement_rating(play, loser)
    pool = pools.skill_pool(play, loser.operator, skill, "movement")
    speed_actions.add_speed_code(play, pool, loser)
    return pool


def _result(loser: Unit, level: int) -> str:
    return (_WRECKS if loser.craft else _WOUNDS)[level - 1]


def _batter(play: D6Play, loser: Unit, level: int, terrain: int) -> str:
    if level < TRIPLE and (pool := _recovery(play, loser)):
        needed = terrain + _HARDER_PER_RUNG * level
        roll = throw(play, "movement", pool)
        roll.improve(points.DEFENSE_POINTS, needed)
        play.step("ramming", f"{loser.name} rolls {roll.total} against {needed} to keep control")
        if roll.total >= needed:
            return "keeps_control"
    result = _result(loser, level)
    loser.body.add_condition("out_of_control")
    if loser.craft and result == "severe":
        wreck(play, loser.craft, result)
        code = speed_actions.collision_code(play, loser.craft, economy.pace(loser.operator))
        hurt_crew(play, loser.craft, code, "in the collision")
    else:
        suffer(play, loser.body, result)
    return result


def _shove(play: D6Play, params: RamParams, unit: Unit, other: Unit) -> RamOutcome:
    play.unused(params, "this table moves by speed actions", "speed", "angle")
    terrain = lowest_number(movers.terrain_difficulty(play, params))
    pool, opposing = _ram_pools(play, params, unit, other)
    own, theirs = throw(play, "ram", pool), throw(play, "oppose", opposing)
    contest(own, theirs)
    if other.craft and own.total > theirs.total:
        reinforce_hull(play, other.craft, theirs, own.total)
    lead = rung(own.total, theirs.total)
    winner, loser = (unit, other) if lead > 0 else (other, unit)
    result = _batter(play, loser, abs(lead), terrain) if lead else "none"
    fate = "keeps control" if result == "keeps_control" else play.game.health(loser.body)
    said = f"{loser.body.name}: {fate}" if lead else "neither gives way"
    return RamOutcome(
        summary=f"{unit.name} rams {other.name}, {own.total} to {theirs.total}. {said}",
        headline=f"{'Rammed' if lead > 0 else 'Ram backfires'}: {fate}" if lead else "Tie",
        tone=tone_of(lead > 0) if lead else "neutral",
        winner=winner.operator.id if lead else None,
        total=own.total,
        difficulty=theirs.total,
        result=result,
    )


def _charge(play: D6Play, params: RamParams, unit: Unit) -> tuple[Pool, int]:
    at_speed = speeds.difficulty_at(play, params, params.speed or "cruising")
    needed = (
        number(movers.terrain_difficulty(play, params)) if at_speed is None else at_speed
    ) + _BASE_RAM
    play.step("ramming", f"The terrain, and +{_BASE_RAM} for ramming: difficulty {needed}")
    pool, skill = speeds.steering_pool(play, unit, params)
    return pools.commit(play, unit.operator, pool, skill, params), needed


def _crash(play: D6Play, params: RamParams, unit: Unit, other: Unit) -> RamOutcome:
    pool, needed = _charge(play, params, unit)
    roll = throw(play, "ram", pool)
    roll.improve(points.POINTS, needed)
    hits, collisions, news = roll.total >= needed, {}, []
    dice = speeds.collision_dice(unit.body, params.speed or "cruising") + _ANGLE_DICE[params.angle]
    for rammed, by, share in ((other, unit, 0), (unit, other, _RAMMERS_SHARE)):
        if hits and dice + share > 0:
            body, scale = rammed.body, scale_dice(play, by.body)
            collisions[body.id], effect = movers.collide(
                play, body, Code(dice + share), scale, f".{body.id}"
            )
            news.append(f"{body.name}: {effect}")
    struck = collisions.get(other.body.id)
    result = (struck and struck.effect) or "none"
    return RamOutcome(
        summary=". ".join(
            (f"{unit.name} {'rams' if hits else 'fails to ram'} {other.name}", *news)
        ),
        headline=f"Rammed: {words(result)}" if hits else "Miss",
        tone=tone_of(hits),
        winner=unit.operator.id if hits else None,
        total=roll.total,
        difficulty=needed,
        result=result,
        collisions=collisions,
    )


@method(
    "d6.ram",
    actor="actor",
    overt=True,
    rolls=("ram", "oppose", "movement", *HARM_ROLLS),
    choices=(points.POINTS, points.DEFENSE_POINTS, *HARM_CHOICES),
)
def ram(play: D6Play, params: RamParams) -> RamOutcome:
    """Ram an opponent who is no more than one move away."""
    resolve = _crash if play.rules.movement == "speeds" else _shove
    return resolve(play, params, *_close_in(play, params))


@ram.odds
def ram_odds(play: D6Play, params: RamParams) -> Odds:
    unit, other = _close_in(play, params)
    if play.rules.movement == "speeds":
        return odds_against(play, "ram", *_charge(play, params, unit))
    terrain = lowest_number(movers.terrain_difficulty(play, params))
    pool, opposing = _ram_pools(play, params, unit, other)
    own, theirs = chances(play, "ram", pool), chances(play, "oppose", opposing)
    rungs = combined(own, theirs, rung)
    exactly = dict(rungs.items())
    odds: dict[str, float] = defaultdict(float, success=rungs.at_least(1), tie=exactly.get(0, 0.0))
    for prefix, loser, sign in (("", other, 1), ("own_", unit, -1)):
        recovery = _recovery(play, loser)
        totals = recovery and chances(play, "movement", recovery)
        for level in range(1, TRIPLE + 1):
            keeps = (
                totals.at_least(terrain + _HARDER_PER_RUNG * level)
                if totals and level < TRIPLE
                else 0
            )
            odds[f"{prefix}keeps_control"] += exactly.get(sign * level, 0.0) * keeps
            odds[prefix + _result(loser, level)] += exactly.get(sign * level, 0.0) * (1 - keeps)
    return Odds(chances=odds, totals={"ram": own.plot(), "oppose": theirs.plot()})
