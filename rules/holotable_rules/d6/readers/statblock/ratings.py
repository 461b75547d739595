"""Skills and specializations, at full codes or as dice over their attribute."""

from dataclasses import dataclass

from ....limits import MAX_NAME
from ...dice.codes import Code
from ...sheet import MAX_SKILLS, Specialization
from ...skills import ATTRIBUTE_OF, ATTRIBUTES, FORCE_SKILLS, SKILLS
from .abilities import read_powers
from .draft import Draft
from .skill_names import divided, opening_skill, rulebook_name
from .tokens import DICE, entries, has_mechanics, outline, pattern, tidy

ORNERINESS = "orneriness"
_MAX_WORDS = 12
_RATING = pattern(rf"(?<![\w+-])(\+ ?)?({DICE}|(?<=\+)\d\b)( ?\0+)?")
_NAME_AND_CODE = pattern(rf"[^\W\d][^\d()]* \+?{DICE}")
_MARK = pattern(r"\(([as])\)|^(s):")
_INSTRUCTION = pattern(r"(?:any|all|one|two|three|choose|pick|typically|usually|varies)\b")


def is_rated(entry: str) -> bool:
    return bool(_RATING.search(outline(entry)))


@dataclass(frozen=True, slots=True)
class _Listed:
    skill: str
    specialization: str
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

    @property
    def any_added(self) -> bool:
        return any(one.is_added for one in self._listed)

    def read(self, entry: str, under: str | None = None, *, nested: bool = False) -> None:
        """Read each "name code" of an entry. A `nested` one may specialize the skill before."""
        at = 0
        for found in _RATING.finditer(outline(entry)):
            name, source = tidy(entry[at : found.start()]), tidy(entry[at : found.end(2)])
            if len(self._listed) >= MAX_SKILLS:
                self._draft.skip(f"More than {MAX_SKILLS} skills", "the rest are left out")
                return
            code = self._draft.code((found[1] or "") + found[2], source)
            if code is not None and (named := self._named(name, nested, source)):
                self._listed.append(_Listed(*named, code, bool(found[1]), under, source))
            if remark := entry[found.end(2) : found.end()].strip()[1:-1]:
                self._read_remark(name, remark, under)
            at = found.end()
        if rest := tidy(entry[at:]):
            self._draft.skip(entry, f'"{rest[:40]}" is not applied' if at else "no die code")

    def _read_remark(self, name: str, remark: str, under: str | None) -> None:
        parts = entries(remark)
        is_list = parts and all(map(_NAME_AND_CODE.fullmatch, parts))
        if rulebook_name(name) in FORCE_SKILLS and not has_mechanics(remark):
            self._draft.estimate(f"The brackets after {name} are read as a list of powers")
            read_powers(self._draft, remark)
        elif is_list and not {"to", "with", "in", "at", "if"} & set(remark.lower().split()):
            for part in parts:
                self.read(part, under, nested=True)
        elif has_mechanics(remark):
            self._draft.skip(f"{name} ({remark})", "the part in brackets is not applied")
        else:
            self._draft.keep(f"{name}: {remark}")

    def _named(self, written: str, nested: bool, source: str) -> tuple[str, str] | None:
        """The skill and the specialization, if any, that a name stands for."""
        marks = "".join("".join(mark) for mark in _MARK.findall(written)).lower()
        name = tidy(_MARK.sub("", written)).removeprefix("and ")
        skill, specialization = divided(name)
        too_long = len(name.split()) > _MAX_WORDS or len(name) > MAX_NAME // 2
        if too_long or not skill[:1].isalpha() or _INSTRUCTION.match(name):
            self._draft.skip(source)
            return None
        above = self._listed[-1].skill if self._listed else None
        is_own = skill in SKILLS or (specialization and skill == above)
        if above and (
            ("s" in marks and not specialization) or ((nested or "s" in marks) and not is_own)
        ):
            return above, name
        if skill in (*SKILLS, *ATTRIBUTES, ORNERINESS):
            return skill, specialization
        if not specialization and not marks and (opening := opening_skill(name)):
            self._draft.estimate(f"{name} is read as a specialization of {opening[0]}")
            return opening[0], name
        return self._draft.unknown_skill(skill), specialization

    def finish(self, attributes: dict[str, Code]) -> tuple[dict[str, Code], list[Specialization]]:
        """Work out the full codes. An attribute found among the skills joins `attributes`."""
        skills: dict[str, Code] = {}
        specializations = []
        for one in sorted(self._listed, key=lambda one: bool(one.specialization)):
            code = self._full_code(one, attributes, skills)
            rated = attributes if one.skill in ATTRIBUTES else skills
            if code is None:
                continue
            if one.specialization:
                special = Specialization(skill=one.skill, name=one.specialization, code=code)
                specializations.append(special)
            else:
                self._draft.put_once(rated, one.skill, code, one.source)
        return skills, specializations

    def _full_code(
        self, one: _Listed, attributes: dict[str, Code], skills: dict[str, Code]
    ) -> Code | None:
        if not one.is_added or one.skill in FORCE_SKILLS:
            return self._draft.code(str(one.code), one.source)
        # Skills that all follow the last attribute are one list, and not that attribute's own.
        grouped = len({other.under for other in self._listed}) > 1
        owner = one.under if grouped and one.under else ATTRIBUTE_OF.get(one.skill, "")
        base = attributes.get(owner) or (
            None if len(attributes) > 1 else attributes.get(one.under or "")
        )
        if one.specialization:
            base = skills.get(one.skill, base)
        if base is None:
            self._draft.skip(one.source, "it is not clear what to add it to")
            return None
        return self._draft.code(str(Code.from_pips(base.in_pips + one.code.in_pips)), one.source)
