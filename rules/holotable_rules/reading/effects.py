"""How a change of one of Foundry's active effects combines with a figure, in any system."""

import operator
from collections.abc import Callable

from .nodes import Node

MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
"""By the numbers that Foundry stored before version 14, which are also their order."""
OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, value: value,
}
"""In the order in which Foundry applies them. What `custom` does is up to each system."""


def mode_of(change: Node) -> str:
    """Empty for a number that Foundry does not use."""
    number = change["mode"].number
    numbered = "add" if number is None else dict(enumerate(MODES)).get(number, "")
    return change["type"].text or numbered
