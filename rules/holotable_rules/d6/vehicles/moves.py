"""The move method, which plays whichever movement the table has chosen."""

from ...dice.distributions import Odds
from .. import economy, points
from ..checks.pools import barely_able
from ..combat.ranges import cruising_meters
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS
from ..harm.wrecks import IMMOBILE
from ..registry import D6Play, Someone, method
from ..stats import CREWS, helpless
from . import movers, speed_actions, speeds
from .chases import chased_ride
from .movers import MoveOutcome, MoveParams
from .scale import is_starship
from .systems import check_working
from .units import Unit, acting_unit

_LIMP = 4


def limping_meters(who: Someone) -> float:
    return cruising_meters(who) / _LIMP


def check_mobile(play: D6Play, unit: Unit) -> None:
    check_working(play, unit.craft, "move", "adrift")
    if unit.craft and unit.craft.status.moves_lost >= IMMOBILE:
        play.forbid("lost_moves", f"{unit.craft.name} is too damaged to move. Repair it first.")


def _mover(play: D6Play, params: MoveParams) -> Unit:
    unit = acting_unit(play, params.actor, params.vehicle)
    if not unit.craft and (chased := chased_ride(play, unit.operator)):
        unit = Unit(unit.operator, chased)
    ride = None if unit.craft else CREWS.ride_of(play, unit.operator)
    check_mobile(play, unit)
    movers.check_direction(play, unit, params)
    if (params.medium == "atmosphere") != is_starship(unit.body) or (
        unit.craft and not is_starship(unit.craft)
    ):
        play.unused(params, "this mover does not go that way", "medium")
    if ride and not ride.original.hidden:
        text = f"{unit.name} moves on foot, and still counts as aboard {ride.name}"
        play.step("assumed", f"{text}. Name the vehicle to drive it, or disembark")
    return unit


def _limps(play: D6Play, unit: Unit, params: MoveParams) -> bool:
    """Someone who is barely able covers a quarter of their Move, with no roll."""
    who = unit.operator
    if unit.craft or not barely_able(who) or play.game.defeated(who):
        return False
    hurries = (
        (params.speed_actions or 0) > 1 or params.overspeed or params.speed in ("high", "all_out")
    )
    if hurries or economy.this_round(who).motion:
        message = f"{who.name} can manage only a quarter of their Move a round. Heal them first."
        play.forbid("half_cautious", message)
        return False
    # The base game's incapacitated can do nothing else, but once awake they can do this.
    if not helpless(play, who):
        economy.check_able(play, who)
    play.step("half_cautious", f"{who.name} can manage only a quarter of their Move")
    return True


@method(
    "d6.move",
    actor="actor",
    while_down=True,
    rolls=("movement", *HARM_ROLLS),
    choices=(points.POINTS, *HARM_CHOICES),
)
def move(play: D6Play, params: MoveParams) -> MoveOutcome:
    """Move on foot or in a vehicle. The token goes as far as the mover gets."""
    unit = _mover(play, params)
    if _limps(play, unit, params):
        return movers.stroll(play, unit, limping_meters(unit.operator), params)
    if not unit.craft and params.medium != "crawl":
        unit.operator.remove_conditions("prone")
    return (speeds.go if play.rules.movement == "speeds" else speed_actions.run)(play, unit, params)


@move.odds
def move_odds(play: D6Play, params: MoveParams) -> Odds:
    unit = _mover(play, params)
    if _limps(play, unit, params):
        return Odds(chances={"success": 1})
    odds = speeds.go_odds if play.rules.movement == "speeds" else speed_actions.run_odds
    return odds(play, unit, params)
