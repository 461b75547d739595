"""The record of a roll, as a result lists it."""

from typing import NotRequired

from typing_extensions import TypedDict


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


class Roll(TypedDict):
    """A named roll, as a result lists it."""

    pool: str
    dice: list[Die]
    total: int
    manual: bool
    """The faces were typed in."""
    roller: NotRequired[str]
    complication: NotRequired[bool]
    natural: NotRequired[int]
    """The face of the one die that a game reads by itself."""
    symbols: NotRequired[dict[str, int]]
    """The symbols left after cancelling."""
