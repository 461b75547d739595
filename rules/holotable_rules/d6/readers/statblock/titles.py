"""The name, from the lines above a block's first label."""

import re

from ....reading.seams import could_be_title
from ...skills import ATTRIBUTES
from .draft import Draft, scale_in
from .tokens import CODE, has_mechanics, outline, pattern, tidy

_RATED = pattern(rf"\w:? {CODE}|\+\d|\b(?:{'|'.join(ATTRIBUTES)}):? \d")
_LABELLED = pattern(r"\w: +\S")
_QUOTED = re.compile(r"[\"“„'‘]([^\"“”]+)[\"”“'’]")
_SCALE = pattern(r"[.,:] (character|speeder|walker|starfighter|capital)(?:[ -]scale)?$")


def read_title(draft: Draft, head: str) -> None:
    """The name is the nearest line that could be one, so a title above it changes nothing."""
    rows = head.split("\n")
    names = [] if draft.name else _names(rows, draft.craft)
    used = names[-1:]
    if "type" not in draft.sheet and _is_subtitle(rows, names):
        subtitle, used = tidy(rows[names[-1]]), names[-2:]
        draft.put("type", subtitle, subtitle)
        draft.estimate(f'"{subtitle}" is read as the type, and the heading above as the name')
    _report_unused(draft, [row for at, row in enumerate(rows) if at not in used])
    if used:
        _read_name(draft, tidy(rows[used[0]]))
        if len(names) > 1 and any(map(_is_prose, rows[used[-1] + 1 :])):
            draft.estimate(f'"{draft.name}" is the nearest heading, and is taken for the name')
    elif not draft.name and not draft.craft and draft.species:
        draft.name = draft.species
        draft.estimate(f'No name is given: "{draft.name}" is used')


def _report_unused(draft: Draft, rows: list[str]) -> None:
    """Only a title is passed over in silence."""
    prose = []
    for row in rows:
        if has_mechanics(row) or _RATED.search(row) or tidy(row).isdigit():
            draft.skip(row, "it stands above the block")
        elif _is_prose(row):
            prose.append(row)
    if prose:
        more = f", with {len(prose) - 1} more such" if prose[1:] else ""
        draft.skip(prose[0], f"it stands above the block{more}")


def _is_prose(row: str) -> bool:
    return any(map(str.isalpha, row)) and not could_be_title(row)


def _names(rows: list[str], craft: str | None) -> list[int]:
    """The rows that could be the name."""
    if any(map(str.isalnum, rows[-1])):
        return [len(rows) - 1]  # It runs into the first label.
    names = [at for at, row in enumerate(rows) if _could_be_name(row)]
    plain = [at for at in names if not _LABELLED.search(rows[at])]
    if not craft:
        # "Source: a handout" is no name, but "Kessa: Smuggler" will do if there is no other.
        return plain or names
    # The Craft line names a vehicle, unless a line above it clearly does.
    words = set(craft.lower().split())
    return [
        at
        for at in plain
        if not _is_set_off(rows, at)
        or _is_heading(rows[at])
        or words & set(rows[at].lower().split())
    ]


def _could_be_name(row: str) -> bool:
    return could_be_title(row) and not _RATED.search(row)


def _is_heading(row: str) -> bool:
    return row.lstrip().startswith("#")


def _is_subtitle(rows: list[str], names: list[int]) -> bool:
    """Whether the last name belongs with a heading above it, more than with the block below."""
    if [_is_heading(rows[at]) for at in names[-2:]] != [True, False]:
        return False
    return bool(rows[names[-1] - 1]) or _is_set_off(rows, names[-1])


def _is_set_off(rows: list[str], at: int) -> bool:
    """Whether an empty line follows. The last row is only what leads up to the first label."""
    return at + 2 < len(rows) and not rows[at + 1]


def _read_name(draft: Draft, line: str) -> None:
    scale = _SCALE.search(line)
    # Under "Scale: Starfighter", the last word of "A.R.C. Starfighter" is part of the name.
    if scale and ("scale" not in draft.sheet or line.lower().endswith("scale")):
        draft.put("scale", scale_in(scale[1]), line)
        line = line[: scale.start()]
    if _RATED.search(line):
        draft.skip(line, "it is read as the name")
    dash = outline(line).find(" - ")
    if dash > 0 and "type" not in draft.sheet:
        draft.put("type", tidy(line[dash + 3 :]), line)
        line = line[:dash]
    quoted = _QUOTED.fullmatch(line)
    draft.name = tidy(quoted[1] if quoted else line)
