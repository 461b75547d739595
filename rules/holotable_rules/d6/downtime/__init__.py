"""Healing, rest, rewards and advancement. Importing a module registers its methods."""

from . import advancement, healing, rest, rewards

__all__ = ["advancement", "healing", "rest", "rewards"]
