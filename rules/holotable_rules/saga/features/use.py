"""Using a talent or a Force power that is an action."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from ...dice.distributions import Odds
from ...engine import timing
from ...features import actions, gathering, paying
from ...features.actions import UseOutcome, UseParams
from ...features.situation import Definition, Situation
from ...model import Meters
from ...names import counted
from ...results import tone_of
from .. import economy, stats
from ..checks import naturals, skill_checks
from ..combat import weapons
from ..combat.defenses import defense
from ..dice import d20, modifiers
from ..dice.d20 import D20, FORCE_POINT, Throw
from ..dice.modifiers import Modifier
from ..force import dark_side, points, suite
from ..harm.damage import SURVIVE
from ..registry import SagaPlay, Someone, method
from ..sheet import SIZE_BONUS, Bonus
from ..skills import skill_of
from . import mechanics
from .mechanics import SagaUse

_COVER = 5
_WHILE_HURT = 15


class SagaUseParams(UseParams):
    modifier: Bonus = 0
    force_point: bool = False
    """Spend a Force Point on the check, whatever it shows."""
    boost: bool = False
    """Spend a Force Point on the power's stronger effect."""
    tier: Annotated[int, Field(ge=1, le=10)] | None = None
    """Settle for no more than this DC of a power's, counted from the lowest."""
    meters: Meters | None = None
    """The distance to the target."""
    cover: bool = False
    """The targets have cover, which helps against a telekinetic power."""
    maintain: bool = False
    """Keep up a power from the last turn, with a new check and no new use."""


def can_boost(definition: Definition) -> bool:
    clauses = (one for listed in definition.clauses.values() for one in listed)
    return definition.key in mechanics.BOOSTED or any("boosted" in one.facts[0] for one in clauses)


def _pay(play: SagaPlay, use: SagaUse, params: SagaUseParams) -> int:
    """Returns the DC of maintaining a power while hurt, or else 0."""
    who, held = use.situation.who, use.held
    economy.pay(play, who, None)
    economy.require_unpinned(play, who)
    kept = who.status.conditions.get("maintaining_a_power")
    who.remove_conditions("maintaining_a_power")
    if not params.maintain:
        paying.pay(use.situation, held)
        if use.word("power") == "dark":
            dark_side.taint(play, who, 1)
        return 0
    if not kept or kept.note != held.name:
        play.forbid("maintain", f"{who.name} has no {held.name} to maintain. Use it afresh.")
    economy.pay(play, who, "standard")
    lost = (kept.amount or 0) - stats.hit_points(who) if kept else 0
    return _WHILE_HURT + lost if lost > 0 else 0


def _test(play: SagaPlay, use: SagaUse, params: SagaUseParams) -> D20 | None:
    who, side = use.situation.who, use.word("power")
    if not (skill := use.word("skill")):
        play.unused(params, "it takes no check", "modifier", "force_point")
        return None
    other = use.situation.other
    test = d20.skill_check(
        play, who, skill_of(who, skill), modifiers.ad_hoc(params.modifier), other=other, own=True
    )
    if side != "dark" and not (side == "light" and who.status.dark_side_score):
        return replace(
            test, force_point=d20.declare_force_point(play, who, declared=params.force_point)
        )
    if params.force_point:
        why = "a dark power" if side == "dark" else "a light power, with a Dark Side Score"
        play.forbid("dark_side", f"No Force Point adds to {why}. Roll without one.")
    return test


def _bar(play: SagaPlay, use: SagaUse, params: SagaUseParams, target: Someone) -> int:
    """What the check must reach against one target, apart from its DC."""
    name: Any = mechanics.defense_for(use, target) or use.word("against")
    user = use.situation.who
    if not name or use.targets == [user]:
        return 0
    is_higher = target.sheet.level > user.sheet.level
    more = (
        Modifier("size", "size", SIZE_BONUS.get(target.sheet.size, 0) * bool(use.word("size"))),
        Modifier("cover", "cover", _COVER * (params.cover and bool(use.word("telekinetic")))),
        Modifier(use.held.id, use.held.name, use.figure("harder") or 0),
        Modifier("level", "higher level", (use.figure("higher_level") or 0) * is_higher),
    )
    return defense(play, Situation(play, target, user), name, (), unaware=False, more=more)


def _plan(play: SagaPlay, params: SagaUseParams) -> tuple[SagaUse, D20 | None, list[int], int]:
    who = play.combatant(params.actor)
    held = actions.action_of(play, who, params.name)
    definition, boosted = held.definition, params.boost and can_boost(held.definition)
    use = actions.prepare(Situation(play, who, facts={"boosted": ("yes",) * boosted}), held, params)
    reach = use.figure("squares")
    takes = {
        "boost": boosted,
        "tier": use.word("dc"),
        "cover": use.word("telekinetic"),
        "meters": reach,
    }
    play.unused(params, f"{held.name} takes none", *(name for name in takes if not takes[name]))
    if reach and weapons.squares(params.meters or 0) > reach:
        play.forbid("range", f"{held.name} reaches {counted(reach, 'square')}. Move closer.")
    mechanics.check(play, use)
    least = _pay(play, use, params)
    if boosted:
        points.spend_force_point(play, who)
        play.step("force_points", f"A Force Point strengthens {held.name}")
    return use, _test(play, use, params), sorted(map(int, definition.check.get("dc", ()))), least


def _reached(play: SagaPlay, use: SagaUse, throw: Throw) -> list[Someone]:
    who = use.situation.who
    if not use.word("power"):
        return use.targets
    suite.note_natural(play, who, throw)
    struck = (
        [who] if one is who else suite.rebuked(play, who, one, use.held.name, throw.total)
        for one in use.targets
    )
    return list(dict.fromkeys(one for listed in struck for one in listed))


@method(
    "feature.use",
    actor="actor",
    overt=True,
    positional=("name",),
    rolls=("check", "damage", "reaction", "opposed"),
    choices=(FORCE_POINT, SURVIVE, *suite.CHOICES),
)
def use_feature(play: SagaPlay, params: SagaUseParams) -> UseOutcome:
    """Use a talent, a feat or a Force power that is an action, and apply what it does."""
    use, test, dcs, least = _plan(play, params)
    who, total, rolled = use.situation.who, None, ""
    results: dict[Someone, dict[str, Any]] = {one: {"result": ("success",)} for one in use.targets}
    if test:
        bars = {one: _bar(play, use, params, one) for one in use.targets}
        floor = max([least, *dcs[:1]])
        steps = [*dcs[: params.tier], *(max(bar, floor) for bar in bars.values())]
        throw = test.roll(play, "check", lambda one: [one.total >= step for step in steps])
        naturals.follow_up(play, who, throw, "reaction")
        total, results = throw.total, {}
        if dcs:
            use.held = use.held._replace(amount=sum(total >= dc for dc in dcs[: params.tier]))
        for one in _reached(play, use, throw) if total >= floor else ():
            margin = total - (bars[one] if one in bars else _bar(play, use, params, one))
            results[one] = {
                "result": (tone_of(margin >= 0),),
                "margin": margin,
                "natural": throw.natural,
            }
        needed = min(max(bar, floor) for bar in bars.values())
        rolled = f"{total} against {needed}" if needed and len(bars) == 1 else str(total)
    lasts = actions.strengthen(use) if results else None
    mechanics.apply(play, use, results, total or 0)
    affected = actions.take_effect(use, results, lasts)
    if affected and use.word("maintained") and not mechanics.has_struck(use):
        until = timing.next_turn(play, who, "end")
        who.add_condition(
            "maintaining_a_power", until, note=use.held.name, amount=stats.hit_points(who)
        )
    if test:
        skill_checks.follow(test, throw, bool(affected))
    return actions.outcome(use, affected, rolled, total)


@use_feature.odds
def use_odds(play: SagaPlay, params: SagaUseParams) -> Odds:
    use, test, dcs, least = _plan(play, params)
    if not test:
        return Odds(chances={})
    for target in use.targets if use.word("power") else ():
        if target is not test.who and (held := gathering.knows(play, target, "rebuke")):
            gathering.leave_out(play, held)
    if use.held.definition.key == "force_thrust":
        play.step(use.held.id, "These odds leave out the target's Strength check")
    bar = min(_bar(play, use, params, one) for one in use.targets)
    return skill_checks.odds_to_reach(play, test, max([bar, least, *dcs[:1]]))
