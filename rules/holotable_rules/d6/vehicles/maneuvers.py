"""Outmaneuvering an opponent, to hold speed actions in reserve."""

from ...dice.distributions import Odds
from ...engine import timing
from ...errors import Refusal
from ...model import CombatantId
from ...names import counted
from ...results import Outcome, tone_of
from .. import economy
from ..checks import pools
from ..checks.opposed import CONTEST_CHOICES, contest
from ..combat.defenses import can_defend
from ..dice.chances import chances, combined
from ..dice.codes import Code
from ..dice.pool import Pool
from ..dice.throw import throw
from ..registry import D6Play, method
from ..stats import distinct, vehicle
from .movers import DriveParams
from .moves import check_mobile
from .scale import scale_dice
from .speed_actions import check_in_control, most_actions, movement_rating, speed_code
from .systems import maneuverability
from .units import Unit, acting_unit, piloted, seat, unit_of

TRIPLE = 3
_UNOPPOSED = 2


class ManeuverParams(DriveParams):
    opponent: CombatantId | None = None
    """A character, or a vehicle with its pilot. Leave out for a maneuver that nobody opposes."""
    opponent_vehicle: CombatantId | None = None


class ManeuverOutcome(Outcome):
    winner: str | None = None
    total: int | None = None
    opposing: int | None = None
    reserved: int
    """Speed actions that the winner holds back until the loser has moved."""


def rung(own: int, theirs: int) -> int:
    """1 for a win, 2 for double and 3 for triple; negative for a loss, and 0 for a tie."""
    if own <= theirs:
        return -rung(theirs, own) if own < theirs else 0
    return min(own // theirs, TRIPLE) if theirs > 0 else TRIPLE


def _at_the_controls(play: D6Play, unit: Unit) -> Unit:
    return Unit(unit.operator, unit.craft or piloted(play, unit.operator))


def contender(play: D6Play, params: DriveParams, doing: str) -> Unit:
    unit = _at_the_controls(play, acting_unit(play, params.actor, params.vehicle))
    check_mobile(play, unit)
    if play.rules.movement == "speed_actions":
        check_in_control(play, unit, doing)
    return unit


def rival(play: D6Play, unit: Unit, opponent: str, craft_name: str | None) -> Unit:
    who = play.combatant(opponent)
    other = _at_the_controls(play, unit_of(play, who))
    if craft_name and (craft := vehicle(play, craft_name)) is not other.craft:
        if play.caller.is_gm:
            seat(play, who, craft, "pilot")
        elif other.craft or craft.status.crew:
            raise Refusal("forbidden", f"Only the GM may change who pilots {craft.name}.")
        other = Unit(who, craft)
    distinct((unit.body, other.body))
    distinct((unit.operator, other.operator))
    return other


def _add_handling(play: D6Play, pool: Pool, unit: Unit, other: Unit | None) -> None:
    if unit.craft:
        pool.add("maneuverability", "Maneuverability", maneuverability(unit.craft))
    if other and play.rules.maneuver_scale:
        smaller_by = scale_dice(play, other.body) - scale_dice(play, unit.body)
        pool.add("maneuver_scale", "Smaller than the opponent", Code(max(smaller_by, 0)))


def _square_off(
    play: D6Play, params: ManeuverParams
) -> tuple[Unit, Pool, Unit | None, Pool | None]:
    unit = contender(play, params, "maneuver")
    if params.opponent_vehicle and not params.opponent:
        params = params.but(opponent=params.opponent_vehicle)
    other = rival(play, unit, params.opponent, params.opponent_vehicle) if params.opponent else None
    is_opposed = other and can_defend(play, other) and not other.body.has("out_of_control")
    if not is_opposed:
        play.unused(params, "an unopposed maneuver needs no roll", *pools.FOR_A_ROLL)
        params = params.but(character_points=0)
    skill = movement_rating(play, unit, None, params.specialization)
    pools.begin(play, unit.operator, params)
    pool = pools.acting_pool(play, unit.operator, skill, "maneuver")
    _add_handling(play, pool, unit, other)
    pool = pools.commit(play, unit.operator, pool, skill, params)
    if not other or not is_opposed:
        return unit, pool, other, None
    opposing = pools.skill_pool(play, other.operator, movement_rating(play, other), "maneuver")
    _add_handling(play, opposing, other, unit)
    return unit, pool, other, opposing


def _reserve(play: D6Play, winner: Unit, earned: int) -> int:
    """Reserved actions come out of those declared or, with none declared, of those still open."""
    if play.rules.movement != "speed_actions":
        return 0
    now = economy.this_round(winner.operator)
    declared = now.declared_speed if now.declared_speed > now.speed_actions else None
    left = (declared or most_actions(speed_code(play, winner)[0])) - now.speed_actions
    winner.body.remove_conditions("reserved_actions")
    if (count := max(min(earned, left), 0)) < earned:
        play.step("reserved_actions", f"{winner.name} has {counted(count, 'speed action')} left")
    if count:
        winner.body.add_condition("reserved_actions", timing.end_of_round(play), count=count)
        again = {"actor": winner.operator.id, "vehicle": winner.body.id, "reserved": True}
        play.offer("Spend the reserved speed actions", "d6.move", again, winner.operator)
    return count


@method(
    "d6.maneuver", actor="actor", overt=True, rolls=("maneuver", "oppose"), choices=CONTEST_CHOICES
)
def maneuver(play: D6Play, params: ManeuverParams) -> ManeuverOutcome:
    """Try to outmaneuver an opponent. The winner reserves up to three speed actions."""
    unit, pool, other, opposing = _square_off(play, params)
    lead, total, against = _UNOPPOSED, None, None
    if opposing:
        own, theirs = throw(play, "maneuver", pool), throw(play, "oppose", opposing)
        contest(own, theirs)
        lead, total, against = rung(own.total, theirs.total), own.total, theirs.total
    else:
        play.step("maneuver", "Nobody opposes the maneuver, so it counts as double")
    winner = unit if lead > 0 else other if lead < 0 else None
    reserved = _reserve(play, winner, abs(lead)) if winner else 0
    verdict = f"{winner.name} wins the maneuver" if winner else "The maneuver is a tie"
    held = f" and reserves {counted(reserved, 'speed action')}" if reserved else ""
    return ManeuverOutcome(
        summary=verdict + held,
        headline="Maneuver won" if lead > 0 else "Outmaneuvered" if winner else "Tie",
        tone=tone_of(lead > 0) if winner else "neutral",
        winner=winner.operator.id if winner else None,
        total=total,
        opposing=against,
        reserved=reserved,
    )


@maneuver.odds
def maneuver_odds(play: D6Play, params: ManeuverParams) -> Odds:
    _, pool, _, opposing = _square_off(play, params)
    if not opposing:
        return Odds(chances={"success": 1})
    own, theirs = chances(play, "maneuver", pool), chances(play, "oppose", opposing)
    rungs = combined(own, theirs, rung)
    exactly = dict(rungs.items())
    return Odds(
        chances={
            "success": rungs.at_least(1),
            **{
                name: exactly.get(at, 0.0)
                for at, name in enumerate(("tie", "win", "double", "triple"))
            },
            "failure": (-rungs).at_least(1),
        },
        totals={"maneuver": own.plot(), "oppose": theirs.plot()},
    )
