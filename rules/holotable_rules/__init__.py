"""Star Wars tabletop rules as pure functions: no socket, clock, database or global state."""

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
