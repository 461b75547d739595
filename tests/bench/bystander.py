"""A table that plays beside a load, from a process of its own so that the load cannot delay it."""

import asyncio
import multiprocessing
from contextlib import contextmanager
from typing import NamedTuple

from tests.bench.harness import Link, megabytes, timed

PAUSE = 0.005


class Worst(NamedTuple):
    wait: float
    megabytes: float
    wal_megabytes: float


@contextmanager
def bystander(table):
    """Attack at `table` throughout the block, which gets a function that ends it with a `Worst`."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(
        target=lambda: asyncio.run(_play(table, theirs))
    )
    process.start()
    theirs.close()

    def finish():
        ours.send("stop")
        return ours.recv()

    try:
        ours.recv()
        yield finish
    finally:
        process.kill()
        process.join()


async def _play(table, pipe):
    server, samples = table.server, []
    link, wal = await Link.open(server, table.gm), server.data / "holotable.db-wal"
    await link.attack()
    await link.heal()
    pipe.send("ready")
    while not pipe.poll():
        for request in (link.attack, link.attack, link.attack, link.heal):
            samples.append((await timed(request()), megabytes(server), wal.stat().st_size / 1e6))
            await asyncio.sleep(PAUSE)
    pipe.send(Worst(*map(max, zip(*samples, strict=True))))
