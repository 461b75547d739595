"""Movement by speed actions, from the Rules Companion."""

import math
from dataclasses import dataclass

from ...dice.distributions import Odds
from ...errors import Refusal
from ...names import counted
from ...results import tone_of
from .. import economy, points
from ..checks import pools
from ..checks.ratings import Rating, rating
from ..combat.ranges import cruising_meters
from ..dice.chances import chances
from ..dice.codes import PIPS_PER_DIE, Code
from ..dice.difficulty import lowest_number
from ..dice.pool import Pool
from ..dice.throw import throw
from ..registry import D6Play, Someone
from ..sheet import VehicleSheet
from ..stats import attribute, in_encounter, is_vehicle
from . import movers
from .movers import MoveOutcome, MoveParams
from .scale import is_bike, is_starship, scale_of
from .units import Unit, piloting

REGAIN_CONTROL = 5
_METERS = {"character": 10, "walker": 100, "speeder": 250}
_STARSHIP_METERS = 10_000
_SLOW_METERS = 2
_OVERSPEED = 3
_POINTS_PER_ACTION = 3
_MOVE_PER_DIE = 50
# Damage dice by the number of speed actions, from one upward.
_COLLISIONS = {
    "character": (2, 3, 3, 5, 5, 5, 5, 6),
    "walker": (6, 7, 8, 9),
    "speeder": (8, 9, 10, 11, 12, 14),
}
_STARSHIP_COLLISION = (14,)


def meters_per_action(body: Someone, medium: str | None = None) -> int:
    if is_starship(body):
        return _METERS["speeder"] if medium == "atmosphere" else _STARSHIP_METERS
    if not is_vehicle(body):
        return _SLOW_METERS if medium in ("water", "crawl") else _METERS["character"]
    return _METERS["speeder" if is_bike(body) else body.sheet.scale]


def estimated_speed_code(sheet: VehicleSheet) -> Code:
    dice = sheet.space / 2 if sheet.space else (sheet.move or 0) / _MOVE_PER_DIE
    return Code(min(max(math.ceil(dice), 1), pools.MAX_ACTIONS))


def speed_code(play: D6Play, unit: Unit, medium: str | None = None) -> tuple[Code, bool]:
    """The mover's speed code, and whether that is an estimate."""
    if craft := unit.craft:
        sheet = craft.sheet
        estimated = sheet.speed_code is None or "speed_code" in sheet.estimated
        code = estimated_speed_code(sheet) if sheet.speed_code is None else sheet.speed_code
        return code.reduced(PIPS_PER_DIE * craft.status.moves_lost), estimated
    who = unit.operator
    if medium == "water":
        return rating(play, who, "swimming").code, False
    return attribute(who, "dexterity").reduced(-pools.armor_penalty(who).in_pips), False


def most_actions(code: Code) -> int:
    return math.ceil(code.in_pips / PIPS_PER_DIE)


def collision_code(play: D6Play, body: Someone, actions: int) -> Code:
    scale = scale_of(play, body) if is_vehicle(body) else "character"
    row = _COLLISIONS.get(scale, _STARSHIP_COLLISION)
    return Code(row[max(min(actions, len(row)), 1) - 1])


def movement_rating(
    play: D6Play, unit: Unit, medium: str | None = None, specialization: str | None = None
) -> Rating:
    if unit.craft:
        return piloting(play, unit, unit.craft, specialization)
    return rating(play, unit.operator, "swimming" if medium == "water" else "dodge", specialization)


def add_speed_code(play: D6Play, pool: Pool, unit: Unit) -> None:
    if unit.craft:
        code, estimated = speed_code(play, unit)
        pool.add("speed_code", "Speed code (an estimate)" if estimated else "Speed code", code)


def check_in_control(play: D6Play, unit: Unit, doing: str) -> None:
    if unit.body.has("out_of_control"):
        message = f"{unit.name} is out of control and cannot {doing}. Regain control with a move."
        play.forbid("out_of_control", message)


@dataclass(frozen=True, slots=True)
class Run:
    """A move that the rules allow, paid for but not yet rolled."""

    pool: Pool
    difficulty: int
    actions: int
    """Speed and overspeed actions together."""
    limit: int

    def lost(self, play: D6Play, total: int) -> int:
        short = max(self.difficulty - total, 0) / _POINTS_PER_ACTION
        return min(
            math.ceil(short) if play.rules.round_up_lost_actions else int(short), self.actions
        )


def _spend_reserved(play: D6Play, unit: Unit, speed: int) -> None:
    body = unit.body
    held = body.status.count("reserved_actions")
    if speed > held:
        message = f"{unit.name} has {counted(held, 'speed action')} in reserve. Spend no more."
        play.forbid("reserved_actions", message)
    if held > speed:
        left = body.status.conditions["reserved_actions"].but(count=held - speed)
        body.update(conditions={**body.status.conditions, "reserved_actions": left})
    else:
        body.remove_conditions("reserved_actions")
    play.step("reserved_actions", f"{unit.name} spends {counted(speed, 'reserved action')}")


def _count_actions(play: D6Play, unit: Unit, params: MoveParams, speed: int, limit: int) -> None:
    who = unit.operator
    economy.check_able(play, who)
    if params.reserved:
        _spend_reserved(play, unit, speed)
    elif not in_encounter(play, who):
        unit.body.remove_conditions("reserved_actions")
    used = economy.this_round(who).speed_actions + speed
    held = unit.body.status.count("reserved_actions")
    if used + held > limit:
        way_out = "spend the reserved ones" if held else "add overspeed"
        play.forbid(
            "speed_code",
            f"{unit.body.name}'s speed code allows {counted(limit, 'speed action')} a round, "
            f"and this makes {used + held}. Take fewer, or {way_out}.",
        )
    earlier = economy.this_round(unit.body).motion
    economy.update_round(who, speed_actions=used)
    economy.declare_speed(who, used, params.overspeed + (earlier.overspeed if earlier else 0))
    economy.declare(play, who, params.actions)
    if params.overspeed:
        check_in_control(play, unit, "use overspeed")
        at_cap = play.rules.action_cap and used + economy.other_actions(who) >= economy.ACTION_CAP
        if used < limit and not at_cap:
            play.forbid(
                "overspeed",
                f"Overspeed comes after all {counted(limit, 'speed action')} of the speed code. "
                "Take more speed actions first.",
            )


def _difficulty(play: D6Play, unit: Unit, params: MoveParams) -> int:
    needed = lowest_number(movers.terrain_difficulty(play, params))
    play.step("terrain", f"Terrain: difficulty {needed}")
    if params.overspeed:
        needed += _OVERSPEED * params.overspeed
        play.step("overspeed", f"Overspeed: difficulty +{_OVERSPEED * params.overspeed}")
    if unit.body.has("out_of_control"):
        needed += REGAIN_CONTROL
        play.step("out_of_control", f"Regaining control: difficulty +{REGAIN_CONTROL}")
    return needed


def _implied_actions(play: D6Play, unit: Unit, params: MoveParams, limit: int) -> int:
    """The speed actions of a move that does not give their number."""
    held = unit.body.status.count("reserved_actions")
    if params.reserved:
        return max(held, 1)
    if params.overspeed:
        who = unit.operator
        if play.rules.action_cap:
            others = max(economy.other_actions(who), params.actions or 0)
            limit = min(limit, economy.ACTION_CAP - others)
        return max(limit - economy.this_round(who).speed_actions, 0)
    return max(math.ceil((params.meters or 0) / meters_per_action(unit.body, params.medium)), 1)


def _set_off(play: D6Play, unit: Unit, params: MoveParams) -> Run | None:
    """None for the half move that costs no action and needs no roll."""
    who = unit.operator
    if params.speed:
        message = "This table moves by speed actions. Choose how many, in place of a speed."
        raise Refusal("not_allowed", message, "movement")
    limit = most_actions(speed_code(play, unit, params.medium)[0])
    speed = params.speed_actions
    if speed is None:
        speed = _implied_actions(play, unit, params, limit)
    if not speed and not params.overspeed:
        economy.check_able(play, who)
        check_in_control(play, unit, "take a free half move")
        if economy.this_round(unit.body).motion:
            play.forbid("half_move", f"{unit.name} has moved this round. Use a speed action.")
        return None
    if unit.body.has("out_of_control") and economy.this_round(unit.body).motion:
        message = f"{unit.name} has lost control this round. Try to regain it in the next."
        play.forbid("out_of_control", message)
    _count_actions(play, unit, params, speed, limit)
    if params.force_point:
        points.use_force_point(play, who)
    needed = _difficulty(play, unit, params)
    skill = movement_rating(play, unit, params.medium, params.specialization)
    pool = pools.acting_pool(play, who, skill, "movement", moving=True)
    add_speed_code(play, pool, unit)
    movers.add_terrain_scale(play, pool, unit, params)
    return Run(
        pools.commit(play, who, pool, skill, params), needed, speed + params.overspeed, limit
    )


def run(play: D6Play, unit: Unit, params: MoveParams) -> MoveOutcome:
    body, stride = unit.body, meters_per_action(unit.body, params.medium)
    plan = _set_off(play, unit, params)
    if plan is None:
        return movers.stroll(play, unit, stride / 2, params)
    roll = throw(play, "movement", plan.pool)
    roll.improve(points.POINTS, plan.difficulty)
    success, lost = roll.total >= plan.difficulty, plan.lost(play, roll.total)
    meters = movers.limited((plan.actions - lost) * stride, params)
    play.step("movement", f"{roll.total} against {plan.difficulty}, at {stride} m an action")
    movers.record_motion(body, meters, cruising_meters(body), params.overspeed)
    gaps = movers.travel(play, body, meters, params)
    said, collision = f"{unit.name} moves {meters:g} m", None
    if success:
        said += " and regains control" if body.has("out_of_control") else ""
        body.remove_conditions("out_of_control")
    else:
        body.add_condition("out_of_control")
        said = f"{unit.name} loses control after {meters:g} m"
        said += f", losing {counted(lost, 'speed action')}" if lost else ""
        if params.obstacle:
            code = collision_code(play, body, economy.pace(unit.operator))
            collision, effect = movers.collide(play, body, code, 0)
            collision, said = collision.but(at_meters=meters), f"{said}, and crashes: {effect}"
    return MoveOutcome(
        summary=said,
        headline=f"{meters:g} m" if success else "Crash" if collision else "Out of control",
        tone=tone_of(success),
        success=success,
        meters=meters,
        total=roll.total,
        difficulty=plan.difficulty,
        penalty_dice=economy.action_penalty(play, unit.operator)[0],
        speed_code=plan.limit,
        lost_speed_actions=lost,
        collision=collision,
        gaps=gaps,
    )


def run_odds(play: D6Play, unit: Unit, params: MoveParams) -> Odds:
    plan = _set_off(play, unit, params)
    if plan is None:
        return Odds(chances={"success": 1})
    totals = chances(play, "movement", plan.pool)
    lost = totals.tally(lambda total: plan.lost(play, total))
    return Odds(
        chances={
            "success": totals.at_least(plan.difficulty),
            **{f"lost_{count}": lost.get(count, 0.0) for count in range(plan.actions + 1)},
        },
        totals={"movement": totals.plot()},
        difficulty=plan.difficulty,
    )
