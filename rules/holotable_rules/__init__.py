"""Star Wars tabletop rules as pure functions: no socket, clock, database or global state."""

import importlib
from typing import TYPE_CHECKING

from .dice.sources import Dice, SeededDice, SystemDice
from .engine.resolver import Forecast, Resolution, forecast, query, resolve
from .errors import Refusal
from .game import Game
from .games import GAMES
from .state.roster import GM, Caller
from .state.status import Combatant
from .state.table import Table

__all__ = [
    "GAMES",
    "GM",
    "Caller",
    "Combatant",
    "Dice",
    "Forecast",
    "Game",
    "Refusal",
    "Resolution",
    "SeededDice",
    "SystemDice",
    "Table",
    "forecast",
    "query",
    "resolve",
]

# Hidden from type checkers, which would otherwise accept any name from this package.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """A game's package is an attribute of this one, whether or not it has been imported."""
        if name not in GAMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f".{name}", __name__)
