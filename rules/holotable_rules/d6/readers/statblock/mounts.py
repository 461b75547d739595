"""A vehicle's weapons, each a name followed by fields such as Fire Control and Damage."""

import re

from ....errors import Refusal
from ....model import Json
from ...gear import parse_range
from ...skills import SKILLS
from .draft import NOTHING, Draft
from .equipment import read_gear
from .labels import Field
from .skill_names import divided, opening_skill
from .tokens import BANDS, DICE, has_mechanics, lines, pattern, tidy, unbracketed

OWN_FIELDS = ("fire_arc", "fire_control", "range", "space_range", "damage", "weapon_fact")
SHARED_FIELDS = ("skill", "scale", "crew")
"""The craft has these too."""
BONUS = pattern(rf"\s*(\+?{DICE}|\+\d\b|0\b)")
ONLY_FIRST = "only the first figure is used"
_DAMAGE = pattern(
    rf"\s*({DICE})((?: ?/ ?{DICE}){{0,9}}(?: ?\([^()]{{0,200}}\)| ion(?:ization)?$| stun$){{0,3}})"
)
_BANDS = pattern(rf"({BANDS})( ?kilomet)?(?:[,;] ?({BANDS}))?")
_WEAPON_WORD = pattern(r"damage|fire control|\d/\d+/\d")
_MAX_TITLE_WORDS = 12


def skill_of(draft: Draft, written: str) -> str:
    """Tidy "Walker Operation: AT-ST", the skill that a craft or a weapon calls for."""
    skill, specialization = divided(written)
    if skill not in SKILLS and (opening := opening_skill(written)):
        skill, specialization = opening
    elif skill not in SKILLS:
        skill = draft.unknown_skill(skill)
    return ": ".join(filter(None, (skill, specialization)))


class Mounts:
    """A weapon's name has no label: it trails whichever field comes before it."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._fields: list[Field] = []
        self._trailing = ""
        self._is_prose = False
        self._is_listed = False
        """Whether the weapons have begun. Above them, "Reserve shields (3D)" is none."""

    def follow(self, text: str, *, is_prose: bool = False) -> None:
        """Take text in which the next weapon, if one comes, is named."""
        self.close()
        self._trailing, self._is_prose = text, is_prose

    def begin(self, text: str) -> None:
        """Take what follows the label "Weapons"."""
        self.follow(text)
        self._is_listed = True

    def read(self, field: Field) -> None:
        keys = {one.key for one in self._fields}
        repeated = field.key in keys and field.key != "weapon_fact"
        if repeated or ("damage" in keys and _title_at(lines(_parted(self._fields[-1])[1])) >= 0):
            self._close_weapon()
        self._fields.append(field)

    def close(self) -> None:
        if self._fields:
            self._close_weapon()
        text, self._trailing = self._trailing, ""
        for line in [text] if self._is_prose else lines(text):
            outside, inside = unbracketed(line)
            is_armed = self._is_listed or _WEAPON_WORD.search(inside)
            if is_armed and has_mechanics(inside) and ":" not in outside and not self._is_prose:
                read_gear(self._draft, line)
            elif not NOTHING.fullmatch(tidy(line)):
                self._draft.note(line.lstrip(". "))

    def _close_weapon(self) -> None:
        listed = lines(self._trailing)
        at = _title_at(listed)
        title = listed.pop(at) if at >= 0 else ""
        if at >= 0 and listed[at:] and listed[at].lstrip().startswith("("):
            title += listed.pop(at)
        for line in listed:
            self._draft.note(line)
        last, self._trailing = _parted(self._fields[-1])
        fields, self._fields, self._is_prose = [*self._fields[:-1], last], [], False
        name, remark = unbracketed(title)
        if has_mechanics(title):
            self._draft.skip(title, "read as a weapon's name, and not applied")
        if not name:
            self._draft.estimate('A weapon has no name, and is called "Weapon"')
        self._arm(name or "Weapon", [remark], fields)

    def _arm(self, name: str, notes: list[str], fields: list[Field]) -> None:
        damages = (_DAMAGE.match(tidy(one.text)) for one in fields if one.key == "damage")
        if not (damage := next(damages, None)):
            self._draft.keep(", ".join([name, *map(str, fields)]), "equipment")
            self._draft.skip(name, "no damage code, so it is kept as equipment")
            return
        remark = tidy(damage.string[damage.end(1) :])
        if re.search(r"\d", remark):
            self._draft.skip(f"{name}, damage {damage.string}", ONLY_FIRST)
        words = {"ion": r"\bion", "stun_only": r"\bstun"}
        extras: Json = {"traits": [one for one in words if re.search(words[one], remark.lower())]}
        for field in fields:
            if field.key in ("crew", "weapon_fact"):
                notes.append(str(field))
            elif field.key != "damage":
                extras |= self._values(name, self._without_remarks(field))
        extras["notes"] = "; ".join(filter(None, [*notes, unbracketed(remark)[1] or remark]))
        self._draft.arm(name, damage[1], extras)

    def _without_remarks(self, field: Field) -> Field:
        """A value may run over two lines, but a line with a colon is something else."""
        value, *rest = field.text.strip().split("\n")
        for line in rest:
            if ":" in line:
                self._draft.note(line)
            else:
                value += f" {line}"
        return Field(field.key, field.label, tidy(value))

    def _values(self, name: str, field: Field) -> Json:
        key, text = field.key, field.text
        if NOTHING.fullmatch(text):
            return {}
        if key == "skill":
            return {key: skill_of(self._draft, text)}
        if key in ("scale", "fire_arc"):
            return {key: self._draft.scale(field) if key == "scale" else text}
        found = (BONUS if key == "fire_control" else _BANDS).match(text)
        if not found:
            self._draft.skip(f"{name}, {field}")
            return {}
        if re.search(r"\d", text[found.end() :]):
            self._draft.skip(f"{name}, {field}", ONLY_FIRST)
        if key == "fire_control":
            return {key: found[1]}
        return self._ranges(name, key, found[1] + (" km" if found[2] else ""), found[3])

    def _ranges(self, name: str, key: str, bands: str, second: str | None) -> Json:
        if second:
            return {"space_range": bands, "range": second}
        if key == "range" and not _is_range(bands) and _is_range(f"{bands} km"):
            self._draft.estimate(f"{name}: the range {bands} is read as ending in km")
            return {key: f"{bands} km"}
        return {key: bands}


def _is_range(text: str) -> bool:
    try:
        return bool(parse_range(text))
    except Refusal:
        return False


def _title_at(listed: list[str]) -> int:
    """Which line names a weapon: the last that is no remark. -1 if none does."""
    for at in reversed(range(len(listed))):
        outside = unbracketed(listed[at])[0]
        is_sentence = len(outside.split()) > _MAX_TITLE_WORDS or ":" in outside
        if any(map(str.isalpha, outside)) and not is_sentence:
            return at
    return -1


def _parted(field: Field) -> tuple[Field, str]:
    """A weapon's last field, and the text that trails it."""
    line, rest = field.first_line()
    found = _DAMAGE.match(line.text) if field.key == "damage" else None
    if found and not tidy(rest) and not has_mechanics(line.text[found.end() :]):
        return Field(field.key, field.label, found[0]), line.text[found.end() :]
    return line, rest
