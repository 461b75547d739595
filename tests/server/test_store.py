"""The database: durability, its format, and files that must be refused."""

import asyncio
import sqlite3
from contextlib import closing, nullcontext

import pytest

from holotable.settings import StartupError
from holotable.store import format, migrations
from holotable.store.database import inserts
from tests.support.direct import Direct
from tests.support.server import refused


@pytest.fixture
async def stored(site, table):
    """The path of a closed database that holds a table."""
    await table.strike(3)
    await site.stop()
    return site.hub.settings.database


def edit(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


async def test_the_live_connection_syncs_every_commit(site):
    writer = site.hub.database.writer
    full = 2
    assert writer.execute("PRAGMA synchronous").fetchone() == (full,)
    assert writer.execute("PRAGMA journal_mode").fetchone() == ("wal",)


async def test_nobody_hears_of_a_result_before_it_is_committed(site, table):
    viewer = await site.peer(table.viewer)
    with closing(sqlite3.connect(site.hub.settings.database, isolation_level=None)) as blocker:
        began = asyncio.Event()
        loop = asyncio.get_running_loop()
        site.hub.database.writer.set_trace_callback(lambda _: loop.call_soon_threadsafe(began.set))
        blocker.execute("BEGIN IMMEDIATE")
        strike = asyncio.create_task(table.strike(3))
        await began.wait()
        assert (await viewer.heard(), await table.hit_points(), strike.done()) == ([], 20, False)
    await strike
    assert len(await viewer.heard()) == 1


@pytest.mark.parametrize("turn_is_taken", [False, True])
async def test_a_request_that_is_cancelled_during_its_commit_still_counts(
    site, table, turn_is_taken
):
    viewer, database = await site.peer(table.viewer), site.hub.database
    blow = {"attacker": "thug", "targets": ["hero"], "faces": {"damage": [3]}}
    began, loop = asyncio.Event(), asyncio.get_running_loop()
    async with site.hub.table(table.id).feed.turn if turn_is_taken else nullcontext():
        with closing(sqlite3.connect(database.path, isolation_level=None)) as blocker:
            database.writer.set_trace_callback(lambda _: loop.call_soon_threadsafe(began.set))
            blocker.execute("BEGIN IMMEDIATE")
            strike = asyncio.create_task(Direct(site.hub).call(table.gm, "toy.strike", **blow))
            await began.wait()
            strike.cancel()
        await database.commit([])
        strike.cancel()
    await asyncio.wait([strike])
    assert (strike.cancelled(), len(await viewer.heard())) == (True, 1)
    hurt = await table.hit_points()
    await site.restart()
    assert await table.hit_points() == hurt < 20


async def test_waiting_requests_share_a_commit_and_one_bad_write_fails_alone(site, table):
    database, statements = site.hub.database, []
    database.writer.set_trace_callback(statements.append)
    good = ("UPDATE tables SET acked = 1", ())
    await asyncio.gather(*(database.commit([good]) for _ in range(200)))
    assert statements.count("COMMIT") < 200
    jobs = [[good], [("UPDATE tables SET acked = 2", ()), ("UPDATE tables SET game = NULL", ())]]
    results = await asyncio.gather(*map(database.commit, jobs), return_exceptions=True)
    assert [type(result).__name__ for result in results] == ["NoneType", "Refusal"]
    assert database.reader.execute("SELECT acked FROM tables").fetchone() == (1,)


async def test_a_shared_commit_gathers_inserts_but_not_past_another_statement(site):
    database, statements = site.hub.database, []
    await database.commit([("CREATE TABLE marks (n)", ())])
    database.writer.set_trace_callback(statements.append)
    first, second, third = (inserts("marks", [(n,)]) for n in (1, 2, 3))
    jobs = [first, second, [("UPDATE marks SET n = -n", ())], third]
    await asyncio.gather(*map(database.commit, jobs))
    assert database.reader.execute("SELECT n FROM marks").fetchall() == [(-1,), (-2,), (3,)]
    assert sum(one.startswith("INSERT") for one in statements) == 2


async def test_a_full_disk_refuses_the_request_and_loses_nothing(site, table):
    writer, viewer = site.hub.database.writer, await site.peer(table.viewer)
    writer.execute("PRAGMA max_page_count = 1")
    answered = []

    async def fill():
        while len(answered) < 19:
            answered.append(await table.strike(1, request_key=len(answered)))

    with refused("unavailable", "disk is full"):
        await fill()
    assert (await table.hit_points(), len(await viewer.heard())) == (
        20 - len(answered),
        len(answered),
    )
    writer.execute("PRAGMA max_page_count = 100000")
    await table.strike(1, request_key=len(answered))
    await site.restart()
    assert await table.hit_points() == 19 - len(answered)


def scribble(path):
    content = bytearray(path.read_bytes())
    content[4096 * 5 : 4096 * 5 + 200] = b"\xff" * 200
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda path: edit(path, "PRAGMA user_version = 99"), "newer Holotable"),
        (lambda path: edit(path, "PRAGMA application_id = 0"), "another program"),
        (lambda path: path.write_bytes(b"a shopping list" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (scribble, "damaged"),
    ],
)
async def test_a_newer_or_damaged_database_is_refused_untouched(site, stored, spoil, saying):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(StartupError, match=saying):
        await site.start()
    assert stored.read_bytes() == before


def test_a_migration_keeps_the_data_and_leaves_a_copy_of_the_old_format(stored):
    newest = len(migrations.MIGRATIONS)
    steps = (*migrations.MIGRATIONS, "ALTER TABLE tables ADD COLUMN motto TEXT DEFAULT 'hope'")
    with closing(format.open_for_writing(stored, steps)) as database:
        assert database.execute("SELECT game, motto FROM tables").fetchall() == [("toy", "hope")]
        assert database.execute("PRAGMA user_version").fetchone() == (newest + 1,)
    with closing(
        format.open_for_writing(stored.with_name(f"holotable.format-{newest}.db"))
    ) as copy:
        assert copy.execute("SELECT count(*) FROM events").fetchone() == (5,)


async def test_a_migration_that_fails_leaves_the_database_as_it_was(site, table, stored):
    with pytest.raises(StartupError, match="present format"):
        format.open_for_writing(stored, (*migrations.MIGRATIONS, "DROP TABLE combatants; NONSENSE"))
    await site.start()
    assert await table.hit_points() == 17
