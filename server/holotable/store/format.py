"""The database's format, and opening one safely: checked first, then migrated."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ..settings import StartupError
from .checks import APPLICATION_ID, Unsound, check_copy, checked_version, trouble
from .copying import copy_database, is_among
from .files import draft_of, publish, unused
from .folder import trace_of
from .migrations import MIGRATIONS

# Past this size the log and the library's bodies go unchecked, so that start-up stays quick.
_FULL_CHECK_BYTES = 64 * 1024 * 1024
_WAL_BYTES = 32 * 1024 * 1024


def open_for_writing(path: Path, migrations: Sequence[str] = MIGRATIONS) -> sqlite3.Connection:
    """Open the database at the present format. A newer, damaged or lost one is refused as it is."""
    try:
        if not path.exists():
            _create(path, migrations)
        whole = path.stat().st_size <= _FULL_CHECK_BYTES
        version = checked_version(path, len(migrations), whole=whole)
        if 0 < version < len(migrations):
            _keep_old_format(path, version)
        return _connect(path, version, migrations)
    except Unsound as error:
        raise StartupError(
            f"{error} The folder has not been changed. Do not delete or replace anything in it: "
            f'`holotable restore --data "{path.parent}"` lists the backups, and restoring one '
            "keeps the present files. To start afresh, give another folder with --data."
        ) from error
    except (sqlite3.Error, OSError) as error:
        raise StartupError(
            f"Cannot use {path}: {trouble(error)}. Nothing has been lost. Leave the files in that "
            "folder as they are, see that its disk has room and can be written to, and start again."
        ) from error


def open_for_reading(path: Path) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def back_up(path: Path, copy: Path) -> None:
    """Write a checked copy of the database, whole or not at all."""
    with draft_of(copy) as draft:
        copy_database(path, draft)
        check_copy(draft, path)
        publish(draft, copy)


def _create(path: Path, migrations: Sequence[str]) -> None:
    if trace := trace_of(path):
        raise Unsound(f'{path} is missing, though "{trace.name}" shows that there was one.')
    # It gets its name only once it is whole, so an empty database is always a damaged one.
    with draft_of(path) as draft:
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("PRAGMA synchronous = OFF")
            _migrate(connection, path, 0, migrations)
        publish(draft, path)


def _keep_old_format(path: Path, version: int) -> None:
    copy = path.with_stem(f"{path.stem}.format-{version}")
    with draft_of(copy) as draft:
        copy_database(path, draft)
        if not is_among(draft, path.parent.glob(f"{copy.stem}*{copy.suffix}")):
            publish(draft, unused(copy))


def _connect(path: Path, version: int, migrations: Sequence[str]) -> sqlite3.Connection:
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
        _migrate(connection, path, version, migrations)
        # This shows that the disk takes writes. It also moves the change counter on, which is
        # how a later start tells this run's -wal from another's.
        connection.execute(f"PRAGMA user_version = {len(migrations)}")
    except BaseException:
        connection.close()
        raise
    return connection


def _migrate(
    connection: sqlite3.Connection, path: Path, version: int, migrations: Sequence[str]
) -> None:
    for number, script in enumerate(migrations[version:], version + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        try:
            connection.executescript(f"BEGIN; {script}; {stamp} COMMIT;")
        except sqlite3.Error as error:
            raise StartupError(
                f"Could not bring {path} to the present format: {trouble(error)}. "
                "Nothing has been lost."
            ) from error
