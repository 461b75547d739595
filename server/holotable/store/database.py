"""The open database: reads on the caller's thread, and one writer that shares its commits."""

import asyncio
import logging
import queue
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from holotable_rules import Refusal

from .format import open_for_reading, open_for_writing
from .threads import Lane, off_loop


class Insert(NamedTuple):
    into: str
    rows: Sequence[Sequence[object]]
    conflict: str = ""


_Statement = tuple[str, Sequence[object]]
Write = _Statement | Insert
_Job = tuple[Sequence[Write], "asyncio.Future[None]"]
T = TypeVar("T")
_ROWS_A_STATEMENT = 1_000
logger = logging.getLogger(__name__)


def inserts(into: str, rows: Sequence[Sequence[object]], conflict: str = "") -> list[Write]:
    return [Insert(into, rows, conflict)] if rows else []


def _statements(writes: Iterable[Write]) -> Iterator[_Statement]:
    """Many rows a statement, since after each one the writer waits for the interpreter."""
    gathered: dict[tuple[str, str], list[Sequence[object]]] = {}
    for write in writes:
        if isinstance(write, Insert):
            gathered.setdefault((write.into, write.conflict), []).extend(write.rows)
        else:
            yield from _inserting(gathered)
            gathered = {}
            yield write
    yield from _inserting(gathered)


def _inserting(gathered: Mapping[tuple[str, str], list[Sequence[object]]]) -> Iterator[_Statement]:
    for (into, conflict), rows in gathered.items():
        for first in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[first : first + _ROWS_A_STATEMENT]
            places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            yield f"INSERT INTO {into} VALUES {places} {conflict}", [*chain(*some)]


class _Commit(asyncio.Future[None]):
    def cancel(self, msg: object = None) -> bool:
        """The writer goes on regardless. A task that waits is cancelled once it has finished."""
        return False


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.writer = open_for_writing(path)
        self.reader = open_for_reading(path)
        """For short look-ups from the event loop."""
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[list[_Job] | None] = queue.SimpleQueue()
        self._gathered: list[_Job] = []
        self._thread = threading.Thread(target=self._write_until_closed, name="writer", daemon=True)
        self._thread.start()

    def commit(self, writes: Sequence[Write]) -> "asyncio.Future[None]":
        """Make all of `writes` durable, or none. Fails with an `unavailable` refusal."""
        done = _Commit(loop=self._loop)
        if not self._gathered:
            self._loop.call_soon(self._hand_over)
        self._gathered.append((writes, done))
        return done

    def _hand_over(self) -> None:
        """Once a turn of the loop, so that the two do not fight for the interpreter."""
        gathered, self._gathered = self._gathered, []
        self._jobs.put(gathered)

    def connect(self) -> "closing[sqlite3.Connection]":
        """A connection for reading off the event loop."""
        return closing(open_for_reading(self.path))

    async def read(self, reading: Callable[[sqlite3.Connection], T], lane: Lane | None = None) -> T:
        """Run a long read off the event loop."""

        def run() -> T:
            with self.connect() as connection:
                return reading(connection)

        return await (lane.run(run) if lane else off_loop(run))

    async def close(self) -> None:
        self._hand_over()
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)
        self.reader.close()
        self.writer.close()

    def _write_until_closed(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            jobs = [job for batch in waiting for job in batch or ()]
            errors = [self._transact(jobs)] * len(jobs)
            if len(jobs) > 1 and errors[0]:
                # One table's bad write must not fail the others that shared its commit.
                errors = [self._transact([job]) for job in jobs]
            self._loop.call_soon_threadsafe(_report, jobs, errors)
            if None in waiting:
                return

    def _transact(self, jobs: Sequence[_Job]) -> Exception | None:
        try:
            with self.writer:
                self.writer.execute("BEGIN IMMEDIATE")
                for statement in _statements(chain(*(writes for writes, _ in jobs))):
                    self.writer.execute(*statement)
        except (sqlite3.Error, OverflowError, UnicodeError) as error:
            return error
        return None


def _report(jobs: Sequence[_Job], errors: Sequence[Exception | None]) -> None:
    for (_, done), error in zip(jobs, errors, strict=True):
        if error is None:
            done.set_result(None)
            continue
        logger.error("A commit failed: %s", error)
        message = f"The server could not save this, so nothing has changed: {error}."
        done.set_exception(Refusal("unavailable", f"{message} Check that its disk has room."))
