"""The games that Holotable plays: each subpackage that has a `game` module and exports a `GAME`."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from .game import Game


def _modules_in(folder: Path) -> list[str]:
    return sorted(one.name for one in pkgutil.iter_modules([str(folder)]))


class _Games(Mapping[str, Game[Any, Any]]):
    """By id, which is the name of its package. A game is imported when it is first looked up."""

    def __init__(self, folder: Path) -> None:
        names = (name for name in _modules_in(folder) if "game" in _modules_in(folder / name))
        self._packages = {name: f"{__package__}.{name}" for name in names}

    def __getitem__(self, name: str) -> Game[Any, Any]:
        game: Game[Any, Any] = importlib.import_module(self._packages[name]).GAME
        return game

    def __contains__(self, name: object) -> bool:
        return name in self._packages

    def __iter__(self) -> Iterator[str]:
        return iter(self._packages)

    def __len__(self) -> int:
        return len(self._packages)


GAMES: Mapping[str, Game[Any, Any]] = _Games(Path(__file__).parent)
