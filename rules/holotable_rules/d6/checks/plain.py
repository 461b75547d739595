"""A roll against a difficulty, or against none."""

from ...common.party import PartyCheckOutcome, PartyCheckParams, each_checks, each_ones_odds
from ...dice.distributions import Odds
from ...errors import Refusal
from ...model import CombatantId, Name, SkillName
from ...results import Outcome, tone_of
from .. import economy, points
from ..dice.chances import chances
from ..dice.codes import Code, CodeModifier, DieCode
from ..dice.difficulty import Difficulty, number
from ..dice.pool import Pool, pool_of
from ..dice.throw import WILD_ONE, throw
from ..registry import D6Play, Someone, method
from . import pools
from .ratings import Rating, rating


class CheckParams(pools.Effort):
    actor: CombatantId | None = None
    skill: SkillName | None = None
    """A skill or an attribute of the actor's."""
    code: DieCode | None = None
    """Dice to roll in place of a skill."""
    difficulty: Difficulty | None = None
    """A number, a level such as Moderate, or how well known a fact is."""
    label: Name | None = None
    """What the roll is for."""
    free: bool = False
    """The roll is no action, as when noticing or resisting something."""


class CheckOutcome(Outcome):
    total: int
    difficulty: int | None = None
    success: bool | None = None
    margin: int | None = None


def check_pool(
    play: D6Play, who: Someone, skill: Rating, effort: pools.Effort, *, free: bool = False
) -> Pool:
    if not free:
        pools.begin(play, who, effort)
        return pools.commit(play, who, pools.acting_pool(play, who, skill), skill, effort)
    play.unused(effort, "the roll is no action", "actions")
    if play.encounter:
        play.step("multiple_actions", f"This roll is not counted among {who.name}'s actions")
    if effort.force_point:
        points.use_force_point(play, who)
    return pools.with_effort(play, who, pools.skill_pool(play, who, skill), skill, effort)


def _pool(play: D6Play, params: CheckParams) -> Pool:
    if (params.skill is None) == (params.code is None):
        raise Refusal("invalid_params", "Give either a skill or a die code.")
    if params.code is not None and params.code.dice < 1:
        raise Refusal("invalid_params", "A roll needs at least 1D.")
    if not params.actor:
        return _unowned_pool(play, params)
    who = play.combatant(params.actor)
    if params.skill:
        skill = rating(play, who, params.skill, params.specialization)
    else:
        play.unused(params, "no skill is rolled", "specialization")
        skill = Rating("dice", params.code or Code(), attribute="dice")
    return check_pool(play, who, skill, params, free=params.free)


def _unowned_pool(play: D6Play, params: CheckParams) -> Pool:
    personal = ("skill", "character_points", "force_point", "take_21", "specialization")
    if used := next((field for field in personal if getattr(params, field)), None):
        raise Refusal("invalid_params", f'"{used}" needs an actor. Say who rolls.')
    pool = pool_of("dice", params.code or Code())
    pool.label = str(params.code)
    if params.modifier:
        pool.add("modifier", "Modifier", params.modifier)
    if (actions := params.actions or 1) > economy.ACTION_CAP and play.rules.action_cap:
        play.forbid(
            "action_cap", f"A round holds at most {economy.ACTION_CAP} actions. Take fewer."
        )
    pool.add("multiple_actions", f"{actions} actions this round", Code(1 - actions))
    if pool.dice < 1:
        play.forbid("no_dice", "The penalties leave no dice. Take fewer actions, or roll more.")
    return pool


@method(
    "d6.roll",
    actor="actor",
    anyone=True,
    positional=("code",),
    rolls=("check",),
    choices=(points.POINTS, WILD_ONE),
)
def roll(play: D6Play, params: CheckParams) -> CheckOutcome:
    """Roll a skill, an attribute or a die code, against a difficulty if you give one."""
    pool = _pool(play, params)
    what = params.label or (pool.label if params.skill else str(params.code))
    rolled = f"{pool.roller.name} rolls {what}" if pool.roller else what
    if params.difficulty is not None:
        return checked(play, "check", pool, number(params.difficulty), rolled)
    total = throw(play, "check", pool).total
    return CheckOutcome(summary=f"{rolled}: {total}", headline=str(total), total=total)


def checked(play: D6Play, name: str, pool: Pool, needed: int, rolled: str) -> CheckOutcome:
    """Roll against a difficulty. `rolled` opens the summary."""
    check = throw(play, name, pool)
    check.improve(points.POINTS, needed)
    success = check.total >= needed
    return CheckOutcome(
        summary=f"{rolled}: {check.total} against {needed}, {tone_of(success)}",
        headline=tone_of(success).title(),
        tone=tone_of(success),
        total=check.total,
        difficulty=needed,
        success=success,
        margin=check.total - needed,
    )


def odds_against(play: D6Play, name: str, pool: Pool, needed: int | None) -> Odds:
    totals = chances(play, name, pool)
    success = {} if needed is None else {"success": totals.at_least(needed)}
    return Odds(chances=success, totals={name: totals.plot()}, difficulty=needed)


@roll.odds
def roll_odds(play: D6Play, params: CheckParams) -> Odds:
    needed = None if params.difficulty is None else number(params.difficulty)
    return odds_against(play, "check", _pool(play, params), needed)


class PartyRollParams(PartyCheckParams):
    difficulty: Difficulty | None = None
    """A number, or a level such as Moderate."""
    modifier: CodeModifier | None = None
    """Added to each roll, such as +1D or -2."""


@method("d6.party_check", includes=roll.name)
def party_check(play: D6Play, params: PartyRollParams) -> PartyCheckOutcome:
    """Have the whole party roll one skill. It takes none of their actions."""
    return each_checks(play, params, roll, free=True)


@party_check.odds
def party_odds(play: D6Play, params: PartyRollParams) -> Odds:
    return each_ones_odds(play, params, roll, free=True)
