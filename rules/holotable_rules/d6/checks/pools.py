"""Building the pool for a skill or attribute roll."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import Field

from ...errors import Refusal
from ...features.situation import Situation
from ...methods import FeatureParams
from ...model import Name
from ...names import in_words
from .. import economy, points
from ..dice.codes import NO_DICE, Code, CodeModifier, parse_code
from ..dice.pool import Pool
from ..features import bonuses
from ..features.improvised import DEFENSES
from ..registry import D6Play, Scene, Someone
from ..stats import feels_no_pain, is_vehicle, words
from .ratings import Rating
from .selectors import SELECTORS

TAKE_21_DICE = 6
TAKEN_TOTAL = 21
MAX_ACTIONS = 50
PointCount = Annotated[int, Field(ge=0, le=20)]
ActionCount = Annotated[int, Field(ge=1, le=MAX_ACTIONS)]
SpeedActions = Annotated[int, Field(ge=0, le=MAX_ACTIONS)]

FOR_A_ROLL = ("modifier", "character_points", "take_21", "specialization")

_WOUND_PENALTY = {"wounded": 1, "wounded_twice": 2}
_ONE_DIE_EACH = ("stunned", "dazed", "dazed_resisted", "staggered", "off_balance", "stumbling")
_LABELS = {"dazed_resisted": "Dazed by a resisted hit"}


class Effort(FeatureParams):
    """What an action with a skill roll also takes."""

    actions: ActionCount | None = None
    """Actions declared for this round, apart from speed actions. Each after the first costs 1D."""
    modifier: CodeModifier | None = None
    """Added to the roll, such as +1D or -2."""
    character_points: PointCount = 0
    """Character Points spent before the roll, for a die each."""
    force_point: bool = False
    """Spend a Force Point, to double the character's own dice for the round."""
    take_21: bool = False
    """Take 21 in place of rolling."""
    specialization: Name | None = None
    """One of the character's specializations in the skill."""


class Strike(NamedTuple):
    """What features know of an attack."""

    style: str
    weapon: object
    bearer: Someone
    target: Someone | None = None
    band: str | None = None


def penalties(who: Someone) -> Iterator[tuple[str, int]]:
    """The wound and the conditions that take dice off skill and attribute rolls."""
    if (
        not is_vehicle(who)
        and (wounds := who.status.wounds) in _WOUND_PENALTY
        and not feels_no_pain(who)
    ):
        yield wounds, _WOUND_PENALTY[wounds]
    if who.status.conditions:
        held = filter(who.status.conditions.__contains__, _ONE_DIE_EACH)
        yield from ((one, who.status.count(one)) for one in held if who.has(one))


def barely_able(who: Someone) -> bool:
    """Whether movement is a crawl."""
    is_hurt = not is_vehicle(who) and who.status.wounds == "incapacitated"
    return who.has("heavily_stunned") or (is_hurt and not feels_no_pain(who))


def _is_halved(play: D6Play, who: Someone) -> bool:
    return barely_able(who) if play.rules.damage_effects else who.has("heavily_stunned")


def armor_penalty(who: Someone) -> Code:
    armor = None if is_vehicle(who) else who.sheet.armor
    penalty = armor and armor.dexterity_penalty
    return Code(-abs(penalty.dice), -abs(penalty.pips)) if penalty else NO_DICE


def add_own(pool: Pool, rule: str, text: str, code: Code) -> None:
    """Add dice that are the roller's own, not gear's, and so are doubled by a Force Point."""
    pool.add(rule, text, code)
    if pool.roller and economy.this_round(pool.roller).force_point:
        pool.add("force_point", "A Force Point doubles it", code)


def add_conditions(pool: Pool, who: Someone, *names: str, general: bool = True) -> None:
    """Add the modifiers of GM-defined conditions."""
    if who.status.conditions:
        for label, modifier, times in SELECTORS.bearing_on(who, *names, general=general):
            code = parse_code(modifier)
            pool.add("condition", label, Code(code.dice * times, code.pips * times))


def skill_pool(play: D6Play, who: Someone, rating: Rating, purpose: str = "check") -> Pool:
    """The pool of a roll that is no action. `purpose` is a name that conditions can apply to."""
    pool = bare_pool(play, who, rating, purpose)
    if overspeed := economy.this_round(who).declared_overspeed:
        pool.add("overspeed", "At overspeed this round", Code(-overspeed))
    return pool


def scene_of(play: D6Play, who: Someone, rating: Rating, strike: Strike | None = None) -> Scene:
    names = (rating.name, rating.attribute or "", rating.specialization or "")
    if strike is None:
        return Situation(play, who, None, {"skill": names, "attack": (), "range": ()})
    facts = {"skill": names, "attack": (strike.style,), "range": strike.band and (strike.band,)}
    return Situation(play, who, strike.target, facts, strike.weapon, strike.bearer)


def bare_pool(
    play: D6Play, who: Someone, rating: Rating, purpose: str, strike: Strike | None = None
) -> Pool:
    """A pool before this round's actions take anything off it."""
    high = rating.specialization or rating.name in DEFENSES or purpose == "defense"
    pool = Pool(rating.label, who, halved=_is_halved(play, who))
    source = f"{who.name}'s {rating.label}" + (f" ({rating.remark})" if rating.remark else "")
    if purpose == "initiative":
        pool.add("skill", source, rating.code)
    else:
        add_own(pool, "skill", source, rating.code)
        pool.point_limit = points.HIGH_LIMIT if high else points.SKILL_LIMIT
        pool.credit = rating.name if rating.is_skill else None
    if rating.specialization and play.rules.specialization_six:
        pool.fixed_six = True
        pool.explain("specialization_six", "Specialized: one die besides the Wild Die is a 6")
    if rating.attribute == "dexterity" and (hampered := armor_penalty(who)):
        pool.add("armor", "Armor", hampered)
    for cause, dice in penalties(who):
        pool.add(cause, _LABELS.get(cause) or words(cause).capitalize(), Code(-dice))
    for one in (who, rating.craft) if rating.craft and rating.craft is not who else (who,):
        if one.status.conditions:
            kinds = ("attack", purpose) if purpose in ("ranged", "melee") else (purpose,)
            own = (rating.name, rating.attribute, rating.specialization, rating.weapon)
            add_conditions(pool, one, *kinds, *filter(None, own))
    pool.scene = scene_of(play, who, rating, strike)
    bonuses.add_features(pool, pool.scene, *bonuses.moments_for(purpose))
    return pool


def acting_pool(
    play: D6Play,
    who: Someone,
    rating: Rating,
    purpose: str = "check",
    strike: Strike | None = None,
    *,
    moving: bool = False,
) -> Pool:
    """The pool of an action that has been counted."""
    pool = bare_pool(play, who, rating, purpose, strike)
    dice, tally = economy.action_penalty(play, who, moving=moving)
    if dice:
        pool.add("multiple_actions", f"{tally} this round", Code(-dice))
    return pool


def begin(
    play: D6Play, who: Someone, effort: Effort, cost: int = 1, *, reaction: bool = False
) -> None:
    """Count an action, and spend its Force Point. Build its pool next, and then `commit` that."""
    economy.take_action(play, who, effort.actions, cost, reaction=reaction)
    if effort.force_point:
        points.use_force_point(play, who)


def commit(play: D6Play, who: Someone, pool: Pool, rating: Rating, effort: Effort) -> Pool:
    """Finish an action's pool with what the request adds, or refuse it."""
    pool = with_effort(play, who, pool, rating, effort)
    end_action(who)
    return pool


def end_action(who: Someone) -> None:
    if who.has("dazed_resisted"):
        who.remove_conditions("dazed_resisted")


def with_effort(play: D6Play, who: Someone, pool: Pool, rating: Rating, effort: Effort) -> Pool:
    if effort.take_21:
        return replace(_taken(play, who, rating, effort), scene=pool.scene)
    bonuses.add_ticked(pool)
    if effort.modifier:
        pool.add("modifier", "Modifier", effort.modifier)
    return finish(play, who, pool, effort.character_points)


def finish(play: D6Play, who: Someone, pool: Pool, character_points: int) -> Pool:
    """Refuse a pool of no dice, and buy the points that are declared ahead."""
    if pool.dice < 1:
        play.forbid(
            "no_dice",
            f"{who.name} has no dice left for {pool.label}. Take fewer actions, or recover.",
        )
    points.buy(play, who, character_points, pool.point_limit, pool.credit)
    pool.points = character_points
    return pool


def _taken(play: D6Play, who: Someone, rating: Rating, effort: Effort) -> Pool:
    if effort.character_points:
        raise Refusal("invalid_params", "Take 21 is exactly 21. Leave out the Character Points.")
    require(play, "take_21", "Take 21")
    play.unused(effort, "Take 21 is exactly 21", "modifier")
    if not rating.is_skill or rating.code.dice < TAKE_21_DICE:
        play.forbid(
            "take_21",
            f"Take 21 needs a skill of {TAKE_21_DICE}D or more, which {who.name}'s "
            f"{rating.label} is not. Roll it instead.",
        )
    pool = Pool(rating.label, who)
    pool.explain("take_21", f"{who.name} takes {TAKEN_TOTAL} on {rating.label}", pips=TAKEN_TOTAL)
    return pool


def require(play: D6Play, switch: str, rule: str) -> None:
    """Refuse a house rule that the table has not turned on."""
    if not getattr(play.rules, switch):
        message = f"{rule} is a house rule that is off here. The GM can turn on {in_words(switch)}."
        play.forbid(switch, message)
