"""The games that Holotable plays: each subpackage that exports a `GAME`."""

import importlib
import pkgutil
from pathlib import Path
from typing import Any

from .game import Game


def _discover() -> dict[str, Game[Any, Any]]:
    """Importing a module registers its methods, so every subpackage is imported whole."""
    found = pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}.")
    names = (one.name for one in found if one.ispkg or one.name.count(".") > 1)
    modules = list(map(importlib.import_module, names))
    return {one.GAME.id: one.GAME for one in modules if hasattr(one, "GAME")}


GAMES = _discover()
