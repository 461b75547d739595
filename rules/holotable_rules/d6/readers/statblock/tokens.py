"""The small pieces of a stat block: die codes, brackets and the entries of a list."""

import difflib
import functools
import re
import unicodedata
from dataclasses import dataclass

from ....deferred import deferred

_MAX_BRACKET = 600
_MISSPELT = 0.85
_MAX_ENTRY_WORDS = 12
_MASK = "\0"
_PIPS = r"(?: ?\+ ?\d{1,4}|-\d)(?!\d|[-.]\d|/\d++(?! ?d)| ?d6?\b)"
DICE = rf"\d++ ?d6?(?![^\W_])(?:{_PIPS})?"
CODE = rf"(?<![\w+]){DICE}"
SIGNED = rf"(?<!\w)[+-] ?(?:{DICE}|\d{{1,2}}\b(?![/%]|[-.,]\d))"
STRENGTH_DAMAGE = rf"\bstr(?:ength)?\b(?: ?[+-] ?(?:{DICE}|\d{{1,2}}\b))?"
_FIGURE = r"\d[\d,]{0,9}(?:\.\d{1,3})?(?<!,)(?: ?k?m\b)?"
_BAND = rf"{_FIGURE}(?: ?- ?{_FIGURE})?"
BANDS = rf"(?<![\d./-]){_BAND}(?: ?/ ?{_BAND}){{2}}(?! ?/ ?\d|\d| \d)"
NUMBER = r"\d{1,3}(?:,\d{3}){1,2}\b|\d{1,9}(?:\.\d{1,3})?(?!\d)"


def pattern(source: str) -> re.Pattern[str]:
    return deferred(lambda: re.compile(source, re.IGNORECASE))


_MECHANICS = pattern(
    r"\d ?d6?\b|\bd\+\d|(?<![\w/])\+ ?\d|(?<![\w/])-\d|\bstr\b|\d/\d+/\d|\b(?:dice|pips?|rolls?)\b"
    r"|[a-z] (?:move|space|points): {0,2}\d"
)
_SEPARATOR = pattern(r",(?!\d{3}\b)|[;•\n]|(?<!\bmax)(?<!\bmk)(?<!\bvs)\.(?!\S)")
_FINISHED = pattern(rf"(?:{DICE}|\+\d|[.)\0])$")
_OPENS_WITH_CODE = pattern(rf"[+(]?{DICE}")
_VERB = pattern(
    r"\b(?:is|are|was|were|has|have|had|may|must|will|would|then|they|you|if)\b|\bcan \w"
)
_CAPITALIZED = re.compile(r"[•#]|[A-Z][a-z]|[^:,\d]{1,40}:")


def has_mechanics(text: str) -> bool:
    return bool(_MECHANICS.search(text))


def is_sentence(text: str) -> bool:
    """Whether it tells something, and so cannot be the name of a thing."""
    return bool(_VERB.search(outline(text)))


def is_prose(line: str) -> bool:
    """Whether a line opens as a paragraph does, and not as a list."""
    first = next(iter(entries(line)), "")
    return is_sentence(first) and len(line.split()) > _MAX_ENTRY_WORDS and "(" not in first[:40]


def nearest(written: str, names: tuple[str, ...]) -> str | None:
    """The name that is a slip of the keys away."""
    near = difflib.get_close_matches(written.lower(), names, n=1, cutoff=_MISSPELT)
    return next(iter(near), None)


def tidy(text: str) -> str:
    """On one line, without the punctuation that set it off from its neighbors."""
    line = " ".join(text.split()).strip(" ,;:.•#").rstrip(" -=")
    return line.removeprefix("- ")


@functools.lru_cache(maxsize=1024)
def _unaccented(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def outline(text: str) -> str:
    """A copy of the same length to search in, with accents gone and brackets blanked out."""
    if text.isascii() and "(" not in text and "[" not in text:
        return text
    letters = list(map(_unaccented, text))
    opened: list[int] = []
    for found in re.finditer(r"[()\[\]]|\n\n", text):
        if found[0] in "([":
            opened.append(found.start())
        elif found[0] == "\n\n":
            opened.clear()
        elif opened and (size := found.end() - (start := opened.pop())) <= _MAX_BRACKET:
            letters[start : found.end()] = _MASK * size
    return "".join(letters)


def unbracketed(text: str) -> tuple[str, str]:
    """Part "Knife (worn)" into what stands outside brackets and what stands inside."""
    outside, inside, at = [], [], 0
    for found in re.finditer(f"{_MASK}+", outline(text)):
        outside.append(text[at : found.start()])
        inside.append(text[found.start() + 1 : found.end() - 1])
        at = found.end()
    return tidy(" ".join([*outside, text[at:]])), tidy(", ".join(inside))


def lines(text: str) -> list[str]:
    """The lines of a list, with those joined that a narrow column broke."""
    joined: list[list[str]] = []
    at, before = 0, ""
    for shape in outline(text).split("\n"):
        line = text[at : at + len(shape)].replace("\n", " ")
        at += len(shape) + 1
        if _runs_on(before, line.strip()):
            joined[-1].append(line.strip())
        else:
            joined.append([line])
        before = shape.strip()
    return [line for parts in joined if (line := " ".join(parts)).strip()]


def _runs_on(before: str, line: str) -> bool:
    if not before or not line or _FINISHED.search(before[-20:]):
        return False
    if _OPENS_WITH_CODE.match(line) or before.endswith("/"):
        return True
    mid_phrase = "," in before or (before[0].isupper() and line[0].islower())
    return mid_phrase and not _CAPITALIZED.match(line)


def entries(line: str) -> list[str]:
    """Cut a line at each comma, bullet and full stop outside brackets."""
    cuts = [found.start() for found in _SEPARATOR.finditer(outline(line))]
    spans = zip([-1, *cuts], [*cuts, len(line)], strict=True)
    return [entry for start, end in spans if (entry := tidy(line[start + 1 : end]))]


@dataclass
class Scraps:
    """A text from which known tokens are taken one by one, to see what is left."""

    text: str

    def take(self, token: re.Pattern[str]) -> str | None:
        """Remove the first match, and return the last group that it filled."""
        found = token.search(self.text)
        if not found:
            return None
        self.text = f"{self.text[: found.start()]},{self.text[found.end() :]}"
        return found[found.lastindex or 0]

    @property
    def left(self) -> str:
        parts = (tidy(part) for part in re.split(r"[,;()\[\]]", self.text))
        return ", ".join(part for part in parts if any(map(str.isalnum, part)))
