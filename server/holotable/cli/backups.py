"""Commands that copy the database, and put a copy back."""

import os
import sqlite3
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from ..settings import Settings, StartupError
from ..store import restoring
from ..store.backups import dated_backups
from ..store.checks import beside, check_files, trouble
from ..store.format import back_up
from .options import Data, load_settings
from .output import say

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The copy to write.")], data: Data = None
) -> None:
    """Copy the whole database. It is safe while the server runs."""
    database = load_settings(data=data).database
    if not database.exists():
        raise StartupError(f"There is no database at {database}. Give its folder with --data.")
    for taken in (file, Path(f"{file}-wal")):
        if os.path.lexists(taken):
            raise StartupError(
                f"{taken} already exists. Choose another name, so that nothing is lost."
            )
    if file.name.lower().endswith(("-wal", "-shm", "-journal")):
        raise StartupError(f"A database keeps names like {file.name} for itself. Choose another.")
    try:
        check_files(database)
        back_up(database, file)
    except (sqlite3.Error, OSError) as error:
        raise StartupError(f"Could not copy {database} to {file}: {trouble(error)}.") from error
    say(f"Saved {file}. To go back to it, stop the server and run: {_command(file, data)}")


@app.command()
def restore(
    file: Annotated[
        Path | None, typer.Argument(help="The backup. Without it, they are listed.")
    ] = None,
    data: Data = None,
) -> None:
    """Go back to a backup. The present database is kept."""
    settings = load_settings(data=data)
    if file is None:
        _list_backups(settings, data)
        return
    kept = restoring.restore(settings, file)
    say(f"Restored {file} into {settings.data}. Start the server to play on from there.")
    if kept:
        say(f"What was there before is kept in {kept}.")
    if kept and (former := kept / settings.database.name).exists():
        say(f"To go back to that, run: {_command(former, data)}")


def _list_backups(settings: Settings, data: Path | None) -> None:
    database = settings.database
    kinds = {
        "Made by the server": dated_backups(database),
        "Made before an upgrade": sorted(settings.data.glob(f"{database.stem}.format-*.db")),
        "Set aside by a restore": restoring.set_aside_databases(database),
    }
    if not any(kinds.values()):
        say(f"There are no backups in {settings.data}.")
    for kind, paths in kinds.items():
        if paths:
            say(f"{kind}:", "bold")
        for path in reversed(paths):
            parts = [one.stat() for one in (path, beside(path, "-wal")) if one.exists()]
            written = datetime.fromtimestamp(max(one.st_mtime for one in parts)).astimezone()
            megabytes = sum(one.st_size for one in parts) / 1e6
            say(f'  {written:%Y-%m-%d %H:%M}  {megabytes:7.1f} MB  "{path}"')
    say(f"To go back to a backup, stop the server and run: {_command('FILE', data)}")


def _command(file: Path | str, data: Path | None) -> str:
    return f'holotable restore "{file}"' + (f' --data "{data}"' if data else "")
