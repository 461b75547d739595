"""Saga Edition, with its house rules on natural rolls."""

from .game import Saga

GAME = Saga()

__all__ = ["GAME"]
