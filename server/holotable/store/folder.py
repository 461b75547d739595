"""The data folder, which one process uses at a time."""

from pathlib import Path

import filelock

from ..settings import Settings, StartupError

BACKUPS = "backups"
SET_ASIDE = "before-restore"


def lock_folder(
    settings: Settings,
    advice: str = "Stop that one, or give this one a folder of its own with --data.",
) -> filelock.BaseFileLock:
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = filelock.FileLock(settings.data / "server.lock")
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise StartupError(
            f"A Holotable server is already using {settings.data}. {advice}"
        ) from None
    except OSError as error:
        raise StartupError(
            f"Cannot use {settings.data} as the data folder: {error.strerror}."
        ) from error
    return lock


def trace_of(database: Path) -> Path | None:
    """Something that is only in a folder that has held this database."""
    patterns = (
        f"{database.name}-wal",
        f"{database.name}-shm",
        f"{database.stem}.format-*",
        f"{SET_ASIDE}-*",
        f"{BACKUPS}/{database.stem}-auto-*",
        "address",
    )
    return next((found for one in patterns for found in database.parent.glob(one)), None)
