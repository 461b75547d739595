"""Putting a backup in the database's place, and keeping what was there."""

import sqlite3
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from ..settings import Settings, StartupError
from .checks import Unsound, beside, checked_version, trouble
from .copying import copy_database
from .files import draft_of, publish, sync, sync_folder, unused
from .folder import SET_ASIDE, lock_folder
from .migrations import MIGRATIONS

# The database goes first: a server refuses a folder that has lost it, but would start without
# a -wal and never miss the results in it.
_ENDINGS = ("", "-wal", "-shm", "-journal")


def restore(settings: Settings, backup: Path) -> Path | None:
    """Returns the folder that now holds the former database, if there was one.

    Killed at any point, it leaves the former database, the restored one, or a folder that a
    server refuses until this is run again.
    """
    database = settings.database
    if not backup.is_file():
        raise StartupError(f"There is no file {backup}. `holotable restore` lists the backups.")
    try:
        with ExitStack() as stack:
            stack.callback(lock_folder(settings, "Stop it with Ctrl-C, then restore.").release)
            if not checked_version(backup, len(MIGRATIONS)):
                raise Unsound(f"{backup} is not a Holotable database.")
            draft = stack.enter_context(draft_of(database))
            copy_database(backup, draft)
            sync(draft)
            kept = _set_aside(database)
            publish(draft, database)
            return kept
    except Unsound as error:
        raise StartupError(f"{error} Nothing has been changed.") from error
    except (sqlite3.Error, OSError) as error:
        raise StartupError(
            f"Could not restore {backup}: {trouble(error)}. Nothing has been lost. "
            "Put that right, and run this again."
        ) from error


def set_aside_databases(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted(database.parent.glob(f"{SET_ASIDE}-[0-9]*/{database.name}"))


def _set_aside(database: Path) -> Path | None:
    # The name is fixed until all have moved, so a second try keeps a -wal with its database.
    gathering = database.with_name(f"{SET_ASIDE}-unfinished")
    present = [path for ending in _ENDINGS if (path := beside(database, ending)).exists()]
    if any((gathering / path.name).exists() for path in present):
        _date(gathering)
    for path in present:
        gathering.mkdir(exist_ok=True)
        path.rename(gathering / path.name)
        sync_folder(gathering)
        sync_folder(database.parent)
    return _date(gathering) if gathering.exists() else None


def _date(folder: Path) -> Path:
    name = f"{SET_ASIDE}-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
    return folder.rename(unused(folder.with_name(name)))
