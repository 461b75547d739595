"""Edge of the Empire."""

from .dice.chances import joint_chances
from .dice.notation import parse_pool
from .game import EdgeOfTheEmpire

GAME = EdgeOfTheEmpire()

__all__ = ["GAME", "joint_chances", "parse_pool"]
