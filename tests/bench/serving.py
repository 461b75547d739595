"""The server's throughput and latency."""

import asyncio
import time

from tests.bench.harness import (
    ATTACK,
    FIGHTERS,
    Link,
    Row,
    alternate,
    bare_aiohttp,
    cpu_seconds,
    holotable,
    ms,
    p99,
    timed,
)
from tests.support.casts import cast_of

TABLES = 64
SHOTS = 3
"""Between bursts of this many shots the targets are healed, untimed, so that hits still wound."""
HEAVIEST = [
    ("d6", "d6.attack", {**ATTACK, "modifier": "+90D", "character_points": 2}),
    ("saga", "saga.roll", {"dice": "100d100"}),
    ("ffg", "ffg.roll", {"pool": "24y 16r"}),
]


async def throughput():
    with holotable() as server, bare_aiohttp() as bare:
        links = [
            await Link.open(server, server.new_table("d6", FIGHTERS).gm) for _ in range(TABLES)
        ]
        echoes = [await Link.open(bare, "gm") for _ in range(TABLES)]
        cost = {server: [], bare: []}

        async def rate(process, clients, method, bursts):
            async def burst(link):
                for _ in range(SHOTS):
                    await link.attack(method)

            seconds = busy = 0
            for _ in range(bursts):
                before = cpu_seconds(process)
                seconds += await timed(asyncio.gather(*map(burst, clients)))
                busy += cpu_seconds(process) - before
                if process is server:
                    await asyncio.gather(*(link.heal() for link in links))
            cost[process].append(busy / (bursts * SHOTS * TABLES))
            return bursts * SHOTS * TABLES / seconds

        ours, theirs = await alternate(
            lambda: rate(server, links, "d6.attack", 12), lambda: rate(bare, echoes, "echo", 60)
        )
    used = [
        f"{sorted(samples)[len(samples) // 2] * 1e6:.0f} µs of CPU each"
        for samples in cost.values()
    ]
    yield Row(
        "Committed D6 attacks a second, 64 tables",
        f"{ours:,.0f} ({used[0]})",
        f"{theirs:,.0f} ({used[1]}): a bare aiohttp JSON echo",
        f"{ours / theirs:.0%}",
        "20% or more",
        ours / theirs >= 0.2,
    )


async def round_trips(link, method="d6.attack", count=600):
    samples = []
    for number in range(count):
        samples.append(await timed(link.attack(method)))
        if method == "d6.attack" and number % SHOTS == 0:
            await link.heal()
    return samples


async def latency():
    with holotable() as server, bare_aiohttp() as bare:
        link, echo = (
            await Link.open(server, server.new_table("d6", FIGHTERS).gm),
            await Link.open(bare, "gm"),
        )

        async def slowest(client, method):
            return p99(await round_trips(client, method))

        ours, theirs = await alternate(
            lambda: slowest(link, "d6.attack"), lambda: slowest(echo, "commit")
        )
    baseline = f"{ms(theirs)}: the echo and one SQLite commit"
    work = "One attack's round trip, idle server, p99"
    yield Row(
        work, ms(ours), baseline, f"{ours / theirs:.2f} times", "3 or less", ours <= 3 * theirs
    )


async def fan_out():
    with holotable() as server, bare_aiohttp() as bare:
        table = server.new_table("d6", FIGHTERS)
        gm, sender = await Link.open(server, table.gm), await Link.open(bare, "gm")
        event = await gm.attack()
        ours = [await Link.open(server, table.viewer) for _ in range(1000)]
        theirs = [await Link.open(bare, "viewer") for _ in range(1000)]

        async def arrival(viewer):
            while '"d6.attack"' not in await viewer.socket.recv():
                pass
            return time.perf_counter()

        async def delay(viewers, send):
            samples = []
            for _ in range(20):
                waiting = asyncio.gather(*map(arrival, viewers))
                await asyncio.sleep(0.02)
                start = time.perf_counter()
                await send()
                samples += [arrived - start for arrived in await waiting]
            return p99(samples)

        mine, bare_p99 = await alternate(
            lambda: delay(ours, gm.attack),
            lambda: delay(theirs, lambda: sender.call("broadcast", event)),
        )
    work, baseline = "One event to 1,000 viewers, p99", f"{ms(bare_p99)}: a bare aiohttp broadcast"
    yield Row(
        work,
        ms(mine),
        baseline,
        f"{mine / bare_p99:.2f} times",
        "1.5 or less",
        mine <= 1.5 * bare_p99,
    )


async def slowest_attack_beside(link, work):
    """The slowest round trip while `work` runs, and the slowest on the idle server."""

    async def quiet():
        return max(await round_trips(link, count=200))

    async def crowded():
        samples, working = [], asyncio.create_task(work())
        while not working.done() or len(samples) < 2:
            samples += await round_trips(link, count=3)
        await working
        return max(samples)

    return await alternate(crowded, quiet)


async def heavy_odds():
    """Attacks at one table while another asks for the heaviest odds of each game."""
    with holotable() as server:
        link = await Link.open(server, server.new_table("d6", FIGHTERS).gm)
        askers = []
        for game, method, params in HEAVIEST:
            table = server.new_table(game, cast_of(game), packs=[])
            askers.append((await Link.open(server, table.gm), {"method": method, "params": params}))
        for asker, odds in askers:
            await asker.call("odds", odds)
        longest = []

        async def ask_each():
            for asker, odds in askers:
                # Left unparsed, or this process's own pause would be counted as the server's.
                longest.append(await timed(asker.reply_to("odds", odds)))

        busy, idle = await slowest_attack_beside(link, ask_each)
    work = f"The slowest attack beside the heaviest odds (up to {max(longest):.2f} s each)"
    yield Row(
        work,
        ms(busy),
        f"{ms(idle)}: with no odds running",
        f"{ms(busy - idle)} more",
        "no stall: under 100 ms",
        busy < 0.1,
    )
