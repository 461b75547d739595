"""Typed pools, and skill checks: plain, opposed and to break free."""

from typing import Annotated, Literal

from ...dice.distributions import Odds
from ...engine.choices import Choice, Question
from ...errors import Refusal
from ...features import paying
from ...model import AsTyped, CombatantId, Name
from ...names import counted
from .. import economy, stats
from ..dice.notation import Scheme, parse_terms
from ..dice.pool import Modifier, in_words
from ..features.bonuses import from_features
from ..harm import injuries
from ..registry import FfgPlay, Someone, method
from ..skills import Characteristic, Skill, title
from ..vehicles import crews
from . import modifiers, ratings, stages
from .modifiers import LEVELS, Circumstances, Difficulty, Level
from .odds import check_odds
from .stages import ROLL, Check, CheckOutcome, PoolParams, SkillParams

ROLLS = (ROLL, *injuries.ROLLS)
DIFFICULTY = Choice(
    "difficulty",
    "The difficulty of a check that is sent with `ask_difficulty`.",
    LEVELS[: LEVELS.index("impossible")],
    by="actor",
)
_FORCE_ONLY = {"force", "light", "dark"}


class RollPoolParams(PoolParams):
    pool: Name
    """Such as "yygpp", "2y 1g 2p" or "2 proficiency + 1 ability + 2 difficulty"."""
    scheme: Annotated[Scheme, AsTyped] | None = None
    """How to read its letters, where the pool does not make that plain."""
    difficulty: Difficulty | None = None
    """Difficulty dice to add."""
    actor: CombatantId | None = None
    """Who rolls and spends the symbols. Their conditions and waiting dice join the pool."""
    label: Name | None = None
    """What the roll is for."""


def _typed_pool(play: FfgPlay, params: RollPoolParams) -> Check:
    terms = parse_terms(params.pool, params.scheme)
    # Force dice by themselves are no check, so nothing that waits for one is used up.
    who = economy.acting(play, params.actor) if params.actor and set(terms) - _FORCE_ONLY else None
    parts = [Modifier("pool", "As typed", terms), *(modifiers.from_conditions(who) if who else ())]
    scene = stages.attempt(play, who, "", params) if who else None
    parts += from_features(scene, "check") if scene else ()
    if params.difficulty is not None:
        parts.append(modifiers.from_difficulty(params.difficulty))
    impossible = params.difficulty == "impossible"
    if not (params.actor or play.caller.is_gm) and (params.destiny or impossible):
        raise Refusal("forbidden", "Name your character as the actor to spend a Destiny Point.")
    check = stages.build(play, who, params, parts, scene, impossible=impossible)
    if not check.pool:
        raise Refusal("invalid_params", f'"{params.pool}" leaves nothing to roll.')
    return check


@method("ffg.roll", actor="actor", anyone=True, rolls=(ROLL,))
def roll(play: FfgPlay, params: RollPoolParams) -> CheckOutcome:
    """Roll a pool as typed."""
    check = _typed_pool(play, params)
    score = stages.throw(play, check)
    roller = f"{play.combatant(params.actor).name} rolls" if params.actor else None
    lead = " ".join(filter(None, (roller, params.label))) or "Roll"
    fields = stages.report(play, check, score, lead)
    if set(check.pool) <= _FORCE_ONLY:
        words = score.words()
        fields |= {"summary": f"{lead}: {words}", "headline": words, "tone": "neutral"}
    fields["summary"] += f" on {in_words(check.pool)}"
    return CheckOutcome(**fields)


@roll.odds
def roll_odds(play: FfgPlay, params: RollPoolParams) -> Odds:
    return check_odds(_typed_pool(play, params))


class TaskParams(Circumstances):
    actor: CombatantId
    skill: Skill
    difficulty: Difficulty | None = None
    """Difficulty dice, or a word such as "hard". Average if left out."""
    opponent: CombatantId | None = None
    """Makes it an opposed check, against this combatant's dice."""
    opposing_skill: Skill | None = None
    """The skill that usually resists this one if left out."""


def against(play: FfgPlay, skill: str, params: TaskParams) -> tuple[Modifier, Someone | None]:
    """The difficulty of a task, and whoever opposes it."""
    if params.opponent is None:
        if params.opposing_skill:
            raise Refusal("invalid_params", "Name the opponent who has the opposing skill.")
        if params.difficulty is None:
            return modifiers.from_difficulty("average", "Average, as no difficulty was given"), None
        return modifiers.from_difficulty(params.difficulty), None
    if params.difficulty is not None:
        raise Refusal("invalid_params", "Give a difficulty or an opponent, not both.")
    opponent = crews.operator(play, play.combatant(params.opponent))
    if stats.defeated(opponent):
        message = f"{opponent.name} is {stats.health(opponent)}, and opposes nothing. Roll alone."
        play.forbid("incapacitated", message)
    return modifiers.from_opponent(opponent, skill, params.opposing_skill), opponent


class CheckParams(SkillParams, TaskParams):
    characteristic: Characteristic | None = None
    """In place of the skill's own."""
    incidental: bool = False
    """It is not the actor's action, as when the GM calls for it. Out of turn it never is."""
    ask_difficulty: bool = False
    """With no difficulty and no opponent, make the difficulty the roller's choice."""


def _asked_difficulty(play: FfgPlay, who: Someone, skill: str) -> Level:
    options = {
        level: f"{level.title()} ({counted(dice, 'die', 'dice')})"
        for dice, level in enumerate(DIFFICULTY.values)
    }
    text = f"How hard is {who.name}'s {title(skill)} check?"
    return play.choose(Question(DIFFICULTY, who, text, options, "average"))


def _skill_check(play: FfgPlay, params: CheckParams) -> tuple[Check, Someone, str, Someone | None]:
    who = economy.acting(play, params.actor)
    skill = ratings.skill_named(who, params.skill)
    if (
        play.has_dice
        and params.ask_difficulty
        and params.difficulty is None
        and not params.opponent
    ):
        params = params.but(difficulty=_asked_difficulty(play, who, skill))
    difficulty, opponent = against(play, skill, params)
    if params.incidental or economy.is_out_of_turn(play, who):
        why = "It is incidental" if params.incidental else f"It is not {who.name}'s turn"
        play.step("incidental", f"{why}, so this check takes no action")
    else:
        economy.warn_of_cost(play, who, "the action")
        economy.step_up(play, who)
        economy.use_action(play, who)
    scene = stages.attempt(play, who, skill, params, opponent)
    parts = [
        *stages.skill_dice(scene, based_on=params.characteristic, assistant=params.assistant),
        difficulty,
    ]
    parts += from_features(paying.against(scene, opponent), "targeted") if opponent else ()
    check = stages.build(
        play, who, params, parts, scene, impossible=params.difficulty == "impossible"
    )
    return check, who, skill, opponent


@method("ffg.check", actor="actor", rolls=ROLLS, choices=(DIFFICULTY, *stages.CHOICES))
def skill_check(play: FfgPlay, params: CheckParams) -> CheckOutcome:
    """Make a skill check against a difficulty or an opponent."""
    check, who, skill, opponent = _skill_check(play, params)
    score = stages.throw(play, check, opponent)
    lead = f"{who.name} tries {title(skill)}" + (f" against {opponent.name}" if opponent else "")
    return CheckOutcome(**stages.report(play, check, score, lead))


@skill_check.odds
def skill_check_odds(play: FfgPlay, params: CheckParams) -> Odds:
    return check_odds(_skill_check(play, params)[0])


_ESCAPES: dict[str, tuple[str, Difficulty]] = {
    "ensnared": ("athletics", "hard"),
    "burning": ("coordination", "average"),
}


class EscapeParams(SkillParams):
    actor: CombatantId
    condition: Annotated[Literal["ensnared", "burning"], AsTyped] = "ensnared"


def _escape(play: FfgPlay, params: EscapeParams) -> tuple[Check, Someone]:
    who = crews.character(play, params.actor)
    if params.condition not in who.status.conditions:
        raise Refusal("not_allowed", f"{who.name} is not {params.condition}.", "escape")
    economy.step_up(play, who)
    economy.use_action(play, who)
    skill, difficulty = _ESCAPES[params.condition]
    scene = stages.attempt(play, who, skill, params)
    parts = [
        *stages.skill_dice(scene, assistant=params.assistant),
        modifiers.from_difficulty(difficulty),
    ]
    return stages.build(play, who, params, parts, scene), who


@method("ffg.escape", actor="actor", rolls=ROLLS, choices=stages.CHOICES)
def escape(play: FfgPlay, params: EscapeParams) -> CheckOutcome:
    """Spend an action to break out of a snare, or to roll out flames."""
    check, who = _escape(play, params)
    score = stages.throw(play, check)
    if score.success:
        who.remove_conditions(params.condition)
        play.step("escape", f"{who.name} is no longer {params.condition}")
    deed = "break free" if params.condition == "ensnared" else "put out the flames"
    return CheckOutcome(**stages.report(play, check, score, f"{who.name} tries to {deed}"))


@escape.odds
def escape_odds(play: FfgPlay, params: EscapeParams) -> Odds:
    return check_odds(_escape(play, params)[0])
