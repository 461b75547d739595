"""Freezes the installed Holotable for this system, and leaves the download in dist/."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
WORK = ROOT / "build" / "app" / SYSTEM


def freeze() -> Path:
    """Returns the folder that a GM unpacks."""
    folder = WORK / "frozen" / "Holotable"
    if folder.exists():
        shutil.rmtree(folder)
    # On macOS the app is one file, and elsewhere PyInstaller makes the folder.
    output = folder if SYSTEM == "macos" else folder.parent
    command = [sys.executable, "-I", "-m", "PyInstaller", "--log-level", "WARN"]
    places = ["--workpath", str(WORK), "--distpath", str(output)]
    subprocess.run([*command, *places, str(ROOT / "app" / "holotable.spec")], check=True)
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    return folder


def pack(folder: Path) -> Path:
    downloads = ROOT / "dist"
    for earlier in downloads.glob(f"Holotable-*-{SYSTEM}-*"):
        earlier.unlink()
    name = f"Holotable-{version('holotable')}-{SYSTEM}-{platform.machine().lower()}"
    # A tar keeps links, and the mark that lets a file be run.
    kind = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(downloads / name), kind, folder.parent, folder.name))


if __name__ == "__main__":
    archive = pack(freeze())
    print(f"Made dist/{archive.name} ({archive.stat().st_size / 1e6:.0f} MB).")
