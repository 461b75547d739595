"""Difficulty levels, and the words that stand for them."""

import re
from typing import Annotated

from pydantic import PlainSerializer, WithJsonSchema

from ...errors import Refusal
from ...names import fold, suggestion
from .notation import MAX_NOTATION, read_with

MAX_DIFFICULTY = 1_000
LEVELS = ("very easy", "easy", "moderate", "difficult", "very difficult", "heroic")
VERY_EASY, EASY, MODERATE, DIFFICULT, VERY_DIFFICULT, HEROIC = range(6)
_TOPS = (5, 10, 15, 20, 30, 31)
_BOTTOMS = (3, 6, 11, 16, 21, 31)
_PAST_HEROIC = 10
_KNOWLEDGE = ("everyone knows", "common", "not widely known", "specialized", "expert")
_RANGES = ("point-blank", "short", "medium", "long")
_WORDS = {
    **{word: at for column in (LEVELS, _KNOWLEDGE, _RANGES) for at, word in enumerate(column)},
    "top secret": VERY_DIFFICULT,
    "wounded": EASY,
    "incapacitated": MODERATE,
    "mortally wounded": DIFFICULT,
}
_BY_SPELLING = {fold(word): level for word, level in _WORDS.items()}
_BEYOND = re.compile(r"heroic ?\+ ?([1-9])0")


def parse_difficulty(text: str) -> int | str:
    """Read a number, or a level by any of its names."""
    tidy = " ".join(text.lower().split())
    if tidy.isascii() and tidy.isdecimal():
        if int(tidy) > MAX_DIFFICULTY:
            raise Refusal("limit", f"A difficulty is at most {MAX_DIFFICULTY}.")
        return int(tidy)
    if beyond := _BEYOND.fullmatch(tidy):
        return f"heroic+{beyond[1]}0"
    if fold(tidy) not in _BY_SPELLING:
        message = f'"{text}" is neither a whole number nor a level.{suggestion(tidy, LEVELS)}'
        raise Refusal("invalid_params", message)
    return LEVELS[_BY_SPELLING[fold(tidy)]]


Difficulty = Annotated[
    int | str,
    read_with(parse_difficulty),
    PlainSerializer(lambda value: value),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string", "maxLength": MAX_NOTATION},
                {"type": "integer", "minimum": 0, "maximum": MAX_DIFFICULTY},
            ],
            "examples": [*LEVELS],
        }
    ),
]


def at_level(level: int) -> int:
    """The number for a level: the top of its band, then 10 more for each level past Heroic."""
    return _TOPS[max(min(level, HEROIC), 0)] + _PAST_HEROIC * max(level - HEROIC, 0)


def level_of(difficulty: int | str) -> int:
    if isinstance(difficulty, int):
        below = sum(difficulty > top for top in _TOPS[:HEROIC])
        return below + max(difficulty - _TOPS[HEROIC], 0) // _PAST_HEROIC
    name, _, beyond = difficulty.partition("+")
    return LEVELS.index(name) + int(beyond or 0) // _PAST_HEROIC


def number(difficulty: int | str, harder: int = 0) -> int:
    """The total to reach, after shifting some levels. A number keeps its place in its band."""
    level = level_of(difficulty)
    shifted = at_level(level + harder)
    if isinstance(difficulty, str):
        return shifted
    return max(difficulty + shifted - at_level(level), 0)


def lowest_number(difficulty: int | str) -> int:
    """The bottom of a level's band."""
    if isinstance(difficulty, str) and difficulty in LEVELS:
        return _BOTTOMS[LEVELS.index(difficulty)]
    return number(difficulty)


def level_name(level: int) -> str:
    beyond = f"+{_PAST_HEROIC * (level - HEROIC)}" if level > HEROIC else ""
    return LEVELS[min(level, HEROIC)].title() + beyond
