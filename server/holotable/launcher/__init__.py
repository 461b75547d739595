"""What the app does: with no arguments it opens the console, and with some it is the command line.

The server is imported late, so that even a failure to import it is explained.
"""

import io
import sys
import traceback

from . import desktop


def main() -> None:
    if sys.argv[1:]:
        from .. import cli

        cli.main()
    elif failure := _open():
        desktop.explain(failure)
        sys.exit(1)


def _open() -> str | None:
    """Returns what went wrong, if anything did."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        print("Opening Holotable...")
        from .opening import open_app

        return open_app()
    except KeyboardInterrupt:
        return None
    except Exception:
        return (
            "Holotable met a fault that it did not expect. If you report it, include these lines."
            f"\n\n{traceback.format_exc()}"
        )
