"""The server's throughput and latency."""

import asyncio
import statistics
import time
from functools import partial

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
    with_first_release,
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
    with with_first_release() as servers, bare_aiohttp() as bare:
        links = {
            one: [await Link.open(one, one.new_table("d6", FIGHTERS).gm) for _ in range(TABLES)]
            for one in servers
        }
        links[bare] = [await Link.open(bare, "gm") for _ in range(TABLES)]
        cost = {process: [] for process in links}

        async def rate(process):
            method, bursts = ("echo", 20) if process is bare else ("d6.attack", 4)

            async def burst(link):
                for _ in range(SHOTS):
                    await link.attack(method)

            seconds = busy = 0
            for _ in range(bursts):
                before = cpu_seconds(process)
                seconds += await timed(asyncio.gather(*map(burst, links[process])))
                busy += cpu_seconds(process) - before
                if process is not bare:
                    await asyncio.gather(*(link.heal() for link in links[process]))
            cost[process].append(busy / (bursts * SHOTS * TABLES))
            return bursts * SHOTS * TABLES / seconds

        # The two servers are close, so they take many short turns.
        rates = await alternate(*(partial(rate, process) for process in links), rounds=25)
    ours, released, echo = rates
    shown = [
        f"{rate:,.0f} ({statistics.mean(samples[1:]) * 1e6:.0f} µs of CPU each)"
        for rate, samples in zip(rates, cost.values(), strict=True)
    ]
    yield Row(
        "Committed D6 attacks a second, 64 tables",
        shown[0],
        f"{shown[2]}: a bare aiohttp JSON echo",
        f"{ours / echo:.1%}",
        "20% or more",
        ours / echo >= 0.2,
    )
    yield Row(
        "The same, as a share of the echo",
        f"{ours / echo:.1%}",
        f"{released / echo:.1%}, or {shown[1]}: release 0.1.0",
        f"{ours / released:.2f} times",
        "1 or more",
        ours >= released,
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
