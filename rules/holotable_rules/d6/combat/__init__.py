"""Attacks and defenses. Importing a module registers its methods."""

from . import damage, explosions, grenades, melee, ranged, reactions

__all__ = ["damage", "explosions", "grenades", "melee", "ranged", "reactions"]
