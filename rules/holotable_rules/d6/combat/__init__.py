"""Attacks and defenses. Importing a module registers its methods."""

from . import damage, grenades, melee, ranged, reactions

__all__ = ["damage", "grenades", "melee", "ranged", "reactions"]
