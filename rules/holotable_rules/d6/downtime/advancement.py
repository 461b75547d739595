"""Spending Character Points to improve a character."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from ...common.time import ActorParams
from ...engine.params import GmOnly
from ...errors import Refusal
from ...limits import MAX_NAME
from ...model import Name, SkillName
from ...names import counted, find, fold
from ...results import Outcome, tone_of
from ..checks.ratings import rating, trained
from ..dice.codes import Code
from ..dice.pool import pool_of
from ..dice.throw import WILD_ONE, throw
from ..force.dark_side import is_sensitive
from ..force.powers import check_learnable, power_name
from ..registry import Character, D6Play, method
from ..sheet import Specialization
from ..skills import ADVANCED_SKILLS, ATTRIBUTE_OF, ATTRIBUTES, FORCE_SKILLS, known_name
from ..stats import attribute, character

_USUAL_MAXIMUM = Code(4)
_ATTRIBUTE_FACTOR = 10
_NEW_ADVANCED_SKILL = 2
_NEW_FORCE_SKILL = 10
_NEW_POWER = 5
_SENSITIVITY = 20
_FIRST_AID_FOR_MEDICINE = 5
Cost = Annotated[int, Field(ge=0, le=10_000)]


class AdvanceParams(ActorParams):
    skill: SkillName | None = None
    """A skill or an attribute to raise by one pip, or a new skill to learn."""
    specialization: Name | None = None
    """A specialization of that skill, to raise or to learn."""
    power: Name | None = None
    """A Force power to learn. One comes free with a pip of a Force skill."""
    move: bool = False
    """Raise Move by 1."""
    force_sensitive: bool = False
    """Become Force-sensitive."""
    teacher: bool = True
    cost: Annotated[Cost | None, GmOnly("set the cost of an advance")] = None
    """GM only: the price, in place of the usual one."""


class AdvanceOutcome(Outcome):
    success: bool
    cost: int
    paid: int
    """The cost, less the points already invested in the skill."""
    skill: str | None = None
    attribute: str | None = None
    """The attribute that the skill belongs to."""
    code: str | None = None


@dataclass(frozen=True, slots=True)
class Advance:
    name: str
    cost: int
    fields: dict[str, Any]
    """The sheet's fields afterwards."""
    code: Code | None = None
    training: str = ""


def _pip_up(code: Code) -> Code:
    return Code.from_pips(code.in_pips + 1)


def _attribute(who: Character, name: str) -> Advance:
    sheet, code = who.sheet, attribute(who, name)
    own = {skill for skill, owner in ATTRIBUTE_OF.items() if owner == name}
    # Stamina written as dice over Strength rises with it by itself.
    rising = {
        key for key, one in sheet.skills.items() if key in own and one.in_pips >= code.in_pips
    }
    fields = {
        "attributes": sheet.attributes.but(**{name: _pip_up(code)}),
        "skills": {
            key: _pip_up(one) if key in rising else one for key, one in sheet.skills.items()
        },
        "specializations": tuple(
            one.but(code=_pip_up(one.code)) if one.code and one.skill in own else one
            for one in sheet.specializations
        ),
    }
    return Advance(name, _ATTRIBUTE_FACTOR * code.dice, fields, _pip_up(code))


def _new_skill_cost(play: D6Play, who: Character, name: str, *, teacher: bool) -> int:
    if name in FORCE_SKILLS:
        if not is_sensitive(who) or not teacher:
            message = f"To learn {name}, {who.name} must be Force-sensitive and have a teacher."
            play.forbid("advancement", message)
        return _NEW_FORCE_SKILL
    if name == "medicine" and rating(play, who, "first aid").code.dice < _FIRST_AID_FOR_MEDICINE:
        play.forbid(
            "advancement", f"Medicine requires first aid 5D. {who.name} must raise that first."
        )
    return _NEW_ADVANCED_SKILL


def _skill(play: D6Play, who: Character, typed: str, *, teacher: bool) -> Advance:
    name = known_name(typed) or typed
    if name in (*FORCE_SKILLS, *ADVANCED_SKILLS) and not trained(who, name):
        code, cost = Code(1), _new_skill_cost(play, who, name, teacher=teacher)
    else:
        present = rating(play, who, typed)
        if present.specialization:
            message = (
                f"{typed} is a specialization. Give it as one, with {present.name} as the skill."
            )
            raise Refusal("invalid_params", message)
        name, code = present.name, _pip_up(present.code)
        doubled = name in ADVANCED_SKILLS or (name in FORCE_SKILLS and not teacher)
        cost = max(present.code.dice, 1) * (2 if doubled else 1)
    span = counted(cost * (1 if teacher else 2), "week" if name in ADVANCED_SKILLS else "day")
    training = f"Training takes {span}" + (
        ", unless the skill was used last adventure" * (name in ATTRIBUTE_OF)
    )
    return Advance(name, cost, {"skills": {**who.sheet.skills, name: code}}, code, training)


def _specialization(
    play: D6Play, who: Character, params: AdvanceParams, skill: str, typed: str
) -> Advance:
    parent, listed = rating(play, who, skill), who.sheet.specializations
    own = (one for one in listed if one.skill == parent.name and fold(one.name) == fold(typed))
    known = next(own, None)
    present = (known and known.code) or parent.code
    code: Code | None = _pip_up(present)
    if play.rules.specialization_six:
        if known or params.cost is None:
            way_out = f"Raise {parent.name} instead" if known else "Have the GM set its cost"
            play.forbid(
                "specialization_six", f"Here a specialization has no code to raise. {way_out}."
            )
        code = known.code if known else None
    new = Specialization(skill=parent.name, name=known.name if known else typed).but(code=code)
    fields = {"specializations": (*(one for one in listed if one is not known), new)}
    return Advance(f"{parent.name}: {new.name}", max(math.ceil(present.dice / 2), 1), fields, code)


def _powers(play: D6Play, who: Character, typed: str) -> dict[str, Any]:
    power = power_name(typed)
    if find(power, who.sheet.powers):
        raise Refusal("invalid_params", f"{who.name} knows {power.title()} already.")
    if not is_sensitive(who):
        play.forbid("advancement", f"{who.name} must become Force-sensitive to learn a power.")
    check_learnable(play, who, power)
    return {"powers": (*who.sheet.powers, power)}


def _chosen(play: D6Play, who: Character, params: AdvanceParams) -> Advance:
    name = params.skill and known_name(params.skill)
    power_alone = params.power and name not in FORCE_SKILLS
    if sum(map(bool, (params.skill, power_alone, params.move, params.force_sensitive))) != 1:
        raise Refusal(
            "invalid_params", "Choose one to advance: a skill, a power, Move or Force sensitivity."
        )
    if params.skill and params.specialization:
        return _specialization(play, who, params, params.skill, params.specialization)
    if name and name in ATTRIBUTES:
        return _attribute(who, name)
    if params.skill:
        advance = _skill(play, who, params.skill, teacher=params.teacher)
        advance.fields.update(_powers(play, who, params.power) if params.power else {})
        return advance
    if params.power:
        return Advance(power_name(params.power), _NEW_POWER, _powers(play, who, params.power))
    if params.move:
        return Advance("1 Move", math.ceil(who.sheet.move), {"move": who.sheet.move + 1})
    if is_sensitive(who):
        raise Refusal("invalid_params", f"{who.name} is Force-sensitive already.")
    return Advance("Force sensitivity", _SENSITIVITY, {"force_sensitive": True})


def _pay(play: D6Play, who: Character, name: str, cost: int) -> int:
    invested = who.status.invested.get(name, 0) if play.rules.invest_points else 0
    credit, held = min(invested, cost), who.status.character_points
    if find(name, who.status.raised):
        message = f"{who.name} has raised {name} since the last adventure. End the next one first."
        play.forbid("one_pip", message)
    if cost - credit > held:
        has = play.figure(who, str(held), "too few")
        message = (
            f"That takes {counted(cost - credit, 'Character Point')}, and {who.name} has {has}."
        )
        play.forbid("character_points", f"{message} Earn more first.")
    if credit:
        play.step("invest_points", f"{counted(credit, 'point')} already invested in {name}")
        left = {**who.status.invested, name: invested - credit}
        who.update(invested={skill: count for skill, count in left.items() if count})
    who.gain(character_points=credit - cost)
    who.update(raised=(*who.status.raised, name[:MAX_NAME]))
    return cost - credit


def _within_limit(play: D6Play, who: Character, name: str, code: Code) -> bool:
    maximum = getattr(who.sheet.attribute_maximums, name) or _USUAL_MAXIMUM
    own = throw(play, "attribute", pool_of(f"the new {name.title()}", code, who, "advancement"))
    limit = throw(play, "maximum", pool_of("the species' maximum", maximum, rule="advancement"))
    return own.total <= limit.total


@method("d6.advance", actor="actor", rolls=("attribute", "maximum"), choices=(WILD_ONE,))
def advance(play: D6Play, params: AdvanceParams) -> AdvanceOutcome:
    """Spend Character Points to raise a skill, an attribute or Move, or to learn something new."""
    who = character(play, params.actor)
    step = _chosen(play, who, params)
    cost = step.cost if params.cost is None else params.cost
    paid = _pay(play, who, step.name, cost)
    success = step.name not in ATTRIBUTES or _within_limit(
        play, who, step.name, step.code or Code()
    )
    if success:
        who.update_sheet(**step.fields)
        done = f"raises {step.name} to {step.code}" if step.code else f"gains {step.name}"
    else:
        who.gain(character_points=paid // 2)
        paid, done = paid - paid // 2, f"has reached their limit in {step.name.title()}"
    if step.training:
        play.step("training", step.training)
    return AdvanceOutcome(
        summary=f"{who.name} {done}, for {counted(paid, 'Character Point')}",
        headline="Advance" if success else "No advance",
        tone=tone_of(success),
        success=success,
        cost=cost,
        paid=paid,
        skill=step.name if params.skill else None,
        attribute=ATTRIBUTE_OF.get(step.name.partition(":")[0]),
        code=str(step.code) if success and step.code else None,
    )
