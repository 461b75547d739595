"""The stored form of the log: it reads back as it was written, and its size follows the change."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_core import to_json

from holotable.access.audience import VIEWERS
from holotable.store import log_rows
from holotable.store.patches import patch_from, patched
from holotable_rules import GAMES, resolve
from tests.support.casts import cast_of
from tests.support.direct import direct
from tests.support.evening import Evening

texts = st.text("ab,", max_size=40)


@given(old=texts, new=texts)
def test_a_patch_turns_any_text_into_any_other(old, new):
    assert ",".join(patched(old.split(","), patch_from(old, new))) == new


@pytest.mark.parametrize("game", GAMES)
async def test_random_play_reads_back_entry_for_entry(tmp_path, monkeypatch, game):
    written, append = [], log_rows.append

    def noting(table_id, entries, trail):
        written.extend(map(to_json, entries))
        return append(table_id, entries, trail)

    monkeypatch.setattr(log_rows, "append", noting)
    random, evening, last = Random(7), None, None
    for _ in range(2):
        async with direct(tmp_path) as server:
            evening = evening or await Evening.begin(server, game, random)
            evening.server = server
            await evening.attempt(evening.gm, "encounter.start", {"combatants": [*evening.cast]})
            for _ in range(100):
                hiding = {"id": random.choice([*evening.cast]), "hidden": random.random() < 0.6}
                others = [
                    ("combatant.update", hiding),
                    ("turn.next", {}),
                    ("undo", {}),
                    ("amend", {}),
                ]
                request = random.choice([await evening.next_request(last)] * 4 + others)
                was, live = server.hub.table(evening.id).table, server.hub.table(evening.id)
                seq, last = live.seq, await evening.attempt(evening.gm, *request)
                if live.seq == seq + 1 and was.combatants:
                    entry = log_rows.entry_at(live.database.reader, live.id, live.seq)
                    everyone = entry["delta"] | {"hidden": [was.hidden, live.table.hidden]}
                    view = VIEWERS.view(live.table)
                    assert view.changes(entry["delta"]) == view.changes(everyone)
    async with direct(tmp_path) as server:
        reader = server.hub.database.reader
        forward = log_rows.between(reader, evening.id)
        backward = log_rows.between(reader, evening.id, newest_first=True)
        singly = [log_rows.entry_at(reader, evening.id, seq + 1) for seq in range(len(written))]
        assert [to_json(one.entry) for one in forward] == written
        assert [to_json(one.entry) for one in backward] == written[::-1]
        assert list(map(to_json, singly)) == written
        kinds = dict(reader.execute("SELECT whole, count(*) FROM images GROUP BY whole"))
        assert kinds[False] > kinds[True] > 2


async def crowd(server, size):
    """A GM's key to a D6 table at which every second combatant is hidden."""
    table = resolve(GAMES["d6"].new_table(), "combatant.put", {"id": "a", **cast_of("d6")["thug"]})
    one = table.table.combatants["a"]
    cast = {f"mook{n}": replace(one, id=f"mook{n}", hidden=n % 2 == 1) for n in range(size)}
    made = await server.hub.add_table(replace(table.table, combatants=cast))
    return made["keys"]["gm"], list(cast)


async def bytes_logged(server, key, method, times=1, **params):
    query = (
        "SELECT (SELECT total(length(entry)) FROM events)"
        " + (SELECT total(length(patch)) FROM images)"
    )
    [(before,)] = server.hub.database.reader.execute(query)
    for _ in range(times):
        await server.call(key, method, **params)
    [(after,)] = server.hub.database.reader.execute(query)
    return (after - before) / times


async def test_an_entry_is_as_small_among_five_hundred_as_what_it_changed(tmp_path):
    async with direct(tmp_path) as server:
        key, cast = await crowd(server, 500)
        assert await bytes_logged(server, key, "d6.roll", code="3D") < 1_000
        await server.call(key, "encounter.start", combatants=cast)
        # The first may store the whole order.
        await server.call(key, "turn.next")
        await server.call(key, "turn.next")
        assert await bytes_logged(server, key, "turn.next", 10) < 1_500
        assert await bytes_logged(server, key, "undo") < 1_500
        assert await bytes_logged(server, key, "combatant.update", id="mook2", hidden=True) < 2_500


async def test_the_patches_behind_an_entry_never_outweigh_the_whole_image(tmp_path):
    async with direct(tmp_path) as server:
        key, cast = await crowd(server, 10)
        await server.call(key, "encounter.start", combatants=cast)
        await bytes_logged(server, key, "turn.next", 60)
        rows = server.hub.database.reader.execute("SELECT whole, length(patch) FROM images")
        chains = []
        for whole, size in rows:
            chains += [[]] * whole
            chains[-1].append(size)
        largest = max(chain[0] for chain in chains)
        assert 2 < len(chains) < 20
        assert max(sum(chain[1:]) for chain in chains) < largest
