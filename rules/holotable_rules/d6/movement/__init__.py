"""Moving, maneuvering, ramming and chases. Importing a module registers its methods."""

from . import moves

__all__ = ["moves"]
