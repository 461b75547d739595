"""Looking into someone else's JSON, where any part may be missing or of another type."""

import math
import re
from collections.abc import Iterator
from typing import Any

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]{1,20})?")
_SIGNS = str.maketrans("−–—", "---")
_BLANKS = (None, "", "-", "–", "—")


def one_line(value: object) -> str:
    # JSON can hold half of a character, which cannot be stored or sent.
    return " ".join(str(value).split()).encode(errors="replace").decode()


class Node:
    """A value, or a gap where one was looked for. It is true if anything is filled in, even 0."""

    __slots__ = ("value",)

    def __init__(self, value: Any = None) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        """Follow a dotted path of keys."""
        value = self.value
        for key in path.split("."):
            if type(value) is not dict:
                return _GAP
            value = value.get(key)
        return Node(value)

    def first(self, *paths: str) -> "Node":
        """The first of some paths that is filled in."""
        return next((node for path in paths if (node := self[path])), _GAP)

    def __bool__(self) -> bool:
        value = self.value.strip() if type(self.value) is str else self.value
        return bool(value) if type(value) in (dict, list) else value not in _BLANKS

    def __iter__(self) -> Iterator["Node"]:
        """The members of a list. Foundry's forms save some lists as objects, so those count too."""
        return (node for _, node in self.entries())

    def entries(self) -> Iterator[tuple[str, "Node"]]:
        if type(self.value) is dict:
            return ((key, Node(value)) for key, value in self.value.items())
        listed = self.value if type(self.value) is list else ()
        return ((str(index), Node(value)) for index, value in enumerate(listed))

    @property
    def text(self) -> str:
        """On one line. Empty for anything but text or a number."""
        return one_line(self.value) if type(self.value) in (str, int, float) else ""

    @property
    def real(self) -> float | None:
        """A number, or text that is one and nothing more: "+5", "1,200"."""
        value = self.value
        if type(value) is str:
            found = _NUMBER.fullmatch(value.translate(_SIGNS).strip())
            return float(found[0].replace(",", "")) if found else None
        return value if type(value) in (int, float) and abs(value) < 1e15 else None

    @property
    def number(self) -> int | None:
        """`real`, rounded down as all three games do."""
        real = self.real
        return None if real is None else math.floor(real)

    def flag(self, default: bool = False) -> bool:
        """A tick box. Old data has some as text."""
        if self.value is None:
            return default
        return self.value not in (False, "", "false", "False", "0")


_GAP = Node()
