"""Putting words where someone who double-clicked will see them."""

import html
import subprocess
import sys
import tempfile
import textwrap
import webbrowser
from contextlib import suppress
from pathlib import Path

_DIALOGS = (
    ("zenity", "--error", "--no-markup", "--width=480", "--title=Holotable", "--text"),
    ("kdialog", "--title", "Holotable", "--error"),
)
_PAGE = """<!doctype html><meta charset="utf-8"><title>Holotable</title>
<body style="font: 1.2em sans-serif; max-width: 40em; margin: 3em auto">
<h1>Holotable</h1><p style="white-space: pre-wrap">{}</p>
"""


def explain(words: str, *, is_last: bool = True) -> None:
    """Windows and macOS give the app a window that may close with it. A Linux desktop, none."""
    has_window = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    with suppress(OSError):
        print(f"\n{_wrapped(words) if has_window else words}", file=sys.stderr)
    if has_window:
        if is_last:
            with suppress(EOFError, KeyboardInterrupt):
                input("\nPress Enter to close.")
    elif not any(_ran(*dialog, words) for dialog in _DIALOGS):
        _show_page(words)


def _wrapped(words: str) -> str:
    """A window breaks a line in the middle of a word. Links are left whole."""
    wrapper = textwrap.TextWrapper(79, break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, words.splitlines()))


def _ran(*command: str) -> bool:
    try:
        return subprocess.run(command, check=False).returncode == 0
    except OSError:
        return False


def _show_page(words: str) -> None:
    # The file stays, as the browser may read it after this process has gone.
    with suppress(OSError):
        page = Path(tempfile.mkdtemp(prefix="holotable-")) / "message.html"
        page.write_text(_PAGE.format(html.escape(words)), "utf-8", "replace")
        webbrowser.open(page.as_uri())
