"""Copying one consistent moment of a database, even while a server writes to it."""

import filecmp
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from .checks import JOURNAL_MODE, WITHOUT_WAL, open_untouched
from .files import sync

_PAGES_A_STEP = 1024


def copy_database(path: Path, draft: Path, between_steps: Callable[[], None] | None = None) -> None:
    """Fill an empty file. `between_steps` may raise, to give up."""

    def step(*_: int) -> None:
        # One large flush at the end would keep the server's commits waiting for the disk.
        sync(draft)
        if between_steps:
            between_steps()

    with open_untouched(path) as source, closing(sqlite3.connect(draft)) as target:
        target.execute("PRAGMA journal_mode = OFF")
        # Without one transaction around the steps, each commit would start the copy again.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        source.backup(target, pages=_PAGES_A_STEP, progress=step)
    # So marked, the copy is one file wherever it goes, and a stray -wal is known not to be its own.
    with draft.open("r+b") as file:
        file.seek(JOURNAL_MODE.start)
        file.write(WITHOUT_WAL)


def is_among(copy: Path, others: Iterable[Path]) -> bool:
    """Copies of a database that has not changed are the same, byte for byte."""
    return any(filecmp.cmp(copy, other, shallow=False) for other in others)
