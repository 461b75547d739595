"""Finding the die code that someone rolls for a skill."""

from typing import NamedTuple

from ...errors import Refusal
from ...names import find, fold, match, suggestion
from ..dice.codes import NO_DICE, Code
from ..registry import Character, D6Play, Someone, Vehicle
from ..sheet import Specialization
from ..skills import ATTRIBUTE_OF, ATTRIBUTES, SKILLS, known_name, skill_name
from ..stats import AVERAGE, attribute, is_vehicle


class Rating(NamedTuple):
    name: str
    code: Code
    attribute: str | None = None
    remark: str = ""
    """Where the code came from, if not from the sheet's line for it."""
    specialization: str | None = None
    craft: Vehicle | None = None
    """The vehicle that it is used with, whose conditions count too."""
    weapon: str | None = None

    def using(self, craft: Vehicle | None, weapon: str | None = None) -> "Rating":
        own = self.name, self.code, self.attribute, self.remark, self.specialization
        return Rating(*own, craft, weapon)

    @property
    def is_skill(self) -> bool:
        return self.name != self.attribute

    @property
    def label(self) -> str:
        name = self.name if self.is_skill else self.name.title()
        return f"{name}: {self.specialization}" if self.specialization else name


def trained(who: Someone, skill: str) -> Code:
    """A skill that has no attribute to fall back on, such as a Force skill."""
    return NO_DICE if is_vehicle(who) else who.sheet.skills.get(skill, NO_DICE)


def rating(
    play: D6Play,
    who: Someone,
    typed: str,
    specialization: str | None = None,
    *,
    fallback: str | None = None,
    suited: str | None = None,
) -> Rating:
    """Look up a skill or an attribute.

    Args:
        specialization: One that the request names, which the sheet must have.
        fallback: The attribute for a skill that neither the sheet nor the rulebook knows. Gear
            gives one; a name that someone has just typed is refused with a suggestion.
        suited: A specialization that applies if the sheet has it.
    """
    if is_vehicle(who):
        return _crew_rating(who, typed.partition(":")[0].strip() or typed, fallback)
    if ":" in typed and not find(typed, who.sheet.skills):
        typed, _, named = (part.strip() for part in typed.partition(":"))
        suited, specialization = (named, specialization) if fallback else (suited, named)
    found = _own_rating(play, who, typed)
    if found is None:
        if special := _specialization(who, typed):
            return rating(play, who, special.skill, special.name, fallback=ATTRIBUTES[0])
        found = _unknown(play, who, typed, fallback)
    if specialization:
        own = [one.name for one in who.sheet.specializations if one.skill == found.name]
        suited = match(specialization, own, f"{who.name} has no {found.name} specialization")
    special = _specialization(who, suited, found.name) if suited else None
    return _specialized(play, found, special) if special else found


def control_or(play: D6Play, who: Character, usual: str) -> Rating:
    """Control, for someone who has more of it than of the usual attribute."""
    uses_control = trained(who, "control").in_pips > attribute(who, usual).in_pips
    return rating(play, who, "control" if uses_control else usual)


def _own_rating(play: D6Play, who: Character, typed: str) -> Rating | None:
    skills = who.sheet.skills
    name = known_name(typed) or find(typed, skills)
    if name is None:
        return None
    if name in ATTRIBUTES:
        missing = getattr(who.sheet.attributes, name) is None
        return Rating(name, attribute(who, name), name, "not on the sheet" if missing else "")
    parent, code = ATTRIBUTE_OF.get(name), skills.get(name)
    if name == "stamina" and code and code.in_pips < attribute(who, "strength").in_pips:
        return Rating(name, attribute(who, "strength") + code, parent, f"{code} over Strength")
    if code is not None:
        return Rating(name, code, parent)
    if parent:
        return Rating(name, attribute(who, parent), parent, f"at {parent.title()}")
    play.forbid("untrained", f"{who.name} has not learned {name}, and cannot roll it untrained.")
    return Rating(name, NO_DICE)


def _unknown(play: D6Play, who: Character, typed: str, fallback: str | None) -> Rating:
    if fallback:
        return Rating(
            skill_name(typed), attribute(who, fallback), fallback, f"at {fallback.title()}"
        )
    own = who.sheet.skills if play.caller.controls(who.id) else ()
    hint = suggestion(typed, (*ATTRIBUTES, *SKILLS, *own))
    raise Refusal("not_found", f'{who.name} has no skill "{typed}".{hint}')


def _specialization(who: Character, name: str, skill: str | None = None) -> Specialization | None:
    own = (one for one in who.sheet.specializations if skill in (None, one.skill))
    return next((one for one in own if fold(one.name) == fold(name)), None)


def _specialized(play: D6Play, parent: Rating, special: Specialization) -> Rating:
    named = parent._replace(specialization=special.name)
    if special.code is None:
        return named
    if play.rules.specialization_six:
        return named._replace(remark=f"the parent skill, in place of its own {special.code}")
    return named._replace(code=special.code, remark="")


def _crew_rating(craft: Vehicle, typed: str, fallback: str | None) -> Rating:
    skills = craft.sheet.crew_skills
    name = known_name(typed) or find(typed, skills) or (fallback and skill_name(typed))
    if not name:
        hint = suggestion(typed, (*ATTRIBUTES, *SKILLS))
        raise Refusal("not_found", f'{craft.name}\'s crew has no skill "{typed}".{hint}')
    parent = name if name in ATTRIBUTES else ATTRIBUTE_OF.get(name)
    if name in skills:
        return Rating(name, skills[name], parent, "its own crew")
    if owner := find(parent or fallback or "", skills):
        return Rating(name, skills[owner], parent, f"its own crew, at {owner.title()}")
    return Rating(name, AVERAGE, parent, "an average crew")
