"""The stages of every check: building its pool, rolling it and reporting it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...features import gathering, paying, triggers
from ...features.situation import Held
from ...model import CombatantId
from ...results import Outcome, tone_of
from .. import stats
from ..dice.pool import Modifier, Pool, assemble, dice_in, roll_pool
from ..dice.symbols import Score
from ..features.bonuses import BEFORE_THE_ROLL, Scene, scene_of
from ..force import destiny, pips
from ..harm import injuries
from ..registry import FfgPlay, Someone
from ..skills import Characteristic, title
from ..status import Shot
from ..vehicles import crews
from . import modifiers, ratings, spending
from .modifiers import Circumstances
from .spending import Option

ROLL = "check"
CHOICES = (injuries.LIMB, pips.OTHER_PIPS)


class PoolParams(Circumstances):
    destiny: bool = False
    """The roller's side spends a Destiny Point to upgrade the pool."""
    opposing_destiny: bool = False
    """The other side spends a Destiny Point to upgrade the difficulty."""


class SkillParams(PoolParams):
    assistant: CombatantId | None = None
    """Lends a better characteristic or rank, or else a boost die."""


class CheckOutcome(Outcome):
    success: bool
    successes: int
    """Net; below zero for uncancelled failures."""
    advantages: int
    """Net; below zero for uncancelled Threat."""
    triumphs: int
    despairs: int
    light: int
    dark: int
    pool: dict[str, int]
    """How many of each die."""
    options: list[Option]
    """What the symbols can buy."""


@dataclass(frozen=True)
class Check:
    """A pool that is ready to roll. The odds are taken from here."""

    who: Someone | None
    pool: Pool
    flips: tuple[destiny.ForceSide, ...]
    scene: Scene | None = None


def build(
    play: FfgPlay,
    who: Someone | None,
    params: PoolParams,
    own: Iterable[Modifier],
    scene: Scene | None = None,
    *,
    impossible: bool = False,
) -> Check:
    """Add the circumstances, the waiting dice and Destiny to a check's `own` modifiers."""
    parts = [*own, *modifiers.from_circumstances(who, params)]
    if who:
        parts += [*modifiers.take_waiting(who), *modifiers.take_passed_boosts(play, who)]
    ours = destiny.force_side(play, who)
    flips = []
    if impossible and params.destiny:
        play.forbid(
            "impossible", "An Impossible check allows no second Destiny Point. Leave it out."
        )
    if impossible:
        play.step("impossible", "Trying the impossible costs a Destiny Point")
    if impossible or params.destiny:
        flips.append(ours)
    if params.opposing_destiny:
        flips.append(destiny.OTHER[ours])
    for side in flips:
        destiny.require(play, side)
    parts += [
        Modifier("destiny", "Destiny Point", {"upgrade": int(params.destiny)}),
        Modifier(
            "destiny",
            "Opposing Destiny Point",
            {"difficulty_upgrade": int(params.opposing_destiny)},
        ),
    ]
    return Check(who, assemble(play, ROLL, modifiers.with_senses(who, parts)), tuple(flips), scene)


def attempt(
    play: FfgPlay,
    who: Someone,
    skill: str,
    params: Circumstances,
    other: Someone | None = None,
    **facts: Any,
) -> Scene:
    """The scene of a request's own check, with the features that it ticks paid for."""
    scene = scene_of(play, who, skill, other, environment=params.environment, **facts)
    return paying.declare(scene, *BEFORE_THE_ROLL)


def skill_dice(
    scene: Scene,
    *names: str,
    based_on: Characteristic | None = None,
    assistant: str | None = None,
    paired: str | None = None,
) -> list[Modifier]:
    """A combatant's own dice for a skill, with all that lastingly bears on it."""
    play, who, skill = scene.play, scene.who, scene.facts["skill"][0]
    helper = play.combatant(assistant) if assistant else None
    if helper and (helper is who or stats.defeated(helper)):
        play.forbid("assistance", f"{helper.name} cannot assist with this. Name someone else.")
    elif helper:
        crews.require_ally(play, helper, "assistance")
    characteristic = based_on or ratings.characteristic_for(who, skill)
    added: list[Modifier] = []
    if gathering.has_any(scene, "check") or gathering.has_any(scene, "attack"):
        moments = ("check", "attack") if scene.weapon else ("check",)
        rules = gathering.counting(
            scene.knowing(skill=(*scene.facts["skill"], characteristic)), *moments
        )
        bonuses = gathering.bonuses_in(scene, _not_typed_in(scene, skill, rules))
        added = [Modifier(one.id, one.name, one.terms) for one in bonuses]
        for name, held in () if based_on else gathering.words_in(rules, "instead").items():
            better = ratings.CHARACTERISTICS[ratings.CHARACTERISTICS.index(name)]
            if ratings.characteristic(who, better) > ratings.characteristic(who, characteristic):
                characteristic = better
                play.step(held.id, f"{held.name}: {title(skill)} is rolled with {better.title()}")
    return [
        *modifiers.from_skill(who, skill, characteristic, helper, paired),
        *modifiers.bearing_on(play, who, skill, characteristic, *names),
        *added,
    ]


def _not_typed_in(scene: Scene, skill: str, rules: gathering.Counting) -> gathering.Counting:
    if not ratings.abilities(scene.who).modifiers_hold_talents:
        return rules
    typed, kept = modifiers.on_the_sheet(scene.who, skill), []
    for held, clause in rules:
        is_constant = clause.facts[0].keys() == {"skill"} and not clause.is_optional
        is_alike = any(typed.get(term, 0) * count > 0 for term, count in clause.terms.items())
        if is_constant and is_alike and held.definition.feature.for_ == "owners":
            scene.play.step(held.id, f"{held.name} is taken to be in the sheet's own dice")
        else:
            kept.append((held, clause))
    return kept


def counts_pips(scene: Scene) -> bool:
    return bool(scene.taken and gathering.words_in(gathering.counting(scene, "check"), "pips"))


def rerolls(held: Held) -> bool:
    return any("reroll" in one.then for one in held.definition.clauses["rolled"])


def facts_of(score: Score) -> dict[str, Any]:
    left = score.symbols()
    return {name: left.get(name, 0) for name in ("advantage", "threat", "triumph", "despair")}


def _cast(play: FfgPlay, check: Check) -> Score:
    score, scene = roll_pool(play, ROLL, check.pool, check.who), check.scene
    if not scene or not counts_pips(scene):
        return score
    short = max(1 - score.successes, 0)
    points = pips.draw(play, scene.who, score, short).points
    needed = short if points >= short else 0
    play.step("force", f"Force points: {needed} for successes and {points - needed} for Advantage")
    return replace(
        score, successes=score.successes + needed, advantages=score.advantages + points - needed
    )


def throw(
    play: FfgPlay, check: Check, target: Someone | None = None, shot: Shot | None = None
) -> Score:
    """Roll a check, and keep its symbols for the roller to spend."""
    score, who, scene = _cast(play, check), check.who, check.scene
    for side in check.flips:
        destiny.flip(play, side)
    if who:
        spending.bank(play, who, score, target, shot)
    if not scene:
        return score
    if gathering.has_any(scene, "rolled"):
        first = score
        rolled = paying.offer(
            scene.knowing(**facts_of(first)),
            "rolled",
            lambda: f"{scene.who.name} rolls {first}.",
            worth=lambda held: None if rerolls(held) and first.success else not first.success,
            only_one=True,
        )
        if not score.success and gathering.words_in(gathering.counting(rolled, "rolled"), "reroll"):
            score = _cast(play, check)
            spending.bank(play, scene.who, score, target, shot)
        score = replace(score, successes=score.successes + gathering.number(rolled, "rolled"))
    if not scene.weapon and gathering.has_any(scene, "after_check"):
        after = scene.knowing(**facts_of(score), result=(tone_of(score.success),))
        triggers.fire(after, "after_check", lambda: f"{scene.who.name} rolls {score}.")
    return score


def verdict(score: Score, failed: str = "Failure") -> str:
    """Write "Success with Threat", naming only the weightiest of the other symbols."""
    left = score.symbols()
    rare: list[str] = [symbol for symbol in ("triumph", "despair") if symbol in left]
    named = rare or [symbol for symbol in ("advantage", "threat") if symbol in left]
    rest = " and ".join(symbol.title() for symbol in named)
    return ("Success" if score.success else failed) + (f" with {rest}" if rest else "")


def report(play: FfgPlay, check: Check, score: Score, lead: str = "") -> dict[str, Any]:
    """The fields of a `CheckOutcome`."""
    result = "success" if score.success else "failure"
    return {
        "summary": f"{lead}: {result} ({score})",
        "headline": verdict(score),
        "tone": result,
        "success": score.success,
        "successes": score.successes,
        "advantages": score.advantages,
        "triumphs": score.triumphs,
        "despairs": score.despairs,
        "light": score.light,
        "dark": score.dark,
        "pool": dice_in(check.pool),
        "options": spending.offer(play, check.who)
        if check.who
        else spending.listed_for_nobody(score),
    }
