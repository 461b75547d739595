# What PyInstaller puts into the app. build.py runs this.
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

PACKAGES = ("holotable", "holotable_rules")

# Modules are found and imported by name at run time, so take every file of the wheel.
files = [
    one
    for one in distribution("holotable").files
    if one.parts[0] in PACKAGES and "__pycache__" not in one.parts
]
if not files:
    sys.exit("The app is made from an installed wheel, not an editable install. Use `make app`.")
modules = [
    ".".join(one.with_suffix("").parts).removesuffix(".__init__")
    for one in files
    if one.suffix == ".py"
]

analysis = Analysis(
    [str(Path(SPECPATH) / "entry.py")],
    hiddenimports=modules,
    # The sources go in too, since fields' descriptions are read from them.
    # The metadata holds our version, and each library's licence.
    datas=[(str(one.locate()), str(one.parent)) for one in files]
    + copy_metadata("holotable", recursive=True),
    excludes=["_pytest", "mypy", "pytest", "readline", "setuptools", "tkinter"],
)
program = [PYZ(analysis.pure), analysis.scripts]

if sys.platform == "darwin":
    # Gatekeeper asks about each unsigned library in a folder, but only once about one file.
    EXE(*program, analysis.binaries, analysis.datas, name="holotable", upx=False)
else:
    executable = EXE(*program, exclude_binaries=True, name="holotable", upx=False)
    COLLECT(executable, analysis.binaries, analysis.datas, name="Holotable", upx=False)
