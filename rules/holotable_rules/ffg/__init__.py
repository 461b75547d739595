"""Edge of the Empire. Importing a module registers its methods."""

from . import attacks, by_hand, contests, force, game_session, maneuvers, passive, skill_checks
from .chances import joint_chances
from .game import GAME
from .notation import parse_pool

__all__ = [
    "GAME",
    "attacks",
    "by_hand",
    "contests",
    "force",
    "game_session",
    "joint_chances",
    "maneuvers",
    "parse_pool",
    "passive",
    "skill_checks",
]
