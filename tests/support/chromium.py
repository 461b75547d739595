"""Finds the browser for the tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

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


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        packages = ["chromium", "fonts-dejavu-core"]
        subprocess.run(["apt-get", "install", "-y", "-qq", *packages], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__" and not executable():
    install()
