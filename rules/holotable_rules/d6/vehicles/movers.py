"""What both movement systems share: the request, the outcome, and carrying out a move."""

from typing import Annotated, Literal, get_args

from ...engine.params import GmOnly
from ...errors import Refusal
from ...model import AsTyped, CombatantId, Heading, Meters
from ...results import Outcome
from .. import economy
from ..checks import pools
from ..dice.codes import Code
from ..dice.difficulty import LEVELS, Difficulty
from ..dice.pool import Pool, pool_of
from ..gear import Scale
from ..harm.infliction import Injury, inflict
from ..harm.resistance import Hit
from ..registry import D6Play, Someone
from ..stats import distinct
from ..status import Motion, Speed
from .chases import chase_entry
from .scale import SCALE_DICE, scale_dice
from .units import Unit

Terrain = Literal[
    "smooth_floor",
    "open_space",
    "natural_ground",
    "traffic",
    "broken_ground",
    "sandstorm",
    "panicked_crowd",
    "forest",
    "rough_water",
    "debris",
    "asteroid_field",
]
_TERRAIN_LEVELS = dict(zip(get_args(Terrain), (0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4), strict=True))


class DriveParams(pools.Effort):
    actor: CombatantId
    """A character, or a vehicle to move with its pilot."""
    vehicle: CombatantId | None = None
    """The vehicle that the actor pilots. It remembers them."""


class CourseParams(DriveParams):
    difficulty: Difficulty | None = None
    """The terrain's level, or a number. Unless given, that of the chase, or Very Easy."""
    terrain: Annotated[Terrain, AsTyped] | None = None
    """A kind of terrain, in place of a difficulty."""
    speed: Annotated[Speed, AsTyped] | None = None
    """Where the table moves by speeds. Cruising unless given."""


class MoveParams(CourseParams):
    speed_actions: pools.SpeedActions | None = None
    """Where the table moves by speed actions. One unless more are needed; 0 is a free half move."""
    overspeed: pools.SpeedActions = 0
    """Speed actions beyond the speed code, each at -1D and +3 difficulty."""
    reserved: bool = False
    """Spend speed actions that a maneuver has reserved."""
    medium: Annotated[Literal["water", "crawl", "atmosphere"], AsTyped] | None = None
    """Swim, crawl, or fly a starship in an atmosphere."""
    meters: Meters | None = None
    """Stop after this far. By itself, it picks the speed or the speed actions that get there."""
    obstacle: bool = False
    """There is something to hit if the roll fails."""
    terrain_scale: Annotated[
        Scale | None, GmOnly("set the scale of the terrain", switch="maneuver_scale")
    ] = None
    """GM only: the size of craft that a tight turn or gap is rated for."""
    heading: Heading | None = None
    toward: CombatantId | None = None
    away_from: CombatantId | None = None


class Collision(Injury):
    at_meters: float
    code: str


class MoveOutcome(Outcome):
    success: bool
    meters: float
    """How far the mover gets; in space units for a starship that moves by speeds."""
    total: int | None = None
    difficulty: int | None = None
    penalty_dice: int = 0
    """What this round's actions take off the mover's other rolls."""
    speed_code: int | None = None
    lost_speed_actions: int | None = None
    speed: Speed | None = None
    mishap: str | None = None
    collision: Collision | None = None
    gaps: dict[str, float] | None = None
    """In a chase: how far the mover is ahead of each other member."""


def terrain_difficulty(play: D6Play, params: CourseParams) -> int | str:
    if params.difficulty is not None and params.terrain:
        raise Refusal("invalid_params", "Give a terrain or a difficulty, not both.")
    if params.difficulty is not None:
        return params.difficulty
    usual = None if params.terrain else play.shared.chase_terrain
    if usual is not None and chase_entry(play, play.combatant(params.vehicle or params.actor)):
        return usual
    return LEVELS[_TERRAIN_LEVELS.get(params.terrain, 0)]


def add_terrain_scale(play: D6Play, pool: Pool, unit: Unit, params: MoveParams) -> None:
    if not play.rules.maneuver_scale:
        play.unused(params, "the rule for maneuver scale is off", "terrain_scale")
    elif params.terrain_scale:
        smaller_by = SCALE_DICE[params.terrain_scale] - scale_dice(play, unit.body)
        pool.add("maneuver_scale", "Size against the terrain", Code(smaller_by))


def check_direction(play: D6Play, unit: Unit, params: MoveParams) -> None:
    if sum(one is not None for one in (params.heading, params.toward, params.away_from)) > 1:
        raise Refusal(
            "invalid_params", "Go one way only: on a heading, toward someone or away from someone."
        )
    if other := params.toward or params.away_from:
        distinct((unit.body, play.combatant(other)))


def limited(meters: float, params: MoveParams) -> float:
    return meters if params.meters is None else min(meters, params.meters)


def travel(
    play: D6Play, body: Someone, meters: float, params: MoveParams
) -> dict[str, float] | None:
    """Move the token or, in a chase, the mover's place in it. Returns the gaps in a chase."""
    toward = play.combatant(params.toward) if params.toward else None
    away_from = play.combatant(params.away_from) if params.away_from else None
    chase, entry = play.shared.chase, chase_entry(play, body, riding=False)
    if not chase or not entry:
        play.move(body, meters, heading=params.heading, toward=toward, away_from=away_from)
        return None
    here, other = chase[entry], toward or away_from
    there = chase.get((other and chase_entry(play, other)) or "")
    if there is not None and toward:
        here += max(-meters, min(there - here, meters))
    else:
        here += -meters if there is not None and there > here else meters
    play.shared = play.shared.but(chase={**chase, entry: here})
    others = [who for who in map(play.find, chase) if who and who.id != entry]
    gaps = {who: here - chase[who.id] for who in others if not who.original.hidden}
    for who, gap in gaps.items():
        place = f"{abs(gap):g} m {'ahead of' if gap > 0 else 'behind'}" if gap else "level with"
        play.step("chase", f"{body.name} is {place} {who.name}")
    return {who.id: gap for who, gap in gaps.items()}


def record_motion(body: Someone, meters: float, cruising: float, overspeed: int = 0) -> None:
    earlier = economy.this_round(body).motion or Motion()
    meters += earlier.meters
    motion = Motion(meters=meters, fast=meters > cruising, overspeed=earlier.overspeed + overspeed)
    economy.update_round(body, motion=motion)


def collide(
    play: D6Play, body: Someone, code: Code, scale: int | None, suffix: str = ""
) -> tuple[Collision, str]:
    """Crash into something. Returns the collision, at no distance yet, and its effect in words."""
    hit = Hit(pool_of("collision", code, rule="collision"), "physical", scale, is_attack=False)
    harm = inflict(play, hit, body, suffix)
    return Collision(at_meters=0, code=str(code), **harm.figures), harm.in_words


def stroll(play: D6Play, unit: Unit, meters: float, params: MoveParams) -> MoveOutcome:
    """A move that needs no roll."""
    of_terrain = ("difficulty", "terrain", "terrain_scale", "obstacle")
    of_action = ("actions", "force_point", "reserved", *pools.FOR_A_ROLL)
    play.unused(params, "this move is no action and no roll", *of_terrain, *of_action)
    meters = limited(meters, params)
    record_motion(unit.body, meters, cruising=meters)
    return MoveOutcome(
        summary=f"{unit.name} moves {meters:g} m",
        headline=f"{meters:g} m",
        tone="success",
        success=True,
        meters=meters,
        penalty_dice=economy.action_penalty(play, unit.operator)[0],
        gaps=travel(play, unit.body, meters, params),
    )
