"""Starting the server or finding the one that is running, and opening its console."""

import errno
import signal
import threading
import time
import webbrowser

import filelock

from .. import __version__
from ..access import knocks
from ..cli.options import load_settings
from ..cli.output import warn
from ..cli.server import greet, run_until_stopped
from ..serving import Welcome
from ..settings import Settings, StartupError
from . import desktop

PATIENCE_SECONDS = 20
"""For a server that holds the data folder, but is still starting or already stopping."""


def open_app() -> str | None:
    """Returns once there is no more to do, with the reason if the console could not be opened."""
    try:
        _start_or_join(load_settings())
    except (StartupError, OSError) as error:
        return str(error)
    return None


def _start_or_join(settings: Settings) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not _served(settings):
        if settings.address_file.exists() and _opened_console(
            settings, settings.address_file.read_text("utf-8")
        ):
            return
        if time.monotonic() > deadline:
            raise StartupError(
                f"Another Holotable is using {settings.data}, but its console cannot be reached. "
                "Close its window or restart the computer, then open Holotable again."
            )
        time.sleep(0.25)


def _served(settings: Settings) -> bool:
    """Run the server until it is stopped, unless another process holds the data folder."""
    handlers = {one: signal.getsignal(one) for one in (signal.SIGINT, signal.SIGTERM)}
    try:
        run_until_stopped(settings, _begin)
    except StartupError as error:
        cause = error.__context__
        if isinstance(cause, filelock.Timeout):
            return False
        if isinstance(cause, OSError) and cause.errno == errno.EADDRINUSE:
            raise StartupError(_busy(settings)) from error
        raise StartupError(f"Holotable cannot start. {error}") from error
    finally:
        # The server's own would outlive its loop, and Ctrl-C must still work while words are shown.
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return True


def _busy(settings: Settings) -> str:
    return (
        f"Another program is using port {settings.port}, which Holotable needs. Close that program "
        "or restart the computer, then open Holotable again. To use another port instead, set the "
        "environment variable HOLOTABLE_PORT to its number."
    )


def _begin(settings: Settings, welcome: Welcome) -> None:
    if settings.exposes_keys:
        warn("Keys will cross the network unencrypted.")
    greet(settings, welcome)
    print("\nLeave this window open while you play. The console is opening in your browser.")
    # The server must be free to answer, and some browsers return only when they are closed.
    threading.Thread(target=_open_own_console, args=[settings], daemon=True).start()


def _open_own_console(settings: Settings) -> None:
    # Even this one knocks: Windows and macOS let a stranger keep loopback while we take 0.0.0.0.
    address = settings.own_url
    try:
        if not _opened_console(settings, address):
            raise StartupError(f"Either the disk is full, or another program answers at {address}.")
    except (StartupError, OSError) as error:
        words = f"Holotable is running, but its console did not open. {error}"
        desktop.explain(words, is_last=False)


def _opened_console(settings: Settings, address: str) -> bool:
    answer = knocks.knock(settings.data, address)
    if answer is None:
        return False
    if answer.version != __version__:
        raise StartupError(
            f"Holotable {answer.version} is still running, and this is {__version__}. "
            f"Stop that one in its window or its console, at {address}, then open this one again."
        )
    link = f"{address}/#pair={answer.code}&admin"
    if not webbrowser.open(link):
        raise StartupError(f"No browser could be started. Open one yourself, and go to {link}")
    return True
