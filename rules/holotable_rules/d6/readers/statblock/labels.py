"""Cutting a block into fields at the labels that stat blocks use, wherever the lines break."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...skills import ATTRIBUTES
from .tokens import BANDS, DICE, outline, pattern, tidy

_GAP = r"\s{0,20}"
_COLON = r" ?:"
_HEADED = r"(?: ?:|(?= ?(?:\n|$)))"
_BEFORE_CODE = rf"\.?(?: ?[:=]| -(?= ))?(?={_GAP}{DICE})"
_BEFORE_NUMBER = rf"(?: ?[:=]|(?={_GAP}\d))"
_BEFORE_BANDS = rf"(?: ?[:.])?(?={_GAP}{BANDS})"
# A scan turns "0D" and "1D" into "OD" and "ID".
_RATED = rf"(?: ?:|{_BEFORE_CODE}|(?= [oi]d\b))"
_OPENING = re.compile(r"(?:^|[\n.•#;]) *$")
_PROSE = ("abilities", "story")
_QUALIFIER = pattern(r"(?:^|[\n,;•]|\. ) *((?:[a-z][\w'’-]*(?: |\.(?! ))){1,3})$")
_LINK = pattern(r"\b(?:and|except|but|for|with|plus|typical|base)\W$")
_ONCE = (
    *ATTRIBUTES,
    *("move", "space", "hull", "shields", "maneuverability", "speed_code"),
    *("character_points", "force_points", "dark_side_points"),
)
_AFTER_FIGURE = pattern(r"(?:\d|\dd|\))\.?[\s•]+$")
_NEW_LINE = re.compile(r"[\n•] *$")
_CREW_SKILLS = ("shields", "sensors")


@dataclass(frozen=True, slots=True)
class Mark:
    """A label where it stands in a text."""

    key: str
    label: str
    start: int
    end: int
    opens: bool
    """Whether it opens a line or a sentence."""
    has_colon: bool
    qualifier: str
    """The words that may make it the tail of a longer phrase, as "Backup" does for "shields"."""


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    label: str
    """As it was written."""
    text: str
    qualifier: str = ""

    def __str__(self) -> str:
        return f"{self.label}: {tidy(self.text)}"

    @property
    def whole(self) -> str:
        """With its label and its line breaks, or nothing if it is empty."""
        return f"{self.label}: {self.text}" if tidy(self.text) else ""

    def first_line(self) -> tuple["Field", str]:
        """The field up to the end of its line, and the text after that."""
        text = self.text.lstrip()
        end = re.search(r"[\n•]|$", outline(text))
        assert end
        return Field(self.key, self.label, tidy(text[: end.start()])), text[end.start() :]


class Labels:
    """Each label is a key, its spellings and what must follow them.

    A spelling after "^" is a common word, and counts only where a line or a sentence opens.
    """

    def __init__(self, *labels: tuple[str, str, str]) -> None:
        self.keys = [key for key, _, _ in labels]
        self._opens = [words.startswith("^") for _, words, _ in labels]
        spelled = (
            "({}){}".format(words.removeprefix("^").replace(" ", r"\s{1,20}"), after)
            for _, words, after in labels
        )
        self._pattern = pattern(rf"(?<![\w/])(?<!\w-)(?=[a-z])(?:{'|'.join(spelled)})")

    def find(self, text: str) -> Iterator[Mark]:
        """Each label outside brackets."""
        shape = outline(text)
        for found in self._pattern.finditer(shape):
            index = (found.lastindex or 1) - 1
            start, end = found.span()
            before = shape[max(start - 60, 0) : start]
            phrase = _QUALIFIER.search(before if start <= 60 else f":{before}")
            qualifier = phrase[1] if phrase and not _LINK.search(phrase[1]) else ""
            opens = not qualifier and bool(_OPENING.search(before))
            if opens or not self._opens[index]:
                label, has_colon = tidy(text[start:end]), found[0].endswith(":")
                yield Mark(self.keys[index], label, start, end, opens, has_colon, qualifier.strip())

    def cut(self, text: str) -> tuple[str, list[Field]]:
        """The text before the first label, and the fields."""
        marks = list(self.find(text))
        plain = {one.key for one in marks if one.opens and not one.qualifier}
        cuts: list[Mark] = []
        seen: set[str] = set()
        for mark in marks:
            key, within = mark.key, cuts[-1].key if cuts else None
            # Prose mentions the same words: "it can move 20 meters", "as if it had Strength 5D".
            marked = mark.opens or mark.has_colon or (key in ATTRIBUTES and key not in seen)
            if (within in _PROSE and not marked) or (within, key) == ("abilities", "armor"):
                continue
            if _is_tail(mark, plain) or _is_crew_skill(mark, within, text):
                continue
            cuts.append(mark)
            seen.add(key)
        starts = [mark.start for mark in cuts] + [len(text)]
        fields = [
            # What stands before the first label is the title.
            Field(mark.key, mark.label, text[mark.end : end], _doubtful(mark) if at else "")
            for at, (mark, end) in enumerate(zip(cuts, starts[1:], strict=True))
        ]
        return text[: starts[0]], fields


def _is_tail(mark: Mark, plain: set[str]) -> bool:
    """ "Swim move 4" is no Move in a block that has one."""
    return bool(_doubtful(mark)) and mark.key in plain


def _doubtful(mark: Mark) -> str:
    # Capitals set an attribute off from a skill that has no code, as in "Dodge KNOWLEDGE 3D".
    stands_out = mark.label.isupper() and not mark.qualifier.isupper()
    return mark.qualifier if mark.key in _ONCE and not stands_out else ""


def _is_crew_skill(mark: Mark, within: str | None, text: str) -> bool:
    if within != "crew_skills" or mark.key not in _CREW_SKILLS:
        return False
    before = text[max(mark.start - 20, 0) : mark.start]
    return not (_AFTER_FIGURE.search(before) or (mark.has_colon and _NEW_LINE.search(before)))


_SHARED = (
    ("name", "^(?:character )?name", _COLON),
    ("type", "(?:template )?type|template", _COLON),
    ("scale", "scale", _COLON),
    ("move", "move", _BEFORE_NUMBER),
    ("move", "movement", rf"(?: ?:)?(?={_GAP}\d+\b)"),
    ("story", r"capsule|story factors?|game notes?|(?<=\dd\s)notes?", _COLON),
    (
        "story",
        "^capsule|story factors?|(?:physical )?description|background|personality|objectives?"
        "|(?:a )?quote|history|notes?",
        _HEADED,
    ),
    ("fact", "cost|availability|affiliation|era|source|size|length|height|weight", _COLON),
)

CHARACTER = Labels(
    *((name, f"(?<!body\\s)(?:{name}|{name[:4]}|{name[:3]})", _BEFORE_CODE) for name in ATTRIBUTES),
    (
        "all",
        "all (?:other )?(?:stats|attributes)(?: and skills)?(?: are)?(?: at)?",
        _BEFORE_CODE,
    ),
    ("skills", "(?:force|special) skills?", _COLON),
    ("skills", "^(?:key |notable )?skills|attributes(?: (?:and|&) skills)?|stats", _HEADED),
    ("powers", "force powers?(?: known)?", r"(?: ?\0*:|(?=\n))"),
    ("powers", "^(?:known |control |sense |alter )?powers(?: known)?", _HEADED),
    ("abilities", "special abilit(?:y|ies)", _HEADED),
    ("abilities", "^abilities|special|(?:natural )?attacks?|natural weapons", _HEADED),
    ("gear", "equipment", _COLON),
    ("gear", "^equipment|gear|possessions|weapons?(?: (?:and|&) (?:gear|equipment))?", _HEADED),
    ("fittings", "equipped with", _HEADED),
    ("armor", "^armou?r", _HEADED),
    ("sensitive", r"force[-\s]?sensitiv(?:e|ity)", r"(?: ?\?:?| ?:)"),
    (
        "is_sensitive",
        r"(?:this character is|is this character) (?:not )?force[-\s]{0,2}sensitive",
        "",
    ),
    ("is_sensitive", r"^(?:not )?force[-\s]?sensitive", r"(?= ?(?:[.,•\n]|$))"),
    ("points", "(?:cp|fp|dsp)(?:/(?:cp|fp|dsp)){1,2}", _BEFORE_NUMBER),
    ("character_points", r"char(?:acter|\.)? (?:points?|pts\.?)|cps?", _BEFORE_NUMBER),
    ("force_points", r"force (?:points?|pts\.?)|fps?", _BEFORE_NUMBER),
    ("dark_side_points", r"dark\s?side (?:points?|pts\.?)|dsps?", _BEFORE_NUMBER),
    ("orneriness", "orneriness", _RATED),
    ("player", "^player(?: name)?", _COLON),
    ("wounds", "^wounds?(?: status| level)?", _COLON),
    ("credits", "credits", _COLON),
    ("fact", "attribute dice|gender|sex|age|homeworld", _COLON),
    ("species", "^species|race", _COLON),
    *_SHARED,
)

VEHICLE = Labels(
    ("craft", "craft", _COLON),
    ("craft", "^model", _COLON),
    ("crew_skills", "crew skills?", _RATED),
    ("skill", "skill", _COLON),
    ("crew", "crew", _COLON),
    ("hull", "hull(?: code| strength)?|body(?: strength)?", _RATED),
    ("shields", r"(?<!ship\s)sh(?:ie|ei)lds?", _RATED),
    ("maneuverability", "man(?:eu|oeu|ue|u)ve?r(?:ability)?(?: code)?", _RATED),
    ("speed_code", "speed code|sublight(?: speed)?", _RATED),
    ("speed_code", "speed", _BEFORE_CODE),
    ("space_range", "space range", _BEFORE_NUMBER),
    ("space_range", "range:? space", _BEFORE_BANDS),
    ("range", "range:? atmosphere", _BEFORE_BANDS),
    ("range", "(?:atmospher(?:e|ic) )?range", _COLON),
    ("space_range", "space(?: range)?", _BEFORE_BANDS),
    ("range", "(?:atmospher(?:e|ic) )?range|atmosphere", _BEFORE_BANDS),
    ("space", "space", _BEFORE_NUMBER),
    ("move", "atmosphere", _BEFORE_NUMBER),
    ("weapons", r"(?<!missile\s)(?<!ship\s)weapons", _COLON),
    ("weapons", r"^(?<!missile\s)weapons?|armaments?", _HEADED),
    ("weapons", "^weapons", r"(?= ?\0+ ?:)"),
    ("fire_arc", "(?:fire|firing) arcs?", _COLON),
    ("fire_control", "fire control", _RATED),
    ("damage", "(?:combined )?damage", _RATED),
    ("weapon_fact", "ammo|(?:fire rate|rate of fire)|blast radius", _COLON),
    (
        "fact",
        r"passengers|troops|cargo(?: capacity)?|consumables|cover|altitude(?: range)?"
        r"|hyperdrive(?: multiplier| backup)?|nav(?:igation)?\s?computer",
        _COLON,
    ),
    ("sensors", "sensors", rf"(?: ?:(?!{_GAP}{DICE})|(?=\n))"),
    ("sensor", "passive|scan|search|focus", rf"(?: ?:|(?={_GAP}\d+/))"),
    *_SHARED,
)
