"""The `holotable` command."""

import atexit
import gc
import importlib
import io
import sys
from typing import Annotated

import typer

from holotable_rules import Refusal

from .. import __version__
from ..protocol.jsonrpc import NOT_UNICODE
from .output import fail, say

_MODULES = {
    "server": ("serve",),
    "backups": ("backup", "restore"),
    "rolling": ("roll",),
    "playing": ("odds", "call", "watch"),
    "characters": ("read", "import"),
    "library": ("library",),
    "access": ("key", "pair", "console"),
    "tables": ("table",),
    "downloads": ("bridge",),
}
"""The commands that each holds, so that running one does not import what the others need."""


def make_app(command: str | None = None) -> typer.Typer:
    """The part of the command line that has this command, or else all of it."""
    app = typer.Typer(
        help="A referee for Star Wars tabletop games.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        # A traceback's local variables could hold a key.
        pretty_exceptions_enable=False,
    )
    for name in [name for name, held in _MODULES.items() if command in held] or _MODULES:
        app.add_typer(importlib.import_module(f".{name}", __name__).app)
    return app


def _say_version(asked: bool) -> None:
    if asked:
        say(f"Holotable {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_say_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Nearly all that a command makes lasts to its end, so looking for garbage would only delay it.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        make_app(*sys.argv[1:2])(prog_name="holotable")
    except UnicodeError:
        # Bytes that are not UTF-8 arrive as lone surrogates, which only a file's name can hold.
        if all(word.encode(errors="replace").decode() == word for word in sys.argv):
            raise
        fail(Refusal("invalid_params", NOT_UNICODE))
    except Exception as error:
        from ..settings import StartupError

        if not isinstance(error, Refusal | StartupError | OSError):
            raise
        fail(error)
