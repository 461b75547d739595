"""Any Force power, as rolls of control, sense and alter."""

import math
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from ...dice.distributions import Odds
from ...engine import timing
from ...errors import Refusal
from ...features import actions, gathering, paying
from ...features.actions import UseParams
from ...features.situation import Held, Situation
from ...limits import MAX_AMOUNT
from ...methods import Params
from ...model import AsTyped, CombatantId, Name
from ...names import find, match, suggestion
from ...results import Outcome, tone_of
from .. import economy, points
from ..checks import pools
from ..checks.ratings import Rating, control_or, rating
from ..combat.lightsabers import LIGHTSABER_COMBAT
from ..dice.chances import chances
from ..dice.codes import Code
from ..dice.difficulty import Difficulty, number
from ..dice.pool import Pool
from ..dice.throw import throw
from ..harm.infliction import HARM_CHOICES, HARM_ROLLS
from ..registry import Character, D6Play, Someone, method
from ..skills import FORCE_SKILLS
from ..stats import character, helpless, is_vehicle
from . import effects
from .dark_side import taint
from .effects import D6Use

DANGER_SENSE, FORCE_PUSH, SUPER_LEAP = "danger sense", "force push", "super leap"
OWN_METHODS = {FORCE_PUSH: "d6.force_push", SUPER_LEAP: "d6.super_leap"}
_BANNED = (LIGHTSABER_COMBAT, "combat sense")
_PREREQUISITES = {
    FORCE_PUSH: ("concentration", "telekinesis"),
    SUPER_LEAP: ("telekinesis",),
    DANGER_SENSE: ("life detection",),
}
Proximity = Literal["touch", "in_sight", "100_m", "10_km", "1000_km", "planet", "system", "beyond"]
_PROXIMITY = dict(zip(get_args(Proximity), (0, 2, 5, 7, 10, 15, 20, 30), strict=True))
_BY_WOUNDS = {"incapacitated": 1, "mortally_wounded": 2, "dead": 3}
_EFFECT_PARAMS = ("target", "option", "amount", "proximity", "hurl_at")


class ForceParams(pools.Effort):
    actor: CombatantId
    dark_side: bool = False
    """Take the 1D that each Dark Side Point offers. Refusing it makes a power a level harder."""


class PowerParams(ForceParams):
    power: Name
    control: Difficulty | None = None
    """The difficulty of each Force skill that it uses, in place of the usual. Each is an action."""
    sense: Difficulty | None = None
    alter: Difficulty | None = None
    keep_up: bool | None = None
    """Keep it up, at the same actions each round. Some are, unless this says otherwise."""
    target: CombatantId | None = None
    """Who resists it, and suffers it."""
    option: Name | None = None
    """For a power that can be used in several ways."""
    amount: Annotated[int, Field(ge=1, le=MAX_AMOUNT)] | None = None
    """For Combat Sense, the number of foes."""
    proximity: Annotated[Proximity, AsTyped] | None = None
    """How far off its subject is. Left out, it is in sight."""
    hurl_at: CombatantId | None = None
    """Whom Telekinesis strikes with what it lifts."""
    apply: bool | None = None
    """Follow the power's own rules. Left out, a request with only difficulties is just rolled."""


class PowerOutcome(Outcome):
    success: bool
    totals: dict[str, int]
    difficulties: dict[str, int]


class _Roll(NamedTuple):
    pool: Pool
    needed: int
    resisted_by: Pool | None
    """Its total adds to what is needed."""


def is_power(held: Held) -> bool:
    return not held.definition.check.keys().isdisjoint((*FORCE_SKILLS, "resisted"))


def power_name(typed: str) -> str:
    return find(typed, (*_PREREQUISITES, *_BANNED)) or " ".join(typed.lower().split())


def powers_of(play: D6Play, who: Character) -> list[str]:
    """Those in the sheet's `powers`, and any other among its features."""
    listed = {held.id for held in filter(None, map(play.book.read, who.sheet.powers))}
    own = gathering.holdings(play, who).by_id.values()
    return [
        *who.sheet.powers,
        *(one.name.lower() for one in own if is_power(one) and one.id not in listed),
    ]


def check_learnable(play: D6Play, who: Character, power: str) -> None:
    if play.rules.banned_powers and power in _BANNED:
        message = f"{power.title()} is among the banned powers at this table."
        play.forbid("banned_powers", message)
    known = (*who.sheet.powers, *who.sheet.features)
    if missing := [one for one in _PREREQUISITES.get(power, ()) if not find(one, known)]:
        needs = " and ".join(missing).title().replace(" And ", " and ")
        play.forbid(
            "prerequisites", f"{power.title()} requires {needs}. {who.name} must learn that first."
        )


def check_known(play: D6Play, who: Character, power: str) -> None:
    check_learnable(play, who, power)
    known, read = powers_of(play, who), play.book.read(power)
    if not find(power, known) and not (read and read.id in gathering.holdings(play, who).by_id):
        hint = suggestion(power, known) or " Add it to the sheet's powers."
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


def _is_applied(who: Character, power: str, params: PowerParams) -> bool:
    """A program that works out a power's difficulties would apply its effects a second time."""
    if params.apply is not None:
        return params.apply
    is_worked_out = any(getattr(params, skill) is not None for skill in FORCE_SKILLS)
    says_more = any(getattr(params, name) is not None for name in _EFFECT_PARAMS)
    is_own = is_worked_out and not says_more and find(power, who.sheet.powers)
    return not is_own or power in (*_BANNED, DANGER_SENSE)


def _use(play: D6Play, who: Character, power: str, params: PowerParams) -> D6Use | None:
    """None where the request gives the rolls, and the GM tells what comes of them."""
    held = play.book.read(power)
    if not held or not is_power(held):
        play.unused(params, "the GM tells what this power does", *_EFFECT_PARAMS)
        return None
    if not _is_applied(who, power, params):
        play.step(held.id, f"{held.name} is only rolled. Choose Apply to have it take effect")
        play.unused(params, "the power is only rolled", *_EFFECT_PARAMS)
        return None
    given = params.model_dump(include={"target", "option", "amount"}, exclude_none=True)
    use: D6Use = actions.prepare(
        Situation(play, who), held, UseParams(actor=who.id, name=power, **given)
    )
    takes = {"proximity": use.word("proximity"), "hurl_at": held.definition.key == "telekinesis"}
    play.unused(params, f"{held.name} takes none", *(name for name in takes if not takes[name]))
    if play.rules.apply_features:
        paying.pay(use.situation, use.held)
    return use


def _usual(use: D6Use, who: Character) -> dict[str, int | str]:
    """The level of each skill, as the user's wounds or the option have it."""
    feature, check = use.held.definition.feature, use.held.definition.check
    by_option = feature.options.index(use.option) if use.option else 0
    place = {"wounds": _BY_WOUNDS.get(who.status.wounds, 0), "option": by_option}.get(
        use.word("by") or "", 0
    )
    levels = {
        skill: check[skill][min(place, len(check[skill]) - 1)]
        for skill in FORCE_SKILLS
        if skill in check
    }
    return {**dict.fromkeys(check.get("resisted", ()), 0), **levels}


def _resisting(play: D6Play, target: Someone) -> Pool | None:
    if is_vehicle(target) or helpless(play, target):
        return None
    return pools.skill_pool(play, target, control_or(play, target, "perception"))


def _added(play: D6Play, use: D6Use, skill: str, params: PowerParams) -> tuple[int, Pool | None]:
    """What a skill's usual difficulty gains. One that the GM gives is the whole of it."""
    check, target = use.held.definition.check, use.targets[0]
    is_unopposed = target is use.situation.who and skill not in check
    is_given = getattr(params, skill) is not None and (play.caller.is_gm or is_unopposed)
    added = 0 if is_given else (use.figure("per_amount") or 0) * (use.held.amount - 1)
    if skill in check.get("proximity", ()) and (params.proximity or not is_given):
        near = params.proximity or "in_sight"
        play.step(
            "proximity", f"Proximity, {near.replace('_', ' ')}: {_PROXIMITY[near]:+} to {skill}"
        )
        added += _PROXIMITY[near]
    if skill not in check.get("resisted", ()) or is_given:
        return added, None
    if is_unopposed:
        message = f"Name the target who resists {use.held.name}, or give the difficulty of {skill}."
        raise Refusal("invalid_params", message)
    return added, None if target is use.situation.who else _resisting(play, target)


def _focus(
    play: D6Play, params: PowerParams
) -> tuple[Character, str, D6Use | None, dict[str, _Roll]]:
    who, power = character(play, params.actor), power_name(params.power)
    if power in OWN_METHODS:
        raise Refusal("invalid_params", f"{power.title()} is used with {OWN_METHODS[power]}.")
    check_known(play, who, power)
    use = _use(play, who, power, params)
    given = {skill: getattr(params, skill) for skill in FORCE_SKILLS}
    usual = _usual(use, who) if use else {}
    asked = usual | {skill: level for skill, level in given.items() if level is not None}
    if any(number(asked[skill]) < number(level) for skill, level in usual.items()):
        play.leave_to_gm(f"lower the difficulty of {power.title()}")
    if params.target and any(given[skill] is not None for skill in usual if not usual[skill]):
        play.leave_to_gm("set what a target resists with")
    if not asked:
        message = (
            f"Give the difficulty of each skill that {power.title()} uses: control, sense, alter."
        )
        raise Refusal("invalid_params", message)
    if power in who.status.powers_up:
        play.forbid("powers", f"{who.name} already has {power.title()} up. Drop it first.")
    ratings = [rating(play, who, skill) for skill in FORCE_SKILLS if skill in asked]
    if use and use.word("while_down") and helpless(play, who):
        play.unused(params, f"{who.name} is down", "actions", "force_point")
    else:
        pools.begin(play, who, params, len(ratings) + bool(use and params.hurl_at))
    harder, rolls = levels_harder(play, who, params), {}
    for skill in ratings:
        pool = pools.with_effort(play, who, force_pool(play, who, skill, params), skill, params)
        added, resisting = _added(play, use, skill.name, params) if use else (0, None)
        rolls[skill.name] = _Roll(pool, number(asked[skill.name], harder) + added, resisting)
    pools.end_action(who)
    return who, power, use, rolls


def _is_kept(play: D6Play, use: D6Use | None, params: PowerParams) -> bool:
    if not use:
        return bool(params.keep_up)
    if not (how := use.word("kept_up")):
        play.unused(params, f"{use.held.name} cannot be kept up", "keep_up")
        return False
    return how == "by itself" if params.keep_up is None else params.keep_up


def _take_effect(
    play: D6Play, use: D6Use, who: Character, params: PowerParams, margin: int | None
) -> None:
    """`margin` is None for a power that has failed."""
    key, struck = (
        use.held.definition.key,
        play.combatant(params.hurl_at) if params.hurl_at else None,
    )
    if margin is not None:
        effects.apply(play, use, who, margin)
    facts = {"result": (tone_of(margin is not None),)}
    actions.take_effect(use, dict.fromkeys(use.targets, facts))
    if key == "telekinesis" and struck:
        if margin is not None:
            effects.hurl(play, use, who, struck)
        use.done.append(taint(play, who, 1))
    if key == "control_pain" and margin is not None and play.encounter:
        waiting = who.status.conditions[key].but(starts=timing.start_of_round(play))
        who.update(conditions={**who.status.conditions, key: waiting})
    if margin is not None and (note := use.held.definition.feature.note):
        play.step(use.held.id, note)


@method(
    "d6.force_power",
    actor="actor",
    while_down=True,
    rolls=(*FORCE_SKILLS, "oppose", "attack", "defense", "dark_side", *HARM_ROLLS),
    choices=(points.POINTS, *HARM_CHOICES),
)
def force_power(play: D6Play, params: PowerParams) -> PowerOutcome:
    """Use a Force power: roll each of its skills against its difficulty, and apply what it does."""
    who, power, use, rolls = _focus(play, params)
    is_kept = _is_kept(play, use, params)
    if params.hurl_at:
        play.combatant(params.hurl_at)
    totals, needs = {}, {}
    for skill, (pool, needed, resisting) in rolls.items():
        needs[skill] = needed + (throw(play, "oppose", resisting).total if resisting else 0)
        roll = throw(play, skill, pool)
        roll.improve(points.POINTS, needs[skill])
        totals[skill] = roll.total
    success = all(totals[skill] >= needs[skill] for skill in rolls)
    if success and is_kept:
        economy.keep_up(who, power, len(rolls))
    is_let_go = use and use.word("kept_up") == "by itself" and not is_kept
    if use and play.rules.apply_features and not is_let_go:
        last = next(reversed(rolls))
        _take_effect(play, use, who, params, totals[last] - needs[last] if success else None)
    figures = ", ".join(f"{skill} {totals[skill]} against {needs[skill]}" for skill in rolls)
    verdict = "success, kept up" if success and is_kept else tone_of(success)
    done = [one for one in use.done if not (is_kept and one.startswith("in effect"))] if use else []
    return PowerOutcome(
        summary="; ".join((f"{who.name} uses {power.title()} ({figures}): {verdict}", *done)),
        headline=tone_of(success).title(),
        tone=tone_of(success),
        success=success,
        totals=totals,
        difficulties=needs,
    )


@force_power.odds
def power_odds(play: D6Play, params: PowerParams) -> Odds:
    rolls = _focus(play, params)[3]
    totals = {skill: chances(play, skill, one.pool) for skill, one in rolls.items()}
    each = {
        skill: (totals[skill] - (chances(play, "oppose", resisting) if resisting else 0)).at_least(
            needed
        )
        for skill, (_, needed, resisting) in rolls.items()
    }
    first = next(iter(rolls.values()))
    return Odds(
        chances={"success": math.prod(each.values()), **each},
        totals={skill: one.plot() for skill, one in totals.items()},
        difficulty=None if first.resisted_by else first.needed,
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
