"""The methods that belong to no game. Importing a module registers its methods."""

from . import access, games, history, play, tables
from .registry import SERVER_METHODS

__all__ = ["SERVER_METHODS", "access", "games", "history", "play", "tables"]
