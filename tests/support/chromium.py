"""Finds the browser for the tests."""

import os
import shutil

LAUNCH_ARGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def executable():
    """A Chromium named by CHROMIUM or on PATH. None means Playwright's own."""
    return os.environ.get("CHROMIUM") or shutil.which("chromium")
