"""The database's format, and opening one safely: checked first, then migrated."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ..settings import StartupError
from .migrations import MIGRATIONS

APPLICATION_ID = int.from_bytes(b"Holo")


# Past this size the log is left out of the check, so that start-up does not grow with it.
_FULL_CHECK_BYTES = 64 * 1024 * 1024
_WAL_BYTES = 32 * 1024 * 1024
_STATE_TABLES = ("tables", "combatants", "keys")


def open_for_writing(path: Path, migrations: Sequence[str] = MIGRATIONS) -> sqlite3.Connection:
    """Open the database at the present format. A newer or damaged one is refused untouched."""
    version = _checked_version(path, len(migrations)) if path.exists() else 0
    if 0 < version < len(migrations):
        back_up(path, path.with_name(f"{path.stem}.format-{version}{path.suffix}"))
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # macOS flushes the drive's own cache only when asked this way.
        connection.execute("PRAGMA fullfsync = ON")
        # A checkpoint holds up the commit that sets it off, so make them rarer.
        connection.execute("PRAGMA wal_autocheckpoint = 4000")
        # Otherwise the -wal file keeps the size of its busiest moment.
        connection.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")
        for number, script in enumerate(migrations[version:], version + 1):
            stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            connection.executescript(f"BEGIN; {script}; {stamp} COMMIT;")
    except sqlite3.Error as error:
        connection.close()
        raise StartupError(f"Could not bring {path} to the present format: {error}.") from error
    return connection


def open_for_reading(path: Path) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def back_up(path: Path, copy: Path) -> None:
    """Copy one consistent moment of the database, even while a server writes to it."""
    with closing(open_for_reading(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def _checked_version(path: Path, newest: int) -> int:
    try:
        with closing(open_for_reading(path)) as database:
            version: int = database.execute("PRAGMA user_version").fetchone()[0]
            owner = database.execute("PRAGMA application_id").fetchone()[0]
            if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                return 0
            if version > newest:
                raise StartupError(
                    f"{path} was written by a newer Holotable (format {version}; this one reads "
                    f"up to {newest}). Update Holotable. The file has not been changed."
                )
            if owner != APPLICATION_ID:
                raise sqlite3.DatabaseError("it belongs to another program")
            _check_pages(database, whole=path.stat().st_size <= _FULL_CHECK_BYTES)
            return version
    except sqlite3.DatabaseError as error:
        raise StartupError(
            f"{path} is damaged, or is not a Holotable database ({error}). It has not been "
            "changed. Put a backup in its place, or start afresh with another --data folder."
        ) from error


def _check_pages(database: sqlite3.Connection, *, whole: bool) -> None:
    for scope in ("1",) if whole else _STATE_TABLES:
        verdict = database.execute(f"PRAGMA quick_check({scope})").fetchone()[0]
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
