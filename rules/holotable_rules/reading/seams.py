"""Where one stat block ends and the next begins, so that each keeps its title.

A game says which labels lie between two blocks' figures. The rest is a matter of layout.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

MAX_TITLE_WORDS = 12
_LOOK_BACK = 300
"""No title that runs into its block is longer."""
# Not the stop in "Lt. Varn" or "T.I.E.".
_SENTENCE_END = re.compile(r"(?:[\d)]|\d[dD]|\b[a-z]+|\w{5})[.!?] +(?=\S)")
_CAPITALIZED_END = re.compile(r"(?:(?<!\S)[A-Z][^\s:,]*,? +){0,4}(?<!\S)[A-Z]\S*\s*$")
_FIELD = re.compile(r"\w: +\S")


class Role(Enum):
    OPENING = auto()
    """It comes only at the top of a block, as "Name" does."""
    EITHER = auto()
    """It may come above a block's figures or below them."""
    CLOSING = auto()


@dataclass(frozen=True, slots=True)
class Label:
    start: int
    end: int
    role: Role


@dataclass(frozen=True, slots=True)
class Seam:
    at: int
    is_titled: bool = False
    is_set_off: bool = False
    """By a heading or an empty line."""
    is_sure: bool = True


@dataclass(frozen=True, slots=True)
class _Row:
    start: int
    text: str
    labels: list[Label]

    @property
    def lead(self) -> str:
        """What stands before its first label."""
        return self.text[: self.labels[0].start - self.start] if self.labels else self.text

    @property
    def is_heading(self) -> bool:
        return self.text.lstrip().startswith("#")

    @property
    def opens(self) -> bool:
        return bool(self.labels) and self.labels[0].role is Role.OPENING

    @property
    def closes(self) -> bool:
        return any(label.role is Role.CLOSING for label in self.labels)


def could_be_title(text: str) -> bool:
    words = len(text.split())
    is_sentence = words > MAX_TITLE_WORDS // 2 and text.endswith((".", "!", "?"))
    return any(map(str.isalpha, text)) and words <= MAX_TITLE_WORDS and not is_sentence


class Gap:
    """The text from a figure of one block, at `after`, to the last of `labels`, in the next."""

    def __init__(
        self, text: str, after: int, labels: Sequence[Label], is_content: Callable[[str], bool]
    ) -> None:
        self._is_content = is_content
        self._rows: list[_Row] = []
        waiting = list(reversed(labels))
        for line in text[after : labels[-1].start].split("\n"):
            row = _Row(after, line, [])
            after += len(line) + 1
            while waiting and waiting[-1].start < after:
                row.labels.append(waiting.pop())
            self._rows.append(row)

    def seam(self) -> Seam:
        rows = self._rows
        if len(rows) == 1 or rows[-1].closes or any(map(str.isalnum, rows[-1].lead)):
            return self._within(len(rows) - 1)
        return self._above(len(rows) - 1)

    def _above(self, top: int) -> Seam:
        """Climb from a row of the block to its title."""
        rows = self._rows
        untitled, is_near = top, True
        for at in range(top - 1, 0, -1):
            row = rows[at]
            if not row.text.strip():
                untitled = at + 1 if is_near else untitled
                is_near = False
            elif row.closes or (not row.labels and self._is_content(row.text)):
                break
            elif row.opens and any(map(str.isalnum, row.lead)) and is_near:
                return self._within(at)
            elif row.labels:
                untitled = at if row.opens and (is_near or self._is_set_off(at)) else untitled
            elif not self._is_title(row.text) or self._is_wrapped(at):
                continue
            elif self._is_set_off(at) or rows[at + 1].opens or self._is_over_block(at, is_near):
                return self._titled(at)
        return Seam(rows[untitled].start, is_set_off=self._is_set_off(untitled))

    def _is_over_block(self, at: int, is_near: bool) -> bool:
        """Whether a title that is not set off belongs to the rows below it all the same."""
        return is_near or self._rows[at - 1].is_heading or bool(self._rows[at + 1].labels)

    def _within(self, at: int) -> Seam:
        """Find a title that runs into its block, perhaps on the line of the block before."""
        row = self._rows[at]
        if self._is_wrapped(at) and self._rows[at - 1].labels:
            return self._above(at)
        first = len(row.labels) - 1
        while first and row.labels[first - 1].role is not Role.CLOSING:
            if (
                _SENTENCE_END.search(self._before(row, first))
                and row.labels[first].role is Role.OPENING
            ):
                break
            if not at and row.labels[first - 1].role is not Role.OPENING:
                break
            first -= 1
        lead, end = self._before(row, first), row.labels[first].start
        starts = [found.end() for found in _SENTENCE_END.finditer(lead)]
        # In "Old Mule. Starfighter, hull 4D" the title ends at the comma.
        if lead.rstrip().endswith(",") and starts:
            starts.pop()
        if starts and self._is_title(lead[starts[-1] :].rstrip(" .:")):
            return Seam(end - len(lead) + starts[-1], is_titled=True)
        if at and not first and self._is_title(lead.rstrip(" .:")):
            return self._titled(at)
        if found := _CAPITALIZED_END.search(lead):
            return Seam(end - len(found[0]), is_titled=True, is_sure=False)
        return Seam(end)

    def _before(self, row: _Row, index: int) -> str:
        start = row.labels[index - 1].end - row.start if index else 0
        return row.text[start : row.labels[index].start - row.start][-_LOOK_BACK:]

    def _titled(self, at: int) -> Seam:
        """Headings above a title go with it."""
        rows = self._rows
        for higher in range(at - 1, 0, -1):
            if rows[higher].is_heading and not rows[higher].labels:
                at = higher
            elif rows[higher].text.strip():
                break
        is_set_off, above = self._is_set_off(at), rows[at - 1]
        # It could as well be the last item of a list, or the second line of a title.
        ends_list = not above.labels and at > 1 and self._is_title(above.text)
        return Seam(rows[at].start, True, is_set_off, is_sure=is_set_off or not ends_list)

    def _is_set_off(self, at: int) -> bool:
        return self._rows[at].is_heading or (at > 1 and not self._rows[at - 1].text.strip())

    def _is_wrapped(self, at: int) -> bool:
        """Whether a row finishes the one above."""
        if not at or self._rows[at].is_heading:
            return False
        above = self._rows[at - 1]
        is_opening = bool(above.labels) and above.labels[-1].role is Role.OPENING
        return is_opening or (not self._rows[at].labels and above.text.endswith(","))

    def _is_title(self, text: str) -> bool:
        is_piece = text.lstrip().startswith("•") or text.count(")") > text.count("(")
        is_field = bool(_FIELD.search(text)) and not text.lstrip().startswith("#")
        return could_be_title(text) and not (is_piece or is_field or self._is_content(text))
