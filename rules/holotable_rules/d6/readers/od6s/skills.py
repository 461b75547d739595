"""Skills and specializations, which are items that hold pips over an attribute."""

import functools
from dataclasses import dataclass

from ....names import fold
from ....reading.foundry import Document
from ...sheet import Specialization
from ...skills import ADVANCED_SKILLS, ATTRIBUTE_OF, FORCE_SKILLS, skill_name
from ..statblock.skill_names import rulebook_name
from .scores import ATTRIBUTES, FORCE, Scores

_FORCE_NAMES = {"channel": "control", "transform": "alter"}
BONUSES = {"dodge": "dodge", "melee parry": "parry", "brawling parry": "block", "brawling": "brawl"}
"""The actor's modifiers that the system adds to a skill as it is rolled."""


@functools.lru_cache(maxsize=1024)
def name_of(written: str) -> str:
    return _FORCE_NAMES.get(fold(written)) or rulebook_name(written) or skill_name(written)


@dataclass(frozen=True, slots=True)
class _Rank:
    attribute: str
    base: int
    """The attribute's pips, where they count."""
    own: int


class Skills:
    def __init__(self, scores: Scores, *, with_bonuses: bool) -> None:
        self._scores, self._draft = scores, scores.draft
        self._bonuses = {
            skill: scores.own(f"{field}.mod", f"The {field} modifier")
            for skill, field in (BONUSES.items() if with_bonuses else ())
        }
        self.codes: dict[str, str] = {}
        self.untrained: list[str] = []
        self.specializations: list[Specialization] = []
        self._read_skills()
        for item in scores.actor.items_of("specialization"):
            self._read_specialization(item)

    def _read_skills(self) -> None:
        items: dict[str, list[tuple[Document, _Rank]]] = {}
        for item in self._scores.actor.items_of("skill"):
            name = name_of(item.name)
            items.setdefault(name, []).append((item, self._rank(item, name)))
        for name, alike in items.items():
            best, rank = max(alike, key=lambda one: one[1].base + one[1].own)
            self._list(best.name, name, rank)
            for item, other in alike:
                if other.base + other.own == rank.base + rank.own:
                    self._draft.clicks[item.id] = {"skill": name}
                elif other.own:
                    why = f"the rulebook has one skill, {name}, and the higher {best.name} is used"
                    self._draft.skip(f"{item.name} {self._code(other)}", why)
        for name, bonus in self._bonuses.items():
            if bonus and name not in items:
                self._list(name, name, self._ranked(_usual_attribute(name), bonus))

    def _list(self, written: str, name: str, rank: _Rank) -> None:
        is_advanced = name in ADVANCED_SKILLS or "(a)" in written.lower()
        if not rank.own:
            if is_advanced or not rank.base:
                return
            if rank.attribute == _usual_attribute(name):
                self.untrained.append(name)
                return
        self.codes[name] = self._code(rank)
        if "(a)" in written.lower() and rank.base:
            self._draft.estimate(
                f"{written} is not ticked as an advanced skill, so its {self.codes[name]} "
                "includes the attribute, as on its sheet"
            )
        if rank.attribute == FORCE and name not in FORCE_SKILLS:
            self._draft.skip(written, "it can be rolled, but powers use control, sense and alter")

    def _read_specialization(self, item: Document) -> None:
        parent = item.system["skill"].text
        skill = name_of(parent or item.name)
        rank = self._rank(item, skill)
        if not parent:
            self._draft.estimate(
                f"The specialization {item.name} names no skill, and is read as one"
            )
            if skill not in self.codes:
                self.codes[skill] = self._code(rank)
                self._draft.clicks[item.id] = {"skill": skill}
            return
        values = {"skill": skill, "name": item.name, "code": self._code(rank)}
        if special := self._draft.checked(Specialization, values, item.name):
            self.specializations.append(special)
            self._draft.clicks[item.id] = {"skill": skill, "specialization": special.name}
            if skill not in ATTRIBUTE_OF and skill not in self.codes:
                self._list(parent, skill, self._ranked(rank.attribute, 0))

    def _rank(self, item: Document, skill: str) -> _Rank:
        scores = self._scores
        key = item.system["attribute"].text.lower()
        own = scores.of(item, "base") + scores.of(item, "mod") + self._bonuses.get(skill, 0)
        own += self._custom_bonus(item) if scores.has_custom_effects else 0
        if item.type == "skill" and item.system["isAdvancedSkill"].flag():
            return _Rank("", 0, own)
        if key not in scores.attributes:
            key = _usual_attribute(skill)
            used = f"{ATTRIBUTES[key].title()} is used" if key else "only its own dice count"
            self._draft.estimate(f"{item.name} names no attribute: {used}")
        return self._ranked(key, own)

    def _custom_bonus(self, item: Document) -> int:
        """A specialization with none of its own takes its skill's."""
        own, parent = self._scores.own, item.system["skill"].text
        return own(f"customeffects.{item.type}s.{item.name}", item.name) or (
            own(f"customeffects.skills.{parent}", parent) if parent else 0
        )

    def _ranked(self, key: str, own: int) -> _Rank:
        return _Rank(key, self._scores.attributes.get(key, 0), own)

    def _code(self, rank: _Rank) -> str:
        if self._scores.is_flat and rank.attribute:
            return self._scores.code(rank.base, rank.own)
        return self._scores.code(rank.base + rank.own)


def _usual_attribute(skill: str) -> str:
    return next((key for key, name in ATTRIBUTES.items() if name == ATTRIBUTE_OF.get(skill)), "")
