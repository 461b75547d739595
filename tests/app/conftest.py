"""The download in dist/, unpacked and opened as a GM would."""

import os
import shutil
import sys
from contextlib import nullcontext

import pytest

from app.build import ROOT, SYSTEM
from tests.app import wine
from tests.support.app import App


def pytest_addoption(parser):
    parser.addoption("--wine", action="store_true", help="Check the Windows app, under Wine.")


@pytest.fixture(scope="session")
def system(pytestconfig):
    return "windows" if pytestconfig.getoption("wine") else SYSTEM


@pytest.fixture(scope="session")
def download(system):
    found = list(ROOT.glob(f"dist/Holotable-*-{system}-*"))
    assert len(found) == 1, f"dist/ needs one app for {system}. Delete dist/, and make it again."
    return found[0]


@pytest.fixture(scope="session")
def make_app(download, system, tmp_path_factory):
    folder = tmp_path_factory.mktemp("download") / "Mes jeux é"
    shutil.unpack_archive(download, folder)
    windows = system == "windows"
    program = folder / "Holotable" / ("holotable.exe" if windows else "holotable")
    under_wine = windows and sys.platform != "win32"
    if under_wine:
        # Windows has its own. Wine's lacks what NumPy calls.
        shutil.copy(wine.PYTHON / "ucrtbase.dll", program.parent)

    def make(place):
        if under_wine:
            return App(place, ["wine", program], windows, wine.windows_path, **wine.ENV)
        # With no Python to be found, and no dialog to wait on.
        return App(place, [program], windows, PATH=os.fspath(place))

    with wine.running() if under_wine else nullcontext():
        yield make
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def server(make_app, tmp_path_factory):
    """One that is running, for the tests that can share it."""
    app = make_app(tmp_path_factory.mktemp("shared")).start()
    yield app
    app.kill()


@pytest.fixture
def app(make_app, tmp_path):
    """One that has not been opened."""
    app = make_app(tmp_path)
    yield app
    app.kill()
