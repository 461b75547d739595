"""Putting off what is slow to make and seldom used, so that a start-up does not wait for it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class _Deferred:
    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(self._make(), name))
        return found


def deferred(make: Callable[[], T]) -> T:
    """It has the attributes of what `make` returns, and calls it at the first use of each."""
    return cast(T, _Deferred(make))
