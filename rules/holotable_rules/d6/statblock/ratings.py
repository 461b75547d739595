"""Skills and specializations, at full codes or as dice over their attribute."""

from dataclasses import dataclass

from ...errors import Refusal
from ...limits import MAX_NAME
from ...names import suggestion
from ..codes import Code, parse_code
from ..sheets import MAX_SKILLS, Specialization
from ..skills import ATTRIBUTE_OF, ATTRIBUTES, FORCE_SKILLS, SKILLS, known_name
from .draft import Draft
from .tokens import DICE, entries, has_mechanics, outline, pattern, tidy, unbracketed

_MAX_WORDS = 8
_SUGGESTED = 20
_RATING = pattern(rf"(?<![\w+-])(\+ ?)?({DICE}|(?<=\+)\d\b)( ?\0+)?")
_MARK = pattern(r"\(([as])\)|^(s):")
_ALSO_WRITTEN = [
    (pattern(written), meant)
    for written, meant in (
        (r"\bprog\b\.?", "programming"),
        (r"\b(?:ops?|operations)\b\.?", "operation"),
        (r"\bpilot$", "piloting"),
        (r"\bweapons repair", "weapon repair"),
        (r"^(space transport)s? piloting", r"\1"),
        (r"armour", "armor"),
        (r"sabre", "saber"),
    )
]


def rulebook_name(written: str) -> str | None:
    """The rulebook's name for a skill, through the spellings that printed blocks use."""
    for spelling, meant in _ALSO_WRITTEN:
        written = spelling.sub(meant, written)
    tries = (written, f"{written}s", written.lower().removesuffix("s"))
    return next(filter(None, map(known_name, tries)), None)


def is_rated(entry: str) -> bool:
    return bool(_RATING.search(outline(entry)))


@dataclass(frozen=True, slots=True)
class _Listed:
    skill: str
    specialization: str | None
    code: Code
    is_added: bool
    under: str | None
    """The attribute that it is listed under."""
    source: str


class Ratings:
    """Collects skills first, since dice over an attribute may come before that attribute."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._listed: list[_Listed] = []
        self._parent: str | None = None

    @property
    def any_added(self) -> bool:
        return any(one.is_added for one in self._listed)

    def read(self, entry: str, under: str | None = None, *, nested: bool = False) -> None:
        """Read each "name code" of an entry. A `nested` one may specialize the skill before."""
        at = 0
        for found in _RATING.finditer(outline(entry)):
            name, source = tidy(entry[at : found.start()]), entry[at : found.end(2)]
            self._add(name, found[2], bool(found[1]), under, nested, source)
            if remark := entry[found.end(2) : found.end()].strip()[1:-1]:
                self._read_remark(name, remark, under)
            at = found.end()
        if rest := tidy(entry[at:]):
            self._draft.skip(entry if at else rest, f'"{rest[:40]}" is not applied' if at else "")

    def _read_remark(self, name: str, remark: str, under: str | None) -> None:
        parts = entries(remark)
        found = [_RATING.search(part) for part in parts]
        if parts and all(
            one and one.start() and one.end() == len(one.string) and "(" not in one.string
            for one in found
        ):
            for part in parts:
                self.read(part, under, nested=True)
        elif has_mechanics(remark):
            self._draft.skip(f"{name} ({remark})", "the part in brackets is not applied")
        else:
            self._draft.keep(f"{name}: {remark}")

    def _add(
        self, name: str, code: str, is_added: bool, under: str | None, nested: bool, source: str
    ) -> None:
        if len(self._listed) >= MAX_SKILLS:
            self._draft.skip(f"More than {MAX_SKILLS} skills", "the rest are left out")
            return
        skill, specialization = self._named(name, nested)
        too_long = len(name.split()) > _MAX_WORDS + 4 or len(name) > MAX_NAME // 2
        if too_long or not skill[:1].isalpha() or skill in ATTRIBUTES:
            self._draft.skip(source)
            return
        try:
            parsed = parse_code(code)
        except Refusal as refusal:
            self._draft.skip(source, refusal.message.rstrip("."))
            return
        self._listed.append(_Listed(skill, specialization, parsed, is_added, under, source))
        self._parent = skill

    def _named(self, written: str, nested: bool) -> tuple[str, str | None]:
        marks = "".join("".join(mark) for mark in _MARK.findall(written)).lower()
        name = tidy(_MARK.sub("", written)).removeprefix("and ")
        outside, inside = unbracketed(name)
        skill, _, special = (tidy(part) for part in outside.replace(" - ", ":").partition(":"))
        known = rulebook_name(skill)
        if special or inside:
            return known or skill.lower(), special or inside
        if self._parent and ("s" in marks or (nested and not known)):
            return self._parent, name
        if self._parent and not known and name.lower().startswith(f"{self._parent} "):
            self._draft.estimate(f"{name} is read as a specialization of {self._parent}")
            return self._parent, name
        return known or skill.lower(), None

    def finish(self, attributes: dict[str, Code]) -> tuple[dict[str, Code], list[Specialization]]:
        skills: dict[str, Code] = {}
        specializations = []
        for one in sorted(self._listed, key=lambda one: bool(one.specialization)):
            code = self._full_code(one, attributes, skills)
            if code is None or not self._draft.checked(
                Specialization, {"skill": one.skill, "name": "-", "code": code}, one.source
            ):
                continue
            if one.specialization:
                specializations.append(
                    Specialization(skill=one.skill, name=one.specialization, code=code)
                )
            elif skills.setdefault(one.skill, code) != code:
                self._draft.skip(one.source, f"{one.skill} is given twice; the first is used")
        own = dict.fromkeys(one.skill for one in self._listed if one.skill not in SKILLS)
        for skill in list(own)[:_SUGGESTED]:
            hint = suggestion(skill, SKILLS)
            self._draft.estimate(f'"{skill}" is no rulebook skill, and is kept as written.{hint}')
        if len(own) > _SUGGESTED:
            self._draft.estimate(f"So are {len(own) - _SUGGESTED} more skills")
        return skills, specializations

    def _full_code(
        self, one: _Listed, attributes: dict[str, Code], skills: dict[str, Code]
    ) -> Code | None:
        if not one.is_added or one.skill in FORCE_SKILLS:
            return one.code
        # Skills that all follow the last attribute are one list, and not that attribute's own.
        grouped = len({other.under for other in self._listed}) > 1
        owner = (one.under if grouped else None) or ATTRIBUTE_OF.get(one.skill) or one.under
        base = (skills.get(one.skill) if one.specialization else None) or attributes.get(
            owner or ""
        )
        if base is None:
            self._draft.skip(one.source, "there is no attribute to add it to")
            return None
        return Code.from_pips(base.in_pips + one.code.in_pips)
