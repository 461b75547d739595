"""Running work that grows with a log or a table away from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
# Each table holds itself to a few of these, so one that is busy leaves the others theirs.
_THREADS = ThreadPoolExecutor(max_workers=32, thread_name_prefix="work")


async def off_loop(work: Callable[[], T]) -> T:
    return await to_the_end(asyncio.get_running_loop().run_in_executor(_THREADS, work))


async def on_loop(work: Callable[[], T]) -> T:
    """Run one brief stage of a request on the loop's next turn.

    A busy server then runs that stage for many requests in a row, while its code is still in the
    processor's cache.
    """
    await asyncio.sleep(0)
    return work()


async def to_the_end(running: "asyncio.Future[T]") -> T:
    """A cancelled caller waits too, and so keeps its locks and connections for as long."""
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.gather(running, return_exceptions=True)
        raise


class Lane:
    """One piece of work at a time, since each busy thread takes the interpreter from the loop."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def run(self, work: Callable[[], T]) -> T:
        async with self._lock:
            return await off_loop(work)
