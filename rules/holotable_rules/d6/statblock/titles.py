"""The name, from the lines above a block's first label."""

import re

from .draft import Draft, scale_in
from .tokens import CODE, has_mechanics, outline, pattern, tidy

_MAX_WORDS = 12
_NO_NAME = pattern(rf"\w: +\S|.{CODE}|\+\d")
_QUOTED = re.compile(r"[\"“„'‘]([^\"“”]+)[\"”“'’]")
_SCALE = pattern(r"[.,:] (character|speeder|walker|starfighter|capital)(?:[ -]scale)?$")


def read_title(draft: Draft, head: str, has_type: bool) -> None:
    """The name is the nearest line that could be one, so a title above it changes nothing."""
    rows = [row for row in head.split("\n") if any(map(str.isalnum, row))]
    runs_in = bool(tidy(head.rpartition("\n")[2]))
    names = [row for row in rows if _could_be_name(row)]
    name = rows[-1] if runs_in and rows else next(reversed(names), None)
    if draft.name:
        name = None
    elif name and not (has_type or runs_in) and _is_subtitle(names):
        draft.put("type", tidy(name), name)
        draft.estimate(f'"{tidy(name)}" is read as the type, and the heading above as the name')
        name, has_type = names[-2], True
    for row in rows:
        if row is not name and has_mechanics(row):
            draft.skip(row, "it stands above the block")
    if name:
        _read_name(draft, tidy(name), has_type)


def _could_be_name(row: str) -> bool:
    words = len(row.split())
    is_sentence = words > _MAX_WORDS // 2 and row.endswith((".", "!", "?"))
    return words <= _MAX_WORDS and not is_sentence and not _NO_NAME.search(row)


def _is_subtitle(names: list[str]) -> bool:
    return [row.lstrip().startswith("#") for row in names[-2:]] == [True, False]


def _read_name(draft: Draft, line: str, has_type: bool) -> None:
    if scale := _SCALE.search(line):
        draft.put("scale", scale_in(scale[1]), line)
        line = line[: scale.start()]
    if has_mechanics(line[1:]):
        draft.skip(line, "it is read as the name")
    dash = outline(line).find(" - ")
    if dash > 0 and not has_type:
        draft.put("type", tidy(line[dash + 3 :]), line)
        line = line[:dash]
    quoted = _QUOTED.fullmatch(line)
    draft.name = tidy(quoted[1] if quoted else line)
