"""Force powers and the dark side. Importing a module registers its methods."""

from . import dark_side, leap, powers, push

__all__ = ["dark_side", "leap", "powers", "push"]
