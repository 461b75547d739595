"""Tables at the stated limits, filled in directly so that it takes seconds."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager

from holotable.limits import MAX_FRAME_BYTES, MAX_IMPORT_LINE_BYTES
from holotable.store.folder import BACKUPS
from holotable_rules import GAMES
from holotable_rules.state.images import table_image
from tests.bench.harness import CAST, FIGHTERS

EVENTS = 200_000
CROWD = [f"hero{number}" for number in range(500)]


@contextmanager
def stopped(server):
    """The database, while the server is down."""
    server.kill()
    with closing(sqlite3.connect(server.data / "holotable.db")) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        database.execute("PRAGMA journal_mode = DELETE")
        yield database
    shutil.rmtree(server.data / BACKUPS, ignore_errors=True)
    server.start()


def long_log(server):
    """An attack, and then secret entries that undo passes over: one in ten is a synced sheet."""
    table = server.new_table("d6", {**FIGHTERS, "spy": {**CAST["thug"], "hidden": True}})
    table.call("d6.attack", attacker="kira", target="thug", meters=20)
    dice = [{"sides": 6, "face": face} for face in (3, 4, 5)]
    table.call("roll.report", pool="3d6", dice=dice, total=12, visibility="blind")
    last = table.call("combatant.put", id="spy", sheet=CAST["trooper"]["sheet"])["seq"]
    counting = f"SELECT {last} UNION ALL SELECT seq + 1 FROM n WHERE seq < {EVENTS}"
    numbers = f"WITH RECURSIVE n(seq) AS ({counting})"
    with stopped(server) as database:
        query = "SELECT entry FROM events WHERE table_id = ? AND seq >= ? ORDER BY seq"
        roll, sheet = (
            json.loads(text) for (text,) in database.execute(query, (table.id, last - 1))
        )
        tails = [json.dumps(one).partition(",")[2] for one in ({**sheet, "synced": True}, roll)]
        entry = """CAST('{"seq":' || seq || ',' || iif(seq % 10 = 0, ?, ?) AS BLOB)"""
        events = f"REPLACE INTO events SELECT ?, seq, 'stands', {entry} FROM n"
        database.execute(f"{numbers} {events}", (table.id, *tails))
        keys = "INSERT INTO requests SELECT ?, randomblob(16), randomblob(16), seq, NULL FROM n"
        database.execute(f"{numbers} {keys}", (table.id,))
    return table


def largest_sheet():
    """Every list is full, and notes fill what is left of one request."""
    pistol = CAST["thug"]["sheet"]["weapons"][0]
    sheet = {
        "skills": {f"skill {n}": "4D+1" for n in range(300)},
        "specializations": [{"skill": "blaster", "name": f"gun {n}"} for n in range(300)],
        "features": [f"feature {n}" for n in range(300)],
        "weapons": [{**pistol, "name": f"gun {n}"} for n in range(100)],
    }
    image = GAMES["d6"].sheets["pc"].model_validate(sheet).image()
    room = MAX_FRAME_BYTES - len(json.dumps(image)) - 1_000
    return json.dumps(image | {"notes": ["n" * 2_000] * (room // 2_004)})


def long_line():
    """An export of format 1, with as many of those sheets as its first line may hold."""
    sheet = largest_sheet()
    one = {"name": "Hero", "kind": "pc", "hidden": False, "status": {}, "sheet": json.loads(sheet)}
    cast = {key: {"id": key, **one} for key in CROWD[: MAX_IMPORT_LINE_BYTES // len(sheet) - 1]}
    table = table_image(GAMES["d6"].new_table())
    start = {"holotable_table": 1, "game": "d6", "table": table, "combatants": cast}
    return f'{json.dumps(start)}\n{{"end": 0}}\n'


def crowd(server):
    """500 player characters with the largest sheets, one in ten of them hidden."""
    table = server.new_table("d6", {CROWD[0]: CAST["kira"]})
    with stopped(server) as database:
        [(status,)] = database.execute(
            "SELECT status FROM combatants WHERE table_id = ?", [table.id]
        )
        sheet = largest_sheet().encode()
        for number, key in enumerate(CROWD):
            row = (table.id, key, f"Hero {number}", "pc", number % 10 == 9, status)
            database.execute("REPLACE INTO combatants VALUES (?, ?, ?, ?, ?, ?)", row)
            database.execute("REPLACE INTO sheets VALUES (?, ?, ?)", (table.id, key, sheet))
    return table
