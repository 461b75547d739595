"""Skill and attribute rolls. Importing a module registers its methods."""

from . import plain

__all__ = ["plain"]
