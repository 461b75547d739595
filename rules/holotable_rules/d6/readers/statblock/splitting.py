"""Parting a text into its blocks, by the labels that a block has only once."""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from ....limits import MAX_NAME
from ....reading.blocks import Block
from ....reading.markup import FOOTNOTES
from ....reading.seams import Gap, Label, Role, Seam
from ...skills import ATTRIBUTES
from .labels import CHARACTER, VEHICLE, Mark
from .layouts import block_text
from .skill_names import rulebook_name
from .tokens import DICE, has_mechanics, pattern, tidy

_PERSON = ("all", *ATTRIBUTES)
_VEHICLE = ("craft", "crew_skills", "maneuverability", "hull")
"""Both are in the order in which books print them."""
_OPENING = ("name", "type", "craft", "player", "species")
_ABOVE_HULL = ("fact", "scale", "skill", "crew", "speed_code", "space", "move", "shields")
_BELOW_ATTRIBUTES = ("gear", "fittings", "armor", "abilities", "powers", "orneriness")
_NEAR = 600
"""Characters from one figure of a block to the next."""
_MAX_AHEAD = 60
_CODE_FOLLOWS = pattern(rf"\s{{0,20}}(?:\+?{DICE}|[oi]d\b|\+\d|0\b)")


@dataclass
class _Found:
    """A block as far as it is known."""

    start: int
    last: int
    """The index of its latest figure."""
    is_vehicle: bool
    keys: set[str]


def split_blocks(pasted: str) -> list[Block]:
    text = block_text(pasted)
    seams = _Splitter(text).seams()
    blocks = []
    for top, bottom in pairwise([Seam(0), *seams, Seam(len(text))]):
        doubts = tuple(
            f'It is not clear where one block ends: the next is taken to start at "{opening}"'
            for seam in (top, bottom)
            if not seam.is_sure
            and (opening := tidy(text[seam.at : seam.at + MAX_NAME // 5].partition("\n")[0]))
        )
        blocks.append(Block(text[top.at : bottom.at].strip("\n"), doubts))
    return blocks


def is_vehicle(text: str) -> bool | None:
    """What kind of block a text is. None if it is neither."""
    return _Splitter(text).first_kind()


def _is_content(line: str) -> bool:
    return has_mechanics(line) or bool(rulebook_name(line[:MAX_NAME]))


class _Splitter:
    def __init__(self, text: str) -> None:
        self._text = FOOTNOTES.sub(lambda found: "•" * len(found[0]), text)
        marks: list[Mark] = []
        both = [*CHARACTER.find(self._text), *VEHICLE.find(self._text)]
        for mark in sorted(both, key=lambda one: (one.start, -one.end)):
            if not marks or mark.start >= marks[-1].end:
                marks.append(mark)
        self._marks = marks
        self._figures = [at for at, mark in enumerate(marks) if self._is_figure(mark)]

    def _is_figure(self, mark: Mark) -> bool:
        if mark.key in ("hull", "maneuverability"):
            return self._is_rated(mark) or (mark.opens and mark.label.lower() != "body")
        return mark.key in _PERSON or mark.key in _VEHICLE

    def _is_rated(self, mark: Mark) -> bool:
        return bool(_CODE_FOLLOWS.match(self._text, mark.end))

    def first_kind(self) -> bool | None:
        first = self._first()
        return None if first is None else self._mark(first).key in _VEHICLE

    def seams(self) -> list[Seam]:
        if (first := self._first()) is None:
            return []
        seams: list[Seam] = []
        block = self._opened(first, 0)
        for index in range(first + 1, len(self._figures)):
            mark = self._mark(index)
            if block.is_vehicle and mark.key in _PERSON and self._is_crew(block, index):
                continue
            if seam := self._seam(block, index):
                seams += [*self._figureless(block, seam.at), seam]
                block = self._opened(index, seam.at)
            elif (mark.key in _VEHICLE) == block.is_vehicle and mark.key not in block.keys:
                block.keys.add(mark.key)
                block.last = self._figures[index]
        return seams + self._figureless(block, len(self._text))

    def _mark(self, index: int) -> Mark:
        return self._marks[self._figures[index]]

    def _opened(self, index: int, start: int) -> _Found:
        key = self._mark(index).key
        return _Found(start, self._figures[index], key in _VEHICLE, {key})

    def _first(self) -> int | None:
        """The first figure that is sure to be a block's, or else the first that could be."""
        indexes = range(len(self._figures))
        sure = (at for at in indexes if self._leads(at) or self._stands_alone(at))
        possible = (at for at in indexes if self._mark(at).key in _PERSON)
        hulls = (at for at in indexes if self._mark(at).key == "hull")
        return next((at for found in (sure, possible, hulls) for at in found), None)

    def _stands_alone(self, index: int) -> bool:
        mark = self._mark(index)
        is_hull = mark.key == "hull" and mark.label.lower() != "body" and self._is_rated(mark)
        return mark.opens and (is_hull or mark.key in _PERSON)

    def _leads(self, index: int) -> bool:
        """Whether more figures follow as in a block. Prose mentions one at a time."""
        mark = self._mark(index)
        if mark.key == "all":
            return "other" not in mark.label.lower()
        order = _VEHICLE if mark.key in _VEHICLE else _PERSON
        # A droid brain's attributes stand between the craft's name and its hull.
        reach = len(_PERSON) + 1 if order is _VEHICLE else 1
        for ahead in range(index + 1, min(index + 1 + reach, len(self._figures))):
            if (other := self._mark(ahead)).key in order:
                between = self._marks[self._figures[index] + 1 : self._figures[ahead]]
                is_near = other.start - mark.end < _NEAR or mark.opens or mark.label.isupper()
                if any(one.key == "name" for one in between) and mark.key != "craft":
                    return False
                return is_near and order.index(other.key) > order.index(mark.key)
        return False

    def _is_crew(self, block: _Found, index: int) -> bool:
        """Whether an attribute rates a vehicle's crew or its droid brain."""
        at = self._figures[index]
        before = self._marks[at - 1]
        on_its_line = "\n" not in self._text[before.end : self._marks[at].start].lstrip()
        if before.key in ("crew", "crew_skills") and on_its_line:
            return True
        ahead = (self._mark(one).key for one in range(index, len(self._figures)))
        following = next((key for key in islice(ahead, _MAX_AHEAD) if key in _VEHICLE), "craft")
        return following != "craft" and not block.keys & {"hull", following}

    def _seam(self, block: _Found, index: int) -> Seam | None:
        """Where another block starts, if this figure is the first of one."""
        mark, at = self._mark(index), self._figures[index]
        same_kind = (mark.key in _VEHICLE) == block.is_vehicle
        is_repeated = mark.key in block.keys
        leads = self._leads(index)
        if not same_kind or is_repeated:
            if leads or (is_repeated and mark.label.lower() == "craft" and mark.opens):
                return self._gap(block.last, at).seam()
            if not self._stands_alone(index) and not self._is_retitled(at):
                return None
            seam = self._gap(self._figures[index - 1], at).seam()
            is_whole = seam.is_set_off or self._is_ended(block, at) or not same_kind
            return seam if seam.is_titled and is_whole and self._has_body(at, seam) else None
        if mark.key in ("all", "craft") and leads:
            seam = self._gap(block.last, at).seam()
            is_whole = "hull" in block.keys or len(block.keys) > len(ATTRIBUTES) // 2
            return seam if is_whole or (seam.is_titled and not block.is_vehicle) else None
        if block.is_vehicle or not (self._is_ended(block, at) or "all" in block.keys):
            return None
        seam = self._gap(block.last, at).seam()
        is_apart = seam.is_set_off or (self._is_ended(block, at) and self._has_move(at))
        return seam if seam.is_titled and is_apart and self._has_body(at, seam) else None

    def _is_retitled(self, at: int) -> bool:
        """Whether an attribute follows "Clerk:" or a type, as the first of a one-line block."""
        mark = self._marks[at]
        follows = self._text[max(mark.start - 2, 0) : mark.start] == ": "
        return mark.key in _PERSON and (follows or self._marks[at - 1].key in _OPENING)

    def _has_body(self, at: int, seam: Seam) -> bool:
        """An ability such as "Web: Strength 5D" has a title and a figure, but is no block."""
        on_own_line = self._marks[at].opens and "\n" in self._text[seam.at : self._marks[at].start]
        return on_own_line or (self._has_move(at) and self._had_move(at))

    def _is_ended(self, block: _Found, at: int) -> bool:
        between = self._marks[max(block.last + 1, at - _MAX_AHEAD) : at]
        return any(mark.key in ("move", "gear", "story") for mark in between)

    def _has_move(self, at: int) -> bool:
        return self._finds_move(self._marks[at + 1 : at + _MAX_AHEAD])

    def _had_move(self, at: int) -> bool:
        return self._finds_move(self._marks[max(at - _MAX_AHEAD, 0) : at][::-1])

    def _finds_move(self, marks: list[Mark]) -> bool:
        keys = (one.key for one in marks if one.key in ("move", "all", "dexterity", "craft"))
        return next(keys, None) == "move"

    def _figureless(self, block: _Found, end: int) -> list[Seam]:
        """A titled block whose attributes cannot be read must not pass for the end of this one."""
        seams, last = [], None
        for at in range(block.last + 1, len(self._marks)):
            mark = self._marks[at]
            if mark.start >= end or block.is_vehicle:
                break
            if mark.key != "move" or not (mark.opens and mark.has_colon):
                continue
            if last is not None:
                gap = self._text[self._marks[last].end : mark.start]
                titles = re.finditer(r"\n\n(?=[^\n:•]{1,80}\n)|\n(?=# )", gap)
                starts = (self._marks[last].end + found.end() for found in titles)
                labelled = {one.start for one in self._marks[last:at]}
                free = (one for one in starts if not labelled & {one, one + len("# ")})
                if (start := next(free, None)) is not None:
                    seams.append(Seam(start))
            last = at
        return seams

    def _gap(self, last: int, at: int) -> Gap:
        first = self._marks[at]
        labels = [
            Label(mark.start, mark.end, _role(mark, first))
            for mark in self._marks[max(last + 1, at - _MAX_AHEAD) : at + 1]
        ]
        after = self._marks[max(last, at - _MAX_AHEAD - 1)].end
        return Gap(self._text, after, labels, _is_content)


def _role(mark: Mark, first: Mark) -> Role:
    """What a label can be to the block whose first figure is `first`."""
    if mark.key in _OPENING:
        return Role.OPENING
    if mark is first:
        return Role.EITHER
    if first.key == "craft":
        may_lead = mark.key in ("fact", "story")
    elif first.key in _VEHICLE:
        may_lead = mark.key in (*_ABOVE_HULL, "story")
    else:
        may_lead = mark.key in CHARACTER.keys and mark.key not in (*_BELOW_ATTRIBUTES, *_PERSON)
    return Role.EITHER if may_lead else Role.CLOSING
