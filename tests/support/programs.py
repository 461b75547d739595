"""Installs the programs that the tests run and that this machine lacks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import chromium, firefox


def install(packages):
    if shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.run([*apt, "update", "-qq"], check=True)
        subprocess.run(
            [*apt, "install", "-y", "-qq", "--no-install-recommends", *packages], check=True
        )
    elif shutil.which("brew"):
        subprocess.run(["brew", "install", *packages], check=True)
    else:
        sys.exit(f"The tests need {' and '.join(packages)}. Install that, and try again.")


def main():
    missing = [program for program in ("caddy", "openssl") if not shutil.which(program)]
    if not chromium.executable():
        if Path("/etc/debian_version").exists() and not shutil.which("snap"):
            missing += ["chromium", "fonts-dejavu-core"]
        else:
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if missing:
        install(missing)


def install_firefox():
    """Debian has no geckodriver, so both come from conda-forge, or else from Homebrew."""
    if firefox.executable() and firefox.driver():
        return
    if conda := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None):
        where = ["--prefix", firefox.FOLDER, "--override-channels", "--channel", "conda-forge"]
        subprocess.run([conda, "create", "-y", "-q", *where, "firefox", "geckodriver"], check=True)
        if shutil.which("apt-get"):
            install(["libgtk-3-0", "libasound2", "libdbus-glib-1-2", "libx11-xcb1"])
    elif shutil.which("brew"):
        subprocess.run(["brew", "install", "firefox", "geckodriver"], check=True)
    else:
        sys.exit("Install Firefox and geckodriver, or micromamba to fetch them, and try again.")


if __name__ == "__main__":
    main()
    if "firefox" in sys.argv[1:]:
        install_firefox()
