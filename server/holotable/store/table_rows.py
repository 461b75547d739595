"""A table's present state: one row for the table and one for each combatant."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from pydantic_core import from_json, to_json

from holotable_rules.model import Json
from holotable_rules.state.changes import Delta

from .database import Write


class StoredTable(NamedTuple):
    game: str
    image: Json
    combatants: dict[str, Json]
    acked: int | None


def read_table(database: sqlite3.Connection, table_id: str) -> StoredTable | None:
    query = "SELECT game, rules, state, acked FROM tables WHERE id = ?"
    row = database.execute(query, (table_id,)).fetchone()
    if row is None:
        return None
    game, rules, state, acked = row
    query = (
        "SELECT id, name, kind, hidden, sheet, status FROM combatants"
        " WHERE table_id = ? ORDER BY rowid"
    )
    combatants = {
        key: {"id": key, "name": name, "kind": kind, "hidden": bool(hidden)}
        | {"sheet": from_json(sheet), "status": from_json(status)}
        for key, name, kind, hidden, sheet, status in database.execute(query, (table_id,))
    }
    return StoredTable(game, {**from_json(state), "rules": from_json(rules)}, combatants, acked)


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


def create(table_id: str, table: StoredTable) -> Iterator[Write]:
    values = (table_id, table.game, to_json(table.image["rules"]), _state(table.image))
    yield "INSERT INTO tables (id, game, rules, state) VALUES (?, ?, ?, ?)", values
    for image in table.combatants.values():
        yield _put(table_id, image)


def update(table_id: str, delta: Delta) -> Iterator[Write]:
    for key, (_, image) in delta["combatants"].items():
        if image is None:
            yield "DELETE FROM combatants WHERE table_id = ? AND id = ?", (table_id, key)
        elif "sheet" in image:
            yield _put(table_id, image)
        else:
            values = (to_json(image["status"]), table_id, key)
            yield "UPDATE combatants SET status = ? WHERE table_id = ? AND id = ?", values
    if delta["table"]:
        image = delta["table"][1]
        yield "UPDATE tables SET state = ? WHERE id = ?", (_state(image), table_id)
        if "rules" in image:
            yield "UPDATE tables SET rules = ? WHERE id = ?", (to_json(image["rules"]), table_id)


def acknowledge(table_id: str, seq: int) -> Write:
    return "UPDATE tables SET acked = ? WHERE id = ?", (seq, table_id)


def delete(table_id: str) -> Iterator[Write]:
    yield "DELETE FROM tables WHERE id = ?", (table_id,)
    for rows in ("combatants", "events", "requests", "keys"):
        yield f"DELETE FROM {rows} WHERE table_id = ?", (table_id,)


def _state(image: Json) -> bytes:
    return to_json({field: value for field, value in image.items() if field != "rules"})


def _put(table_id: str, image: Json) -> Write:
    heading = (table_id, image["id"], image["name"], image["kind"], image["hidden"])
    return (
        "INSERT INTO combatants VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (table_id, id) DO UPDATE"
        " SET name = excluded.name, kind = excluded.kind, hidden = excluded.hidden,"
        " sheet = excluded.sheet, status = excluded.status",
        (*heading, to_json(image["sheet"]), to_json(image["status"])),
    )
