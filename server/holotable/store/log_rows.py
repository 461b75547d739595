"""A table's log, and the request keys that point into it."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from pydantic_core import from_json, to_json

from holotable_rules import Refusal

from ..limits import BATCH_BYTES
from ..log.entries import Entry, can_be_undone
from . import image_rows
from .database import Write, inserts
from .image_rows import Trail

State = Literal["stands", "waiting", "continued", "undone", "final"]
"""Undo reaches an entry that `stands` or is `waiting`. An undo's own entry is `final`."""

LAST_SEQ = 2**62
_PAGE_ROWS = 256
_PAGE_IMAGES = 16


class Logged(NamedTuple):
    state: State
    entry: Entry


class Remembered(NamedTuple):
    """A request key, with a digest of the request that first used it."""

    request: bytes
    digest: bytes
    seq: int
    unlogged: bytes | None
    """The entry of a request that changed nothing and so is not in the log."""


def last_seq(database: sqlite3.Connection, table_id: str) -> int:
    query = "SELECT max(seq) FROM events WHERE table_id = ?"
    return database.execute(query, (table_id,)).fetchone()[0] or 0


def between(
    database: sqlite3.Connection,
    table_id: str,
    after: int = 0,
    before: int = LAST_SEQ,
    *,
    newest_first: bool = False,
    undoable: bool = False,
) -> Iterator[Logged]:
    """Read a page at a time, so that a caller who pauses holds no read transaction."""
    only = "AND state IN ('stands', 'waiting')" if undoable else ""
    order = "ORDER BY seq DESC" if newest_first else "ORDER BY seq"
    # A page comes as one row. A thread that lets go of the interpreter for an instant at every
    # row is never made to hand it over, and so starves the loop.
    query = f"""
        WITH near AS (
            SELECT rowid AS id, seq, length(entry) AS size FROM events
            WHERE table_id = ? AND seq > ? AND seq < ? {only} {order} LIMIT ?
        ), sized AS (SELECT id, sum(size) OVER ({order}) - size AS ahead FROM near)
        SELECT group_concat('[' || seq || ',"' || state || '",' || entry || ']') FROM events
        WHERE rowid IN (SELECT id FROM sized WHERE ahead < {BATCH_BYTES})
    """
    # Many callers want only the first few.
    limit = 2
    while page := _page(database.execute(query, (table_id, after, before, limit)), newest_first):
        lacking = {seq for seq, _, entry in page if image_rows.lacks_images(entry)}
        images = image_rows.read(database, table_id, lacking) if lacking else {}
        if len(images) < len(lacking):
            raise Refusal("not_found", "That table no longer exists.")
        last = page[-1][0]
        after, before = (after, last) if newest_first else (last, before)
        limit = min(limit * 4, _PAGE_ROWS)
        while page:
            seq, state, entry = page.pop(0)
            if seq in images:
                image_rows.put_back(entry, images.pop(seq))
            yield Logged(state, entry)


def _page(found: sqlite3.Cursor, newest_first: bool) -> list[tuple[int, State, Any]]:
    [(rows,)] = found
    page, images = [], 0
    for seq, state, entry in sorted(from_json(f"[{rows or ''}]"), reverse=newest_first):
        page.append((seq, state, entry))
        if (images := images + image_rows.lacks_images(entry)) == _PAGE_IMAGES:
            break
    return page


def entry_at(database: sqlite3.Connection, table_id: str, seq: int) -> Entry | None:
    return next((one.entry for one in between(database, table_id, seq - 1, seq + 1)), None)


def latest_sheet(
    database: sqlite3.Connection, table_id: str, method: str, combatant: str
) -> Entry | None:
    """The newest entry that still stands in which this method changed this combatant's sheet."""
    # SQLite sifts the text, so that a long log is not parsed.
    query = (
        "SELECT seq FROM events WHERE table_id = ? AND seq < ? AND state = 'stands'"
        " AND instr(entry, ?) AND instr(entry, ?) ORDER BY seq DESC LIMIT 1"
    )
    marks = b'"method":' + to_json(method), b'"id":' + to_json(combatant)
    before = LAST_SEQ
    while row := database.execute(query, (table_id, before, *marks)).fetchone():
        entry = entry_at(database, table_id, before := row[0])
        images = entry["delta"]["combatants"].get(combatant) if entry else None
        if images and "sheet" in (images[1] or ()):
            return entry
    return None


def waiting(database: sqlite3.Connection, table_id: str) -> list[Entry]:
    query = (
        "SELECT seq FROM events INDEXED BY waiting_events"
        " WHERE table_id = ? AND state = 'waiting' ORDER BY seq"
    )
    seqs = database.execute(query, (table_id,)).fetchall()
    return [entry for (seq,) in seqs if (entry := entry_at(database, table_id, seq))]


def tables_with_prompts(database: sqlite3.Connection) -> list[str]:
    query = "SELECT DISTINCT table_id FROM events INDEXED BY waiting_events WHERE state = 'waiting'"
    return [table_id for (table_id,) in database.execute(query)]


def recall(database: sqlite3.Connection, table_id: str, request: bytes) -> Remembered | None:
    query = "SELECT request, digest, seq, unlogged FROM requests WHERE table_id = ? AND request = ?"
    row = database.execute(query, (table_id, request)).fetchone()
    return Remembered(*row) if row else None


def all_remembered(database: sqlite3.Connection, table_id: str) -> Iterator[Remembered]:
    query = (
        "SELECT request, digest, seq, unlogged FROM requests WHERE table_id = ? AND request > ?"
        f" ORDER BY request LIMIT {_PAGE_ROWS}"
    )
    last = b""
    while page := database.execute(query, (table_id, last)).fetchall():
        yield from map(Remembered._make, page)
        last = page[-1][0]


def append(table_id: str, entries: Iterable[Entry], trail: Trail) -> tuple[list[Write], Trail]:
    """The writes that add entries and mark those that they end, and the trail once committed."""
    events, images, marks = [], [], []
    for entry in entries:
        state = "waiting" if "prompts" in entry else "stands" if can_be_undone(entry) else "final"
        bare, text = image_rows.take_out(entry)
        events.append((table_id, entry["seq"], state, to_json(bare)))
        if text:
            whole, patch, trail = image_rows.pack(text, trail)
            images.append((table_id, entry["seq"], whole, patch))
        if "earlier" in entry:
            marks += [_mark(table_id, seq, "continued") for seq in entry["earlier"][-1:]]
        if "undoes" in entry:
            marks += [_mark(table_id, seq, "undone") for seq in entry["undoes"]["seqs"]]
    return [*inserts("events", events), *inserts("images", images), *marks], trail


def _mark(table_id: str, seq: int, state: State) -> Write:
    return "UPDATE events SET state = ? WHERE table_id = ? AND seq = ?", (state, table_id, seq)


def remember(table_id: str, keys: Iterable[Remembered]) -> list[Write]:
    return inserts("requests", [(table_id, *one) for one in keys])
