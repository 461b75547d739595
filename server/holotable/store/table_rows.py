"""A table's present state: a row for the table, and for each combatant and each sheet."""

import sqlite3
from collections.abc import Collection, Iterator
from typing import NamedTuple

from pydantic_core import from_json, to_json

from holotable_rules.model import Json
from holotable_rules.state.changes import Delta

from .database import Write, inserts
from .sweeper import condemn

_OR_UPDATE = (
    "ON CONFLICT (table_id, id) DO UPDATE SET name = excluded.name, kind = excluded.kind,"
    " hidden = excluded.hidden, status = excluded.status"
)
_OR_UPDATE_SHEET = "ON CONFLICT (table_id, id) DO UPDATE SET sheet = excluded.sheet"
_APART = ("rules", "homebrew")
"""These seldom change, so each has a column that a turn does not rewrite."""


class StoredTable(NamedTuple):
    game: str
    image: Json
    acked: int | None


def read_table(database: sqlite3.Connection, table_id: str) -> StoredTable | None:
    query = "SELECT game, rules, homebrew, state, acked FROM tables WHERE id = ?"
    row = database.execute(query, (table_id,)).fetchone()
    if row is None:
        return None
    game, *parts, state, acked = row
    image = from_json(state) | dict(zip(_APART, map(from_json, parts), strict=True))
    return StoredTable(game, image, acked)


def read_combatants(database: sqlite3.Connection, table_id: str) -> Iterator[Json]:
    query = (
        "SELECT id, name, kind, hidden, status FROM combatants WHERE table_id = ? ORDER BY rowid"
    )
    sheet_of = "SELECT sheet FROM sheets WHERE table_id = ? AND id = ?"
    for key, name, kind, hidden, status in database.execute(query, (table_id,)).fetchall():
        [(sheet,)] = database.execute(sheet_of, (table_id, key))
        heading = {"id": key, "name": name, "kind": kind, "hidden": bool(hidden)}
        yield heading | {"sheet": from_json(sheet), "status": from_json(status)}


def list_tables(database: sqlite3.Connection) -> list[Json]:
    """Oldest first."""
    rows = database.execute(
        "SELECT id, game, state, (SELECT max(seq) FROM events WHERE table_id = tables.id)"
        " FROM tables ORDER BY rowid"
    )
    return [
        {"id": key, "name": from_json(state)["name"], "game": game, "seq": seq or 0}
        for key, game, state, seq in rows
    ]


def games_played(database: sqlite3.Connection) -> set[str]:
    return {game for (game,) in database.execute("SELECT DISTINCT game FROM tables")}


def create(table_id: str, game: str, image: Json) -> Write:
    values = (table_id, game, *(to_json(image[part]) for part in _APART), _state(image))
    return "INSERT INTO tables (id, game, rules, homebrew, state) VALUES (?, ?, ?, ?, ?)", values


def put(table_id: str, images: Collection[Json]) -> list[Write]:
    """Add or replace combatants. One whose image has no sheet keeps the stored one."""
    rows = [
        (table_id, one["id"], one["name"], one["kind"], one["hidden"], to_json(one["status"]))
        for one in images
    ]
    sheets = [(table_id, one["id"], to_json(one["sheet"])) for one in images if "sheet" in one]
    return inserts("combatants", rows, _OR_UPDATE) + inserts("sheets", sheets, _OR_UPDATE_SHEET)


def update(table_id: str, delta: Delta) -> Iterator[Write]:
    yield from put(table_id, [image for _, image in delta["combatants"].values() if image])
    for key, (_, image) in delta["combatants"].items():
        if image is None:
            for rows in ("combatants", "sheets"):
                yield f"DELETE FROM {rows} WHERE table_id = ? AND id = ?", (table_id, key)
    if delta["table"]:
        image = delta["table"][1]
        yield "UPDATE tables SET state = ? WHERE id = ?", (_state(image), table_id)
        for part in filter(image.__contains__, _APART):
            yield f"UPDATE tables SET {part} = ? WHERE id = ?", (to_json(image[part]), table_id)


def acknowledge(table_id: str, seq: int) -> Write:
    return "UPDATE tables SET acked = ? WHERE id = ?", (seq, table_id)


def delete(table_id: str) -> Iterator[Write]:
    """Enough for the table to vanish. The rest is left to the `Sweeper`."""
    yield "DELETE FROM tables WHERE id = ?", (table_id,)
    yield "DELETE FROM keys WHERE table_id = ?", (table_id,)
    yield condemn(table_id)


def _state(image: Json) -> bytes:
    return to_json({field: value for field, value in image.items() if field not in _APART})
