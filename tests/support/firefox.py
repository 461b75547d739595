"""Finds Firefox and its driver for the tests in tests/firefox."""

import os
import shutil

from platformdirs import user_cache_path

FOLDER = user_cache_path("holotable-tests") / "firefox"
"""Where `make firefox` installs them when the machine has none."""


def _found(setting, *names):
    path = os.pathsep.join(
        [str(FOLDER / "bin" / "FirefoxApp"), str(FOLDER / "bin"), *os.get_exec_path()]
    )
    on_path = (shutil.which(name, path=path) for name in names)
    return os.environ.get(setting) or next(filter(None, on_path), None)


def executable():
    return _found("FIREFOX", "firefox", "firefox-esr")


def driver():
    return _found("GECKODRIVER", "geckodriver")
