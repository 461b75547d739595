"""A table's log, and the request keys that point into it."""

import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Literal, NamedTuple

from pydantic_core import from_json, to_json

from ..log.entries import Entry
from .database import Write

State = Literal["stands", "waiting", "continued", "undone", "final"]
"""Undo reaches an entry that `stands` or is `waiting`. An undo's own entry is `final`."""

LAST_SEQ = 2**62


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
) -> Generator[Logged, None, None]:
    only = "AND state IN ('stands', 'waiting')" if undoable else ""
    rows = database.execute(
        f"SELECT state, entry FROM events WHERE table_id = ? AND seq > ? AND seq < ? {only}"
        f" ORDER BY seq {'DESC' if newest_first else 'ASC'}",
        (table_id, after, before),
    )
    # An open cursor would keep the connection from seeing later commits.
    with closing(rows):
        yield from (Logged(state, from_json(entry)) for state, entry in rows)


def waiting(database: sqlite3.Connection, table_id: str) -> list[Entry]:
    query = (
        "SELECT entry FROM events INDEXED BY waiting_events"
        " WHERE table_id = ? AND state = 'waiting' ORDER BY seq"
    )
    return [from_json(entry) for (entry,) in database.execute(query, (table_id,))]


def tables_with_prompts(database: sqlite3.Connection) -> list[str]:
    query = "SELECT DISTINCT table_id FROM events INDEXED BY waiting_events WHERE state = 'waiting'"
    return [table_id for (table_id,) in database.execute(query)]


def recall(
    database: sqlite3.Connection, table_id: str, request: bytes
) -> tuple[bytes, Entry] | None:
    """The digest and the entry of the request that first used a key."""
    query = "SELECT digest, seq, unlogged FROM requests WHERE table_id = ? AND request = ?"
    row = database.execute(query, (table_id, request)).fetchone()
    if row is None:
        return None
    digest, seq, unlogged = row
    if unlogged:
        return digest, from_json(unlogged)
    [logged] = between(database, table_id, seq - 1, seq + 1)
    return digest, logged.entry


def all_remembered(database: sqlite3.Connection, table_id: str) -> Iterator[Remembered]:
    query = "SELECT request, digest, seq, unlogged FROM requests WHERE table_id = ?"
    return map(Remembered._make, database.execute(query, (table_id,)))


def append(table_id: str, logged: Logged) -> Write:
    values = (table_id, logged.entry["seq"], logged.state, to_json(logged.entry))
    return "INSERT INTO events VALUES (?, ?, ?, ?)", values


def mark(table_id: str, seq: int, state: State) -> Write:
    return "UPDATE events SET state = ? WHERE table_id = ? AND seq = ?", (state, table_id, seq)


def remember(table_id: str, remembered: Remembered) -> Write:
    return "INSERT INTO requests VALUES (?, ?, ?, ?, ?)", (table_id, *remembered)
