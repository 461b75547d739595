"""A D6 sheet as it is filled in from text."""

import textwrap
from typing import get_args

from ....errors import Refusal
from ....limits import MAX_NAME, MAX_NOTE
from ....model import Json, Model
from ....names import fold
from ....reading.draft import Draft as AnyDraft
from ...dice.codes import Code, parse_bonus
from ...gear import ScaleName, Weapon
from ...sheet import Sheet
from ...skills import ATTRIBUTES, SKILLS
from .labels import Field
from .tokens import NUMBER, has_mechanics, nearest, pattern, tidy

MAX_LISTED = 200
_MAX_UNKNOWN = 20
_LEADING_NUMBER = pattern(rf"\s*({NUMBER})(?! ?d6?\b)(?: ?m(?:eters?|etres?)?\b)?")
NOTHING = pattern(r"(?:none|no|n/?a|nil|-|0)?")


def scale_in(text: str) -> str | None:
    """The scale that a text opens with."""
    return next((one for one in get_args(ScaleName) if fold(text).startswith(fold(one))), None)


class Draft(AnyDraft[Weapon]):
    """Each value is checked as it comes in, so that a remark can quote the text."""

    def __init__(self, model: type[Sheet]) -> None:
        super().__init__(model, Weapon)
        self.craft: str | None = None
        self.species: str | None = None
        self._unknown: dict[str, str] = {}

    def skip(self, source: object, why: str = "") -> None:
        super().skip(tidy(str(source)), why)

    def estimate(self, remark: str, field: str | None = None) -> None:
        super().estimate(remark)
        if field and field not in self.sheet.get("estimated", ()):
            self.add("estimated", field)

    def put(self, field: str, value: object, source: object) -> None:
        if field in self.sheet or self.checked(self.model, {field: value}, source):
            self.put_once(self.sheet, field, value, source)

    def put_once(self, values: Json, key: str, value: object, source: object) -> None:
        if values.setdefault(key, value) != value:
            self.skip(source, "given twice; the first is used")

    def code(self, written: str, source: object) -> Code | None:
        try:
            return parse_bonus(written)
        except Refusal as refusal:
            self.skip(source, refusal.message.rstrip("."))
            return None

    def add(self, field: str, value: str | Model) -> None:
        listed = self.sheet.setdefault(field, [])
        if len(listed) < MAX_LISTED:
            listed.append(value)
        else:
            self.skip(f"More than {MAX_LISTED} {field}", "the rest are left out")

    def keep(self, text: object, field: str = "notes") -> None:
        """Keep text that the rules do not read."""
        line = " ".join(str(text).split()).strip(" ,;•#")
        if any(map(str.isalnum, line)):
            for piece in textwrap.wrap(line, MAX_NOTE) if len(line) > MAX_NOTE else [line]:
                self.add(field, piece)

    def note(self, text: object, field: str = "notes") -> None:
        """Keep text, and own up to any mechanics in it."""
        self.keep(text, field)
        if has_mechanics(str(text)):
            self.skip(text, "kept as text, not applied")

    def number(self, field: Field) -> tuple[float | None, str]:
        """The number that a field opens with, and the text after it."""
        if found := _LEADING_NUMBER.match(field.text):
            return float(found[1].replace(",", "")), field.text[found.end() :]
        line, rest = field.first_line()
        if not NOTHING.fullmatch(line.text):
            self.skip(line, "not a number")
        return None, rest

    def scale(self, line: Field) -> str | None:
        if scale := scale_in(line.text):
            if has_mechanics(line.text):
                self.skip(line, f"only {scale} is used")
        elif scale := nearest(line.text[:MAX_NAME], get_args(ScaleName)):
            self.estimate(f"{line} is read as {scale}")
        else:
            self.skip(line, "not a scale")
        return scale

    def unknown_skill(self, skill: str) -> str:
        """Mend a misspelt skill, and keep one that the block has made up."""
        if len(self._unknown) >= _MAX_UNKNOWN and skill not in self._unknown:
            self.estimate("Further skills that the rulebook lacks are kept as written")
            return skill
        if skill not in self._unknown:
            meant = nearest(skill[:MAX_NAME], (*ATTRIBUTES, *SKILLS))
            self._unknown[skill] = meant or skill
            reading = f"read as {meant}" if meant else "kept as written"
            self.estimate(f'"{skill}" is no rulebook skill, and is {reading}')
        return self._unknown[skill]

    def describe(self, field: Field) -> str:
        """Read a one-line field that any block may have. Returns the text after the line."""
        line, rest = field.first_line()
        if not line.text:
            return rest
        if field.key == "name" and not self.name:
            self.name = line.text
        elif field.key == "type" and "type" not in self.sheet:
            self.put("type", line.text, line)
        elif field.key == "scale":
            if scale := self.scale(line):
                self.put("scale", scale, line)
        else:
            self.note(line)
        if field.key == "species":
            self.species = self.species or line.text
        return rest
