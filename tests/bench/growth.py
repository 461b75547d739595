"""How the server bears a long log, and a crowd."""

import asyncio
import sqlite3
import statistics
import time
from contextlib import closing

from tests.bench.harness import (
    CAST,
    FIGHTERS,
    Link,
    Row,
    alternate,
    holotable,
    megabytes,
    ms,
    timed,
)
from tests.bench.serving import round_trips

SOAK_SECONDS = 600


def mooks(count):
    return {
        **FIGHTERS,
        **{f"mook{number}": CAST["trooper"] for number in range(count - len(FIGHTERS))},
    }


async def fill(server, combatants, events):
    """Lengthen a real log with copies of its attacks, each under a request key of its own."""
    table = server.new_table("d6", mooks(combatants))
    link = await Link.open(server, table.gm)
    await round_trips(link, count=30)
    last = (await link.attack())["seq"]
    server.kill()
    counting = f"SELECT {last + 1} UNION ALL SELECT seq + 1 FROM n WHERE seq < {events}"
    numbers = f"WITH RECURSIVE n(seq) AS ({counting})"
    with closing(sqlite3.connect(server.data / "holotable.db")) as database, database:
        [(entry,)] = database.execute("SELECT entry FROM events WHERE seq = ?", (last,))
        database.execute(
            f"{numbers} INSERT INTO events SELECT ?, seq, 'stands', ? FROM n", (table.id, entry)
        )
        keys = "INSERT INTO requests SELECT ?, randomblob(16), randomblob(16), seq, NULL FROM n"
        database.execute(f"{numbers} {keys}", (table.id,))
    server.start()
    return table


async def long_log():
    with holotable() as large, holotable() as small:
        tables = await fill(large, 200, 1_000_000), await fill(small, 20, 10_000)

        async def request(table):
            return statistics.median(await round_trips(await Link.open(table.server, table.gm)))

        async def start_up(table):
            table.server.kill()
            start = time.perf_counter()
            await (await Link.open(table.server.start(), table.gm)).attack()
            return time.perf_counter() - start

        for name, measure in (
            ("An attack (median)", request),
            ("Start-up to the first attack", start_up),
        ):
            long, short = await alternate(*(lambda t=table, m=measure: m(t) for table in tables))
            yield Row(
                f"{name} with 1,000,000 logged events and 200 combatants",
                ms(long),
                f"{ms(short)}: 10,000 events and 20 combatants",
                f"{long / short:.2f} times",
                "1.5 or less",
                long <= 1.5 * short,
            )


async def crowd():
    """1,000 tables of 8 combatants, each with a GM and four viewers, at 100 attacks a second."""

    async def drain(link):
        async for _ in link.socket:
            pass

    with holotable() as server:
        idle, gms, readers = megabytes(server), [], []
        for _ in range(1000):
            table = server.new_table("d6", mooks(8))
            gms.append(await Link.open(server, table.gm))
            for _ in range(4):
                readers.append(asyncio.create_task(drain(await Link.open(server, table.viewer))))
        samples, start, turn = [], time.monotonic(), 0
        while time.monotonic() - start < SOAK_SECONDS:
            turn += 1
            tenth = gms[turn % 10 :: 10]
            if turn % 30 < 10:
                await asyncio.gather(*(link.heal() for link in tenth))
            await asyncio.sleep(1 - await timed(asyncio.gather(*(link.attack() for link in tenth))))
            samples.append(megabytes(server))
        assert not any(reader.done() for reader in readers)
    settled, end = samples[len(samples) // 5], samples[-1]
    yield Row(
        "Memory with 1,000 live tables and 5,000 sockets, over a 10-minute soak",
        f"{max(samples):.0f} MB at most",
        f"{idle:.0f} MB: the idle server",
        f"{settled:.0f} MB at 2 minutes, {end:.0f} MB at 10",
        "300 MB or less, and flat",
        max(samples) <= 300 and end <= settled * 1.03,
    )
