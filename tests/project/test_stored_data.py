"""The second promise: data stored by a release opens whole in every later one."""

import gzip
import json

import pytest

import holotable
from holotable import transfer
from holotable.store import log_rows
from holotable_rules import Refusal
from tests.project.contract import RELEASES
from tests.project.stored_data import holding
from tests.support.direct import direct

VERSIONS = [path.name.removesuffix(".db.gz") for path in sorted(RELEASES.glob("data-*.db.gz"))]


async def lines_of(text):
    for line in text.encode().split(b"\n"):
        yield line


def states(server, table_id):
    return [one.state for one in log_rows.between(server.hub.database.reader, table_id)]


def test_the_present_version_has_been_recorded():
    assert f"data-{holotable.__version__}" in VERSIONS


@pytest.mark.parametrize("version", VERSIONS)
async def test_a_releases_database_and_exports_open_whole_and_undo_to_their_start(
    tmp_path, version
):
    (tmp_path / "holotable.db").write_bytes(
        gzip.decompress((RELEASES / f"{version}.db.gz").read_bytes())
    )
    tables = json.loads(gzip.decompress((RELEASES / f"{version}.json.gz").read_bytes()))
    async with direct(tmp_path) as server:

        async def undo_everything(key):
            while True:
                await server.call(key, "undo")

        for was in tables.values():
            seen = await server.call(was["viewer"], "table.get")
            assert holding(seen, was["seen"]) == was["seen"]
            imported = await transfer.import_lines(server.hub, lines_of(was["export"]))
            live = server.hub.table(imported["id"])
            lines = transfer.export_lines(live.database.reader, live.id, live.table, live.seq)
            moved_on = await transfer.import_lines(server.hub, lines_of("".join(lines)))
            assert states(server, moved_on["id"]) == states(server, was["table"]["id"])
            for key in (was["gm"], imported["keys"]["gm"], moved_on["keys"]["gm"]):
                found = {
                    "table": {**await server.call(key, "table.get"), "id": was["table"]["id"]},
                    "log": await server.call(key, "log.get", limit=200),
                    "result": await server.call(key, "roll.report", **was["request"]),
                }
                assert list(found["table"]["combatants"]) == list(was["table"]["combatants"])
                assert holding(found, was) == {part: was[part] for part in found}
                with pytest.raises(Refusal, match="nothing left"):
                    await undo_everything(key)
                assert (await server.call(key, "table.get"))["combatants"] == {}
