"""What keeps one table's long work from holding the others, and the guarantees that it keeps."""

import asyncio
import json
import sqlite3
import threading
from contextlib import asynccontextmanager, closing

import aiohttp
import pytest

from holotable import transfer
from holotable.log import reading
from holotable.store import log_rows, sweeper
from holotable.tables import resume, standing
from holotable.tables.live import LiveTable
from holotable.transport import calls, stalls, streams
from tests.server.test_log import download, upload
from tests.support.server import ADMIN_KEY, refused

ROWS = ("events", "images", "requests", "combatants", "sheets", "condemned")


async def until(is_so):
    for _ in range(3_000):
        await asyncio.sleep(0.01)
        if is_so():
            return
    raise AssertionError("It never came to pass.")


def rows_left(site, table_id):
    count = "SELECT count(*) FROM {} WHERE table_id = ?"
    reader = site.hub.database.reader
    return sum(reader.execute(count.format(rows), (table_id,)).fetchone()[0] for rows in ROWS)


@pytest.fixture
def held(monkeypatch):
    """Stop a function in its thread. The block gets an event that is set once it has been."""

    @asynccontextmanager
    async def hold(owner, name):
        reached, go_on, run = asyncio.Event(), threading.Event(), getattr(owner, name)
        loop = asyncio.get_running_loop()

        def waiting(*arguments, **named):
            loop.call_soon_threadsafe(reached.set)
            assert threading.current_thread() is not threading.main_thread()
            go_on.wait()
            return run(*arguments, **named)

        monkeypatch.setattr(owner, name, waiting)
        try:
            yield reached
        finally:
            go_on.set()

    return hold


@pytest.mark.parametrize(
    ("owner", "name", "method"),
    [
        (standing, "pick", "undo"),
        (LiveTable, "view", "table.get"),
        (reading.LogReader, "page", "log.get"),
        (reading.LogReader, "names", "log.stats"),
    ],
)
async def test_another_table_plays_beside_long_work(site, table, held, owner, name, method):
    other = await site.new_table("Other")
    async with held(owner, name) as reached:
        # More than there are threads.
        many = asyncio.gather(*(table.call(method) for _ in range(40)), return_exceptions=True)
        await reached.wait()
        await other.strike(1)
        assert (await other.call("round.next"))["seq"] == 6
    assert isinstance((await many)[0], dict)


async def test_an_event_committed_during_a_replay_follows_it(site, table, held):
    async with held(resume, "_missed") as reached:
        peer = await site.peer(table.viewer, since=1)
        await reached.wait()
        strike = asyncio.create_task(table.strike(1))
        await until(lambda: log_rows.last_seq(site.hub.database.reader, table.id) == 5)
    await strike
    assert [event["seq"] for event in await peer.heard()] == [2, 3, 5]


async def test_no_event_overtakes_the_view_before_it(site, table, held):
    peer = await site.peer(table.viewer)
    async with held(LiveTable, "view") as reached:
        await peer.send("table.get")
        await reached.wait()
        strike = asyncio.create_task(table.strike(1))
        await until(lambda: log_rows.last_seq(site.hub.database.reader, table.id) == 5)
    await strike
    await peer.next("event")
    assert peer.frames[-2]["result"]["seq"] == 4


async def test_a_result_too_long_for_a_short_frame_arrives_whole_by_every_road(site, table):
    live = await site.peer(table.gm)
    notes = {f"note{number}": {"note": "é" * 400} for number in range(100)}
    result = await table.call("combatant.update", id="hero", status={"conditions": notes})
    assert len(result["changes"][0]["status"]["conditions"]) == 100
    resumed = await site.peer(table.gm, since=4)
    assert await live.heard() == await resumed.heard() == [result]


async def test_long_replies_and_snapshots_arrive_whole_and_in_order(site, table):
    notes = {f"note{number}": {"note": "é" * 400} for number in range(100)}
    for number in range(8):
        await table.call("combatant.put", id=f"n{number}", sheet={}, status={"conditions": notes})
    peer, view = await site.peer(table.gm, since=99), await table.call("table.get")
    assert await peer.call("table.get") == view
    await table.strike(1)
    assert (await peer.heard("snapshot"), len(await peer.heard())) == ([view], 1)


async def test_a_page_of_very_large_events_ends_early_and_leads_on(table, monkeypatch):
    monkeypatch.setattr(reading, "MAX_LOG_PAGE_BYTES", 1)
    page = await table.call("log.get")
    assert ([event["seq"] for event in page["events"]], page["next"]) == ([4], 4)


async def test_a_deleted_table_vanishes_at_once_and_is_swept_after_a_restart(
    site, table, monkeypatch
):
    other = await site.new_table("Other")
    await table.call("round.next", request_key="once")
    kept = rows_left(site, other.id)
    site.hub.sweeper.stop()
    await site.call(ADMIN_KEY, "table.delete", table=table.id)
    with refused("unauthorized"):
        await table.call("table.get")
    assert rows_left(site, table.id) > 10
    monkeypatch.setattr(sweeper, "BATCH_BYTES", 1)
    await site.restart()
    statements = []
    site.hub.database.writer.set_trace_callback(statements.append)
    await site.hub.sweeper.finished()
    assert (rows_left(site, table.id), rows_left(site, other.id)) == (0, kept)
    assert statements.count("COMMIT") > 5


async def test_an_export_is_of_the_moment_that_it_began(site, table, held):
    await table.strike(3, request_key="before")
    prompt = (await table.strike(4, attacker="ally", ask=True))["prompt"]
    paths = "/table.jsonl", "/log.csv"
    expected = [await download(site, path, table.gm) for path in paths]
    async with held(calls, "_chunk"):
        begun = [await site.http.get(path, headers=site.bearer(table.gm)) for path in paths]
        await table.call("prompt.answer", prompt=prompt["id"], value="no", request_key="after")
        await table.call("undo")
        await table.call("undo")
    assert [await response.read() for response in begun] == expected


async def test_the_download_of_a_table_deleted_meanwhile_is_broken_off(site, table, held):
    async with held(calls, "_chunk"):
        response = await site.http.get("/table.jsonl", headers=site.bearer(table.gm))
        await site.call(ADMIN_KEY, "table.delete", table=table.id)
    with pytest.raises(aiohttp.ClientPayloadError):
        await response.read()


@pytest.fixture
async def stalled(site, table, monkeypatch):
    """Start a download that never runs dry, for a peer that reads only its first bytes."""
    export_lines = transfer.export_lines

    def endless(*arguments):
        for line in export_lines(*arguments):
            while line.startswith('{"entry"'):
                yield line

    async def start():
        response = await site.http.get("/table.jsonl", headers=site.bearer(table.gm))
        await response.content.readany()
        return response

    monkeypatch.setattr(transfer, "export_lines", endless)
    return start


async def test_a_stalled_download_pins_no_wal_and_logs_nothing_when_cancelled(
    site, table, stalled, monkeypatch, caplog
):
    monkeypatch.setattr(calls, "MAX_DOWNLOADS_PER_KEY", 1)
    response = await stalled()
    assert (await site.http.get("/log.md", headers=site.bearer(table.gm))).status == 429
    await table.strike(1)
    with closing(sqlite3.connect(site.hub.settings.database, timeout=1)) as database:
        assert database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
    response.close()
    await until(lambda: not site.hub.downloads)
    assert [record for record in caplog.records if record.exc_info] == []


async def test_a_download_that_is_not_read_is_let_go(site, stalled, monkeypatch):
    monkeypatch.setattr(stalls, "_LOOK_SECONDS", 0.02)
    await site.restart()
    response = await stalled()
    await until(lambda: not site.hub.downloads)
    with pytest.raises(aiohttp.ClientError):
        await response.read()


async def test_an_import_that_stops_arriving_is_let_go_and_swept(site, table, monkeypatch):
    exported = await download(site, "/table.jsonl", table.gm)
    monkeypatch.setattr(streams, "UPLOAD_PAUSE_SECONDS", 0.2)
    monkeypatch.setattr(transfer, "BATCH_BYTES", 1)
    monkeypatch.setattr(transfer, "new_table_id", lambda: "copy")

    async def stalling():
        yield exported[:-5]
        await asyncio.Event().wait()

    assert "stopped arriving" in (await upload(site, stalling()))["error"]["message"]
    await site.hub.sweeper.finished()
    assert rows_left(site, "copy") == 0


async def test_a_table_whose_sheet_is_damaged_is_refused_and_can_be_deleted(site, table):
    await site.hub.database.commit([("UPDATE sheets SET sheet = ?", [json.dumps({"might": 0})])])
    await site.restart()
    with refused("unavailable", "damaged"):
        await table.call("table.get")
    assert await site.call(ADMIN_KEY, "table.delete", table=table.id) == {}
