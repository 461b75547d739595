"""Edge of the Empire, with its optional rules as switches."""

from .game import GAME

__all__ = ["GAME"]
