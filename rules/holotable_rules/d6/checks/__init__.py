"""Skill and attribute rolls. Importing a module registers its methods."""

from . import opposed, plain

__all__ = ["opposed", "plain"]
