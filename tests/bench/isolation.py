"""What the heaviest work at one table costs another."""

import asyncio
import io
import sqlite3
from contextlib import AsyncExitStack, closing

import aiohttp

from holotable.limits import MAX_DOWNLOADS_PER_KEY, MAX_REPLAY_EVENTS
from holotable.store.backups import dated_backups
from tests.bench import heavy_tables
from tests.bench.bystander import bystander
from tests.bench.harness import FIGHTERS, Link, Row, holotable, ms, timed
from tests.bench.heavy_tables import CROWD, EVENTS


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


async def until(is_so):
    for _ in range(1_000):
        await asyncio.sleep(0.1)
        if is_so():
            return
    raise AssertionError("It never came to pass.")


class Loads:
    """Each load's docstring names its row. Long replies are left unparsed, to spare the CPU."""

    def __init__(self, server):
        self.server = server
        self.crowd = heavy_tables.crowd(server)
        self.players = [self.crowd.player(key) for key in CROWD[:200]]
        self.long = heavy_tables.long_log(server)
        # Not on the server's disk, where flushing it would hold up every commit.
        self.file = io.BytesIO()
        self.stack = self.http = None

    async def link(self, key, **hello):
        link = await Link.open(self.server, key, **hello)
        self.stack.callback(link.close)
        return link

    async def ask(self, key, method, **params):
        reply = await (await self.link(key)).reply_to(method, params)
        assert '"result"' in reply[:40], reply

    async def get(self, path, key):
        return await self.stack.enter_async_context(self.http.get(path, headers=bearer(key)))

    async def upload(self):
        headers = bearer(self.server.admin_key)
        self.file.seek(0)
        async with self.http.post("/table.jsonl", data=self.file, headers=headers) as response:
            await response.read()

    async def backup(self):
        """The daily backup of all that follows"""
        await until(lambda: dated_backups(self.server.data / "holotable.db"))

    async def nothing(self):
        """Nothing"""
        await asyncio.sleep(2)

    async def undo(self):
        """`amend` and `undo` behind 200,000 reported rolls and synced sheets"""
        await self.ask(self.long.gm, "amend", params={"meters": 5})
        # The first takes back the amendment, and the second looks through all the rest.
        await self.ask(self.long.gm, "undo")
        await self.ask(self.long.gm, "undo")

    async def reading(self):
        """Six `log.stats`, and a viewer's `log.get` through 200,000 secret entries, at once"""
        statistics = [self.ask(self.long.gm, "log.stats") for _ in range(6)]
        await asyncio.gather(*statistics, self.ask(self.long.viewer, "log.get"))

    async def resuming(self):
        """100 bridges resuming 500 events behind, and then passing the lease along"""
        since = EVENTS - MAX_REPLAY_EVENTS + 10
        links = [self.link(self.long.gm, since=since, apply=True) for _ in range(100)]
        links = await asyncio.gather(*links)
        await asyncio.gather(*(link.reply_to("log.get", {"seq": 0}) for link in links))
        for link in links:
            await link.reply_to("log.get", {"seq": 0})
            link.close()

    async def export(self):
        """Exporting 200,000 events, beside 15 stalled downloads"""
        for path in ["/log.csv", "/log.md", *["/table.jsonl"] * (MAX_DOWNLOADS_PER_KEY - 3)]:
            await self.get(path, self.long.gm)
        response = await self.get("/table.jsonl", self.long.gm)
        async for chunk in response.content.iter_any():
            self.file.write(chunk)

    async def importing(self):
        """Importing them"""
        await self.upload()

    async def delete(self):
        """Deleting them, until the last row is gone"""
        await self.ask(self.server.admin_key, "table.delete", table=self.long.id)
        with closing(sqlite3.connect(self.server.data / "holotable.db")) as database:
            await until(lambda: not database.execute("SELECT * FROM condemned").fetchall())

    async def load(self):
        """Loading 500 combatants with 256 kB sheets"""
        await self.ask(self.crowd.gm, "log.get")

    async def view(self):
        """`table.get` of them over HTTP, 128 MB"""
        request = {"jsonrpc": "2.0", "id": 1, "method": "table.get"}
        async with self.http.post("/rpc", json=request, headers=bearer(self.crowd.gm)) as response:
            assert len(await response.read()) > 120e6

    async def socket_view(self):
        """The same on a socket"""
        await self.ask(self.crowd.gm, "table.get")

    async def turns(self):
        """`encounter.start`, `turn.next`, `round.next` and `undo` with them"""
        await self.ask(self.crowd.gm, "encounter.start", combatants=CROWD)
        for method in ["turn.next", "round.next", "undo"] * 3:
            await self.ask(self.crowd.gm, method)

    async def award(self):
        """An award to 493 of them, with 200 players' sockets"""
        links = [await self.link(key) for key in self.players]
        await self.ask(self.crowd.gm, "d6.award", combatants=CROWD[:493], character_points=1)
        for link in links:
            await link.socket.recv()

    async def stalled(self):
        """40 such awards, with 20 viewers that have stopped reading"""
        for _ in range(20):
            (await self.link(self.crowd.viewer)).socket.transport.pause_reading()
        gm = await self.link(self.crowd.gm)
        for _ in range(40):
            await gm.reply_to("d6.award", {"combatants": CROWD[:493], "character_points": 1})

    async def long_line(self):
        """Importing an export of release 0.1.0 whose first line is 64 MB"""
        self.file = io.BytesIO(heavy_tables.long_line().encode())
        await self.upload()

    async def run(self, load):
        async with AsyncExitStack() as self.stack:
            session = aiohttp.ClientSession(self.server.url, raise_for_status=True)
            self.http = await self.stack.enter_async_context(session)
            return await timed(load())


async def isolation():
    with holotable() as server:
        other = server.new_table("d6", FIGHTERS)
        loads = Loads(server)
        for load in (
            *(loads.backup, loads.nothing, loads.undo, loads.reading, loads.resuming),
            *(loads.export, loads.importing, loads.delete, loads.long_line),
            *(loads.load, loads.turns, loads.award, loads.stalled, loads.view, loads.socket_view),
        ):
            with bystander(other) as finish:
                seconds = await loads.run(load)
                worst = finish()
            assert "Traceback" not in server.output.read_text(), server.output.read_text()
            yield Row(
                f"{load.__doc__} ({seconds:.1f} s)",
                ms(worst.wait),
                "",
                f"{worst.megabytes:.0f} MB of memory, {worst.wal_megabytes:.0f} MB of `-wal`",
                "under 100 ms",
                worst.wait < 0.1,
            )
