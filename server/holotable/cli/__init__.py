"""The `holotable` command."""

import io
import sys

import typer

from holotable_rules import Refusal

from ..settings import StartupError
from . import access, downloads, playing, server, statblocks, tables
from .output import fail

app = typer.Typer(
    help="A referee for Star Wars tabletop games.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's local variables could hold a key.
    pretty_exceptions_enable=False,
)
for commands in (server.app, playing.app, statblocks.app, access.app, tables.app, downloads.app):
    app.add_typer(commands)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="holotable")
    except (Refusal, StartupError, OSError) as error:
        fail(error)
