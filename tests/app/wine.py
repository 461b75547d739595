"""Builds the Windows app under Wine, with a Windows Python from conda-forge."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build" / "app" / "wine"
PYTHON = FOLDER / "python"
PREFIX = FOLDER / "prefix"
LINKER = "x86_64-w64-mingw32-ld"
ENV = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No offer to install Mono or Gecko, no menu entries, and the C runtime that NumPy needs.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=;ucrtbase=n,b",
    # Wine reads the names of files by it.
    "LC_ALL": "C.UTF-8",
}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def run(*command, **env):
    """Python under Wine needs pipes for its output."""
    with subprocess.Popen(
        list(map(str, command)),
        env={**os.environ, **ENV, **env},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode:
        sys.exit(f"This failed: {' '.join(process.args)}")


@contextmanager
def running():
    """Start our prefix's services first, or they would inherit a program's pipes and hold them."""
    env = {**os.environ, **ENV}
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    PREFIX.mkdir(parents=True, exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], env=env, check=False, **quiet)
    try:
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, check=True, **quiet)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], env=env, check=False)
        subprocess.run(["wineserver", "--wait"], env=env, check=False)


def require_programs():
    if missing := [one for one in ("wine", LINKER, "micromamba") if not shutil.which(one)]:
        sys.exit(
            f"This needs {', '.join(missing)}. Install micromamba, and on Debian:\n"
            "apt-get install --no-install-recommends wine wine64 binutils-mingw-w64-x86-64"
        )


def install_python():
    if not (PYTHON / "python.exe").exists():
        where = ["--prefix", PYTHON, "--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "-y", "-q", *where, "--platform", "win-64", "python=3.11")
        # It holds pip, laid out for Unix, and to Windows has the same name as Lib.
        shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11"]
    target += ["--python", sys.executable, "--target", PYTHON / "Lib" / "site-packages"]
    packages = ["--reinstall-package", "holotable", f"{ROOT}[app]"]
    run(sys.executable, "-m", "uv", "--quiet", "pip", "install", *target, *packages)


def install_shim():
    """Wine 8 lacks a function that pydantic calls. This stays in Wine, out of the download."""
    shim = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not shim.exists():
        exports = FOLDER / "shim.def"
        exports.write_text(
            f"LIBRARY {shim.name}\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        run(LINKER, "--shared", "-e", "0", "-o", shim, exports)


def main():
    require_programs()
    install_python()
    with running():
        install_shim()
        # This Python keeps SQLite and OpenSSL there, and PyInstaller looks along the PATH.
        libraries = windows_path(PYTHON / "Library" / "bin")
        script = windows_path(ROOT / "app" / "build.py")
        run("wine", PYTHON / "python.exe", "-I", script, WINEPATH=libraries)


if __name__ == "__main__":
    main()
