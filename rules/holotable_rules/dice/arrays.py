"""NumPy, imported when it is first used. Only chances need it, and it is slow to import."""

from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

from ..deferred import deferred

__all__ = ["Chances", "Mask", "Numbers", "load_numpy", "np"]


def load_numpy() -> ModuleType:
    import numpy

    return numpy


if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Chances: TypeAlias = NDArray[np.float64]
    Numbers: TypeAlias = NDArray[np.int64]
    Mask: TypeAlias = NDArray[np.bool_]
else:
    np = deferred(load_numpy)
    Chances = Numbers = Mask = Any
