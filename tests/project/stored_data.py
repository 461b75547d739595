"""Records a database and its exported tables, for later versions to open."""

import asyncio
import gzip
import json
import tempfile
from pathlib import Path
from random import Random

import holotable
from holotable.store.format import back_up
from holotable.transfer import export_lines
from holotable_rules import GAMES
from tests.project.contract import RELEASES
from tests.support.direct import direct
from tests.support.evening import Evening


def holding(found, recorded):
    """`found`, without the fields that have been added since."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: holding(found[key], recorded[key]) for key in recorded if key in found}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return list(map(holding, found, recorded))
    return found


async def play(server, game):
    evening = await Evening.begin(server, game, Random(1))
    await evening.call(
        "combatant.put", **{**GAMES[game].samples[0], "id": "zoë", "name": "Zoë’s 大 🎲"}
    )
    last = None
    for number in range(80):
        method, params = await evening.next_request(last)
        last = await evening.attempt(evening.gm, method, params)
        if number % 25 == 24:
            await evening.call("undo")
    # An open prompt would have timed out by the time that the data is opened.
    await evening.call("clock.advance", minutes=1)
    report = {"pool": "1d6", "total": 4, "request_key": "kept"}
    live = server.hub.table(evening.id)
    return {
        "gm": evening.gm,
        "viewer": evening.viewer,
        "request": report,
        "result": await evening.call("roll.report", **report),
        "table": await evening.call("table.get"),
        "seen": await server.call(evening.viewer, "table.get"),
        "log": await evening.call("log.get", limit=200),
        "export": "".join(export_lines(live.database.reader, live.id, live.table, live.seq)),
    }


async def record(folder):
    async with direct(folder) as server:
        tables = {}
        for game in GAMES:
            tables[game] = await play(server, game)
        back_up(server.hub.settings.database, folder / "copy.db")
    return tables


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        expected = json.dumps(asyncio.run(record(Path(scratch)))).encode()
        database = (Path(scratch) / "copy.db").read_bytes()
    for kind, content in (("db", database), ("json", expected)):
        path = RELEASES / f"data-{holotable.__version__}.{kind}.gz"
        path.write_bytes(gzip.compress(content, mtime=0))
