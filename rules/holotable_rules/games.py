"""The games that Holotable plays: each subpackage that exports a `GAME`."""

import importlib
import pkgutil
from pathlib import Path
from typing import Any

from .game import Game


def _discover() -> dict[str, Game[Any, Any]]:
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    packages = (importlib.import_module(f".{one.name}", __package__) for one in found if one.ispkg)
    return {package.GAME.id: package.GAME for package in packages if hasattr(package, "GAME")}


GAMES = _discover()
