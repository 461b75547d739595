"""Moving a whole table between servers, as JSON Lines: state, log, request keys, an end mark."""

import json
import sqlite3
from collections.abc import AsyncIterable, Iterator
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from holotable_rules import Refusal, Table
from holotable_rules.limits import MAX_COMBATANTS
from holotable_rules.model import Json, Model, Name
from holotable_rules.state.images import load_table
from holotable_rules.state.status import Kind

from .hub import Hub, NewTable, new_table_id
from .log.entries import Entry
from .store import log_rows, table_rows
from .store.database import Write
from .store.log_rows import Logged, Remembered

FORMAT = 1
_BATCH = 500


class _TableImage(Model):
    name: Name
    round: Annotated[int, Field(ge=1, le=10**9)]
    clock: Annotated[float, Field(ge=0)]
    encounter: Json | None
    shared: Json
    rules: Json


class _CombatantImage(Model):
    id: Name
    name: Name
    kind: Kind
    hidden: bool
    sheet: Json
    status: Json


class _Start(Model):
    """An export's first line. The game checks what is left as `Json` here."""

    holotable_table: int
    game: Name
    table: _TableImage
    combatants: Annotated[dict[Name, _CombatantImage], Field(max_length=MAX_COMBATANTS)]


def export_lines(database: sqlite3.Connection, table_id: str) -> Iterator[str]:
    # One read transaction, so that the state and the log are of the same moment.
    database.execute("BEGIN")
    stored = table_rows.read_table(database, table_id)
    if stored is None:
        return
    table = {"game": stored.game, "table": stored.image, "combatants": stored.combatants}
    yield _line({"holotable_table": FORMAT, **table})
    for state, entry in log_rows.between(database, table_id):
        yield _line({"state": state, "entry": entry})
    for one in log_rows.all_remembered(database, table_id):
        digests = {"request": one.request.hex(), "digest": one.digest.hex()}
        yield _line(
            {**digests, "seq": one.seq, "unlogged": one.unlogged and json.loads(one.unlogged)}
        )
    yield _line({"end": log_rows.last_seq(database, table_id)})


def _line(record: object) -> str:
    return to_json(record).decode() + "\n"


async def import_lines(hub: Hub, lines: AsyncIterable[bytes]) -> NewTable:
    """Add an exported table under a new id, whole or not at all."""
    reader = _Importer(hub)
    try:
        async for line in lines:
            reader.read(line)
            if len(reader.writes) >= _BATCH:
                await reader.flush()
        if not reader.table or not reader.ended:
            raise Refusal(
                "invalid_params", "The file is empty or cut short. Export the table again."
            )
        await reader.flush()
        # The table's own row comes last, so until now nothing could see the others.
        made = await hub.add_table(reader.table, reader.table_id)
    except BaseException:
        await hub.database.commit(list(table_rows.delete(reader.table_id)))
        raise
    hub.table(reader.table_id)
    return made


class _Importer:
    def __init__(self, hub: Hub) -> None:
        self.table_id = new_table_id()
        self.table: Table | None = None
        self.writes: list[Write] = []
        self.ended = False
        self._hub = hub
        self._number = 0
        self._seq = 0
        self._logged = TypeAdapter(Logged)
        self._entry = TypeAdapter(Entry)

    async def flush(self) -> None:
        writes, self.writes = self.writes, []
        await self._hub.database.commit(writes)

    def read(self, line: bytes) -> None:
        self._number += 1
        if not line.strip():
            return
        try:
            self._take(json.loads(line))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            where = f"Line {self._number} of the file"
            fault = (
                "is damaged"
                if self.table or b"holotable_table" in line
                else "does not begin a table exported by Holotable"
            )
            raise Refusal("invalid_params", f"{where} {fault}. Nothing was imported.") from error

    def _take(self, record: Any) -> None:
        if self.table is None:
            if record["holotable_table"] > FORMAT:
                message = "This table was exported by a newer Holotable. Update this one first."
                raise Refusal("invalid_params", message)
            start = _Start.model_validate(record)
            combatants = {key: one.model_dump() for key, one in start.combatants.items()}
            self.table = load_table(
                self._hub.games[start.game], start.table.model_dump(), combatants
            )
        elif self.ended:
            raise ValueError("past the end")
        elif "entry" in record:
            logged = self._logged.validate_python((record["state"], record["entry"]))
            self._seq += 1
            if logged.entry["seq"] != self._seq:
                raise ValueError("out of order")
            self.writes.append(
                log_rows.append(self.table_id, logged._replace(entry=record["entry"]))
            )
        elif "request" in record:
            unlogged = record["unlogged"] and to_json(
                self._entry.validate_python(record["unlogged"])
            )
            digests = bytes.fromhex(record["request"]), bytes.fromhex(record["digest"])
            remembered = Remembered(*digests, int(record["seq"]), unlogged)
            self.writes.append(log_rows.remember(self.table_id, remembered))
        elif record["end"] == self._seq:
            self.ended = True
        else:
            raise ValueError("results are missing")
