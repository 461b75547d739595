"""Token buckets, for request rates and pairing guesses."""

import time
from collections.abc import Callable


class Throttle:
    """Allows each name a `burst`, refilled at `per_second`. A rate of 0 allows everything."""

    def __init__(
        self, per_second: float, burst: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._per_second = per_second
        self._burst = burst
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def is_spent(self, name: str) -> bool:
        return self._tokens(name) < 1

    def spend(self, name: str) -> None:
        if self._per_second:
            self._buckets[name] = self._tokens(name) - 1, self._clock()

    def forget_idle(self) -> None:
        busy = [name for name in self._buckets if self._tokens(name) < self._burst]
        self._buckets = {name: self._buckets[name] for name in busy}

    def _tokens(self, name: str) -> float:
        if name not in self._buckets:
            return max(self._burst, 1)
        tokens, then = self._buckets[name]
        return min(self._burst, tokens + (self._clock() - then) * self._per_second)
