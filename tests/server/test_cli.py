"""The command line, against a real server."""

import io
import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from holotable.cli.arguments import read_params
from tests.support.cli import run
from tests.support.server import Server


@pytest.fixture
def holotable(server, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOLOTABLE_DATA", str(server.data))
    monkeypatch.setenv("HOLOTABLE_ADMIN_KEY", server.admin_key)
    return run


def test_rolls_need_no_server_and_find_their_game():
    rolled = json.loads(run("roll 4d + 2 --vs Moderate --json").out)
    roll = rolled["rolls"]["check"]
    assert roll["total"] == sum(die["face"] for die in roll["dice"]) + 2
    assert (
        rolled["outcome"] | {"difficulty": 15, "success": roll["total"] >= 15} == rolled["outcome"]
    )
    assert run("roll d20+5").out.startswith("Saga Edition")
    assert run("roll 2d6+3").out.startswith("Saga Edition")
    assert run("roll 2d6+3 --game d6").out.startswith("Star Wars D6")
    assert "proficiency" in run("roll 2y 1g 2p").out
    assert "No game can make that roll" in run("roll banana!!7", fails=True).err
    assert json.loads(run("roll 999999999999D --json", fails=True).out)["error"]["kind"] == "limit"


def test_odds_are_charted():
    chart = run("odds 3D --vs 15").out
    assert "success  17.05% ███████\n" in chart
    assert "(needs 15)" in chart


def test_params_are_read_as_typed():
    typed = [
        "code=4D+2",
        "ask=true",
        "meters=7.5",
        "faces.resist.a.b=[1, 2]",
        "ids=[kira,thug]",
        '{"x": 1}',
    ]
    assert read_params(typed) == {
        "code": "4D+2",
        "ask": True,
        "meters": 7.5,
        "faces": {"resist.a.b": [1, 2]},
        "ids": ["kira", "thug"],
        "x": 1,
    }
    assert read_params(["id=12e456", "faces=3,4", "code=007"]) == {
        "id": "12e456",
        "faces": [3, 4],
        "code": "007",
    }


def test_arguments_that_cannot_be_sent_are_refused_with_the_cause(holotable):
    # This is how Python hands over a byte that is not UTF-8.
    for line in ("call d6.roll code=3D label=", "table new ", "pair --table ", "roll 3D --vs "):
        assert "not UTF-8" in holotable(f"{line}caf\udce9", fails=True).err
    assert "too large" in holotable("""call d6.roll '{"meters": 1e999}'""", fails=True).err


def test_tables_keys_and_calls(holotable, server):
    assert "3D: 6" in holotable("call d6.roll code=3D faces.check=[1,2,3]").out
    made = json.loads(holotable("table new '[red]Night' --pack none --rule soak=true --json").out)
    assert "[red]Night" in holotable("table list").out
    assert "Choose one with --table" in holotable("pair", fails=True).err
    table = json.loads(holotable(f"call table.get --json --key {made['keys']['viewer']}").out)
    assert (table["packs"], table["rules"]["soak"]) == ([], True)

    code = json.loads(holotable("pair --json --table 'red night'").out)["code"]
    assert server.call(None, "pair.redeem", code=code)["table"]["id"] == made["id"]
    at_table = f"--table {made['id']}"
    key = json.loads(holotable(f"key new Tablet --combatant kira --json {at_table}").out)
    assert (
        'Did you mean "Tavi Renn"'
        in holotable("key new Al --combatant 'Tavi Ren' --table 'My table'").err
    )
    assert "Tablet" in holotable(f"key list {at_table}").out
    holotable(f"key revoke {key['id']} {at_table}")
    assert "revoked" in holotable(f"call table.get --key {key['key']}", fails=True).err
    code = holotable("console").out.strip().removeprefix(f"{server.url}/#pair=")
    assert server.call(None, "pair.redeem", code=code)["role"] == "admin"
    assert "Console" in holotable("key list --admin").out


def test_watch_prints_events_as_they_come(server):
    table = server.new_table()
    command = [sys.executable, "-m", "holotable", "watch", "--json", "--since", "0"]
    options = ["--url", server.url, "--key", table.viewer]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE) as watcher:
        try:
            for _ in range(2):
                result = table.call("d6.roll", code="3D")
                assert json.loads(watcher.stdout.readline())["rolls"] == result["rolls"]
        finally:
            watcher.kill()


def test_a_squad_is_imported_without_replacing_anyone(holotable, tmp_path):
    block = "Dock Guard: All stats are 2D except: blaster 4D. Move: 10. Blaster carbine (5D).\r\n"
    (tmp_path / "guard.txt").write_bytes(block.encode("utf-8-sig"))
    assert "Added Dock Guard 1, Dock Guard 2." in holotable("import guard.txt --count 2").out
    assert "Added Dock Guard 3, Dock Guard 4." in holotable("import guard.txt --count 2").out
    guard = json.loads(holotable("call table.get --json").out)["combatants"]["dock_guard_4"]
    assert guard["sheet"]["skills"] == {"blaster": "4D"}
    (tmp_path / "guard.txt").write_bytes(block.encode("utf-16"))
    assert "not UTF-8" in holotable("import guard.txt", fails=True).err
    assert "missing.txt: No such file" in holotable("import missing.txt", fails=True).err


def test_a_table_moves_to_another_server_and_a_backup_can_be_served(holotable, server, tmp_path):
    holotable("call d6.roll code=3D")
    for name in ("table.jsonl", "log.csv", "log.md"):
        holotable(f"table export {name}")
    assert "d6.roll" in (tmp_path / "log.csv").read_text("utf-8-sig")
    assert "already exists" in holotable("table export log.md", fails=True).err
    (tmp_path / "other" / "data").mkdir(parents=True)
    holotable("backup other/data/holotable.db")
    with closing(sqlite3.connect(tmp_path / "other/data/holotable.db")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    other = Server(tmp_path / "other").start()
    try:
        made = json.loads(holotable(f"table import table.jsonl --json --url {other.url}").out)
        assert [one["seq"] for one in other.call(other.admin_key, "table.list")["tables"]] == [1, 1]
        assert other.call(made["keys"]["gm"], "log.get") == json.loads(
            holotable("call log.get --json").out
        )
    finally:
        other.kill()


def test_the_bridges_and_the_overlay_are_written_to_files(holotable, server, tmp_path):
    for host, wanted in (("foundry", "module.json"), ("roll20", "holotable.js")):
        holotable(f"bridge {host} --out {host}.zip")
        names = zipfile.ZipFile(tmp_path / f"{host}.zip").namelist()
        assert wanted in names
        assert names == zipfile.ZipFile(io.BytesIO(server.get(f"/bridge/{host}.zip"))).namelist()
    manifest = json.loads(server.get("/bridge/foundry/module.json"))
    assert manifest["download"] == f"{server.url}/bridge/foundry.zip"
    for _ in range(2):
        holotable("bridge overlay --out overlay.html")
    assert server.url in (tmp_path / "overlay.html").read_text("utf-8")
