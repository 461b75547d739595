"""The table images in a log's entries, each stored as a patch against those of the one before."""

import sqlite3
from collections.abc import Collection
from contextlib import closing
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from holotable_rules.model import Json

from .patches import patch_from, patched


class Trail(NamedTuple):
    """What the next images are patched against. After an empty trail they are stored whole."""

    text: str = ""
    patch_bytes: int = 0
    """Stored since the last whole images."""


class Packed(NamedTuple):
    whole: bool
    patch: bytes
    trail: Trail


def take_out(entry: Any) -> tuple[Json, str | None]:
    """An entry with nulls in place of its table images and their hidden ids, and those as text."""
    names = [name for name in ("delta", "own_delta") if name in entry and entry[name]["table"]]
    if not names:
        return entry, None
    images = {name: {part: entry[name][part] for part in ("table", "hidden")} for name in names}
    bare = {name: entry[name] | dict.fromkeys(images[name]) for name in names}
    return entry | bare, to_json(images).decode()


def lacks_images(entry: Json) -> bool:
    """Never so for a row of format 1, which holds its own."""
    return entry["delta"]["table"] is None or entry.get("own_delta", {}).get("table", ()) is None


def put_back(entry: Json, text: str) -> None:
    for name, images in from_json(text).items():
        entry[name] |= images


def pack(text: str, trail: Trail) -> Packed:
    patch = to_json(patch_from(trail.text, text))
    spent = trail.patch_bytes + len(patch)
    # Whole again once the patches outweigh it, so that no entry takes long to read.
    if not trail.text or spent > len(text):
        return Packed(True, to_json([text]), Trail(text))
    return Packed(False, patch, Trail(text, spent))


def read(database: sqlite3.Connection, table_id: str, seqs: Collection[int]) -> dict[int, str]:
    """The text of these entries' images."""
    query = (
        "SELECT seq, patch FROM images WHERE table_id = :table AND seq <= :last AND seq >="
        " (SELECT max(seq) FROM images WHERE table_id = :table AND seq <= :first AND whole)"
        " ORDER BY seq"
    )
    span = {"table": table_id, "first": min(seqs), "last": max(seqs)}
    texts = {}
    pieces: list[str] = []
    with closing(database.execute(query, span)) as rows:
        for seq, patch in rows:
            pieces = patched(pieces, from_json(patch))
            if seq in seqs:
                texts[seq] = ",".join(pieces)
    return texts
