"""Edge of the Empire."""

from .chances import joint_chances
from .game import EdgeOfTheEmpire
from .notation import parse_pool

GAME = EdgeOfTheEmpire()

__all__ = ["GAME", "joint_chances", "parse_pool"]
