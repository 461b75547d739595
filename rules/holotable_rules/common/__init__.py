"""Methods that are the same in every game. Importing a module registers its methods."""

from . import actors, combatants, conditions, reported, table, time
from .registry import method as COMMON_METHODS

__all__ = ["COMMON_METHODS", "actors", "combatants", "conditions", "reported", "table", "time"]
