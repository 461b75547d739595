"""Any Force power, as rolls of control, sense and alter."""

import math

from ...dice.distributions import Odds
from ...errors import Refusal
from ...methods import Params
from ...model import CombatantId, Name
from ...names import find, match, suggestion
from ...results import Outcome, tone_of
from .. import economy, points
from ..checks import pools
from ..checks.ratings import Rating, rating, trained
from ..combat.lightsabers import LIGHTSABER_COMBAT
from ..dice.chances import chances
from ..dice.codes import Code
from ..dice.difficulty import Difficulty, number
from ..dice.pool import Pool
from ..dice.throw import WILD_ONE, throw
from ..registry import Character, D6Play, method
from ..skills import FORCE_SKILLS
from ..stats import character

DANGER_SENSE, FORCE_PUSH, SUPER_LEAP = "danger sense", "force push", "super leap"
OWN_METHODS = {FORCE_PUSH: "d6.force_push", SUPER_LEAP: "d6.super_leap"}
_BANNED = (LIGHTSABER_COMBAT, "combat sense")
_PREREQUISITES = {
    FORCE_PUSH: ("concentration", "telekinesis"),
    SUPER_LEAP: ("telekinesis",),
    DANGER_SENSE: ("life detection",),
}
_DIFFICULTIES = {
    LIGHTSABER_COMBAT: {"control": "moderate", "sense": "easy"},
    "combat sense": {"sense": "moderate"},
    DANGER_SENSE: {"sense": "moderate"},
}
_KEPT_UP = (LIGHTSABER_COMBAT, DANGER_SENSE)


class ForceParams(pools.Effort):
    actor: CombatantId
    dark_side: bool = False
    """Take the 1D that each Dark Side Point offers. Refusing it makes a power a level harder."""


class PowerParams(ForceParams):
    power: Name
    control: Difficulty | None = None
    """The difficulty of each Force skill that the power uses. Each is an action."""
    sense: Difficulty | None = None
    alter: Difficulty | None = None
    keep_up: bool | None = None
    """Keep it up, at the same actions each round. Lightsaber Combat and Danger Sense are."""


class PowerOutcome(Outcome):
    success: bool
    totals: dict[str, int]
    difficulties: dict[str, int]


def is_sensitive(who: Character) -> bool:
    return who.sheet.force_sensitive or any(trained(who, skill) for skill in FORCE_SKILLS)


def power_name(typed: str) -> str:
    return find(typed, (*_PREREQUISITES, *_DIFFICULTIES)) or " ".join(typed.lower().split())


def check_learnable(play: D6Play, who: Character, power: str) -> None:
    if play.rules.banned_powers and power in _BANNED:
        message = f'{power.title()} may not be used at this table. Turn off "banned_powers" for it.'
        play.forbid("banned_powers", message)
    missing = [one for one in _PREREQUISITES.get(power, ()) if not find(one, who.sheet.powers)]
    if missing:
        needs = " and ".join(missing).title().replace(" And ", " and ")
        play.forbid(
            "prerequisites", f"{power.title()} requires {needs}. {who.name} must learn that first."
        )


def check_known(play: D6Play, who: Character, power: str) -> None:
    check_learnable(play, who, power)
    if not find(power, who.sheet.powers):
        hint = suggestion(power, who.sheet.powers) or " Add it to the sheet's powers."
        play.forbid("prerequisites", f"{who.name} does not know {power.title()}.{hint}")


def levels_harder(play: D6Play, who: Character, params: ForceParams) -> int:
    if who.status.dark_side_points and not params.dark_side:
        play.step("dark_side", f"{who.name} refuses the dark side's help: a level harder")
        return 1
    if not who.status.dark_side_points:
        play.unused(params, "it takes a Dark Side Point", "dark_side")
    return 0


def force_pool(play: D6Play, who: Character, skill: Rating, params: ForceParams) -> Pool:
    pool = pools.acting_pool(play, who, skill, "force")
    if params.dark_side:
        pool.add("dark_side", "The dark side", Code(who.status.dark_side_points))
    return pool


def _focus(play: D6Play, params: PowerParams) -> tuple[Character, str, dict[str, tuple[Pool, int]]]:
    who, power = character(play, params.actor), power_name(params.power)
    if power in OWN_METHODS:
        raise Refusal("invalid_params", f"{power.title()} is used with {OWN_METHODS[power]}.")
    check_known(play, who, power)
    given = {skill: getattr(params, skill) for skill in FORCE_SKILLS}
    usual = _DIFFICULTIES.get(power, {})
    asked = usual | {skill: level for skill, level in given.items() if level is not None}
    if any(number(asked[skill]) < number(level) for skill, level in usual.items()):
        play.leave_to_gm(f"lower the difficulty of {power.title()}")
    if not asked:
        message = (
            f"Give the difficulty of each skill that {power.title()} uses: control, sense, alter."
        )
        raise Refusal("invalid_params", message)
    if power in who.status.powers_up:
        play.forbid("powers", f"{who.name} already has {power.title()} up. Drop it first.")
    ratings = [rating(play, who, skill) for skill in FORCE_SKILLS if skill in asked]
    pools.begin(play, who, params, len(ratings))
    harder, rolls = levels_harder(play, who, params), {}
    for skill in ratings:
        pool = pools.with_effort(play, who, force_pool(play, who, skill, params), skill, params)
        rolls[skill.name] = pool, number(asked[skill.name], harder)
    pools.end_action(who)
    return who, power, rolls


@method("d6.force_power", actor="actor", rolls=FORCE_SKILLS, choices=(points.POINTS, WILD_ONE))
def force_power(play: D6Play, params: PowerParams) -> PowerOutcome:
    """Use a Force power: roll each of its skills against a difficulty. The GM tells its effect."""
    who, power, rolls = _focus(play, params)
    totals = {}
    for skill, (pool, needed) in rolls.items():
        roll = throw(play, skill, pool)
        roll.improve(points.POINTS, needed)
        totals[skill] = roll.total
    success = all(totals[skill] >= needed for skill, (_, needed) in rolls.items())
    kept = success and (power in _KEPT_UP if params.keep_up is None else params.keep_up)
    if kept:
        economy.keep_up(who, power, len(rolls))
    figures = ", ".join(f"{skill} {totals[skill]} against {rolls[skill][1]}" for skill in rolls)
    verdict = "success, kept up" if kept else tone_of(success)
    return PowerOutcome(
        summary=f"{who.name} uses {power.title()} ({figures}): {verdict}",
        headline=tone_of(success).title(),
        tone=tone_of(success),
        success=success,
        totals=totals,
        difficulties={skill: needed for skill, (_, needed) in rolls.items()},
    )


@force_power.odds
def power_odds(play: D6Play, params: PowerParams) -> Odds:
    rolls = _focus(play, params)[2]
    totals = {skill: chances(play, skill, pool) for skill, (pool, _) in rolls.items()}
    each = {skill: totals[skill].at_least(needed) for skill, (_, needed) in rolls.items()}
    return Odds(
        chances={"success": math.prod(each.values()), **each},
        totals={skill: one.plot() for skill, one in totals.items()},
        difficulty=next(iter(rolls.values()))[1],
    )


class DropParams(Params):
    actor: CombatantId
    power: Name


@method("d6.drop_power", actor="actor", while_down=True)
def drop_power(play: D6Play, params: DropParams) -> Outcome:
    """Stop keeping a Force power up."""
    who = character(play, params.actor)
    power = match(params.power, who.status.powers_up, f"{who.name} is not keeping up")
    economy.drop_powers(who, power)
    return Outcome(summary=f"{who.name} drops {power.title()}")
