"""The methods that belong to no game. Importing a module registers its methods."""

from . import access, games, history, hosting, invitations, library, play, simulation, tables
from .registry import SERVER_METHODS

__all__ = [
    "SERVER_METHODS",
    "access",
    "games",
    "history",
    "hosting",
    "invitations",
    "library",
    "play",
    "simulation",
    "tables",
]
