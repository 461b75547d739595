"""How soon the command line and the server answer, beside release 0.1.0."""

import asyncio
import os
import resource
import shutil
import subprocess
import sys
import time
from functools import partial

from tests.bench.harness import FIGHTERS, Link, Row, alternate, ms, timed, with_first_release
from tests.bench.history import FIRST_RELEASE, ROOT, running, source_at

ROUNDS = 9


def cpu_of_the_ended():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


async def compared(work, most, ours, theirs):
    """Each side returns its seconds, and ends the one process that it starts."""
    cpu = {ours: [], theirs: []}

    async def measure(side):
        before = cpu_of_the_ended()
        seconds = await side()
        cpu[side].append(cpu_of_the_ended() - before)
        return seconds

    new, old = await alternate(*(partial(measure, side) for side in cpu), rounds=ROUNDS)
    new_cpu, old_cpu = (sorted(samples[1:])[ROUNDS // 2] for samples in cpu.values())
    return Row(
        work,
        f"{new:.2f} s ({new_cpu:.2f} s of CPU)",
        f"{old:.2f} s ({old_cpu:.2f} s): release 0.1.0",
        f"{new / old:.2f} times",
        f"{most} or less" if most else "",
        new <= most * old if most else None,
    )


async def command(arguments, env):
    start = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "holotable",
        *arguments,
        env=os.environ | env,
        stdout=subprocess.DEVNULL,
    )
    assert await process.wait() == 0
    return time.perf_counter() - start


async def commands():
    with source_at(FIRST_RELEASE) as release:
        sides = running(ROOT), running(release)
        for line, most in (("roll 4D+2", 0.5), ("roll d20+5", None), ("odds 4D+2", None)):
            runs = (partial(command, line.split(), env) for env in sides)
            yield await compared(f"`holotable {line}`, the whole process", most, *runs)


async def first_start(server):
    shutil.rmtree(server.data)
    start = time.perf_counter()
    server.start()
    seconds = time.perf_counter() - start
    server.kill()
    return seconds


async def first_attack(table):
    start = time.perf_counter()
    link = await Link.open(table.server.start(), table.gm)
    await link.attack()
    seconds = time.perf_counter() - start
    await link.heal()
    table.server.kill()
    return seconds


async def longest_wait(table):
    """That of a socket which needs no game, while a table makes its first requests."""
    server = table.server.start()
    bystander = await Link.open(server, server.admin_key)
    await bystander.call("key.list", {})

    async def open_the_table():
        link = await Link.open(server, table.gm)
        # Left unparsed, or this process's own pause would be counted as the server's.
        for method in ("table.get", "game.describe", "game.list"):
            assert '"result"' in (await link.reply_to(method, {}))[:40]
        await link.attack()
        await link.heal()

    waits, opening = [], asyncio.create_task(open_the_table())
    while not opening.done():
        waits.append(await timed(bystander.call("key.list", {})))
        await asyncio.sleep(0.005)
    await opening
    server.kill()
    return max(waits)


async def start_up():
    with with_first_release() as servers:
        for server in servers:
            server.kill()
        work = "`holotable serve` in a new folder, to its first answer"
        yield await compared(work, 0.8, *(partial(first_start, one) for one in servers))

        tables = [server.start().new_table("d6", FIGHTERS) for server in servers]
        for server in servers:
            server.kill()
        attacks = [partial(first_attack, table) for table in tables]
        yield await compared("The same with a stored D6 table, to its first attack", 0.8, *attacks)

        new, old = await alternate(*(partial(longest_wait, table) for table in tables))
        yield Row(
            "The slowest reply beside a table's first requests",
            ms(new),
            f"{ms(old)}: release 0.1.0",
            f"{new / old:.2f} times",
            "no stall: under 100 ms",
            new < 0.1,
        )

        for server in servers:
            server.start().new_table("saga")
            server.new_table("ffg")
            server.kill()
        yield await compared("To the first attack, with tables of all three games", 0.8, *attacks)
