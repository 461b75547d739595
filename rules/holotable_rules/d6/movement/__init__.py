"""Moving, maneuvering, ramming and chases. Importing a module registers its methods."""

from . import chases, crews, maneuvers, moves, ramming

__all__ = ["chases", "crews", "maneuvers", "moves", "ramming"]
