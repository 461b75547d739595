"""The record of a roll, as a result lists it."""

import functools
import re
from collections.abc import Mapping
from typing import NotRequired

from typing_extensions import TypedDict

from ..names import in_words


class Die(TypedDict):
    """One toss of one die."""

    kind: str
    sides: int
    face: int
    counted: bool
    fixed: NotRequired[bool]
    """Set by a rule, not tossed."""
    exploded: NotRequired[bool]
    """This face earned the toss that follows it."""
    symbols: NotRequired[list[str]]
    """What the face shows, on dice without numbers."""
    cancelled: NotRequired[list[bool]]
    """For each of those symbols, whether an opposite one cancels it. Left out if none is."""


class Roll(TypedDict):
    """A named roll, as a result lists it."""

    pool: str
    dice: list[Die]
    total: int
    manual: bool
    """The faces were typed in."""
    topped_up: NotRequired[bool]
    """Its first faces were typed in, and the server has rolled those that joined them now."""
    label: NotRequired[str]
    """Its name in words. This and `subject` are added as a result is sent."""
    subject: NotRequired[str]
    """The combatant whom its name is for, where several make the same roll."""
    roller: NotRequired[str]
    complication: NotRequired[bool]
    natural: NotRequired[int]
    """The face of the one die that a game reads by itself."""
    symbols: NotRequired[dict[str, int]]
    """The symbols left after cancelling."""


@functools.lru_cache(maxsize=4096)
def label_of(name: str) -> Mapping[str, str]:
    """`resist.thug#2` is "Resist", with the subject `thug`."""
    kind, _, subject = plain_name(name).partition(".")
    return {"label": in_words(kind), **({"subject": subject} if subject else {})}


def plain_name(name: str) -> str:
    """A roll's name without the number of a repeat."""
    return re.sub(r"#\d+$", "", name)
