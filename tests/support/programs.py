"""Installs the programs that the tests run and that this machine lacks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import chromium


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


if __name__ == "__main__":
    main()
