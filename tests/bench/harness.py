"""What the benchmarks share: servers, a load client, and medians of alternating rounds."""

import itertools
import json
import os
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from websockets.asyncio.client import connect

from tests.bench.history import FIRST_RELEASE, ROOT, running, source_at
from tests.support.casts import cast_of
from tests.support.server import Server, result_of

ROUNDS = 5
CAST = cast_of("d6")
FIGHTERS = {key: CAST[key] for key in ("kira", "thug")}
ATTACK = {"attacker": "kira", "target": "thug", "weapon": "pistol", "meters": 20}
HEAL = {"id": "thug", "status": {"wounds": None, "conditions": None}}
_KEYS = itertools.count()


class Row(NamedTuple):
    work: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool | None


@contextmanager
def holotable(**env):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), **env).start()
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def with_first_release():
    """A server of the present source, and one of release 0.1.0."""
    with (
        source_at(FIRST_RELEASE) as release,
        holotable(**running(ROOT)) as ours,
        holotable(**running(release)) as theirs,
    ):
        yield ours, theirs


@contextmanager
def bare_aiohttp():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(
            Path(folder), command=[sys.executable, Path(__file__).with_name("baseline.py")]
        )
        server.data.mkdir()
        try:
            yield server.start()
        finally:
            server.kill()


class Link:
    """A `websockets` client that offers compression, as browsers do, and keeps nothing."""

    @classmethod
    async def open(cls, server, key, **hello):
        self = cls()
        address = f"ws://127.0.0.1:{server.port}/ws"
        self.socket = await connect(address, proxy=None, ping_interval=None, max_size=None)
        await self.call("hello", {"key": key, **hello})
        return self

    async def call(self, method, params):
        return result_of(json.loads(await self.reply_to(method, params)))

    async def reply_to(self, method, params):
        await self.socket.send(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        )
        while '"id"' not in (text := await self.socket.recv())[:24]:
            pass
        return text

    async def attack(self, method="d6.attack"):
        """One attack as a bridge sends it. The baseline is sent the same params."""
        return await self.call(method, {**ATTACK, "request_key": f"click-{next(_KEYS)}"})

    async def heal(self):
        await self.call("combatant.update", HEAL)

    def close(self):
        self.socket.transport.abort()


async def alternate(*measures, rounds=ROUNDS):
    """The median of each measure, taken turn and turn about after one round to warm up."""
    taken = [[await measure() for measure in measures] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*taken[1:], strict=True)]


async def timed(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


def p99(samples):
    return statistics.quantiles(samples, n=100)[98]


def ms(seconds):
    return f"{seconds * 1000:,.2f} ms"


def cpu_seconds(server):
    return cpu_seconds_of(server.process.pid)


def cpu_seconds_of(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(server):
    pages = Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6
