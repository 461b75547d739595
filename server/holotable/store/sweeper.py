"""Deleting the rows that a deleted table or a failed import leaves, a small commit at a time."""

import asyncio
import logging
import sqlite3

from holotable_rules import Refusal

from ..limits import BATCH_BYTES
from .database import Database, Write

# For each kind of row: its key within a table, and its one large column.
_ROWS = {
    "events": ("seq", "entry"),
    "images": ("seq", "patch"),
    "requests": ("request", "unlogged"),
    "combatants": ("id", "status"),
    "sheets": ("id", "sheet"),
}
_MOST_ROWS = 500
logger = logging.getLogger(__name__)


def condemn(table_id: str) -> Write:
    """From this write on, the next start sweeps whatever is left of the table."""
    return "INSERT OR IGNORE INTO condemned VALUES (?)", (table_id,)


def release(table_id: str) -> Write:
    return "DELETE FROM condemned WHERE table_id = ?", (table_id,)


class Sweeper:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: asyncio.Queue[str] = asyncio.Queue()
        for (table_id,) in database.reader.execute("SELECT table_id FROM condemned"):
            self.sweep(table_id)
        self._task = asyncio.create_task(self._run())

    def sweep(self, table_id: str) -> None:
        self._queue.put_nowait(table_id)

    async def finished(self) -> None:
        await self._queue.join()

    def stop(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        while True:
            table_id = await self._queue.get()
            try:
                await self._clear(table_id)
            except (Refusal, sqlite3.Error) as error:
                logger.warning(
                    "The rows of table %s stay until the next start: %s", table_id, error
                )
            self._queue.task_done()

    async def _clear(self, table_id: str) -> None:
        database = self._database
        if database.reader.execute("SELECT 1 FROM tables WHERE id = ?", (table_id,)).fetchone():
            return
        for rows in _ROWS:
            while batch := _next_batch(database.reader, table_id, rows):
                await database.commit([batch])
        await database.commit([release(table_id)])


def _next_batch(database: sqlite3.Connection, table_id: str, rows: str) -> Write | None:
    key, large = _ROWS[rows]
    # One row of result, since each row hands the interpreter to any busy thread.
    query = (
        f"SELECT max(place) FROM (SELECT place, sum(size) OVER (ORDER BY place) - size AS ahead"
        f" FROM (SELECT {key} AS place, ifnull(length({large}), 0) AS size FROM {rows}"
        f" WHERE table_id = ? ORDER BY {key} LIMIT {_MOST_ROWS})) WHERE ahead < {BATCH_BYTES}"
    )
    [(last,)] = database.execute(query, (table_id,))
    if last is None:
        return None
    return f"DELETE FROM {rows} WHERE table_id = ? AND {key} <= ?", (table_id, last)
