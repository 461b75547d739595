"""The data folder, which one process uses at a time."""

import filelock

from ..settings import Settings, StartupError


def lock_folder(settings: Settings) -> filelock.BaseFileLock:
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = filelock.FileLock(settings.data / "server.lock")
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise StartupError(
            f"Another Holotable server is already using {settings.data}. Stop that one, or give "
            "this one a folder of its own with --data."
        ) from None
    except OSError as error:
        raise StartupError(
            f"Cannot use {settings.data} as the data folder: {error.strerror}."
        ) from error
    return lock
