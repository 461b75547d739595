"""Rewriting the rarer layouts so that each figure follows its label."""

import re
from collections.abc import Iterator

from ....limits import MAX_NAME
from ....reading.markup import plain_text
from ...skills import ATTRIBUTES, known_name
from .labels import CHARACTER, VEHICLE
from .tokens import DICE, outline, pattern

_ATTRIBUTE = "|".join(f"{name}|{name[:4]}|{name[:3]}" for name in ATTRIBUTES)
_BRACKETED_CODE = pattern(rf"\b({'|'.join(ATTRIBUTES)}) \((\d{{1,2}}d(?:\+\d)?)\)")
_CODE_FIRST = pattern(rf"({DICE}) ([^\W\d][a-z /]{{1,40}}?)(?= ?[,;•]| \d|\.?$)")
_CODES_FIRST = pattern(rf"[ •]*{DICE} (?:{_ATTRIBUTE})\b(?:[,; •]+{DICE} [a-z /]{{2,40}}?)*\.?")
_LIST_LABEL = pattern(
    r"(?m)(?:^|(?<=[.•] ))((?:force )?(?:skills|powers)(?: known)?|equipment|gear|weapons) ?(?=\0)"
    r"(\0++)(?=\.?$|\. )"
)
_FIGURE = pattern(rf"\+?{DICE}|\d{{1,7}}|\d{{1,3}},\d{{3}}|y|n|yes|no")
_LISTS = ("skills", "powers", "abilities", "gear", "fittings", "story", "weapons", "sensors")


def block_text(pasted: str) -> str:
    text = _BRACKETED_CODE.sub(r"\1 \2", plain_text(pasted))
    rows = _under_labels(_upright(_lists_opened(text).split("\n")))
    text = "\n".join(_CODE_FIRST.sub(r"\2 \1", x) if _CODES_FIRST.fullmatch(x) else x for x in rows)
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n")


def _lists_opened(text: str) -> str:
    """Write "Equipment (knife, rope)" as "Equipment: knife, rope"."""
    parts, at = [], 0
    for found in _LIST_LABEL.finditer(outline(text)):
        parts += [text[at : found.end(1)], ": ", text[found.start(2) + 1 : found.end(2) - 1]]
        at = found.end(2)
    return "".join([*parts, text[at:]])


def _upright(rows: list[str]) -> list[str]:
    """Pair a row of attribute names with the row of codes under it, or else over it."""
    for index, row in enumerate(rows):
        names = re.findall(r"\w+", row)
        if len(names) < 2 or not all(known_name(name) in ATTRIBUTES for name in names):
            continue
        near = [at for at in (index + 1, index - 1) if 0 <= at < len(rows)]
        # Where rows of names and codes take turns, the one above is used up unless codes lead.
        for at in reversed(near):
            codes = re.findall(r"[^\s,:•]+", rows[at])
            if len(codes) == len(names) and (at > index or all(map(_FIGURE.fullmatch, codes))):
                paired = ", ".join(map(" ".join, zip(names, codes, strict=True)))
                rows[min(at, index)], rows[max(at, index)] = paired, ""
                break
    return rows


def _under_labels(rows: list[str]) -> list[str]:
    """Turn the boxes of a web sheet, "7" over "Move", into "Move: 7"."""
    gone: set[int] = set()
    for run in _alternating(rows):
        figures, labels = run[::2], run[1::2]
        # Skills alone prove nothing: the row above the first figure may be one that is made up.
        if len(figures) == len(labels) and any(_is_label(rows[at]) for at in labels):
            for figure, label in zip(figures, labels, strict=True):
                rows[figure] = f"{rows[label].rstrip(':')}: {rows[figure].strip()}"
            gone.update(labels)
    return [row for at, row in enumerate(rows) if at not in gone]


def _alternating(rows: list[str]) -> Iterator[list[int]]:
    """Each run of rows that are a figure and a label in turn, if no label is above it."""
    run: list[int] = []
    above = ""
    for at, row in enumerate(rows):
        if not row:
            continue
        if len(run) % 2 and (_is_label(row) or known_name(row)):
            run.append(at)
        elif len(run) % 2 == 0 and _FIGURE.fullmatch(row.strip(" •#")):
            if run or not (above.endswith(":") or _is_label(above) or known_name(above)):
                run.append(at)
        elif run:
            yield run
            run = []
        above = row[:MAX_NAME]
    yield run


def _is_label(row: str) -> bool:
    """Whether a row is only the label of one figure."""
    words = row.strip(" •#:")
    return len(words) < MAX_NAME // 5 and any(
        mark.start == 0 and mark.label == words and mark.key not in _LISTS
        for labels in (CHARACTER, VEHICLE)
        for mark in labels.find(f"{words}: 1D")
    )
