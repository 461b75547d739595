"""The dated backups that a server keeps by itself."""

import asyncio
import logging
import re
import shutil
import sqlite3
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path

from .checks import Unsound, beside, check_copy, trouble
from .copying import copy_database, is_among
from .files import discard_drafts, draft_of, publish
from .folder import BACKUPS

_NAME = re.compile(r"holotable-auto-\d{4}-\d\d-\d\d-\d{6}\.db")
_DAYS_KEPT = 7
_SPARE_BYTES = 256 * 1024 * 1024
_WAL_GROWTH_BYTES = 128 * 1024 * 1024
# The date is looked at this often, since a laptop's timers stand still while it sleeps.
_LOOK_SECONDS = 3600
logger = logging.getLogger(__name__)


class GivenUp(Exception):
    """Why a backup was not worth its cost to the game."""


@asynccontextmanager
async def keeping_backups(database: Path) -> AsyncIterator[None]:
    """Back up now and on each new day, off the event loop."""
    stop = threading.Event()
    thread = threading.Thread(target=_daily, args=(database, stop), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        await asyncio.to_thread(thread.join)


def dated_backups(database: Path) -> list[Path]:
    """The server's own, oldest first."""
    folder = database.with_name(BACKUPS)
    return sorted(one for one in folder.glob("*.db") if _NAME.fullmatch(one.name))


def back_up_if_changed(database: Path, now: datetime, stop: threading.Event) -> None:
    folder = database.with_name(BACKUPS)
    folder.mkdir(exist_ok=True)
    discard_drafts(folder, "holotable-auto-*")
    wal = beside(database, "-wal")
    wal_bytes = _size(wal)
    if shutil.disk_usage(folder).free < _size(database) + wal_bytes + _SPARE_BYTES:
        raise GivenUp("the disk is nearly full")

    def give_way() -> None:
        # The -wal cannot be emptied while the copy reads from it.
        if stop.is_set() or _size(wal) > wal_bytes + _WAL_GROWTH_BYTES:
            raise GivenUp("the server is too busy")

    backup = folder / f"holotable-auto-{now:%Y-%m-%d-%H%M%S}.db"
    with draft_of(backup) as draft:
        copy_database(database, draft, give_way)
        earlier = dated_backups(database)
        if backup in earlier or is_among(draft, earlier):
            return
        check_copy(draft, database)
        publish(draft, backup)
    _prune(earlier)


def _daily(database: Path, stop: threading.Event) -> None:
    done = None
    while not stop.is_set():
        now = datetime.now().astimezone()
        try:
            if now.date() != done:
                back_up_if_changed(database, now, stop)
                done = now.date()
        except (GivenUp, Unsound, sqlite3.Error, OSError) as error:
            if not stop.is_set():
                reason = trouble(error).rstrip(".")
                logger.warning("No backup was made: %s. The earlier ones are kept.", reason)
        stop.wait(_LOOK_SECONDS)


def _prune(earlier: list[Path]) -> None:
    """Each day's first stays, so that no number of restarts pushes out another day's."""
    firsts: dict[str, Path] = {}
    for backup in earlier:
        firsts.setdefault(backup.stem.rpartition("-")[0], backup)
    for backup in {*earlier} - {*list(firsts.values())[-_DAYS_KEPT:], *earlier[-1:]}:
        backup.unlink()


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
