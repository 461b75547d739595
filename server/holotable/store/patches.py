"""One JSON text as a patch against another. Patching the text keeps key order and number types."""

from itertools import pairwise

Patch = list[str | list[int]]
"""New text, and `[start, end]` runs of the old text's comma-separated pieces."""


def patch_from(old: str, new: str) -> Patch:
    known, pieces = old.split(","), new.split(",")
    # One piece is often common, such as a slot's state. With its neighbour it marks a place.
    places = {pair: place for place, pair in enumerate(pairwise(known))}
    patch: Patch = []
    at = written = 0
    while at + 1 < len(pieces):
        start = places.get((pieces[at], pieces[at + 1]))
        if start is None:
            at += 1
            continue
        if written < at:
            patch.append(",".join(pieces[written:at]))
        end = start
        while at < len(pieces) and end < len(known) and pieces[at] == known[end]:
            at, end = at + 1, end + 1
        patch.append([start, end])
        written = at
    if written < len(pieces):
        patch.append(",".join(pieces[written:]))
    return patch


def patched(known: list[str], patch: Patch) -> list[str]:
    """From the old text's pieces to the new one's."""
    pieces: list[str] = []
    for part in patch:
        pieces += part.split(",") if isinstance(part, str) else known[part[0] : part[1]]
    return pieces
